from datetime import date, datetime, time

import pytest

from ledger.dates import day_name
from ledger.records import Speed
from tests.readers.reading import NAMED, games, members, ods, refusal, remarks, report, xlsx, zipped

HEADER = ["Date", "White", "Black", "Result"]
DAY = date(2026, 3, 7)


def test_typed_cells():
    rows = [[DAY, 7, 12, 1], [datetime(2026, 3, 7, 19, 30), "007", "Bo", 0.5], [46088, "Ann", "Bo", time(0, 1)]]
    saved = xlsx(Games=[["Club night"], [], HEADER, *rows])
    assert games(saved) == ["7 1-0 12", "007 1/2-1/2 Bo", "Ann 0-1 Bo"]
    assert set(map(day_name, report(saved).pairings["day"])) == {"2026-03-07"}


def test_every_sheet_is_read_and_one_without_games_is_named():
    saved = xlsx(
        March=[HEADER, [DAY, "Ann", "Bo", "1-0"]],
        Notes=[["Write a win as 1-0"]],
        April=[HEADER[::-1], ["0-1", "Di", "Cy", DAY]],
    )
    assert games(saved) == ["Ann 1-0 Bo", "Cy 0-1 Di"]
    assert 'sheet "Notes" skipped' in remarks(saved)


def test_a_sheet_of_games_without_a_header_is_not_skipped():
    saved = xlsx(March=[HEADER, [DAY, "Ann", "Bo", "1-0"]], April=[[DAY, "Cy", "Di", "0-1"]])
    assert games(saved) == ["Ann 1-0 Bo", "Cy 0-1 Di"]
    saved = xlsx(March=[HEADER, [DAY, "Ann", "Bo", "1-0"]], April=[[DAY, "Cup", "Cy", "Di", "0-1"]])
    assert 'sheet "April": what does column 2 hold?' in refusal(saved)


@pytest.mark.parametrize(
    ("cell", "message"), [(date(2026, 1, 2), "a spreadsheet turned the result into a date"), ("#N/A", "not a result")]
)
def test_a_spoilt_cell_is_named(cell, message):
    refused = refusal(xlsx(March=[HEADER, [DAY, "Ann", "Bo", cell]]))
    assert refused.startswith('file:2: sheet "March", cell D2: ')
    assert message in refused


def test_a_date_merged_over_several_games():
    saved = xlsx("A2:A3", March=[HEADER, [DAY, "Ann", "Bo", "1-0"], [None, "Cy", "Di", "1-0"]])
    assert report(saved).pairings["day"].tolist() == [DAY.toordinal()] * 2


def test_a_grid_of_numbers():
    saved = xlsx(Grid=[[None, "Name", 1, 2], [1, "Alder Ann", "x", 0.5], [2, "Birch Bo", 0.5, "x"]])
    assert games(saved, **NAMED) == ["Alder Ann 1/2-1/2 Birch Bo"]


def test_ods():
    assert games(ods([HEADER, ["2026-03-07", "Ånn", "Bo", "½-½"]])) == ["Ånn 1/2-1/2 Bo"]


def test_a_sheet_for_each_speed():
    sheets = {name: [["Id", "Rating"], [7, 1800]] for name in ("Active members", "Rapid", "Blitz 2026-03")}
    assert [each.ratings[0].speed for each in members(xlsx(**sheets))] == list(Speed)


def test_what_is_no_workbook():
    assert "damaged or cut short" in refusal(xlsx(March=[HEADER])[:-100])
    assert "unpack it" in refusal(zipped({"games.csv": "date"}))
    assert "not a workbook" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600))
