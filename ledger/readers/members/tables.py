"""Tables with a member a row."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ledger.messages import Phrase, Problem
from ledger.questions import Choice
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields import people
from ledger.readers.fields.headings import are_all_positions, find_columns, note_unread, single_columns
from ledger.readers.fields.vocabulary import MEMBERS
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import folded, plain
from ledger.readers.members.batches import BATCH, Batch
from ledger.readers.members.cells import ListColumn, MemberCells
from ledger.readers.members.people import read_members
from ledger.readers.members.several_lists import find_list_columns, is_wanted, names_each_rows_list
from ledger.rules.arrays import distinct

_WHO = frozenset(("name", "last_name", "native_name", "id", "fide_id"))
_NUMBERS = ("rating", "fide_id", "birth_year")  # How the names of fields that hold a number end.


class _Table(NamedTuple):
    sheet: Sheet
    header: int | None  # In the sheet's head.
    columns: dict[str, int]
    list_columns: list[ListColumn]


def detect(sheet: Sheet, chosen: Mapping[str, str]) -> _Table | None:
    at = _likeliest_header(sheet, chosen)
    if at is None:
        return None
    line, row = sheet.head[at]
    columns = find_columns(row, MEMBERS, chosen)
    cells = {field: row[places[0]] for field, places in columns.items()}
    header: int | None = at
    list_columns = []
    if (
        are_all_positions(chosen)
        and len(columns) == len(chosen)
        and MEMBERS.keys().isdisjoint(map(folded, cells.values()))
    ):
        if not _is_header(sheet.head[at], cells, sheet.context):
            header = at - 1 if at else None
    else:
        _add_native_name(row, columns)
        list_columns = find_list_columns(sheet, at, columns, chosen)
        columns |= {column.field: [column.place] for column in list_columns}
        has_ratings = any(field.endswith("rating") for field in columns)
        if "list" in columns and not (
            has_ratings and names_each_rows_list(sheet, at, columns["list"][0], "list" in chosen)
        ):
            del columns["list"]
        note_unread(row, {places[0] for places in columns.values()}, sheet.context)
    return _Table(sheet, header, single_columns(columns, sheet.context, line), list_columns)


def _likeliest_header(sheet: Sheet, chosen: Mapping[str, str]) -> int | None:
    """The row with the most known headings, since a title can be one too."""
    ranks = {}
    for at, (_, row) in enumerate(sheet.head):
        columns = find_columns(row, MEMBERS, chosen)
        if not _WHO.isdisjoint(columns) and max(map(max, columns.values())) < len(row):
            filled_cells = 0 if chosen else sum(map(bool, row))
            ranks[at] = (len(columns), filled_cells)
    return max(ranks, key=lambda at: ranks[at], default=None)


def _is_header(row: Row, cells: Mapping[str, str], context: Context) -> bool:
    """For the first row, when columns are chosen by number and no heading is known."""
    line, whole_row = row
    if any(map(str.isdigit, "".join(cells.values()))):
        is_header = False
    elif any(field.endswith(_NUMBERS) and people.rating(text) is None for field, text in cells.items()):
        is_header = True  # It has a word where a number belongs.
    else:
        phrase = Phrase("is {row} the header, or a player?", row=quoted(", ".join(whole_row)))
        choices = [Choice("header", Phrase("It is the header")), Choice("player", Phrase("It is a player"))]
        is_header = context.ask("header-or-player", list(map(plain, whole_row)), phrase, choices, line) != "player"
    if is_header:
        context.assume("row-is-header", Phrase("row {line} is the header", line=line))
    else:
        context.assume("row-is-player", Phrase("row {line} is a player", line=line))
    return is_header


def _add_native_name(headings: list[str], columns: dict[str, list[int]]) -> None:
    """The Japanese national list has "Name" in Latin letters beside the name in kanji."""
    used = {places[0] for places in columns.values()}
    native = [
        at for at, heading in enumerate(headings) if at not in used and plain(heading) in ("氏名", "名前", "選手名")
    ]
    if native:
        columns.setdefault("native_name", native)


def read(tables: list[_Table], _: Context) -> Iterator[Batch]:
    for table in tables:
        batches = _batches(table)
        yield from _list_by_list(batches, table.sheet.context) if "list" in table.columns else batches


def _batches(table: _Table) -> Iterator[Batch]:
    sheet, header, columns, list_columns = table
    if sheet.context.options.federation and "federation" not in columns:
        phrase = Phrase("the list has no federation column: import it without choosing a federation")
        raise UnreadableFile(Problem("no-federation-column", phrase))
    for rows, by_field in sheet.batches(header, columns, BATCH):
        cells = MemberCells(sheet.context, by_field, [line for line, _ in rows], columns, list_columns)
        if skipped := _totals(rows, sheet.context) | _remarks(cells):
            cells = cells.only([at not in skipped for at in range(len(rows))])
        yield read_members(cells)


def _list_by_list(batches: Iterator[Batch], context: Context) -> Iterator[Batch]:
    """The newest first. A player has a row on each list, but the rows of one list are different people."""
    whole = Batch.of_all(batches)
    months = np.array([member.list for member in whole.members], np.int32)
    for month in reversed(distinct(months).tolist()):
        if not month or not is_wanted(month, context):  # A row with no month has been refused.
            continue
        rows = np.flatnonzero(months == month)
        for start in range(0, len(rows), BATCH):
            yield whole.take(rows[start : start + BATCH])


def _totals(rows: list[Row], context: Context) -> set[int]:
    """The rows at the foot that sum the list up: a word such as "Total", and numbers."""
    totals = set()
    for at in range(len(rows))[-5:]:
        line, cells = rows[at]
        text = plain(" ".join(cells))
        word = people.TOTAL.match(text)
        if word and not any(map(str.isalpha, text[word.end() :])):
            context.assume("row-is-total", Phrase("row {line} is a total", line=line))
            totals.add(at)
    return totals


def _remarks(table: MemberCells) -> set[int]:
    """The rows with nothing in any column that is read."""
    if "name" in table.cells and all(table.cells["name"]):
        return set()
    rows = zip(*table.cells.values(), strict=True)
    return {at for at, cells in enumerate(rows) if not "".join(cells).strip()}
