"""The one path that every change takes: log it, replay from the first list that it can affect, keep what was."""

from dataclasses import dataclass, replace

from ledger.dates import FOR_EVER, Month
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, SetOption
from ledger.services.lists.revise import revise_lists, rewrite_opening_list
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import desk, log
from ledger.store.database import Connection, Database
from ledger.store.log_text import LogText
from ledger.views.records import Outcome, Status

GIVE_REASON = SetOption(Phrase("Give a reason, and go ahead"), reason=Blank('"why"'))


@dataclass(frozen=True)
class Consent:
    reason: str = ""
    dry_run: bool = False


@dataclass(frozen=True)
class Change:
    action: str
    detail: LogText
    first: Month = 0  # The earliest list that it can affect; 0 if none.
    alters_games: bool = False  # Of a published list: that needs a reason even if no rating moves.
    player: int = 0  # Whose personal data the detail holds.
    if_revising: tuple[Note, ...] = ()  # What to say if it revises a published list.


class NeedsReason(LedgerError):
    """`outcome` is what the change would do."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        phrase = Phrase("This touches a published list, so nothing was changed.")
        super().__init__(Problem("needs-reason", phrase, remedies=[GIVE_REASON]))


def as_shown(database: Database, version: int) -> Database:
    """The ledger, refusing a change if it has had another since `version`. So a user confirms only what they saw."""

    def require_unchanged(connection: Connection) -> None:
        last = desk.last_change(connection)
        if last.number != version:
            phrase = Phrase("{who} has changed the ledger meanwhile. Check again, then confirm.", who=last.who)
            raise LedgerError(Problem("changed-meanwhile", phrase))

    return database.checked_by(require_unchanged)


def record(database: Database, connection: Connection, change: Change, consent: Consent) -> Outcome:
    """Logs a change and revises the lists that it reaches. Call it once the facts are changed, in that transaction."""
    state = LedgerState(connection)
    reason = consent.reason.strip()
    line = log.append(connection, database.who, change.action, change.detail, reason, change.player)
    (summary,) = worded(state, [change.detail])
    outcome = Outcome(change.detail.code, summary, Status.of(consent.dry_run))

    only_opening_list = bool(state.opening) and state.last in (0, state.opening)
    reaches_a_list = 0 < change.first <= (state.last or FOR_EVER)
    if reaches_a_list and only_opening_list:
        rewrite_opening_list(state, line)
    elif reaches_a_list and state.last:
        outcome.revised = revise_lists(state, max(change.first, state.opening), line)
        outcome.needs_reason = change.alters_games or bool(outcome.revised)
        if outcome.revised:
            outcome.notes += change.if_revising

    if outcome.needs_reason and not reason and not consent.dry_run:
        raise NeedsReason(replace(outcome, status=Status.DRY_RUN))
    return outcome
