"""Sheets with several tables of games: side by side, or one below another with other columns."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise

from ledger.readers.fields.scores import parse_result
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import folded
from ledger.readers.game_list.layout.header import (
    GameTable,
    columns_and_first_player,
    game_columns,
    is_game_header,
    table_under,
)


def side_by_side(sheet: Sheet) -> list[Sheet]:
    """A sheet for each table. The other tables' cells are emptied, so that every cell keeps its address."""
    header = next((cells for _, cells in sheet.head if is_game_header(cells)), [])
    headings = _without_numbers(header)
    starts = _table_starts(headings)
    if not starts:
        return [sheet]
    rows = [(line, headings if cells == header else cells) for line, cells in chain(sheet.head, sheet.rest)]
    dates = game_columns(headings, {}).get("date", [])
    return split_at(sheet, rows, starts, shared=dates if len(dates) == 1 else [])


def split_at(sheet: Sheet, rows: list[Row], starts: list[int], shared: Collection[int] = ()) -> list[Sheet]:
    """A sheet for the columns from each start to the next. The `shared` ones belong to all."""
    spans = [range(start, end) for start, end in pairwise([*starts, max(len(cells) for _, cells in rows)])]
    return [Sheet(sheet.context, _rows_within(rows, span, spans[0], shared), sheet.merged) for span in spans]


def _without_numbers(headings: list[str]) -> list[str]:
    """Programs and people tell a second "White" from the first as "White.1" or "White 2"."""
    stems = [heading.rstrip("0123456789").rstrip(" ._") for heading in headings]
    return [stem if stem in headings else heading for stem, heading in zip(stems, headings, strict=True)]


def _table_starts(headings: list[str]) -> list[int]:
    """Where a run of headings begins, each time that it stands. Empty unless it is repeated, and heads games."""
    names = list(map(folded, headings))
    first = next((name for name in names if name and names.count(name) > 1), None)
    places = [column for column, name in enumerate(names) if name == first]
    starts = places[:1]
    for place in places[1:]:  # A heading such as "Rating" may stand twice within one table.
        if is_game_header(headings[starts[-1] : place]) and is_game_header(headings[place:]):
            starts.append(place)
    return starts if len(starts) > 1 else []


def _rows_within(rows: list[Row], span: range, first_span: range, shared: Collection[int]) -> Iterator[Row]:
    """The columns left of the first table belong to all, and so does a title that stands alone over the first."""
    for line, cells in rows:
        filled = [column for column, cell in enumerate(cells) if cell.strip()]
        kept = {column for column in filled if column in span or column in shared or column < first_span.start}
        if len(filled) == 1 and filled[0] in first_span:
            kept = set(filled)
        if kept:
            yield line, [cell if column in kept else "" for column, cell in enumerate(cells)]


def one_below_another(table: GameTable) -> Iterator[GameTable]:
    """A table for each different header, under the sheet's own titles. Each must be read before the next is taken."""
    if table.header is None:
        yield table
        return
    sheet = table.sheet
    top = sheet.head[: table.header + 1]
    later: dict[tuple[str, ...], list[Row]] = {}
    own_rows = _under_first_header(chain(sheet.head[len(top) :], sheet.rest), table.headings, later)
    yield table._replace(sheet=Sheet(sheet.context, chain(top, own_rows), sheet.merged))
    for headings, rows in later.items():
        part = Sheet(sheet.context, chain(table.rows_above, rows), sheet.merged)
        yield table_under(part, table.header, *columns_and_first_player(headings, {}))


def _under_first_header(
    rows: Iterable[Row], headings: list[str], later: dict[tuple[str, ...], list[Row]]
) -> Iterator[Row]:
    """The other rows are put in `later`, under their own headings."""
    # Looking up every cell of every row would be slow, and another header shares a heading with the first.
    known = set(filter(str.strip, headings))
    elsewhere: list[Row] | None = None
    for row in rows:
        _, cells = row
        shared = known.intersection(cells)
        if len(shared) > 1 or (shared and parse_result(shared.pop()) is None):  # "White" alone may be a result.
            if cells == headings:
                elsewhere = None
            elif is_game_header(cells):
                elsewhere = later.setdefault(tuple(cells), [])
        if elsewhere is None:
            yield row
        else:
            elsewhere.append(row)
