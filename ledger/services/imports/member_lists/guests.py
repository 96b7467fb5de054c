"""The guests in a member list: those whom it calls guests, and those who join by being on it."""

from collections.abc import Callable

from ledger.dates import Month
from ledger.messages import Note, Plural
from ledger.services.guests import MAKE_GUEST, make_guests, make_members
from ledger.services.imports.member_lists.placed import PlacedRows
from ledger.services.imports.storing.notes import some_names
from ledger.services.initial_ratings import Stored
from ledger.services.state import LedgerState


class MemberGuests:
    """Collect every batch, and store once the list's ratings are stored."""

    def __init__(self, state: LedgerState) -> None:
        self._state = state
        self._guests = state.guests()
        self._joining: set[int] = set()
        self._without_rating: set[int] = set()
        self.stored: list[Stored] = []

    @property
    def has_changes(self) -> bool:
        return any(stored.count for stored in self.stored)

    def collect(self, rows: PlacedRows, is_past: Callable[[Month], bool]) -> None:
        """A past list says nothing of who is a guest today."""
        members = rows.batch.members
        if not self._guests and not any(member.guest for member in members):
            return
        rated = set(rows.batch.rating_rows.tolist())
        for row, member in enumerate(members):
            if is_past(member.list or rows.file.month):
                continue
            holder = self._state.holder(rows.numbers[row])
            if member.guest and row not in rated:
                self._without_rating.add(holder)
            elif not member.guest and holder in self._guests:
                self._joining.add(holder)

    def store(self, first_new: int) -> list[Note]:
        state = LedgerState(self._state.connection)  # The opening list may be another by now.
        self.stored = make_guests(state, self._without_rating - self._guests, first_new)
        if not self._joining:
            return []
        # A starting rating on the list has made a member of its player already.
        self.stored.append(make_members(state, state.guests(sorted(self._joining))))
        phrase = Plural(
            "{count:,} guest is on this list, and so is a member from the coming list on: {names}",
            "{count:,} guests are on this list, and so are members from the coming list on: {names}",
            count=len(self._joining),
            names=some_names(player.label for player in state.named(self._joining).values()),
        )
        return [Note("guests-joined", phrase, remedies=[MAKE_GUEST])]
