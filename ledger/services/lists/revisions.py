"""What each revision altered."""

from collections.abc import Iterator

from ledger.dates import Month, month_name
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.revise import MOVES_SHOWN
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.ratings import lists
from ledger.views.records import Alteration, Moves, RevisedList, Revision

_LARGEST_MOVES = 20


def _revised_lists(state: LedgerState, month: Month | None) -> dict[int, list[Month]]:
    """By revision: all the lists that it altered, or only that one."""
    months_by_revision: dict[int, list[Month]] = {}
    for row in lists.list_revisions(state.connection, month):
        if not row.unseen:
            months_by_revision.setdefault(row.revision, []).append(row.month)
    return months_by_revision


def _effects(
    state: LedgerState, replaced: lists.SupersededEntries, months_by_revision: dict[int, list[Month]], limit: int | None
) -> Iterator[tuple[log.LogLine, Month, Moves]]:
    """These revisions' effects on these lists, for the players of these superseded entries."""
    if not len(replaced):
        return
    players = distinct(replaced["card"] // SPEEDS)
    current = lists.read_entries(state.connection, state.published, players)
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
        return _revisions(state, month, _revised_lists(state, month), None if month else MOVES_SHOWN)


def latest_changes(
    database: Database, month: Month | None, offset: int, limit: int
) -> list[tuple[Revision, list[str]]]:
    """Some revisions, the latest first. Each has its first and last list, and only the names of those in between."""
    with database.reading() as connection:
        state = LedgerState(connection)
        months_by_revision = _revised_lists(state, month)
        ends = {}
        for number in sorted(months_by_revision, reverse=True)[offset : offset + limit]:
            months = months_by_revision[number]
            ends[number] = sorted({months[0], months[-1]})
        page = []
        for revision in reversed(_revisions(state, month, ends, None if month else _LARGEST_MOVES)):
            page.append((revision, [month_name(between) for between in months_by_revision[revision.number][1:-1]]))
        return page


def _revisions(
    state: LedgerState, month: Month | None, months_by_revision: dict[int, list[Month]], limit: int | None
) -> list[Revision]:
    last = state.require_published(month) if month else state.last
    replaced = lists.read_superseded(state.connection, range(state.published.start, last + 1))
    revisions: dict[int, Revision] = {}
    for line, revised, moves in _effects(state, replaced, months_by_revision, limit):
        if line.number not in revisions:
            (detail,) = worded(state, [line.text])
            revisions[line.number] = Revision(line.number, line.at, line.who, line.action, detail, line.reason, [])
        revisions[line.number].lists.append(RevisedList(month_name(revised), moves))
    return list(revisions.values())


def alterations(state: LedgerState, players: list[int], month: Month | None = None) -> list[Alteration]:
    """What the revisions did to these players, on one list or on all."""
    replaced = lists.read_superseded(state.connection, state.published, players)
    altered = []
    for line, revised, moves in _effects(state, replaced, _revised_lists(state, month), None):
        altered += [Alteration(line.number, line.at, line.reason, month_name(revised), move) for move in moves.players]
    return altered
