"""Any bytes give records or problems, and an event written out in each format reads back as the same games."""

import csv
import io
from datetime import date, timedelta
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.records import NOBODY
from tests.readers import test_crosstables, test_fide_lists, test_game_tables, test_pgn, test_trf
from tests.readers.reading import NAMED, attempt, attempt_members, games, ods, report, unzipped, xlsx, zipped
from tests.readers.test_questions import asked

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

ROWS = [["Event", "Date", "Round", "White", "Black", "Result", "Time control", "List", "Notes"]]
ROWS += [["Cup", "17/03/2026", "1", "Ann", "Bo", "1-0", "90+30", "2026-04", ""]]
ROWS += [["", "2026-03-18", "", "Cy", "bye", "1", "Rapid 15 min", "", "late"]]
VALID = {
    "trf": test_trf.with_dates("07/03/2026", "18/03/2026", "26/03/07  26/03/18") + "122 40/120, 60\n",
    "pgn": test_pgn.TWO + test_pgn.game("Ed", moves="1. e4 {x}", TimeControl="180+2", WhiteFideId="9900012"),
    "games": "\n".join(map(",".join, ROWS)),
    "pairings": test_game_tables.PAIRINGS,
    "swiss": test_crosstables.SWISS,
    "aligned": test_crosstables.with_cells("+W3;=B2|+B4;=W1|-B1;+F4|-W2;-F3").expandtabs(14),
    "grid": test_crosstables.GRID,
    "members": "id,name,fide_id,born,rating,k,last_played,inactive\n007,Ann,9900012,1990,1800,20,2025-11,no\n",
    "fide txt": test_fide_lists.COMBINED,
    "fide xml": test_fide_lists.XML,
}
WORKBOOKS = {"xlsx": (xlsx(Games=ROWS), "xl/worksheets/sheet1.xml"), "ods": (ods(ROWS), "content.xml")}
TROUBLE = st.sampled_from([*'\n\t ,;"[]{}<>&-+=/:.019½²٣wb\0', "\n\n", "9" * 30, "001 ", "bye"]).map(str.encode)
EDITS = st.lists(
    st.tuples(st.integers(0, 9973), st.sampled_from([0, 1, 2, 10, 80]), TROUBLE | st.binary(max_size=2)), max_size=4
)


def mutated(data, edits):
    for place, cut, added in edits:
        at = place * 7919 % (len(data) + 1)  # Spread out, as Hypothesis favours small numbers.
        data = data[:at] + added + data[at + cut :]
    return data


def check_records_or_problems(data):
    reading, found = attempt(data, **NAMED)
    assert not (found and reading.problems)
    assert found or reading.problems or reading.warnings
    for each in found:
        assert 0 < each.start <= each.end
        assert {*each.pairings["white"], *each.pairings["black"]} - {NOBODY} == set(range(len(each.entrants)))
    reading, members = attempt_members(data)
    assert members or reading.problems


@settings(seeded, max_examples=200)
@given(st.sampled_from([b"", b"PK\x03\x04", b"001    1 ", b'[White "', b"<playerslist>", b"name,"]), st.binary())
def test_any_bytes(start, data):
    check_records_or_problems(start + data)


@pytest.mark.parametrize("kind", VALID)
@seeded
@given(edits=EDITS)
def test_a_damaged_file(kind, edits):
    check_records_or_problems(mutated(VALID[kind].encode(), edits))


@pytest.mark.parametrize("kind", WORKBOOKS)
@seeded
@given(edits=EDITS)
def test_a_damaged_workbook(kind, edits):
    data, sheet = WORKBOOKS[kind]
    files = unzipped(data)
    check_records_or_problems(mutated(data, edits))
    check_records_or_problems(zipped(files | {sheet: mutated(files[sheet], edits)}))


# Each result as a table has it, and as White's and Black's rows have it.
MARKS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+/-": "+-", "-/+": "-+"}
FIRST_DAY = date(2026, 3, 7)
NAMES = ["Alder, Ann", "Müller, Jörg", "O'Neil, Seán", "山田 太郎", "Иванов Иван", "de la Peña", "Li Na", "Bo; Birch"]


class Game(NamedTuple):
    round: int
    white: int
    black: int
    result: str


@st.composite
def events(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, unique=True))
    played = []
    for number in range(1, draw(st.integers(1, 4)) + 1):
        order = draw(st.permutations(range(len(names))))
        pairs = zip(order[::2], order[1::2], strict=False)
        played += [Game(number, *pair, draw(st.sampled_from(list(MARKS)))) for pair in pairs]
    return names, played


def day_of(game):
    return FIRST_DAY + timedelta(game.round - 1)


def rounds_by_player(names, played, form):
    cells = [[""] * played[-1].round for _ in names]
    for game in played:
        for who, other, colour, mark in zip(game[1:3], game[2:0:-1], "wb", MARKS[game.result], strict=True):
            cells[who][game.round - 1] = form.format(other + 1, colour, mark)
    return cells


def as_trf(names, played):
    rows = zip(names, rounds_by_player(names, played, "  {:4} {} {}"), strict=True)
    lines = [
        f"001 {number:4}      {name:66} 0.0 {number:4}{''.join(cell.ljust(10) for cell in cells)}"
        for number, (name, cells) in enumerate(rows, 1)
    ]
    return "\n".join(["012 Open", "042 2026/03/07", *lines])


def as_pgn(names, played):
    return "".join(
        test_pgn.game(names[each.white], names[each.black], each.result, "", Round=each.round, Date=day_of(each))
        for each in played
    )


def game_rows(names, played):
    rows = [[str(day_of(each)), str(each.round), names[each.white], names[each.black], each.result] for each in played]
    return [["date", "round", "white", "black", "result"], *rows]


def swiss_rows(names, played):
    rows = zip(names, rounds_by_player(names, played, "{}{}{}"), strict=True)
    header = ["Rk.", "Name", *(f"{number + 1}.Rd" for number in range(played[-1].round))]
    return [header, *([str(number), name, *cells] for number, (name, cells) in enumerate(rows, 1))]


def delimited(rows, separator):
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(rows)
    return stream.getvalue().encode()


WRITERS = {
    "trf": as_trf,
    "pgn": as_pgn,
    "csv": lambda *event: delimited(game_rows(*event), ","),
    "tsv": lambda *event: delimited(game_rows(*event), "\t"),
    "xlsx": lambda *event: xlsx(Games=game_rows(*event)),
    "ods": lambda *event: ods(game_rows(*event)),
    "swiss csv": lambda *event: delimited(swiss_rows(*event), ";"),
    "swiss xlsx": lambda *event: xlsx(Table=swiss_rows(*event)),
}


@pytest.mark.parametrize("kind", WRITERS)
@settings(seeded, max_examples=30)
@given(event=events())
def test_an_event_reads_back_as_the_same_games(kind, event):
    names, played = event
    saved = WRITERS[kind](names, played)
    # Whoever has Black in every round, and always loses, looks like a stand-in for a bye.
    answers = {question.id: "player" for question in asked(saved, **NAMED) if question.kind == "bye-or-player"}
    options = NAMED | {"answers": answers}
    found = zip(report(saved, **options).pairings["round"].tolist(), games(saved, **options), strict=True)
    assert sorted(found) == sorted(
        (each.round, f"{names[each.white]} {each.result} {names[each.black]}") for each in played
    )


@seeded
@given(st.lists(st.sampled_from(NAMES), min_size=2, unique=True), st.data())
def test_a_round_robin_reads_back_as_the_same_games(names, data):
    cells, expected = [["x"] * len(names) for _ in names], []
    for row, name in enumerate(names):
        for other in range(row + 1, len(names)):
            result = data.draw(st.sampled_from(list(MARKS)))
            cells[row][other], cells[other][row] = MARKS[result].replace("=", "½")
            expected.append(f"{name} {result} {names[other]}")
    rows = [["Name", *range(1, len(names) + 1)], *([name, *row] for name, row in zip(names, cells, strict=True))]
    assert games(delimited(rows, ","), **NAMED) == expected
