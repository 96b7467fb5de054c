"""The published lists in memory. A list holds an entry only for those whose standing it changed."""

import numpy as np

from ledger.array_types import Cards, Entries, Mask, Months, Numbers, PlayerNumbers
from ledger.dates import Month
from ledger.records import Speed
from ledger.rules.arrays import joined, put

SPEEDS = len(Speed)

# Packed copies of lists are stored in this layout: changing it needs a migration.
ENTRY = np.dtype(
    [
        ("card", "<i4"),  # A player has a rating card for each speed: player * SPEEDS + speed.
        ("games", "<i4"),  # Counted on this list.
        ("career", "<i4"),
        ("list", "<i2"),  # 0 if the card has no entry.
        ("rating", "<i2"),  # 0 if unrated.
        ("k", "<i2"),
        ("peak", "<i2"),
        ("reached", "<i2"),  # The peak that an imported K implies. It decides K and is never shown.
        ("last_counted", "<i2"),
        ("last_rated", "<i2"),  # After a drop below the floor, the last list that showed a rating.
        ("debut", "<i2"),  # The year of the first counted game.
    ]
)


def cards_of(players: PlayerNumbers, speeds: Numbers | int) -> Cards:
    return players * SPEEDS + speeds


def is_standard(cards: Cards) -> Mask:
    standard: Mask = cards % SPEEDS == int(Speed.STANDARD)
    return standard


class History:
    """Each card's entries, chained from the newest back."""

    def __init__(self, players: int, room: int = 0) -> None:
        self.cards = (players + 1) * SPEEDS
        self._newest = np.zeros(self.cards, np.int32)
        self._entries = np.zeros(room + 1, ENTRY)  # Position 0 is the blank entry.
        self._older = np.zeros(room + 1, np.int32)
        self._size = 1

    @classmethod
    def of(cls, entries: Entries, players: int) -> "History":
        history = cls(players, len(entries))
        ordered = entries.take(np.argsort(entries["list"], kind="stable"))
        list_starts = np.flatnonzero(np.diff(ordered["list"])) + 1
        for one_list in np.split(ordered, list_starts):
            history.add(one_list)
        return history

    @property
    def entries(self) -> Entries:
        return self._entries[1 : self._size]

    def add(self, entries: Entries) -> None:
        """Adds at most one entry a card, each newer than what that card has."""
        start = self._size
        end = start + len(entries)
        if end > len(self._entries):
            self._entries = joined([self._entries, np.zeros(end, ENTRY)], ENTRY)
            self._older = np.concatenate([self._older, np.zeros(end, np.int32)])
        cards = entries["card"].astype(np.intp)
        put(self._entries, slice(start, end), entries)
        self._older[start:end] = self._newest.take(cards)
        self._newest[cards] = np.arange(start, end, dtype=np.int32)
        self._size = end

    def on(self, month: Months | Month, cards: Cards) -> Entries:
        """Each card's entry in force on that list."""
        positions = self._newest.take(cards)
        months = np.broadcast_to(np.maximum(month, 0), len(cards))  # The blank entry, of list 0, ends every search.
        entries = self._entries.take(positions)
        to_replace = np.flatnonzero(entries["list"] > months)
        too_new = to_replace
        while len(too_new):
            older = self._older.take(positions[too_new])
            positions[too_new] = older
            too_new = too_new[self._entries["list"][older] > months[too_new]]
        put(entries, to_replace, self._entries.take(positions[to_replace]))
        return entries

    def whole(self, month: Month, speed: Speed | None = None) -> Entries:
        """Every entry in force on that list, by card."""
        cards: Cards
        if speed is None:
            cards = np.flatnonzero(self._newest > 0)
        else:
            cards = cards_of(np.flatnonzero(self._newest[speed::SPEEDS] > 0), int(speed))
        entries = self.on(month, cards)
        exists = entries["list"] > 0
        return entries if exists.all() else entries.compress(exists)
