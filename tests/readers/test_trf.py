from datetime import date

import pytest

from ledger.dates import day_name
from ledger.records import Entrant, Speed
from tests.readers.reading import dates, games, refusal, remarks, report, reports

HEAD = "012 Spring Open\n022 Lantern Quay\n042 2026/03/07\n052 2026/03/08\n122 90 min + 30 sec / move\n"
ROWS = """\
001    1 wWFM Alder, Ann                        2146 ENG     9900012 1990/06/25  1.5    1     3 w 1     2 b =
001    2 m  g Birch, Bo                         2371 NOR     9900021 1961        1.5    2     4 b 1     1 w =
001    3      Cedar, Cy                            0               0             1.0    3     1 b 0     4 w +
001    4 m    Dogwood, Di                                            1970.12.06  0.0    4     2 w 0     3 b -
"""
TRF = HEAD + ROWS
GAMES = [
    "Alder, Ann 1-0 Cedar, Cy",
    "Dogwood, Di 0-1 Birch, Bo",
    "Birch, Bo 1/2-1/2 Alder, Ann",
    "Cedar, Cy +/- Dogwood, Di",
]


def pair(ann, bo, head=HEAD):
    first, second = ROWS.splitlines()[:2]
    return f"{head}{first[:89]}  {ann}\n{second[:89]}  {bo}\n"


def with_dates(start, end, rounds=""):
    return f"012 Open\n042 {start}\n052 {end}\n{'132':91}{rounds}\n{ROWS}"


def test_a_report():
    event = report(TRF)
    assert (event.name, event.place, dates(TRF)) == ("Spring Open", "Lantern Quay", ("2026-03-07", "2026-03-08"))
    assert games(TRF) == GAMES
    assert event.pairings[["round", "seconds"]].tolist() == [(1, 7200), (1, 7200), (2, 7200), (2, 7200)]
    assert event.entrants == [
        Entrant("Alder, Ann", 6, "", 9900012, 1990, 2146, "F", "ENG", "WFM"),
        Entrant("Birch, Bo", 7, "", 9900021, 1961, 2371, "M", "NOR", "GM"),
        Entrant("Cedar, Cy", 8),
        Entrant("Dogwood, Di", 9, birth_year=1970, sex="M"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        TRF.replace("\n", "\r").encode(),
        TRF.replace("\n", "   \r\n\r\n").encode("utf-8-sig") + b"\x1a",
        TRF.encode("utf-16"),
        HEAD + "DDD SSSS sTTT NNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNN RRRR FFF\n" + "0123456789" * 12 + "\n" + ROWS,
        TRF + "013 Lantern Quay                       1    2\nXXR 2\n### note\n" + ROWS.replace("001 ", "IND "),
        HEAD + "".join(f"{row[:99]}\n{row[99:]}\n" for row in ROWS.splitlines()),
        TRF.replace(" w ", " W ").replace(" b ", " B "),
        TRF.replace(" 1.5 ", " 1,5 ").replace(" 1.0 ", "     "),
        TRF.replace("001    4", "001   17").replace("  4 b", " 17 b").replace("  4 w", " 17 w"),
    ],
    ids=["cr", "padded", "utf-16", "rulers", "teams", "wrapped", "capitals", "points", "gaps"],
)
def test_dialects_give_the_same_games(saved):
    assert games(saved) == GAMES


@pytest.mark.parametrize("name", ["Ålder, Änn", "Ålder, Ä"], ids=["by character", "by byte"])
def test_a_name_that_is_not_ascii(name):
    ann = report(TRF.replace("Alder, Ann", name)).entrants[0]
    assert (ann.name, ann.rating, ann.fide_id) == (name, 2146, 9900012)


@pytest.mark.parametrize(
    ("ann", "bo", "expected"),
    [
        ("   2 w 0", "   1 b 0", ["Alder, Ann 0-0 Birch, Bo"]),
        ("   2 w =", "   1 b 0", ["Alder, Ann 1/2-0 Birch, Bo"]),
        ("   2 w W", "   1 b l", ["Alder, Ann 1-0 unplayed Birch, Bo"]),
        ("   2 - -", "   1 - -", ["Alder, Ann -/- Birch, Bo"]),
        ("   2 b", "   1 w", ["Birch, Bo * Alder, Ann"]),
        ("0000 - 1", "     - =", ["Alder, Ann bye", "Birch, Bo half bye"]),
        ("0000 - U", "0000 - Z", ["Alder, Ann bye"]),
    ],
)
def test_results(ann, bo, expected):
    assert games(pair(ann, bo)) == expected


def test_a_win_against_the_dummy_is_a_bye():
    assert games(TRF.replace("Cedar, Cy", "spielfrei"))[0] == "Alder, Ann bye"


@pytest.mark.parametrize(
    ("ann", "bo", "message"),
    [
        ("   2 w 1", "   1 b 1", "make the two rows agree"),
        ("   2 w 1", "   1 w 0", "make the two rows agree"),
        ("   2 w 1", "0000 - Z", "make the two rows agree"),
        ("   9 w 1", "0000 - Z", "no row has that opponent"),
        ("   1 w 1", "0000 - Z", "their own number"),
        ("   2 w X", "   1 b 0", "not an opponent, a colour and a result"),
    ],
)
def test_rows_that_do_not_agree(ann, bo, message):
    refused = refusal(pair(ann, bo))
    assert refused.startswith('file:6: in round 1, "Alder, Ann"')
    assert message in refused


@pytest.mark.parametrize(
    ("cell", "more"), [("   9 -", []), ("   9 w", []), ("   9 b -", []), ("   9 w +", ["Alder, Ann bye"])]
)
def test_an_unplayed_game_against_a_deleted_row(cell, more):
    saved = pair(f"   2 w 1  {cell}", "   1 b 0")
    assert games(saved) == ["Alder, Ann 1-0 Birch, Bo", *more]
    assert "a player with no row" in remarks(saved)


def national(federation, number, name, rating, own_id):
    return f"{federation} {number:4}      {name:33} {rating:4} KAN {own_id:>11} 1990/06/25\n"


NATIONAL = national("JPN", 1, "Alder, Ann", 2050, "N0001") + national("JPN", 3, "Cedar, Cy", "", "N0003")


@pytest.mark.parametrize(
    "records",
    [
        NATIONAL,
        NATIONAL.replace("Alder, Ann", "Ålder, Ä"),
        NATIONAL.replace(" 1990/06/25", ""),
        NATIONAL + "XXA    1  1.0  0.5\n",
    ],
    ids=["plain", "padded by bytes", "trimmed", "acceleration"],
)
def test_national_records_hold_the_ledger_s_own_ids(records):
    players = [(player.id, player.fide_id, player.rating) for player in report(TRF + records, ids="own").entrants]
    assert players == [("N0001", 9900012, 2050), ("", 9900021, 2371), ("N0003", 0, 0), ("", 0, 0)]


def test_national_records_are_otherwise_only_pointed_out():
    assert report(TRF + NATIONAL).entrants == report(TRF).entrants
    assert "--ids own" in remarks(TRF + NATIONAL)


def test_a_national_id_in_both_records_is_no_fide_id():
    ann = report(TRF + national("JPN", 1, "Alder, Ann", 0, "9900012"), ids="own").entrants[0]
    assert (ann.id, ann.fide_id) == ("9900012", 0)


def test_national_records_in_doubt():
    assert "Which are yours?" in refusal(TRF + NATIONAL + national("NOR", 2, "Birch, Bo", 0, "77"), ids="own")
    assert "out of place" in refusal(TRF + NATIONAL.replace("Alder", "Alderson"), ids="own")


def test_a_renamed_member_is_found_by_the_national_id(bare):
    bare("init")
    bare.players("""
        id,name,birth_year,fide_id
        N0001,"Oak, Ann",1990,
    """)
    (bare.folder / "open.trf").write_text(TRF + NATIONAL.splitlines()[0], encoding="utf-8")
    (question,) = bare.questions("import open.trf --ids own")
    assert question["choices"][0]["message"] == "It is Oak, Ann (N0001)"


def test_a_federation_with_a_full_stop():
    assert report(TRF.replace("ENG ", "FRA.")).entrants[0][3:8] == (9900012, 1990, 2146, "F", "FRA")


def test_a_row_out_of_place_is_not_passed_over():
    assert "column 1" in refusal(TRF.replace("001    4", " 001    4"))
    assert "start number of their own" in refusal(TRF.replace("001    4", "001    3"))


def test_the_id_column():
    national = TRF.replace("9900012", "  N0002")
    assert "--ids own" in remarks(national)
    assert [each.fide_id for each in report(national).entrants] == [0, 9900021, 0, 0]
    assert [each.id for each in report(national, ids="own").entrants] == ["N0002", "9900021", "", ""]
    assert {(each.id, each.fide_id) for each in report(TRF, ids="none").entrants} == {("", 0)}


@pytest.mark.parametrize("too_long", ["70123454321", " 7012345432", " 1012345432"])
def test_an_id_too_long_for_fide_is_ignored(too_long):
    assert report(TRF.replace("    9900012", too_long)).entrants[0].fide_id == 0


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2026-03-07", "2026-03-18"),
        ("07/03/2026", "18/03/2026"),
        ("03/07/2026", "03/18/2026"),
        ("07. 03. 2026", "18. 03. 2026"),
        ("Mar 7, 2026", "March 18, 2026"),
        ("26/03/07", "26/03/18"),
    ],
)
def test_dates(start, end):
    assert dates(with_dates(start, end)) == ("2026-03-07", "2026-03-18")


def test_dates_that_could_be_either_way():
    assert "--date-order" in refusal(with_dates("03/04/2026", "04/04/2026"))
    assert dates(with_dates("03/04/2026", "04/04/2026"), date_order="mdy")[0] == "2026-03-04"
    assert dates(with_dates("03/04/2026", "04/04/2026", "26/04/03  26/04/04"))[0] == "2026-04-03"


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        ("26/03/07  26/03/18", ["2026-03-07", "2026-03-18"]),
        ("26.07.03  26.18.03", ["2026-03-07", "2026-03-18"]),
        ("26/03/07  25/03/18", ["2026-03-07", ""]),
    ],
)
def test_round_dates_count_only_inside_the_event(rounds, expected):
    days = report(with_dates("2026/03/07", "2026/03/18", rounds)).pairings["day"][::2]
    assert list(map(day_name, days)) == expected


def test_what_the_report_lacks_comes_from_flags():
    assert all(flag in refusal(ROWS) for flag in ("--event", "--date"))
    event = report(ROWS, event="Cup", date=date(2026, 3, 1))
    assert (event.name, day_name(event.start), event.has_own_dates) == ("Cup", "2026-03-01", False)


def test_the_coded_time_control_is_in_seconds_and_comes_first():
    assert report(TRF + "222 180+2\n").pairings["seconds"][0] == 300


def test_an_unclear_time_control_needs_a_speed():
    template = TRF.replace("90 min + 30 sec / move", "moves/time, increment")
    assert "--speed" in refusal(template)
    assert games(template, speed=Speed.RAPID) == GAMES


def test_thinking_time_is_for_the_number_of_moves_in_the_rules():
    assert report(TRF, thinking_moves=40).pairings["seconds"][0] == 90 * 60 + 40 * 30


def test_reports_joined_into_one_file():
    assert [each.name for each in reports(TRF + TRF)] == ["Spring Open", "Spring Open (2)"]
