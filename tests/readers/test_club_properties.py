"""Clubs' layouts read back as the games that were written, and give records or problems when damaged."""

import pytest
from hypothesis import given, settings

from tests.readers.reading import NAMED, games, ods, xlsx
from tests.readers.test_club_questions import DOUBTS
from tests.readers.test_club_sheets import LAYOUTS
from tests.readers.test_properties import (
    EDITS,
    check_records_or_problems,
    delimited,
    events,
    game_rows,
    mutated,
    seeded,
)

SAMPLES = LAYOUTS | {name: text for name, (text, _) in DOUBTS.items()}
SIDES = {"1-0": "W-L", "0-1": "L-W", "1/2-1/2": "D-D", "+/-": "w/o-def", "-/+": "def-w/o"}


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
@settings(seeded, max_examples=8)
@given(edits=EDITS)
def test_a_damaged_sheet(text, edits):
    check_records_or_problems(mutated(text.encode(), edits))


def as_lines(rows):
    return "".join(f"{day} {white} - {black} {result}\n" for day, _, white, black, result in rows).encode()


def as_markdown(rows):
    rows = [["Date", "Round", "White", "Black", "Result"], ["---"] * 5, *rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows).encode()


def home_and_away(rows):
    return [["Home", "Result", "Away"], *([white, SIDES[result], black] for _, _, white, black, result in rows)]


def with_winners(rows):
    table = [["White", "Black", "Winner", "Notes"]]
    for _, _, white, black, result in rows:
        winner = {"1-0": white, "+/-": white, "0-1": black, "-/+": black}.get(result, "draw")
        table.append([white, black, winner, "forfeit" if "+" in result else ""])
    return table


WRITERS = {
    "lines": as_lines,
    "lines in a workbook": lambda rows: xlsx(Games=[[line] for line in as_lines(rows).decode().splitlines()]),
    "markdown": as_markdown,
    "no header": lambda rows: delimited(rows, "\t"),
    "home and away": lambda rows: delimited(home_and_away(rows), ";"),
    "winners": lambda rows: ods(with_winners(rows)),
}


@pytest.mark.parametrize("kind", WRITERS)
@settings(seeded, max_examples=20)
@given(event=events())
def test_games_read_back(kind, event):
    names, played = event
    names = [name.replace(";", "") for name in names]
    _, *rows = game_rows(names, played)
    assert games(WRITERS[kind](rows), **NAMED) == [f"{white} {result} {black}" for _, _, white, black, result in rows]


@settings(seeded, max_examples=20)
@given(event=events())
def test_winners_and_losers_read_back(event):
    _, *rows = game_rows(*event)
    table = [["Winner", "Loser", "Draw", "Forfeit"]]
    expected = []
    for _, _, white, black, result in rows:
        winner, loser = (black, white) if result in ("0-1", "-/+") else (white, black)
        table.append([winner, loser, "yes" if result == "1/2-1/2" else "", "yes" if "+" in result else ""])
        expected.append(f"{winner} { {'0-1': '1-0', '-/+': '+/-'}.get(result, result) } {loser}")
    assert games(delimited(table, ","), **NAMED) == expected
