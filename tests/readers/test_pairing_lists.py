import pytest

from ledger.records import Speed
from tests.readers.pages import FLAG, chess_results, link, results, with_colour
from tests.readers.reading import attempt, dates, games, refusal, report, xlsx

TITLES = [
    ["From the Tournament-Database of Chess-Results https://chess-results.com"],
    ["Round 3 of the Grand Prix: Harbour"],
    ["Time control (Rapid) : 10+5"],
    ["Date : 2026/10/31 to 2026/11/01"],
    ["Last update 07.11.2026 18:11:09"],
    ["Pairings/Results"],
]
HEADER = [
    "Bo.",
    "No.",
    "",
    "White",
    "Rtg",
    "Club/City",
    "Pts.",
    "Result",
    "Pts.",
    "",
    "Black",
    "Rtg",
    "Club/City",
    "No.",
]
BOARDS = [
    [1, 1, "IM", "Alder, Ann", 2482, "Harbour", 1, "1 - 0", 0, "", "Birch, Bo", 1700, "Mill Lane", 3],
    [2, 4, "", "Cedar, Cy", 0, "Harbour", "½", "- - +", 1, "", "Dogwood, Di", 1800, "", 2],
    [3, 5, "", "Elm, Ed", 1450, "", 0, 1, "", "", "bye", "", "", ""],
    [4, 6, "", "Fir, Flo", 1400, "", 0, 0, "", "", "not paired", "", "", ""],
]
GAMES = ["Alder, Ann 1-0 Birch, Bo", "Cedar, Cy -/+ Dogwood, Di", "Elm, Ed bye"]
MATCHES = [
    ["Bo.", 3, "Harbour B", "Rtg", "-", 1, "Harbour A", "Rtg", "1 : 0"],
    ["1.1", "", with_colour("Alder, Ann", True), 1608, "-", "", with_colour("Birch, Bo", False), 1946, "0 - 0"],
    ["1.2", "", with_colour("Cedar, Cy", False), 1560, "-", "FM", with_colour("Dogwood, Di", True), 2310, "1 - 0"],
    ["Bo.", 2, "Lantern", "Rtg", "-", 4, "Mill Lane", "Rtg", "1 : 0"],
    ["2.1", "", with_colour("Elm, Ed", False), 1450, "-", "", with_colour("Fir, Flo", True), 0, "+ - -"],
]
TEAM_PAGE = chess_results("<h2>Board Pairings</h2><h3>Round 3 on 2026/05/31 at 15:00</h3>" + results(MATCHES))


def ratings(file):
    return {player.name: player.rating for player in report(file).entrants}


def test_an_export_gives_the_ratings_the_clock_and_the_dates():
    file = xlsx(Sheet1=[*TITLES, ["Round 2 on 2026/10/31 at 10:00"], HEADER, *BOARDS])
    event = report(file)
    assert (event.name, games(file)) == ("Round 3 of the Grand Prix: Harbour", GAMES)
    assert dates(file) == ("2026-10-31", "2026-11-01")
    assert event.pairings[["round", "speed", "seconds", "colours"]][0].tolist() == (2, Speed.RAPID, 900, True)
    assert [player.rating for player in event.entrants] == [2482, 1700, 0, 1800, 1450]
    assert event.entrants[0].title == "IM"


def test_a_player_who_was_not_paired_is_counted_nowhere():
    reading, _ = attempt(xlsx(Sheet1=[*TITLES, ["Round 2"], HEADER, *BOARDS]))
    assert (reading.problems, reading.left_out) == ([], 0)


def test_a_language_that_is_not_known():
    header = ["Šach.", "Č.", "", "Bílý", "Hod", "Klub", "Body", "Výsledek", "Body", "", "Černý", "Hod", "Klub", "Č."]
    page = chess_results("<h2>Nasazení</h2><h3>2. kierros</h3>" + results([header, *BOARDS]))
    page = page.replace(b">bye<", ">volný los<".encode()).replace(b"not paired", b"nenasazen")
    assert games(page) == GAMES
    assert (report(page).pairings["round"][0], ratings(page)["Alder, Ann"]) == (2, 2482)


def test_a_round_robin_has_its_rounds_within_the_table_and_white_s_rating_before_the_name():
    header = ["Bo.", "No.", "Rtg", "", "White", "Result", "", "Black", "Rtg", "No."]
    rows = [
        '<tr><td colspan="10">Round 1 on 2026/05/30 at 19:00</td></tr>',
        header,
        [1, 1, 2482, FLAG, "IM", link("Alder, Ann"), "½ - ½", "", link("Birch, Bo"), 1700, 2],
        '<tr><td colspan="10">Round 2 on 2026/06/01 at 19:00</td></tr>',
        header,
        [1, 2, 1700, FLAG, "", link("Birch, Bo"), "", "IM", link("Alder, Ann"), 2482, 1],
    ]
    page = chess_results(results(rows))
    assert games(page) == ["Alder, Ann 1/2-1/2 Birch, Bo", "Birch, Bo * Alder, Ann"]
    assert report(page).pairings["round"].tolist() == [1, 2]
    assert ratings(page) == {"Alder, Ann": 2482, "Birch, Bo": 1700}


def test_team_boards_take_their_colours_from_the_squares():
    assert games(TEAM_PAGE) == ["Alder, Ann 0-0 Birch, Bo", "Dogwood, Di 0-1 Cedar, Cy", "Fir, Flo -/+ Elm, Ed"]
    assert report(TEAM_PAGE).pairings[["round", "colours"]].tolist() == [(3, True)] * 3
    assert ratings(TEAM_PAGE)["Dogwood, Di"] == 2310


def test_exported_team_boards_have_no_colours():
    board = ["1.1", "", "Alder, Ann", 1608, "-", "", "Birch, Bo", 1946, "1 - 0"]
    file = xlsx(Sheet1=[["Harbour League"], ["Round 1 on 2026/01/03 at 15:00"], MATCHES[0], board, MATCHES[3]])
    assert games(file) == ["Alder, Ann 1-0 Birch, Bo"]
    assert not report(file).pairings["colours"].any()


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ([5, "Gum, Gus 1 - 0 Hazel, Hal"], "looks like a game"),
        ([5, 7, "", "Gum, Gus", 0, "", 0, "3 - 1", 0, "", "Hazel, Hal", 0, "", 8], "3 - 1"),
    ],
)
def test_a_board_that_cannot_be_read_is_not_passed_over(board, message):
    assert message in refusal(xlsx(Sheet1=[*TITLES, HEADER, *BOARDS, board]))


def test_pairings_of_teams_are_no_games():
    assert refusal(
        chess_results(results([["No.", "Team", "Pts.", "Res.", "Team"], [1, "Harbour", 2, "1 : 0", "Mill"]]))
    )


def test_both_players_may_have_a_flag_with_no_heading():
    boards = [[*cells[:2], FLAG, *cells[2:9], FLAG, *cells[9:]] for cells in BOARDS]
    boards[0].append("PGN")
    page = chess_results(results([HEADER, *boards]))
    assert games(page) == GAMES
    assert list(ratings(page).values()) == [2482, 1700, 0, 1800, 1450]


def test_a_team_s_empty_board_is_no_player():
    boards = [
        ["1.1", "", "Alder, Ann", 1608, "-", "", "Brett nicht besetzt", "", "+ - -"],
        ["1.2", "", "", 0, "-", "", "Birch, Bo", 1700, "0 - 1"],
        ["1.3", "", "Cedar, Cy", 0, "-", "", "Dogwood, Di", 0, "+ - -"],
    ]
    page = chess_results(results([MATCHES[0], *boards]))
    assert games(page) == ["Alder, Ann bye", "Birch, Bo bye", "Cedar, Cy +/- Dogwood, Di"]


def test_among_a_page_s_menus_only_the_last_update_shows_which_is_the_event_s_name():
    titles = [["Logged on"], ["Harbour Open"], *TITLES[2:4]]
    assert "--event" in refusal(xlsx(Sheet1=[*titles, HEADER, *BOARDS]))
    assert report(xlsx(Sheet1=[*titles, *TITLES[4:], HEADER, *BOARDS])).name == "Harbour Open"


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Bo.", "White", "RtgI", "RtgN", "Result", "Black", "RtgI", "RtgN"],
            [1, "Alder, Ann", 2482, 0, "1 - 0", "Birch, Bo", 1700, 1650],
        ],
        [
            ["No.", "Name", "RtgI", "RtgN", "1.Rd"],
            [1, "Alder, Ann", 2482, 0, "2w1"],
            [2, "Birch, Bo", 1700, 1650, "1b0"],
        ],
    ],
    ids=["pairings", "crosstable"],
)
def test_a_player_with_no_national_rating_has_the_other(rows):
    assert ratings(chess_results(results(rows))) == {"Alder, Ann": 2482, "Birch, Bo": 1650}
