"""Tables with a member a row."""

from collections.abc import Iterator, Mapping

from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.headings import (
    MEMBERS,
    chosen_columns,
    find_columns,
    folded,
    note_unread,
    position,
    single_columns,
)
from ledger.readers.fields.people import TOTAL
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.tables import open_sheets
from ledger.readers.files.text import plain
from ledger.readers.game_list.tables import game_columns, lacking
from ledger.readers.members.cells import BATCH, MemberCells, read_members
from ledger.records import Member

_WHO = frozenset(("name", "last_name", "native_name", "id", "fide_id"))


def read_member_tables(data: bytes, context: Context) -> Iterator[list[Member]]:
    chosen, is_found, has_games = chosen_columns(context, MEMBERS), False, False
    for sheet in open_sheets(data, context, {*MEMBERS, *map(folded, chosen.values())}):
        is_games = any(not lacking(game_columns(row, {})) for _, row in sheet.head)
        header = None if is_games else _header(sheet, chosen)
        if header:
            yield from _members(sheet, *header)
        elif sheet.head and sheet.context.sheet:
            context.assume(f"sheet {quoted(sheet.context.sheet)} skipped")
        is_found, has_games = is_found or bool(header), has_games or is_games
    if has_games and not is_found:
        raise UnreadableFile("this file holds games, not players: read it with `elobook import`")
    if not is_found:
        wanted = "the headings given in --columns" if chosen else "a name or an id column"
        raise UnreadableFile(f'no header row with {wanted}: add one, or use --columns, as in "name=Spieler,rating=3"')


def _header(sheet: Sheet, chosen: Mapping[str, str]) -> tuple[int, dict[str, int]] | None:
    """The row with the most known headings, since a title can be one too."""
    found = [find_columns(row, MEMBERS, chosen) for _, row in sheet.head]
    fitting = [
        at
        for at, columns in enumerate(found)
        if _WHO & columns.keys() and max(map(max, columns.values())) < len(sheet.head[at][1])
    ]
    if not fitting:
        return None
    at = max(fitting, key=lambda at: (len(found[at]), sum(map(bool, sheet.head[at][1])) if not chosen else 0))
    (line, row), columns = sheet.head[at], found[at]
    if chosen and all(position(choice) is not None for choice in chosen.values()) and len(columns) == len(chosen):
        cells = [row[places[0]] for places in columns.values()]
        if not any(folded(cell) in MEMBERS for cell in cells):
            has_header = len(cells) > 1 and not any(map(str.isdigit, "".join(cells)))
            sheet.context.assume(f"row {line} is {'the header' if has_header else 'a player'}")
            return at - (not has_header), single_columns(columns, sheet.context, line)
    used = {places[0] for places in columns.values()}
    # The Japanese national list has "Name" in Latin letters beside the name in kanji.
    native = [n for n, cell in enumerate(row) if n not in used and plain(cell) in ("氏名", "名前", "選手名")]
    if native and "native_name" not in columns:
        columns["native_name"] = native
        used.update(native)
    note_unread(row, used, sheet.context)
    return at, single_columns(columns, sheet.context, line)


def _totals(rows: list[Row], context: Context) -> set[int]:
    """The rows at the foot that sum the list up: a word such as "Total", and numbers."""
    found = set()
    for at, (line, cells) in list(enumerate(rows))[-5:]:
        text = plain(" ".join(cells))
        if (word := TOTAL.match(text)) and not any(map(str.isalpha, text[word.end() :])):
            context.assume(f"row {line} is a total")
            found.add(at)
    return found


def _members(sheet: Sheet, header: int, columns: dict[str, int]) -> Iterator[list[Member]]:
    if sheet.context.options.federation and "federation" not in columns:
        raise UnreadableFile("the list has no federation column: leave out --federation")
    for rows, cells in sheet.batches(header, columns, BATCH):
        lines = [line for line, _ in rows]
        skipped = _totals(rows, sheet.context)
        if not all(cells.get("name") or [""]):  # A row with nothing in any column that is read is a remark.
            skipped |= {at for at, row in enumerate(zip(*cells.values(), strict=True)) if not "".join(row).strip()}
        if skipped:
            kept = [at for at in range(len(rows)) if at not in skipped]
            cells, lines = {key: [each[at] for at in kept] for key, each in cells.items()}, [lines[at] for at in kept]
        yield read_members(MemberCells(sheet.context, cells, lines, columns))
