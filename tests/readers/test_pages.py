import quopri
import tracemalloc

import pytest

from ledger.records import Speed
from tests.readers.pages import FLAG, MENU, chess_results, link, results, table, vega, vega_player, vega_round
from tests.readers.reading import NAMED, attempt, dates, games, members, refusal, report, reports
from tests.readers.test_crosstables import GAMES, GRID, GRID_GAMES

HEADER = ["Rk.", "", "Name", "Rtg", "FED", "1.Rd", "2.Rd", "Pts. ", "TB1"]
PLAYERS = [
    [1, "WFM", link("Alder Ann"), 2146, "ENG", "&nbsp; 3w1", "2b&frac12;", "1,5", 2],
    ["", "", link("Birch Bo"), 2371, "NOR", "4b1", "1w½", "1,5", 2],
    [3, "", link("Cedar Cy"), 0, "ENG", "1b0", "4w+", 1, 1],
    [4, "", link("Dogwood Di"), 1600, "WLS", "2w0", "3b-", 0, 1],
]
CROSSTABLE = chess_results("<h2>Final Ranking crosstable after 2 Rounds</h2>" + results([HEADER, *PLAYERS]))
GRID_ROWS = [line.split(",") for line in GRID.splitlines()]
VEGA = vega(
    [
        ["#", "Player", "Pts", 1, 2],
        [1, vega_player(3, "Alder,Ann", "CM", 2105), 2, vega_round(1, "cw", 2), vega_round(1, "cf", 3)],
        [2, vega_player(1, "Birch,Bo"), 1, vega_round(0, "cb", 1), vega_round(1, "cf", "BYE")],
        [3, vega_player(2, "Cedar,Cy"), 0.5, vega_round("½", "cw", "BYE"), vega_round(0, "cf", 1)],
    ]
)
GAME_ROWS = [["Date", "White", "Black", "Result"], ["2026-03-07", "Šimek Aleš", "Bo", "1-0"]]


def test_a_chess_results_crosstable():
    event = report(CROSSTABLE)
    assert games(CROSSTABLE) == GAMES
    assert (event.name, dates(CROSSTABLE)) == ("Harbour Congress 2026", ("2026-05-30", "2026-06-01"))
    assert event.pairings[["speed", "seconds"]][0].tolist() == (Speed.STANDARD, 7200)
    assert (event.entrants[0].title, event.entrants[0].rating) == ("WFM", 2146)


@pytest.mark.parametrize("place", [1, 2, 4, 9])
def test_rows_with_a_flag_that_has_no_heading(place):
    page = chess_results(results([HEADER, *([*cells[:place], FLAG, *cells[place:]] for cells in PLAYERS)]))
    assert games(page) == GAMES
    assert [player.rating for player in report(page).entrants] == [2146, 2371, 0, 1600]


def test_the_links_to_other_sections_say_nothing_of_this_one():
    page = chess_results(results([HEADER, *PLAYERS]), details=[])
    assert "--date" in refusal(page)
    assert report(page, date=NAMED["date"]).time_control == ""


@pytest.mark.parametrize("label", ["Χρόνος σκέψης (Rapid)", "Χρόνος σκέψης"])
def test_a_page_in_a_language_that_is_not_known(label):
    details = [("Διοργανωτής", "Όμιλος"), (label, "15' + 10''"), ("Ημερομηνία", "από 2026/05/30 έως 2026/06/01")]
    header = ["Κατ.", "", "Όνομα", "ΕΛΟ", "Χώρα", "1.Γύρ", "2.Γύρ", "Β.", "Κρ1"]
    page = chess_results("<h2>Τελική κατάταξη</h2>" + results([header, *PLAYERS]), details, "Όπεν 2026")
    event = report(page)
    assert (event.name, dates(page), games(page)) == ("Όπεν 2026", ("2026-05-30", "2026-06-01"), GAMES)
    assert (event.pairings["seconds"][0], event.entrants[0].rating) == (1500, 2146)


def test_a_chess_results_round_robin():
    assert games(chess_results(results(GRID_ROWS))) == GRID_GAMES


def test_the_scores_of_teams_are_no_games():
    assert "scores of teams" in refusal(GRID.replace("Name", "Team"), **NAMED)


def test_a_table_pasted_from_a_browser():
    text = """
        Tournament selection\tOpen, Rapid 10+5, Blitz
        Tempo de reflexão (Blitz)\t3 + 2
        Data\t2026/05/30
        Rk.\t\tNome\tElo\t1.Rd\tPts.
        1\t\tGM\tAlder, Ann\t2500\t2w1\t1
        2\t\t\tBirch, Bo\t1700\t1b0\t0
    """
    event = report(text, event="Open")
    assert games(text, event="Open") == ["Alder, Ann 1-0 Birch, Bo"]
    assert (event.pairings["speed"][0], event.entrants[0].rating) == (Speed.BLITZ, 2500)


def test_vega_shows_colours_and_forfeits_by_style():
    event = report(VEGA, date=NAMED["date"])
    expected = ["Alder,Ann 1-0 Birch,Bo", "Cedar,Cy half bye", "Alder,Ann +/- Cedar,Cy", "Birch,Bo bye"]
    assert games(VEGA, **NAMED) == expected
    assert (event.name, event.entrants[0].title, event.entrants[0].rating) == ("Lantern Cup", "CM", 2105)


def test_a_style_that_is_not_known_may_be_a_forfeit():
    assert "is not a round's result" in refusal(VEGA.replace(b'"cf"', b'"cx"'), **NAMED)


def test_groups_under_their_headings_among_other_tables():
    prizes = table([["Prize", "Sum"], ["First", "£50"]])
    other = table(GRID_ROWS).replace("Alder", "Aspen")
    top = f"<html>{MENU}<p><b>Date:</b> 7 March 2026<br>Time control: 5+3</p>"
    page = f"{top}<h2>Group A</h2>{table(GRID_ROWS)}{prizes}<h2>Group B</h2>{other}"
    found = [(event.name, len(event.pairings), event.pairings["seconds"][0]) for event in reports(page)]
    assert found == [("Group A", 3, 480), ("Group B", 3, 480)]


def test_a_table_for_each_round():
    page = "<h1>Spring Cup</h1>"
    for number, result in ((1, "1-0"), (2, "0-1")):
        page += f"<p><b>Round {number} on 2026-03-0{number}</b></p>"
        page += table([["White", "Result", "Black"], ["Ann", result, "Bo"]])
    assert (games(page), report(page).name) == (["Ann 1-0 Bo", "Ann 0-1 Bo"], "Spring Cup")
    assert dates(page) == ("2026-03-01", "2026-03-02")


def test_cells_that_span_and_tags_left_open():
    page = """<table><tr><th>Date<th>White<th colspan=3>Result<th>Black
        <tr><td rowspan=2>2026-03-07<td><font size=2><b>Ann<td>1<td>-<td>0<td>Birch,<br>Bo
        <tr><td><span style="display:none">cy</span>Cy<td>0<td>-<td>1<td>Di</table>"""
    assert games(page) == ["Ann 1-0 Birch, Bo", "Cy 0-1 Di"]


def test_a_table_printed_as_text_in_a_page():
    printed = "No  Name       1     2\n1   Alder Ann  +W2   =B2\n2   Birch Bo   -B1   =W1"
    page = f"<table><tr><td>{MENU}<td>News<tr><td><pre>{printed}</pre><td>More</table>"
    assert games(page, **NAMED) == ["Alder Ann 1-0 Birch Bo", "Birch Bo 1/2-1/2 Alder Ann"]


def test_a_list_of_members():
    page = table([["Name", "Rating"], ["Alder, Ann", 1800]])
    assert [member.name for member in members(page, "members.html")] == ["Alder, Ann"]


@pytest.mark.parametrize(
    ("declared", "saved_as"),
    [("iso-8859-2", "iso-8859-2"), ("iso-8859-15", "iso-8859-15"), ("windows-1252", "utf-8"), ("utf-8", "utf-16")],
)
def test_the_declared_charset_counts_unless_the_page_was_saved_in_another(declared, saved_as):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">{table(GAME_ROWS)}'
    assert games(page.encode(saved_as)) == ["Šimek Aleš 1-0 Bo"]


def test_a_web_archive():
    top = 'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="cut"\n\n--cut\n'
    top += "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    archive = top.encode() + quopri.encodestring(CROSSTABLE) + b"\n--cut--\n"
    assert games(archive.replace(b"\n", b"\r\n")) == GAMES


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (table(GAME_ROWS).removesuffix("</table>\n"), "cut short"),
        ("<p>" + "</q>" * 500 + table(GAME_ROWS) + "<div>" * 5000 + table(GAME_ROWS), "too tangled"),
        ("<html><p>Results will follow</p></html>", "no table"),
    ],
    ids=["cut short", "too deep", "no table"],
)
def test_refusals(page, message):
    assert message in refusal(page)


def test_spans_cannot_fill_the_memory():
    page = "<table>" + "<tr><td colspan=999999999 rowspan=2>a<td>b" * 20_000 + "</table>"
    tracemalloc.start()
    message = refusal(page)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "too large" in message
    assert peak < 100_000_000


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><th>Date<th>White<th>Black<th>Result</table><table>{rows}</table>",
        "<table><thead><th>Date<th>White<th>Black<th>Result</thead><tbody>{rows}</table>",
        '<table><tr><td>Date<td>White<td>Black<td>Result{rows}</table><p>[Event "Best game"] 1. e4 1-0</p>',
    ],
    ids=["header apart", "header without a row", "a game beside the table"],
)
def test_untidy_tables(page):
    rows = "<tr><td><span>2026-03-07<td><a href=x>Ann<td><div>Bo<td><center>1-0" * 1000
    assert games(page.format(rows=rows)) == ["Ann 1-0 Bo"] * 1000


def test_a_game_in_a_table_of_one_row_is_not_passed_over():
    page = table(GAME_ROWS) + "<table><tr><td>2026-03-07<td>Cy<td>Di<td>1-0</table>"
    reading, found = attempt(page)
    assert reading.problems or sum(len(event.pairings) for event in found) == 2


@pytest.mark.parametrize(("name", "time_control"), [("Harbour Rapid 2026", "rapid"), ("Grand Rapids Open", "")])
def test_without_its_details_an_event_s_name_may_give_the_speed(name, time_control):
    page = chess_results(results([HEADER, *PLAYERS]), details=[], name=name)
    assert report(page, date=NAMED["date"]).time_control == time_control


def test_a_name_with_two_speeds_gives_neither():
    page = chess_results(results([HEADER, *PLAYERS]), details=[], name="Harbour Rapid & Blitz")
    assert "--speed" in refusal(page, date=NAMED["date"])


def test_a_clock_with_no_label():
    page = f"<ul><li><a>Blitz 3+2</a></ul><h1>Spring Cup</h1><p>10 + 5</p>{table(GRID_ROWS)}"
    event = report(page, date=NAMED["date"])
    assert (event.name, event.pairings["seconds"][0]) == ("Spring Cup", 900)


def test_vega_s_pairings_with_the_dates_in_its_second_line():
    boards = [
        ["Bo.", "White", "Result", "Black"],
        [1, vega_player(3, "Alder,Ann", "CM", 2105), "0 - 1", vega_player(1, "Birch,Bo")],
        [2, vega_player(2, "Cedar,Cy"), "1 - 0", "BYE"],
    ]
    page = "<h1>Lantern Cup</h1><h4>Quay - 07/03/2026, 15/03/2026</h4><h3>Round 2</h3>" + table(boards)
    assert games(page) == ["Alder,Ann 0-1 Birch,Bo", "Cedar,Cy bye"]
    assert dates(page) == ("2026-03-07", "2026-03-15")
    assert report(page).entrants[0].rating == 2105


def test_a_round_s_date_in_a_paragraph_below_its_heading():
    page = "<h2>Round 1</h2><p>Tuesday 13 October 2026</p>"
    page += table([["White", "Black", "Result"], ["Ann", "Bo", "1-0"]])
    assert dates(page) == ("2026-10-13", "2026-10-13")


def test_a_page_with_a_game_a_line_and_no_table():
    page = "<h1>Club news</h1><p>Ann - Bo 1-0<br>Cy - Di 0-1</p>"
    assert games(page, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di"]
