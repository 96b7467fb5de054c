"""What every correction does: load an event or a game, and once it is altered, save it and log it."""

import re
from collections.abc import Sequence

import numpy as np

from ledger.array_types import Games
from ledger.errors import LedgerError, NotFound
from ledger.messages import Blank, Note, Phrase, Problem, TakeAction
from ledger.services.changes import Change, Consent, record
from ledger.services.events.describe import title_text
from ledger.services.events.save import EventEdit, load_events, save_events
from ledger.services.events.show import find_event
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.views.records import Outcome, Status

_REFERENCE = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


class EventCorrection:
    """Alter `edit`, then call `save`."""

    def __init__(self, database: Database, state: LedgerState, which: str) -> None:
        self._database = database
        self.state = state
        self.stored_event = find_event(state, which)
        number = self.stored_event.number
        self.edit: EventEdit = load_events(state, {number: self.stored_event})[number]

    def save(self, action: str, detail: LogText | str, consent: Consent, notes: Sequence[Note] = ()) -> Outcome:
        saved = save_events(self.state, [self.edit])
        if self.edit.event == self.stored_event:  # Its seal covers its games.
            return Outcome("nothing-to-change", Phrase("Nothing to change: it is stored so already."), Status.UNCHANGED)
        change = Change(action, self._log_text(detail), saved.first, alters_games=bool(saved.first))
        outcome = record(self._database, self.state.connection, change, consent)
        outcome.notes += notes
        return outcome

    def _log_text(self, detail: LogText | str) -> LogText:
        event = self.stored_event
        return LogText("event-changed", name=title_text(event), event=event.number, change=detail)


class GameCorrection(EventCorrection):
    """Alter `game`, which is an array of one game inside `edit.games`, then call `save`."""

    def __init__(self, database: Database, state: LedgerState, reference: str) -> None:
        event, self.number = _parse_reference(reference)
        super().__init__(database, state, event)
        positions = np.flatnonzero(self.edit.games["number"] == self.number)
        if not len(positions):
            phrase = Phrase('"{event}" has no game {game}', event=self.stored_event.title, game=reference)
            remedy = TakeAction(Phrase("See its games"), "event show", self.stored_event.number)
            raise NotFound(Problem("no-such-game", phrase, remedies=[remedy]))
        self.game: Games = self.edit.games[positions[0] : positions[0] + 1]

    def _log_text(self, detail: LogText | str) -> LogText:
        return LogText("game-changed", event=self.stored_event.number, game=self.number, change=detail)


def _parse_reference(reference: str) -> tuple[str, int]:
    """The event and the game's number in it."""
    match = _REFERENCE.fullmatch(reference.strip())
    if not match:
        phrase = Phrase('"{text}" is not a game: write EVENT.NUMBER, such as 12.5', text=reference)
        remedy = TakeAction(Phrase("See an event's games"), "event show", Blank("EVENT"))
        raise LedgerError(Problem("not-a-game", phrase, remedies=[remedy]))
    return match[1], int(match[2])
