"""What each revision altered."""

from collections.abc import Iterator

from ledger.dates import Month, month_name
from ledger.records import Array
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.revise import MOVES_SHOWN
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import lists, log
from ledger.store.database import Database
from ledger.views.records import Alteration, Moves, RevisedList, Revision


def _revised(
    state: LedgerState, replaced: Array, month: Month | None, limit: int | None
) -> Iterator[tuple[log.LogLine, Month, Moves]]:
    """Each revision's effect on each list, for the players of these superseded entries."""
    if not len(replaced):
        return
    players = distinct(replaced["card"] // SPEEDS)
    current = lists.read_entries(state.connection, state.published, players)
    revisions = lists.list_revisions(state.connection, month)
    for revision, line in sorted(log.lines(state.connection, {each for each, _, _ in revisions}).items()):
        cards = distinct(replaced["card"][replaced["revision"] == revision])
        if len(cards):
            versions = (lists.entries_before(current, replaced, each) for each in (revision, revision + 1))
            was, now = (History.of(each, int(players[-1])) for each in versions)
            for revised in (each for number, each, _ in revisions if number == revision):
                yield line, revised, revised_moves(state, revised, cards, was, now, limit)


def changes(database: Database, month: Month | None = None) -> list[Revision]:
    """For one list, every player; for all lists, each one's largest moves."""
    with database.reading() as connection:
        state = LedgerState(connection)
        last = state.require_published(month) if month else state.last
        replaced = lists.read_superseded(connection, [each for each in state.published if each <= last])
        found: dict[int, Revision] = {}
        for line, revised, moves in _revised(state, replaced, month, None if month else MOVES_SHOWN):
            if line.number not in found:
                found[line.number] = Revision(*line[:4], worded(state, [line.text])[0], line.reason, [])
            found[line.number].lists.append(RevisedList(month_name(revised), moves))
        return list(found.values())


def alterations(state: LedgerState, player: int, month: Month | None = None) -> list[Alteration]:
    replaced = lists.read_superseded(state.connection, state.published, [player])
    return [
        Alteration(line.number, line.at, line.reason, month_name(revised), move)
        for line, revised, moves in _revised(state, replaced, month, None)
        for move in moves.players
    ]
