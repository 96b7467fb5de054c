"""Cells that repeat the one above: merged ones, ditto marks, and dates that are written once for an evening."""

from bisect import bisect_right

from ledger.messages import Phrase, Plural, Remedy
from ledger.questions import Choice
from ledger.readers.fields.days import GIVE_DATE
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import folded
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable

_DITTO = frozenset(("〃", "同上", "同", '"', "''", "”", "ditto", "々"))
_AS_ABOVE = Choice("as-above", Phrase("An empty date is the same as the one above it"))


def fill_merged(table: GameTable, games: GameCells) -> None:
    """A date or an event merged down over several games is each one's."""
    own = ("white", "black", "result", "winner")
    shared = {at: field for field, at in table.columns.items() if not field.startswith(own)}
    for (top, left), (bottom, _) in table.sheet.merged:
        first = bisect_right(games.lines, top)
        end = bisect_right(games.lines, bottom + 1)
        if left in shared and first < end and games.lines[first] == top + 1:
            column = games.cells[shared[left]]
            column[first:end] = [column[first]] * (end - first)


def fill_dittos(games: GameCells) -> None:
    for field in ("event", "date", "round", "speed", "time_control", "time", "list"):
        column = games.cells.get(field, [])
        if _DITTO.isdisjoint(map(str.strip, set(column))):
            continue
        for row in range(1, len(column)):
            if column[row].strip() in _DITTO:
                column[row] = column[row - 1]


def _needs_date(games: GameCells, row: int) -> bool:
    """Whether it was played, or may have been."""
    result = parse_result(games.cell(row, "result"))
    return result is None or result.is_played or bool(games.cell(row, "winner").strip())


def fill_dates_down(table: GameTable, games: GameCells) -> None:
    """It is sure where most rows have no date, and no date is written twice. Otherwise one may be forgotten."""
    dates = games.cells.get("date", [])
    if not dates or not dates[0].strip() or all(map(str.strip, set(dates))) or games.context.options.date:
        return
    undated = [row for row, text in enumerate(dates) if not text.strip() and _needs_date(games, row)]
    written = [text for text in dates if text.strip()]
    if not undated or len(written) > len(set(written)):
        return
    if not 1 < len(written) <= len(undated):
        phrase = Plural(
            "{count:,} game has no date. Was it played on the date above it?",
            "{count:,} games have no date. Were they played on the date above them?",
            count=len(undated),
        )
        about = (list(map(folded, table.headings)), games.identify(undated[:1]))
        remedies = [Remedy(Phrase("If not, fill the dates in"), {}), GIVE_DATE]
        games.ask("date-as-above", about, phrase, [_AS_ABOVE], undated, remedies)
    games.context.assume("dates-as-above", Phrase("an empty date is the one above it"))
    starts = [bool(text.strip()) for text in dates]
    for field in ("date", "round", "event", "speed", "time_control"):
        column = games.cells.get(field, [])
        if all(is_start or not text.strip() for is_start, text in zip(starts, column, strict=False)):
            for row in range(1, len(column)):
                if not starts[row]:
                    column[row] = column[row - 1]
