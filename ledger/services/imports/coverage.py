"""Which of an event's stored games a file speaks for."""

from collections import Counter

from ledger.records import Report
from ledger.services.imports.pairing_up import Meeting, Pairs
from ledger.store.games import Event


class Coverage:
    def __init__(self, report: Report, pairs: Pairs, events: dict[int, Event]) -> None:
        """Take it once the unchanged games are paired."""
        self.report, self._pairs, self._events = report, pairs, events
        self._repeated = Counter(pairs.stored[at].event for at in pairs.found.values())
        self._sizes = Counter(game.event for game in pairs.stored)
        self._rounds = {game.round for game in pairs.incoming}
        self._players = {player for game in pairs.incoming for player in game.pair if player}
        self._adds_nothing = not pairs.unpaired_incoming()

    def repeats_half(self, event: int) -> bool:
        return 2 * self._repeated[event] >= self._sizes[event]

    def is_expected(self, game: Meeting) -> bool:
        """Whether the file, which repeats other stored games, ought to hold this one too."""
        if self.repeats_half(game.event) or (self.report.is_crosstable and game.round in self._rounds):
            return True
        return self._repeated[game.event] > 0 and self.report.start <= game.day <= self.report.end

    def left_behind(self) -> set[int]:
        """The nights that a sheet of the latest weeks has dropped. A pair of theirs may meet again, in a new game."""
        pairs, last = self._pairs, max((game.day for game in self._pairs.stored), default=0)
        waiting = [pairs.incoming[at] for at in pairs.unpaired_incoming()]
        absent = [pairs.stored[at] for at in pairs.unpaired_stored()]
        again, meanwhile = {game.pair for game in waiting}, {game.pair for game in waiting if game.day <= last}
        days = {game.day for game in absent if game.pair not in again}
        days -= {0, *(game.day for game in absent if game.pair in meanwhile)}
        return {day for day in days if not self.report.start <= day <= self.report.end}

    def is_missing(self, game: Meeting) -> bool:
        """For a stored game that the file lacks. Of an event that came in parts, a file speaks for its own part."""
        if game.day and not self.report.is_crosstable:
            is_within = self.report.start <= game.day <= self.report.end
        else:
            is_within = not game.round or game.round in self._rounds
        if self._events[game.event].in_parts:
            return is_within and not self._players.isdisjoint(game.pair)
        return is_within or self.is_expected(game) or self._adds_nothing
