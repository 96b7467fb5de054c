"""Taking a game or a whole event out of the ratings, and putting it back."""

from ledger.errors import Refused
from ledger.messages import Phrase, Problem
from ledger.rules.games import Mark, has, set_mark
from ledger.services.changes import GIVE_REASON, Consent
from ledger.services.events.correction import EventCorrection, GameCorrection
from ledger.services.events.describe import game_text
from ledger.services.explain.games import WHOLE_EVENT
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.results.games import set_exclusion
from ledger.views.records import Outcome


def exclude_game(database: Database, reference: str, consent: Consent, undo: bool = False) -> Outcome:
    reason = consent.reason.strip()
    if not (reason or undo or consent.dry_run):
        phrase = Phrase("An excluded game keeps a reason that its players can read.")
        raise Refused([Problem("exclusion-needs-reason", phrase, remedies=[GIVE_REASON])])

    with database.writing(consent.dry_run) as connection:
        correction = GameCorrection(database, LedgerState(connection), reference)
        game = correction.game
        event = correction.stored_event.number
        if undo:
            set_exclusion(connection, event, correction.number, None)
            detail = LogText("game-counts-again", game=game_text(game[0]))
        else:
            if not has(game, Mark.EXCLUDED)[0]:
                set_exclusion(connection, event, correction.number, reason)
            detail = LogText("game-excluded", game=game_text(game[0]))
        set_mark(game, Mark.EXCLUDED, not undo)
        return correction.save("game exclude", detail, consent)


def withdraw_event(database: Database, which: str, consent: Consent, undo: bool = False) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        correction = EventCorrection(database, LedgerState(connection), which)
        event = correction.stored_event
        if undo:
            set_exclusion(connection, event.number, WHOLE_EVENT, None)
            detail = LogText("event-counts-again")
        else:
            if not event.withdrawn:
                set_exclusion(connection, event.number, WHOLE_EVENT, consent.reason.strip())
            detail = LogText("event-withdrawn")
        correction.edit.event = event._replace(withdrawn=not undo)
        return correction.save("event withdraw", detail, consent)
