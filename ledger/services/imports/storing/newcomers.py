"""What an import stores of players who have no rating here: who is a guest, and the ratings that they play on."""

from ledger.array_types import Games
from ledger.errors import Refused
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.storing.apply import Applied
from ledger.services.imports.storing.birth_years import note_missing_years
from ledger.services.imports.storing.guest_ratings import GuestRatings
from ledger.services.imports.storing.guests import Guests
from ledger.services.imports.storing.starting_ratings import StartingRatings
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.store.ratings.given import STARTS


class Newcomers:
    def __init__(self, applied: Applied, entrants: Entrants, asking: FileQuestions, saved: Games) -> None:
        """Stores it all. The players must be saved already, and `saved` are the games of the edited events."""
        state = applied.both.state
        register = entrants.register
        guests = Guests(state, entrants, asking)
        guests.store(applied.games.take(applied.added))
        self.guest_ratings = GuestRatings(applied, entrants, asking)
        self.guest_ratings.store(saved)
        if asking.questions.open:
            raise Refused(asking.questions.open)
        starts = StartingRatings(state, applied, entrants, asking.options.ratings)
        starts.store()

        self._starts = [*guests.stored, starts.stored]
        self.members = [register.player(number) for number in register.new if number not in guests.new]
        self.notes = guests.notes + self.guest_ratings.notes + starts.notes
        self.notes += note_missing_years(state, self.members, starts.rated)

    @property
    def has_changes(self) -> bool:
        return self.guest_ratings.has_changes or any(stored.count for stored in self._starts)

    def note_for_undo(self, undo: UndoRecord) -> None:
        for stored in self._starts:
            undo.note_ratings(STARTS, stored)
        ratings = self.guest_ratings
        undo.note_guest_ratings(ratings.old_sides, ratings.before, ratings.after)
