"""Tables of results: tells each sheet's layout and has it read, or says why it cannot be."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import ModuleType

from ledger.messages import Phrase, Problem, Series
from ledger.readers.context import Context, quoted
from ledger.readers.fields.headings import chosen_columns, find_columns, position
from ledger.readers.fields.scores import HOLDS_RESULT
from ledger.readers.fields.vocabulary import ENTRANTS, GAMES
from ledger.readers.files.kinds import EMPTY_FILE, is_markup
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import folded, plain
from ledger.readers.formats import READ_AS_PLAYERS, Holds, table_readers
from ledger.readers.game_list import tables as game_tables
from ledger.readers.game_list.layout.contents import NAME_COLUMNS
from ledger.readers.game_list.layout.header import GameTable, game_columns, missing_fields
from ledger.readers.game_list.layout.unknown_header import find_by_contents
from ledger.readers.game_list.lines import sheet_as_games, text_as_games
from ledger.readers.rating_sheets import take_ratings
from ledger.readers.table_files import text_sheets, workbook_sheets
from ledger.records import Report


def read_result_tables(content: bytes | str, context: Context) -> list[Report]:
    """From a workbook's bytes, or from text."""
    chosen = chosen_columns(context, GAMES, ENTRANTS)
    tables: dict[ModuleType, list[object]] = defaultdict(list)
    unread = []
    for sheet in _sheets(content, context, chosen):
        for reader in table_readers(Holds.GAMES):
            if table := reader.detect(sheet, chosen):
                tables[reader].append(table)
                break
        else:
            questions = len(context.questions.open)
            if unusual := _unusual_game_tables(sheet, chosen):
                tables[game_tables].append(unusual)
            elif len(context.questions.open) == questions:
                unread.append(sheet)
    if not (tables or context.questions.open) and (in_text := _games_beside_tables(content, context)):
        tables[game_tables].append(in_text)
    unread = [sheet for sheet in unread if sheet.head]
    skipped = _refuse_or_skip(unread, bool(tables or context.questions.open), chosen, context)
    reports = []
    for reader, its_tables in tables.items():
        reports += reader.read(its_tables, context)
    for sheet in skipped:
        if not take_ratings(sheet, reports):
            sheet.context.note_skipped_sheet()
    return reports


def _unusual_game_tables(sheet: Sheet, chosen: Mapping[str, str]) -> list[GameTable]:
    """For a sheet that has no known header."""
    if not chosen and (split := sheet_as_games(sheet)):
        sheet = split
        if tables := game_tables.detect(sheet, {}):
            return tables
    return find_by_contents(sheet, chosen)


def _games_beside_tables(content: bytes | str, context: Context) -> list[GameTable]:
    if isinstance(content, bytes) or not is_markup(content):
        return []
    from ledger.readers.pages.sheets import games_beside_tables  # Its library is slow to import.

    return [table for sheet in games_beside_tables(content, context) for table in game_tables.detect(sheet, {})]


def _sheets(content: bytes | str, context: Context, chosen: Mapping[str, str]) -> Iterable[Sheet]:
    if isinstance(content, bytes):
        return workbook_sheets(content, context)
    if not chosen and not is_markup(content) and (sheet := text_as_games(content, context)):
        return [sheet]
    return text_sheets(content, context, {*GAMES, *ENTRANTS, *map(folded, chosen.values())}, may_be_aligned=True)


def _refuse_or_skip(sheets: list[Sheet], has_tables: bool, chosen: Mapping[str, str], context: Context) -> list[Sheet]:
    """Returns the sheets that hold no games. The others are problems."""
    is_read = has_tables or bool(context.reading.problems)
    if not is_read and not sheets:
        context.refuse(EMPTY_FILE)
    skipped = []
    for sheet in sheets:
        if is_read and not _may_hold_games(sheet):
            skipped.append(sheet)
        else:
            line, cells = min(sheet.head, key=_unlikeness_to_header)
            sheet.context.refuse(_why_unread(sheet, cells, chosen), line)
    return skipped


def _may_hold_games(sheet: Sheet) -> bool:
    """A legend may show a result or two, but not beside two players."""
    for _, row in sheet.head:
        cells = [cell for cell in row if cell.strip()]
        if len(cells) > 2 and any(HOLDS_RESULT.fullmatch(plain(cell)) for cell in cells):
            return True
        if len(missing_fields(game_columns(cells, {}))) < 2:
            return True
    return False


def _unlikeness_to_header(row: Row) -> tuple[int, int]:
    _, cells = row
    return len(missing_fields(game_columns(cells, {}))), -sum(map(bool, cells))


def _why_unread(sheet: Sheet, header: list[str], chosen: Mapping[str, str]) -> Problem:
    present = {folded(cell) for _, cells in sheet.head for cell in cells}
    absent = [choice for choice in chosen.values() if position(choice) is None and folded(choice) not in present]
    missing = missing_fields(game_columns(header, chosen))
    if absent:
        phrase = Phrase("no column has the heading {headings}", headings=Series(map(quoted, absent)))
        return Problem("no-such-heading", phrase, remedies=[NAME_COLUMNS])
    if len(missing) == 3 and any(len(find_columns(cells, ENTRANTS, {})) > 1 for _, cells in sheet.head):
        phrase = Phrase("this table has players but no games")
        return Problem("not-results", phrase, remedies=[READ_AS_PLAYERS, NAME_COLUMNS])
    shown = quoted(", ".join(header))
    if missing:
        phrase = Phrase("found no columns for {fields} in {header}", fields=Series(missing), header=shown)
    else:
        phrase = Phrase("found no columns for games in {header}", header=shown)
    return Problem("no-game-columns", phrase, remedies=[NAME_COLUMNS])
