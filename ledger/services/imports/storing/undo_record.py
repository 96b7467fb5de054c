"""What an import leaves behind so that it can be undone. It holds numbers only: names stay where erasure finds them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np

from ledger.array_types import Games, GivenRatings, Numbers, Records
from ledger.dates import Month
from ledger.rules.games import GAME
from ledger.rules.given import GIVEN
from ledger.rules.history import SPEEDS
from ledger.services.guest_ratings import NO_RATING, EventRating, Side, SideRatings
from ledger.services.imports.storing.apply import Applied
from ledger.services.initial_ratings import Stored
from ledger.store.database import Connection
from ledger.store.ratings.given import STARTS, Table
from ledger.store.results.games import Event, game_id, game_ids
from ledger.store.results.imports import Arrays, save_import, save_traces
from ledger.store.results.sources import SOURCE_ROW, Source, SourceKind

EVENT_FACTS = ("first_day", "last_day", "season", "waive_time", "match_games", "waive_match", "withdrawn")
_EVENT = np.dtype([(name, "<i4") for name in ("number", *EVENT_FACTS)])
_RUN = np.dtype([("event", "<i4"), ("first", "<i4"), ("last", "<i4")])  # The numbers that an event gained.
_GUEST_RATING = np.dtype(
    [(name, "<i4") for name in (*Side._fields, "old_rating", "old_reported", "new_rating", "new_reported")]
)


class UndoRecord:
    def __init__(self, arrays: Arrays | None = None) -> None:
        self.arrays = arrays or {}

    @classmethod
    def of_games(cls, applied: Applied) -> Self:
        both = applied.both
        rows = len(both.rows)
        is_altered = (applied.games[rows:] != both.stored) | ~applied.is_kept[rows:]
        edited = [edit.event for edit in applied.edits]
        existing = [event for event in edited if event.number in both.events]

        runs = []
        for edit in applied.edits:
            number = edit.event.number
            last_before = both.events[number].last_number if number in both.events else 0
            runs.append(
                (number, max(last_before, int(edit.stored["number"].max(initial=0))) + 1, edit.event.last_number)
            )
        days = both.rows.as_read
        return cls(
            {
                "added": np.array(runs, _RUN),
                "games_before": both.stored[is_altered],
                "games_after": applied.games[rows:][is_altered],
                "events_before": _facts(both.events[event.number] for event in existing),
                "events_after": _facts(existing),
                "days": np.array([days["day"].min(initial=10**7), days["end"].max(initial=0)]),
            }
        )

    def note_source(self, source: Source, dropped: Records) -> None:
        self.arrays[f"source {source.number} {source.kind.value}"] = dropped

    def note_players(self, first_new: int, count: int) -> None:
        self.arrays["players"] = np.array([first_new, first_new + count])

    def note_lists(self, months: list[Month]) -> None:
        """The opening and past lists that a member import changed. The 0 keeps an empty array from being left out."""
        self.arrays["lists"] = np.array([0, *months])

    @property
    def lists(self) -> list[Month] | None:
        """None in a record from before there were past lists."""
        return self.arrays["lists"][1:].tolist() if "lists" in self.arrays else None

    def note_ratings(self, table: Table, stored: Stored) -> None:
        lost, gained = self.ratings(table)
        given = stored.gained
        if self.is_of_members:
            given = given.compress(given["card"] < self.new_players.start * SPEEDS)
        self.arrays[f"{table.name} lost"] = np.append(lost, stored.lost)
        self.arrays[f"{table.name} gained"] = np.append(gained, given)

    def redate(self, old: Month, new: Month) -> None:
        """For starting ratings that were stored for list `old`, and now hold from `new`."""
        for name, given in zip(("lost", "gained"), self.ratings(STARTS), strict=True):
            given["since"][given["since"] == old] = new
            self.arrays[f"{STARTS.name} {name}"] = given

    def note_guest_ratings(self, sides: Iterable[Side], before: SideRatings, after: SideRatings) -> None:
        """`sides` are of games that were stored before. Those that the import added go with their ratings."""
        changes = []
        for side in sides:
            old = before.get(side, NO_RATING)
            new = after.get(side, NO_RATING)
            if old != new:
                changes.append((*side, *old, *new))
        self.arrays["guest ratings"] = np.array(changes, _GUEST_RATING)

    def save(self, connection: Connection, number: int, traces: Iterable[tuple[int, str, str]]) -> None:
        save_import(connection, number, {name: array for name, array in self.arrays.items() if len(array)})
        save_traces(connection, number, traces)

    def _records(self, name: str, dtype: np.dtype[np.void]) -> Records:
        """By column name, so that a record stays readable when games gain a column."""
        stored = self.arrays.get(name, np.zeros(0, dtype))
        records = np.zeros(len(stored), dtype)
        for column in stored.dtype.names or ():
            records[column] = stored[column]
        return records

    @property
    def games_before(self) -> Games:
        """Those that the import changed or removed, as they were."""
        return self._records("games_before", GAME)

    @property
    def games_after(self) -> Games:
        return self._records("games_after", GAME)

    @cached_property
    def added_numbers(self) -> dict[int, tuple[int, int]]:
        """For each event that the import touched, the first and the last number of the games that it gained."""
        return {event: (first, last) for event, first, last in self._records("added", _RUN).tolist()}

    @property
    def added_ids(self) -> Numbers:
        ranges = [np.arange(first, last + 1) + game_id(event, 0) for event, (first, last) in self.added_numbers.items()]
        return np.concatenate([np.zeros(0, np.int64), *ranges])

    @property
    def touched_ids(self) -> Numbers:
        return np.append(self.added_ids, game_ids(self.games_before))

    @property
    def is_of_members(self) -> bool:
        """The ratings of a member list's new players are not noted, as they can be millions: they all go."""
        return "days" not in self.arrays

    @cached_property
    def event_changes(self) -> dict[int, tuple[np.void, np.void]]:
        """By number: the facts of an event before the import, and after it."""
        pairs = zip(self._records("events_before", _EVENT), self._records("events_after", _EVENT), strict=True)
        return {int(before["number"]): (before, after) for before, after in pairs}

    @property
    def days(self) -> tuple[int, int]:
        first, last = self.arrays.get("days", np.array([1, 0])).tolist()
        return first, last

    @property
    def dropped_rows(self) -> list[Source]:
        """For each source, the records that the import replaced."""
        names = [name.split() for name in self.arrays if name.startswith("source ")]
        return [Source(int(name[1]), SourceKind(name[2]), self._records(" ".join(name), SOURCE_ROW)) for name in names]

    @property
    def new_players(self) -> range:
        return range(*self.arrays["players"].tolist())

    @property
    def guest_ratings(self) -> dict[Side, tuple[EventRating, EventRating]]:
        """Before the import, and after it."""
        rows = self._records("guest ratings", _GUEST_RATING).tolist()
        return {Side(*row[:3]): (EventRating(*row[3:5]), EventRating(*row[5:])) for row in rows}

    def ratings(self, table: Table) -> tuple[GivenRatings, GivenRatings]:
        """Those that the import replaced, and those that it gave."""
        return self._records(f"{table.name} lost", GIVEN), self._records(f"{table.name} gained", GIVEN)


def _facts(events: Iterable[Event]) -> Records:
    return np.array([tuple(getattr(event, name) for name in _EVENT.names or ()) for event in events], _EVENT)
