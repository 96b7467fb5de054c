"""Events of one name and date, and correcting their parts."""

import pytest

from ledger.readers.fields.sections import section_in

NAMES = {"A": "Alder, Ann", "B": "Birch, Bo", "C": "Cedar, Cy", "D": "Dogwood, Di"}


def report(white, black):
    lines = ["012 Congress", "042 2026/01/10", "052 2026/01/11", "122 90 min + 30 sec"]
    for number, who, cell in ((1, white, "   2 w 1"), (2, black, "   1 b 0")):
        lines.append(f"001 {number:4}      {NAMES[who]:33}".ljust(89) + f"  {cell}")
    return "\n".join(lines)


def names(desk):
    return [event["name"] for event in desk.json("event list")]


@pytest.mark.parametrize(
    ("file", "section"),
    [
        ("congress_major.trf", "Major"),
        ("2026 u1700 (1).trf", "U1700"),
        ("results-B.txt", "B"),
        ("Ａクラス.xlsx", "Aクラス"),
        ("spring-open.trf", ""),
        ("from ann alder.trf", ""),
    ],
)
def test_what_a_files_name_says(file, section):
    assert section_in(file, "Spring Open") == section


def test_sections_are_told_apart_and_each_finds_its_own_games(club):
    club.games(report("A", "B"), name="major.trf")
    assert names(club) == ["Congress"]
    assert club.games(report("C", "D"), name="tnr1234.trf")["events"][0]["name"] == "Congress, rated 1600–1700"
    assert names(club) == ["Congress, Major", "Congress, rated 1600–1700"]
    club("event correct 2 --section Minor")
    assert club.json("player games C")[0]["event"] == "Congress, Minor"
    assert club.json("event show 'congress major'")["id"] == 1
    assert club.json("import tnr1234.trf")["outcome"]["code"] == "nothing-new"
    second_round = club.games("event,date,round,white,black,result\nCongress,2026-01-11,2,B,A,1-0")
    assert [event["id"] for event in second_round["events"]] == [1]


def test_colours_and_clocks_can_be_corrected(club):
    club.games(report("A", "B"))
    club("game correct 1.1 --swap-colours --time-control 15+10")
    (game,) = club.json("player games A")
    assert (game["colour"], game["score"], game["speed"]) == ("black", 1, "rapid")
    club("event correct 1 --time-control 45+30 --place Kobe")
    event = club.json("event show 1")
    assert (event["speed"], event["time_control"], event["place"]) == ("standard", "45+30", "Kobe")
    assert club.json("player games A")[0]["verdict"] == "short_time"  # 75 minutes, and 1800 needs 90.
    assert "elobook event correct 1 --waive-time" in club("player explain A")
    assert "elobook event correct 2 --waive-time" in club("game add C A 1-0 --event Quick --time-control 45+30")
    assert "not a time control" in club.refusal("event correct 1 --time-control soon")
