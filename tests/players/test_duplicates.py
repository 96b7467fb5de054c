"""Suggesting records that may be one person."""


def test_the_likeliest_pairs_come_first_and_what_tells_two_apart_is_heeded(blank):
    blank("init")
    players = [
        ("a1", "Alder, Rosalind", ""),
        ("a2", "Alder, Rosalinde", ""),
        ("b1", "Birch, Otto", "--birth-year 1980"),
        ("b2", "Otto Birch", ""),
        ("c1", "Cedar, Ines", "--birth-year 1990 --fide-id 9900011"),
        ("c2", "Cedar, Ines", "--birth-year 1990 --fide-id 9900012"),
        ("d1", "Dogwood, Per", "--birth-year 1950"),
        ("d2", "Dogwood, Per", "--birth-year 1985"),
        ("e1", "Elm, Yara", "--fide-id 9900013"),
        ("e2", "Elm, Yara", "--fide-id 9900014"),
    ]
    for player_id, name, details in players:
        blank(f"player add --id {player_id} {details}", name)
    pairs = [(pair["keep"]["id"], pair["drop"]["id"], pair["why"]) for pair in blank.json("player duplicates")]
    assert pairs == [
        ("c1", "c2", "the same name and birth year"),
        ("b1", "b2", "the same name"),
        ("a1", "a2", "like names"),
    ]
