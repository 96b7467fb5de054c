"""Which incoming game is which stored game, within one event."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ledger.dates import Day
from ledger.records import Array
from ledger.results import LAST_PLAYED, SWAPPED, Result
from ledger.rules.games import Mark, has

_SCAN = 50  # Stored games tried for each incoming one, so that a pair with thousands of games costs no more.
_UNCHANGED_KEYS = ("round day white result", "day white result", "day result", "round result", "result")
_CHANGED_KEYS = ("round day white", "day white", "round white", "day", "round", "white result", "white", "")


class Meeting(NamedTuple):
    """A game with its players in number order, as formats differ over who had White."""

    pair: tuple[int, int]
    result: int  # For the first of the pair.
    white: int  # 0 if unknown.
    round: int
    day: Day
    event: int
    speed: int

    @property
    def is_played(self) -> bool:
        return self.result <= LAST_PLAYED

    @property
    def is_placeholder(self) -> bool:
        """A bye, or a pairing without a result: a later file may replace it freely."""
        return self.result >= Result.NOT_YET


def in_number_order(games: Array) -> tuple[Array, Array, Array]:
    white, black = games["white"], games["black"]
    result = np.where(white < black, games["result"], SWAPPED.take(games["result"]))
    return np.minimum(white, black), np.maximum(white, black), result


def meetings(games: Array) -> list[Meeting]:
    low, high, result = (column.tolist() for column in in_number_order(games))
    white = np.where(has(games, Mark.NO_COLOURS), 0, games["white"]).tolist()
    rest = (games[key].tolist() for key in ("round", "day", "event", "speed"))
    return list(map(Meeting, zip(low, high, strict=True), result, white, *rest))


def conflict(one: int, other: int) -> bool:
    """Both are known, and they differ."""
    return bool(one and other and one != other)


@dataclass
class Pairs:
    """Positions of incoming games, mapped to positions of stored ones."""

    stored: list[Meeting]
    incoming: list[Meeting]
    found: dict[int, int]

    def unpaired_stored(self) -> list[int]:
        taken = set(self.found.values())
        return [at for at in range(len(self.stored)) if at not in taken]

    def unpaired_incoming(self) -> list[int]:
        return [at for at in range(len(self.incoming)) if at not in self.found]

    def pair_unchanged(self, is_in_time: Callable[[Meeting, Meeting], bool], needs_same_speed: bool) -> None:
        def agree(old: Meeting, new: Meeting) -> bool:
            clashes = conflict(old.round, new.round) or conflict(old.day, new.day) or conflict(old.white, new.white)
            return not clashes and is_in_time(old, new)

        self._pair(tuple(f"speed {key}" for key in _UNCHANGED_KEYS), agree)
        if not needs_same_speed:
            self._pair(_UNCHANGED_KEYS, agree)

    def pair_changed(
        self, is_in_time: Callable[[Meeting, Meeting], bool], is_expected: Callable[[Meeting], bool]
    ) -> None:
        """`is_expected`: whether the file, which repeats other stored games, ought to hold this one too."""

        def is_same(old: Meeting, new: Meeting) -> bool:
            other_round, other_day = conflict(old.round, new.round), conflict(old.day, new.day)
            if conflict(old.white, new.white):  # The return game, unless the file has dropped the first.
                return is_expected(old) and not other_round and not other_day
            if not other_round and not other_day:
                return is_in_time(old, new)
            if old.result == Result.NOT_YET:  # Postponed.
                return not other_round
            same_round = old.round and not other_round
            return is_expected(old) and not (other_round and other_day) and bool(same_round or old.result == new.result)

        self._pair(_CHANGED_KEYS, is_same)

    def _pair(self, keys: tuple[str, ...], fits: Callable[[Meeting, Meeting], bool]) -> None:
        for fields in keys:
            waiting, stored = self.unpaired_incoming(), self.unpaired_stored()
            if not waiting or not stored:
                return
            key = attrgetter("pair", *fields.split())
            buckets: dict[object, dict[int, None]] = defaultdict(dict)
            for at in stored:
                buckets[key(self.stored[at])][at] = None
            for at in waiting:
                new, bucket = self.incoming[at], buckets.get(key(self.incoming[at]), {})
                old = next((each for each in islice(bucket, _SCAN) if fits(self.stored[each], new)), None)
                if old is not None:
                    self.found[at] = old
                    del bucket[old]
