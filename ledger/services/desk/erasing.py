"""Taking an erased person out of the submissions that still hold what was sent."""

from collections.abc import Callable
from dataclasses import replace

from ledger.errors import LedgerError
from ledger.names import name_keys
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from ledger.services.desk import responses
from ledger.services.desk.night.drafts import entry_of, store_entry
from ledger.services.desk.night.form import Night, Seat, seat_label
from ledger.services.desk.options import import_options, stored_options
from ledger.services.desk.submissions import DRAFT, RETURNED, WAITING
from ledger.services.identity.asking import SAME
from ledger.services.identity.find import player_with_id, split_label
from ledger.services.identity.names.similar_names import is_slip_or_short_form
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.database import Connection
from ledger.store.people import players
from ledger.store.people.players import Player


def forget_in_submissions(
    connection: Connection, records: list[Player], keys: set[str], cleaned: Callable[[str, int], str]
) -> None:
    """`records` are as before the erasure. Files go if they name the person, or cannot be read to tell."""
    state = LedgerState(connection)
    person = _Person(records, keys, lambda text: cleaned(text, 0))
    for submission in desk.submissions_with_uploads(connection):
        options = import_options(stored_options(submission))
        if entry := entry_of(connection, submission):
            is_in_answers = person.is_in_options(options)
            night = _night_without(state, person, entry.night, is_in_answers)
            opened_as = _night_without(state, person, entry.opened_as, is_in_answers)
            store_entry(connection, submission, replace(entry, night=night, opened_as=opened_as))
            if is_in_answers:
                desk.update_submission(connection, submission.number, options="{}")
        elif person.may_be_named(desk.uploaded(connection, submission.number), options):
            closed = RETURNED if submission.state in (DRAFT, WAITING) else submission.state
            desk.close_submission(connection, submission.number, closed, responses.ERASURE)


class _Person:
    """`records` and the name `keys` are the person's. `cleaned` blanks them out of a free text."""

    def __init__(self, records: list[Player], keys: set[str], cleaned: Callable[[str], str]) -> None:
        self.records = records
        self._keys = keys
        self.cleaned = cleaned
        # The choices that say a name is theirs. One that settles many names at once may do so too.
        self._choices = {f"p{player.number}" for player in records} | {SAME}
        self._ids = {player.id.casefold() for player in records}
        self._ids |= {str(player.fide_id) for player in records if player.fide_id}

    def may_be_named(self, files: list[tuple[str, bytes]], options: ImportOptions) -> bool:
        return self.is_in_options(options) or any(self._may_be_in_file(name, data, options) for name, data in files)

    def may_be(self, text: str) -> bool:
        """For a name that was typed, perhaps with a slip, or only in part."""
        is_like = any(is_slip_or_short_form(typed, key) for typed in name_keys(text) for key in self._keys)
        return is_like or self.is_called(text) or self._is_in_text(text)

    def _is_in_text(self, text: str) -> bool:
        return self.cleaned(text) != text

    def is_called(self, name_or_id: str) -> bool:
        return name_or_id.casefold() in self._ids or not self._keys.isdisjoint(name_keys(name_or_id))

    def is_in_options(self, options: ImportOptions) -> bool:
        people = [*options.match, *options.match.values(), *options.new]
        if any(map(self.is_called, people)):
            return True
        if any(map(self._is_in_text, [*people, options.event, options.columns])):
            return True
        return not self._choices.isdisjoint(options.answers.values())  # The file may spell the name its own way.

    def _may_be_in_file(self, name: str, data: bytes, options: ImportOptions) -> bool:
        """A file that cannot be read to the end may name anybody."""
        questions = Questions(options.answers)
        try:
            reading, reports = read_results(name, data, options, questions)
        except LedgerError:
            return True
        if reading.problems or questions.open or self._is_in_text(data.decode(errors="ignore")):
            return True
        for report in reports:
            for entrant in report.entrants:
                if any(self.is_called(str(detail)) for detail in (entrant.name, entrant.id, entrant.fide_id) if detail):
                    return True
        return False


def _night_without(state: LedgerState, person: _Person, night: Night, is_in_answers: bool) -> Night:
    """The other players' games stay. An answer may have said that any unknown name is this person's."""
    nameless = state.named(record.number for record in person.records)

    def without_them(seat: Seat) -> Seat:
        for record in person.records:
            if seat.who == record.id or seat.who.endswith(f"({record.id})"):
                return Seat(nameless[record.number].label)
        name, other = split_label(state, seat.who)
        if other:
            return Seat(seat_label(other)) if name != other.name and person.may_be(name) else seat
        is_known = player_with_id(state, seat.who) or players.named(state.connection, name_keys(seat.who))
        if is_known and not person.is_called(seat.who):
            return seat
        return Seat() if is_in_answers or person.may_be(seat.who) else seat

    night = night.with_seats(without_them)
    return replace(night, event=person.cleaned(night.event), time_control=person.cleaned(night.time_control))
