"""Grids that are added up down their columns, and so may be meant to be read that way."""

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import Context
from ledger.readers.crosstable.entrants import name_in
from ledger.readers.crosstable.grids import scores_in
from ledger.readers.crosstable.headers import Header
from ledger.readers.crosstable.pairing import Score
from ledger.readers.fields.scores import parse_points
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import plain

_POINTS = {Score.WON: 1, Score.FORFEIT_WON: 1, Score.DREW: 0.5}
_ROWS = Choice("row", Phrase("The player at the left of its row"))
_COLUMNS = Choice("column", Phrase("The player at the top of its column"))


def scores_by_row(players: list[Row], below: list[Row], header: Header, context: Context) -> list[list[str]]:
    """Each player's scores against the others, whichever way the grid runs."""
    texts = [header.results_in(cells) for _, cells in players]
    size = len(players)
    turned = [[row[at] for row in texts] + texts[at][size:] for at in range(size)]
    by_row = _sums(texts)
    by_column = _sums(turned)
    totals = [line for line, cells in below if _numbers(header.results_in(cells)[:size]) == by_column]
    if not totals or by_row == by_column or by_row in _columns_as_numbers(players):
        return texts
    phrase = Phrase("the grid is added up down its columns. Whose score is in a cell?")
    names = sorted(plain(name_in(cells, header)) for _, cells in players)
    answer = context.ask("grid-by-column", names, phrase, [_ROWS, _COLUMNS], totals[0])
    return turned if answer == _COLUMNS.id else texts


def _sums(texts: list[list[str]]) -> list[float | None]:
    return [sum(_POINTS.get(score, 0) for text in row for score in scores_in(text) or ()) for row in texts]


def _numbers(texts: list[str]) -> list[float | None]:
    return [points[0] if (points := parse_points(f"{text}:0")) else None for text in texts]


def _columns_as_numbers(players: list[Row]) -> list[list[float | None]]:
    width = max(len(cells) for _, cells in players)
    return [_numbers([cell_at(cells, column) for _, cells in players]) for column in range(width)]
