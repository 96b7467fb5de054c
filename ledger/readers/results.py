"""Tables of results: tells each sheet's layout, and has it read."""

from collections.abc import Iterable, Mapping

from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.tables import read_crosstables
from ledger.readers.fields.headings import ENTRANTS, GAMES, chosen_columns, find_columns, folded, position
from ledger.readers.files.sheets import Sheet
from ledger.readers.files.text import plain
from ledger.readers.game_list.tables import HOLDS_RESULT, find_game_table, game_columns, lacking, read_game_tables
from ledger.records import Report


def known_headings(context: Context) -> set[str]:
    return {*GAMES, *ENTRANTS, *map(folded, chosen_columns(context, GAMES, ENTRANTS).values())}


def read_result_tables(sheets: Iterable[Sheet], context: Context) -> list[Report]:
    chosen = chosen_columns(context, GAMES, ENTRANTS)
    game_tables, reports, unread = [], [], []
    for sheet in sheets:
        if table := find_game_table(sheet, chosen) or (_only_headings(chosen) and find_game_table(sheet, {})):
            game_tables.append(table)
        elif (found := read_crosstables(sheet, chosen)) is not None:
            reports += found
        elif sheet.head:
            unread.append(sheet)
    is_read = bool(game_tables or reports or context.reading.problems)
    for sheet in unread:
        if not is_read or _holds_games(sheet):
            _refuse(sheet, chosen)
        else:
            context.assume(f"sheet {quoted(sheet.context.sheet)} skipped")
    if not (is_read or unread):
        context.problem("the file is empty")
    return read_game_tables(game_tables, context) + reports


def _only_headings(chosen: Mapping[str, str]) -> bool:
    """Whether --columns may be meant for another sheet or file: it names only what a game table must have."""
    return bool(chosen) and all(
        field in ("white", "black", "result") and position(choice) is None for field, choice in chosen.items()
    )


def _holds_games(sheet: Sheet) -> bool:
    """A legend may show a result or two, but not beside two players."""
    rows = [[cell for cell in row if cell.strip()] for _, row in sheet.head]
    has_results = any(len(row) > 2 and any(HOLDS_RESULT.fullmatch(plain(cell)) for cell in row) for row in rows)
    return has_results or any(len(lacking(game_columns(row, {}))) < 2 for row in rows)


def _refuse(sheet: Sheet, chosen: Mapping[str, str]) -> None:
    line, row = min(sheet.head, key=lambda each: (len(lacking(game_columns(each[1], {}))), -sum(map(bool, each[1]))))
    present = {folded(cell) for _, cells in sheet.head for cell in cells}
    absent = [choice for choice in chosen.values() if position(choice) is None and folded(choice) not in present]
    missing = lacking(game_columns(row, chosen))
    example = ",".join(f"{field}=HEADING" for field in missing) or "white=HEADING"
    fix = f'name them with --columns "{example}", by heading or by number'
    if absent:
        sheet.context.problem(f"--columns names {', '.join(map(quoted, absent))}, but no column has that heading", line)
    elif len(missing) == 3 and any(len(find_columns(cells, ENTRANTS, {})) > 1 for _, cells in sheet.head):
        fix = f"read a member list with `elobook player import`. If there are columns of games, {fix}"
        sheet.context.problem(f"this table has players but no games: {fix}", line)
    else:
        wanted = ", ".join(missing) or "games"
        sheet.context.problem(f"found no columns for {wanted} in {quoted(', '.join(row))}: {fix}", line)
