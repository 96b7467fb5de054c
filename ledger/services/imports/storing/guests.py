"""Which of an import's players become guests, and what the receipt says of them."""

import numpy as np

from ledger.array_types import Games
from ledger.messages import SEMICOLON, Note, Phrase, Plural, Series
from ledger.rules.history import SPEEDS
from ledger.services.guests import MAKE_GUEST, MAKE_MEMBER, make_guests
from ledger.services.identity.judging.visitors import has_id_of
from ledger.services.identity.lookup import has_own_id
from ledger.services.identity.people import called
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.storing.notes import some_names
from ledger.services.initial_ratings import Stored
from ledger.services.state import LedgerState
from ledger.store.people.guests import has_guests
from ledger.store.ratings import lists


def note_members_by_name(state: LedgerState, entrants: Entrants, asking: FileQuestions) -> list[Note]:
    """Among strangers, one may have a member's name."""
    register = entrants.register
    people = [
        (entrant, number)
        for report in sorted(asking.members_only)
        for entrant, number in zip(asking.rows.reports[report].entrants, entrants.numbers[report], strict=True)
        if 0 < number < register.first_new
    ]
    if not people:
        return []
    register.load(number for _, number in people)
    guests = state.guests([number for _, number in people])
    names = {}
    for entrant, number in people:
        if register.kept(number) not in guests and not has_id_of(entrant, register.as_stored(number)):
            details = [called(entrant), entrant.federation, str(entrant.rating or "")]
            names[number] = " ".join(filter(None, details))
    if not names:
        return []
    phrase = Phrase(
        "Taken for members by name, with no id to confirm it: {names}", names=Series(names.values(), SEMICOLON)
    )
    return [Note("members-by-name", phrase)]


class Guests:
    """Call `store` once the players and the games are saved."""

    def __init__(self, state: LedgerState, entrants: Entrants, asking: FileQuestions) -> None:
        self._state = state
        self._entrants = entrants
        self._register = entrants.register
        self._asking = asking
        self.new: set[int] = set()  # The import's new players who are guests.
        self.stored: list[Stored] = []
        self.notes: list[Note] = []

    def store(self, added: Games) -> None:
        """`added` are the import's new games."""
        state = self._state
        first_new = self._register.first_new
        chosen = self._strangers()
        if self._asking.options.ratings == "guest" and not self._asking.members_only:
            chosen |= self._rated_only_in_the_report()
        self.new = {number for number in chosen if number >= first_new}

        known = set()
        if has_guests(state.connection):
            merged = state.merged(added)
            known = set(np.intersect1d(list(state.guests()), np.append(merged["white"], merged["black"])).tolist())
        # Format 0001 dated a guest from their first event, so an earlier event would take them for a member.
        not_yet = known - state.guests(sorted(known), state.last + 1) if known else set()
        self.stored = make_guests(state, chosen | not_yet, first_new)
        self._note_guests([*sorted(known), *sorted(chosen - known)])

    def _strangers(self) -> set[int]:
        """The new players of reports that rate only members, unless another report brings them too."""
        if not self._asking.members_only:
            return set()
        strangers = set(self._register.new)
        for report, numbers in enumerate(self._entrants.numbers):
            if report not in self._asking.members_only:
                strangers.difference_update(numbers)
        return strangers

    def _rated_only_in_the_report(self) -> set[int]:
        """A guest is never listed, which must not befall a member who is still earning a first rating."""
        state = self._state
        rated = set(state.kept(self._entrants.players[self._asking.rows.ratings > 0]).tolist()) - {0}
        older = sorted(number for number in rated if number < self._register.first_new)
        if not older:
            return rated
        cards = np.append(
            state.starts(older)["card"], lists.read_entries(state.connection, state.published, older)["card"]
        )
        rated -= set((cards // SPEEDS).tolist())

        self._register.load(older)
        records = [self._register.player(number) for number in older if number in rated]
        members = {player.number: player.label for player in records if has_own_id(player) or player.club}
        if members:
            phrase = Phrase("Members, so not made guests: {names}", names=some_names(members.values()))
            self.notes.append(Note("members-not-guests", phrase, remedies=[MAKE_GUEST]))
        return rated - members.keys()

    def _note_guests(self, guests: list[int]) -> None:
        """Known guests are named too, as one may have joined since, or be a newcomer with a guest's name."""
        if not guests:
            return
        self._register.load(guests)
        names = some_names(player.name or player.id for player in map(self._register.player, guests))
        phrase = Plural(
            "{count:,} guest, who is not rated or listed: {names}",
            "{count:,} guests, who are not rated or listed: {names}",
            count=len(guests),
            names=names,
        )
        self.notes.append(Note("guests", phrase, remedies=[MAKE_MEMBER]))
