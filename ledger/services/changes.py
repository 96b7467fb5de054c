"""The one path that every change takes: log it, replay from the first list that it can affect, keep what was."""

from dataclasses import dataclass

from ledger.dates import Month
from ledger.errors import LedgerError
from ledger.services.lists.revise import revise_lists, rewrite_opening_list
from ledger.services.log.read import spelled_out
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Connection, Database
from ledger.views.records import Outcome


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


def record(database: Database, connection: Connection, change: Change, consent: Consent) -> Outcome:
    """Call it once the facts are changed, in the same transaction."""
    state = LedgerState(connection)
    line = log.append(connection, database.who, change.action, change.detail, consent.reason.strip(), change.player)
    outcome = Outcome(spelled_out(state, [change.detail])[0], stored=not consent.dry_run)
    if change.first and (change.first <= state.last or (state.opening and not state.last)):
        if state.last in (0, state.opening):
            rewrite_opening_list(state, line)
        else:
            outcome.revised = revise_lists(state, max(change.first, state.opening), line)
            outcome.needs_reason = change.alters_games or bool(outcome.revised)
    if outcome.needs_reason and not consent.reason.strip() and not consent.dry_run:
        outcome.stored = False
        raise NeedsReason(outcome)
    return outcome
