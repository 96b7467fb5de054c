"""What each revision altered."""

from collections.abc import Iterator

from ledger.dates import Month, month_name
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.revise import MOVES_SHOWN
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import lists, log
from ledger.store.database import Database
from ledger.views.records import Alteration, Moves, RevisedList, Revision


def _effects(
    state: LedgerState, replaced: lists.SupersededEntries, month: Month | None, limit: int | None
) -> Iterator[tuple[log.LogLine, Month, Moves]]:
    """Each revision's effect on each list, for the players of these superseded entries."""
    if not len(replaced):
        return
    players = distinct(replaced["card"] // SPEEDS)
    current = lists.read_entries(state.connection, state.published, players)
    months_by_revision: dict[int, list[Month]] = {}
    for row in lists.list_revisions(state.connection, month):
        if not row.unseen:
            months_by_revision.setdefault(row.revision, []).append(row.month)

    for revision, line in sorted(log.lines(state.connection, months_by_revision).items()):
        cards = distinct(replaced["card"][replaced["revision"] == revision])
        if not len(cards):
            continue
        was = History.of(lists.entries_before(current, replaced, revision), int(players[-1]))
        now = History.of(lists.entries_before(current, replaced, revision + 1), int(players[-1]))
        for revised in months_by_revision[revision]:
            yield line, revised, revised_moves(state, revised, cards, was, now, limit)


def changes(database: Database, month: Month | None = None) -> list[Revision]:
    """For one list, every player; for all lists, each one's largest moves."""
    with database.reading() as connection:
        state = LedgerState(connection)
        last = state.require_published(month) if month else state.last
        replaced = lists.read_superseded(connection, range(state.published.start, last + 1))
        revisions: dict[int, Revision] = {}
        for line, revised, moves in _effects(state, replaced, month, None if month else MOVES_SHOWN):
            if line.number not in revisions:
                (detail,) = worded(state, [line.text])
                revisions[line.number] = Revision(line.number, line.at, line.who, line.action, detail, line.reason, [])
            revisions[line.number].lists.append(RevisedList(month_name(revised), moves))
        return list(revisions.values())


def alterations(state: LedgerState, players: list[int], month: Month | None = None) -> list[Alteration]:
    """What the revisions did to these players, on one list or on all."""
    replaced = lists.read_superseded(state.connection, state.published, players)
    altered = []
    for line, revised, moves in _effects(state, replaced, month, None):
        altered += [Alteration(line.number, line.at, line.reason, month_name(revised), move) for move in moves.players]
    return altered
