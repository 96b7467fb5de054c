"""The one path that every change takes: log it, replay from the first list that it can affect, keep what was."""

import re
from dataclasses import dataclass

import numpy as np

from ledger.dates import Month, month_name
from ledger.errors import LedgerError
from ledger.progress import track
from ledger.reports.records import Outcome, RevisedList
from ledger.services.books import Books
from ledger.services.moves import revised_moves
from ledger.services.replay import Replay, digest, store_list
from ledger.store import lists, log
from ledger.store.database import Connection, Database

MOVES_SHOWN = 1000  # For each list.
MENTION = re.compile(r"⟦player:([0-9]{1,9})⟧")  # Brackets that are on no keyboard.


@dataclass(frozen=True)
class Consent:
    reason: str = ""
    dry_run: bool = False


@dataclass(frozen=True)
class Change:
    action: str
    detail: str  # Names a player only through `mention`.
    first: Month = 0  # The earliest list that it can affect; 0 if none.
    alters_games: bool = False  # Of a published list: that needs a reason even if no rating moves.
    player: int = 0  # Whose personal data the detail holds.


class NeedsReason(LedgerError):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        super().__init__('This touches a published list, so nothing was changed. To go ahead, add --reason "why"')


def mention(player: int) -> str:
    return f"⟦player:{player}⟧"


def spelled_out(books: Books, details: list[str]) -> list[str]:
    """With today's name and id for each mention."""
    names = books.named(int(number) for detail in details for number in MENTION.findall(detail))

    def label(found: re.Match[str]) -> str:
        who = names.get(int(found[1]))
        return found[0] if not who else f"{who.name} ({who.id})" if who.name else who.id

    return [MENTION.sub(label, detail) for detail in details]


def record(database: Database, connection: Connection, change: Change, consent: Consent) -> Outcome:
    """Call it once the facts are changed, in the same transaction."""
    books = Books(connection)
    line = log.append(connection, database.who, change.action, change.detail, consent.reason.strip(), change.player)
    outcome = Outcome(spelled_out(books, [change.detail])[0], stored=not consent.dry_run)
    if change.first and (change.first <= books.last or (books.opening and not books.last)):
        if books.last in (0, books.opening):
            _reopen(books, line)
        else:
            outcome.revised = _revise(books, max(change.first, books.opening), line)
            outcome.needs_reason = change.alters_games or bool(outcome.revised)
    if outcome.needs_reason and not consent.reason.strip() and not consent.dry_run:
        outcome.stored = False
        raise NeedsReason(outcome)
    return outcome


def _reopen(books: Books, line: int) -> None:
    """Until a list is built on it, the opening list is still being put together, and is simply written again."""
    lists.clear_entries(books.connection, books.opening)
    computed = Replay(books, books.opening, books.opening).advance(books.opening)
    store_list(books, computed, computed.entries, line)


def _revise(books: Books, first: Month, revision: int) -> list[RevisedList]:
    connection = books.connection
    replay = Replay(books, first, books.last)
    was = lists.load_history(connection, first - 1, first - 1)
    checkpoints = lists.pack_sizes(connection, lists.CHECKPOINT)
    is_affected = np.zeros(was.cards, bool)
    revised, has_moved = [], False
    for month in track(replay.months, "Replaying lists"):
        computed, old = replay.advance(month), lists.read_pack(connection, lists.CHANGES, month)
        was.add(old)
        cards = lists.differing_cards(old, computed.entries)
        is_affected[cards] = True
        whole, published = replay.history.whole(month), lists.published_list(connection, month)
        if published is None:  # The change reaches back before the first list.
            published = store_list(books, computed, whole, revision)
        elif len(cards):
            lists.replace_entries(connection, month, old, computed.entries, cards)
        if lists.read_pack(connection, lists.POOLS, month).tobytes() != computed.groups.tobytes():
            lists.write_pack(connection, lists.POOLS, month, computed.groups)
        mark = digest(books, month, whole)
        affected = np.flatnonzero(is_affected)
        # A list also shows each change since the list before, so it differs if a rating on that one does.
        if len(cards) or mark != published.digest or has_moved:
            lists.save_list(connection, published._replace(digest=mark))
            lists.supersede(connection, revision, month, old, cards)
            if month in checkpoints:
                lists.write_pack(connection, lists.CHECKPOINT, month, whole)
            found = revised_moves(books, month, affected, was, replay.history, MOVES_SHOWN)
            revised.append(RevisedList(month_name(month), found))
        has_moved = bool((was.on(month, affected)["rating"] != replay.history.on(month, affected)["rating"]).any())
    return revised
