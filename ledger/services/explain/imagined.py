"""Games that nobody has reported, rated by the engine in a ledger that exists only in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ledger import clock
from ledger.array_types import Entries, Games, GivenRatings, Peaks, Records
from ledger.dates import Month, first_day, month_of
from ledger.records import Speed
from ledger.results import Result
from ledger.rules.arrays import joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import GAME
from ledger.rules.given import GIVEN, NO_PEAKS, PEAK, opening_entries
from ledger.rules.history import ENTRY, SPEEDS, History, cards_of
from ledger.rules.new_entries import can_change_the_idle
from ledger.rules.pools import GROUP
from ledger.rules.schedule import SPAN, schedule
from ledger.rules.seats import Facts
from ledger.rules.settings import Rulebook, Rules

PLAYER = 1  # Has White in every game. Each opponent has one game, and the next number.
_RESULTS = (Result.BLACK_WON, Result.DRAW, Result.WHITE_WON)  # By the player's half points.


@dataclass(frozen=True)
class Side:
    """A bare rating, a player of the ledger or, with neither, a newcomer."""

    rating: int | None = None
    id: str = ""
    name: str = ""
    born: int = 0
    entries: Entries = field(default_factory=lambda: np.zeros(0, ENTRY), compare=False)
    starts: GivenRatings = field(default_factory=lambda: np.zeros(0, GIVEN), compare=False)
    past_peaks: Peaks = field(default_factory=NO_PEAKS.copy, compare=False)


@dataclass(frozen=True)
class ImaginedList:
    rated: RatedList
    slot: int  # The player's.
    seat: int
    before: int | None
    after: int | None


@dataclass(frozen=True)
class ImaginedLedger:
    """Rates games as if they were begun today, and were the only ones waiting."""

    rulebook: Rulebook
    opening: Month = 0
    last_published: Month = 0

    @property
    def basis(self) -> Month:
        return max(month_of(clock.today()), self.opening)

    @property
    def rules(self) -> Rules:
        return self.rulebook.for_games(self.basis)

    def rate(self, player: Side, games: Sequence[tuple[Side, int]], speed: Speed, k: int | None = None) -> ImaginedList:
        """`games` are opponents and the player's half points. `k` replaces the player's own."""
        sides = dict(enumerate([player, *(opponent for opponent, _ in games)], PLAYER))
        rulebook = self.rulebook
        if k:
            rulebook = rulebook.with_settings(k_top=k, k_junior=k, k_new=k, k_other=k)
        born = np.array([0, *(side.born for side in sides.values())])
        starts = joined([_renumbered(side.starts, number) for number, side in sides.items()], GIVEN)
        past_peaks = joined([_renumbered(side.past_peaks, number) for number, side in sides.items()], PEAK)
        facts = Facts(rulebook, self.opening, born, starts, past_peaks=past_peaks)
        scheduled = self._scheduled([half_points for _, half_points in games], speed)
        month = int(scheduled["list"][0])

        history = self._history(sides, month, facts, k)
        history.add(self._bare_ratings(sides, speed, facts))
        rated = rate_list(month, scheduled, history, np.zeros(0, GROUP), facts)
        history.add(rated.entries)

        seat = int(rated.seats.of_side[0, 0])
        slot = int(rated.seats.slot[seat])
        before = int(rated.seats.previous["rating"][slot])
        after = int(history.on(month, rated.seats.cards)["rating"][slot])
        return ImaginedList(rated, slot, seat, before or None, after or None)

    def _scheduled(self, half_points: list[int], speed: Speed) -> Games:
        day = max(clock.today(), first_day(self.basis)).toordinal()
        games = np.zeros(len(half_points), GAME)
        games["white"] = PLAYER
        games["black"] = PLAYER + 1 + np.arange(len(games))
        games["day"] = day
        games["speed"] = speed
        games["result"] = [_RESULTS[score] for score in half_points]
        spans = np.array([(day, day, False, True)], SPAN).repeat(len(games))
        schedule(games, spans, self.rulebook, self.opening, self.last_published)
        return games

    def _history(self, sides: dict[int, Side], month: Month, facts: Facts, k: int | None) -> History:
        """The published entries, carried through any lists that are still to come before this one."""
        entries = joined([_renumbered(side.entries, number) for number, side in sides.items()], ENTRY)
        if k:
            entries["k"] = k
        history = History.of(entries, len(sides))
        if not len(entries):
            return history
        for coming in range(self.last_published + 1, month):
            if can_change_the_idle(coming, facts.rulebook):
                history.add(rate_list(coming, np.zeros(0, GAME), history, np.zeros(0, GROUP), facts).entries)
        return history

    def _bare_ratings(self, sides: dict[int, Side], speed: Speed, facts: Facts) -> Entries:
        """A bare rating is that of an established adult on the basis list."""
        rules = facts.rulebook.on(self.basis)
        ratings = {number: side.rating for number, side in sides.items() if side.rating and not side.id}
        given = np.zeros(len(ratings), GIVEN)
        given["card"] = cards_of(np.array(list(ratings), int), int(speed))
        given["rating"] = list(ratings.values())
        given["career"] = rules.k_new_games
        return opening_entries(given, facts.born, self.basis, rules)


def _renumbered(records: Records, player: int) -> Records:
    records = records.copy()
    records["card"] = cards_of(np.array([player]), records["card"] % SPEEDS)
    return records
