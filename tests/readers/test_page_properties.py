"""Damaged pages and prints give records or problems, and an event written out as each reads back as the same games."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers import pages, test_other_crosstables, test_pages, test_pairing_lists
from tests.readers.reading import NAMED, games, report
from tests.readers.test_properties import (
    EDITS,
    check_records_or_problems,
    day_of,
    delimited,
    events,
    game_rows,
    mutated,
    rounds_by_player,
    seeded,
    swiss_rows,
)

few = settings(seeded, max_examples=20)

VALID = {
    "chess-results": f"<h2>Open</h2>{pages.results([test_pages.HEADER, *test_pages.PLAYERS])}".encode(),
    "team boards": pages.results(test_pairing_lists.MATCHES).encode(),
    "pairings": delimited([*test_pairing_lists.TITLES, test_pairing_lists.HEADER, *test_pairing_lists.BOARDS], ";"),
    "vega": test_pages.VEGA.replace(pages.MENU.encode(), b""),
    "plain": pages.table(test_pages.GRID_ROWS).encode(),
    "us chess": test_other_crosstables.US_CHESS.encode(),
    "chess.com": test_other_crosstables.CHESS_COM.encode(),
}
STARTS = [b"<", b"<table><tr><td>", b'<table class="CRs1"><td>', b"<pre>", b"Content-Type: multipart/related\n"]
STARTS += [b"<meta charset=sjis>", b"Pair | Player Name |"]


@seeded
@given(st.sampled_from(STARTS), st.binary())
def test_any_bytes(start, data):
    check_records_or_problems(start + data)


@pytest.mark.parametrize("kind", VALID)
@few
@given(edits=EDITS)
def test_a_damaged_file(kind, edits):
    check_records_or_problems(mutated(VALID[kind], edits))


def as_pairings(names, played):
    body = ""
    for game in played:
        body += f"<h3>Round {game.round} on {day_of(game):%Y/%m/%d} at 10:00</h3>"
        board = [1, pages.link(names[game.white]), 1500, game.result, pages.link(names[game.black]), 1500]
        body += pages.results([["Bo.", "White", "Rtg", "Result", "Black", "Rtg"], board])
    return pages.chess_results(body)


def as_team_boards(names, played):
    rows = []
    for game in played:
        white = pages.with_colour(names[game.white], is_white=True)
        black = pages.with_colour(names[game.black], is_white=False)
        rows.append([f"Round {game.round} on {day_of(game):%Y/%m/%d}"])
        rows.append(["Bo.", "Harbour", "-", "Mill Lane", "1 : 0"])
        if game.round % 2:
            rows.append(["1.1", white, "-", black, game.result])
        else:
            rows.append(["1.1", black, "-", white, game.result if "1/2" in game.result else game.result[::-1]])
    return pages.chess_results(pages.results(rows))


def as_vega(names, played):
    rows = [["#", "Player", *range(1, played[-1].round + 1)]]
    for number, cells in enumerate(rounds_by_player(names, played, "{} {} {}"), 1):
        rows.append([number, pages.vega_player(number, names[number - 1]), *map(vega_cell, cells)])
    return pages.vega(rows)


def vega_cell(cell):
    if not cell:
        return ""
    opponent, colour, mark = cell.split()
    return pages.vega_round(mark.replace("=", "½"), f"c{colour}", opponent)


def as_us_chess(names, played):
    lines = ["Pair | Player Name |Total|" + "Round|" * played[-1].round]
    for number, cells in enumerate(rounds_by_player(names, played, "{2}{0:4} {1}"), 1):
        results = [cell[:1].translate(str.maketrans("10=+-", "WLDXF")) + cell[1:5] for cell in cells]
        lines.append(f"{number} | {names[number - 1]} |0.0|{'|'.join(results)}|")
        lines.append(f"MI | 900 / R: 1500 ->1500 | |{'|'.join(cell[-1:].upper() for cell in cells)}|")
    return "\n".join(lines).encode()


def escaped(rows):
    return [list(map(escape, cells)) for cells in rows]


WRITERS = {
    "plain": lambda *event: pages.table(escaped(game_rows(*event))).encode(),
    "chess-results": lambda *event: pages.chess_results(pages.results(escaped(swiss_rows(*event)))),
    "pairings": as_pairings,
    "team boards": as_team_boards,
    "vega": as_vega,
    "us chess": as_us_chess,
}


@pytest.mark.parametrize("kind", WRITERS)
@few
@given(event=events())
def test_an_event_reads_back_as_the_same_games(kind, event):
    names, played = event
    saved = WRITERS[kind](names, played)
    found = list(zip(report(saved, **NAMED).pairings["round"].tolist(), games(saved, **NAMED), strict=True))
    assert len(found) == len(played)
    for game in played:
        forms = [f"{names[game.white]} {game.result} {names[game.black]}"]
        if kind == "vega" and "+" in game.result:  # Its forfeits have no colours.
            forms.append(f"{names[game.black]} {game.result[::-1]} {names[game.white]}")
        assert any((game.round, form) in found for form in forms)
