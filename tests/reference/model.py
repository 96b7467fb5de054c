"""The rating rules a second time: one game at a time, in plain Python, sharing no code with the ledger.

A month is year * 12 + month - 1. Scores are in half points, and expected scores in millionths.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor

SPEEDS = ("standard", "rapid", "blitz")
TABLE_A = """3 10 17 25 32 39 46 53 61 68 76 83 91 98 106 113 121 129 137 145 153 162 170 179 188
    197 206 215 225 235 245 256 267 278 290 302 315 328 344 357 374 391 411 432 456 484 517 559 619 735"""
TABLE_B = """0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110 117 125 133 141 149 158 166 175 184 193
    202 211 220 230 240 251 262 273 284 296 309 322 336 351 366 383 401 422 444 470 501 538 589 677 800"""
BOUNDS, DP = [int(n) for n in TABLE_A.split()], [int(n) for n in TABLE_B.split()]
SCORES = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "0-0": (0, 0), "1/2-0": (1, 0), "0-1/2": (0, 1)}
FORFEITS = {"+/-": (2, 0), "-/+": (0, 2)}


def month_of(day):
    return day.year * 12 + day.month - 1


def first_day(month):
    return date(month // 12, month % 12 + 1, 1)


def label(month):
    return f"{first_day(month):%Y-%m}"


def half_up(number):
    return floor(number + Fraction(1, 2))


GAP_FROM, UNCAPPED_FROM = month_of(date(2024, 12, 1)), month_of(date(2025, 10, 1))


@dataclass(frozen=True)
class Clock:
    text: str
    minutes: int
    first_period: int = 60
    equal: bool = True


@dataclass(frozen=True)
class Given:
    """An opening or starting rating, as the officer typed it."""

    rating: int
    k: int | None = None
    games: int | None = None
    peak: int | None = None
    last_played: date | None = None
    inactive: bool = False
    since: int = 0  # The first list that a starting rating may affect.


@dataclass
class Player:
    id: str
    born: int | None
    guest: dict = field(default_factory=dict)
    opening: dict = field(default_factory=dict)
    starting: dict = field(default_factory=dict)
    reported: Given | None = None  # Beside their name in their first report.


@dataclass
class Event:
    name: str
    speed: str
    season: bool = False
    waive_time: bool = False
    match_games: int = 0
    waive_match: bool = False
    withdrawn: bool = False
    fixtures: bool = False  # Its reports list the games still to be played.
    days: list = field(default_factory=list)
    games: list = field(default_factory=list)


@dataclass(eq=False)
class Game:
    event: Event
    day: date | None
    round: int
    white: str
    black: str
    result: str
    clock: Clock | None = None
    named: int | None = None
    excluded: bool = False
    missed: bool = False  # Reported too late, or already in the opening ratings.
    start: date | None = None  # These two are fixed when the game is published.
    list: int | None = None


@dataclass(frozen=True)
class Entry:
    rating: int | None = None
    peak: int = 0
    reached: int = 0  # What an imported K proves, beyond the peak.
    career: int = 0
    last: int | None = None
    games: int = 0
    seen: bool = False  # A list has rated them or counted a game.


class Model:
    def __init__(self, preset, opening, logistic):
        self.preset, self.fide, self.opening = preset, preset == "fide", opening
        self.logistic = logistic or preset == "classic"
        self.players, self.games = {}, []
        self.first = self.published = opening
        self.lists, self.pools, self.years_counted = {}, {}, defaultdict(list)

    # Lists and dates

    def dates(self, game):
        event = game.event
        if event.name:
            first, last = min(event.days), max(event.days)
            is_season = event.season or not self.fide or (last - first).days + 1 > 30
            if game.day is None or not is_season:
                return first, last
        return game.day.replace(day=1), game.day

    def own_list(self, game):
        month = month_of(self.dates(game)[1])
        while first_day(month) < self.dates(game)[1] + timedelta(3 if self.fide else 1):
            month += 1
        return month

    def landing(self, game):
        if game.named is not None:
            return game.named
        return self.own_list(game) if self.published is None else max(self.own_list(game), self.published + 1)

    def report(self, games, days=()):
        """Games that are too late, or that the opening ratings hold, are kept but never rated."""
        event = games[0].event
        event.season |= any(game.list is not None and game.result in SCORES for game in event.games)
        event.days = [*event.days, *days, *(game.day for game in games if game.day)]
        for game in games:
            if game.named is None:
                last = max(event.days) if event.name else game.day
                late = self.fide and self.landing(game) > month_of(last) + 3
                game.missed = late or (self.opening is not None and self.own_list(game) <= self.opening)
        event.games += games
        self.games += games

    def waiting(self):
        return [game for game in self.games if game.list is None and not game.missed]

    def publish(self, month):
        for game in self.waiting():
            if self.landing(game) <= month:
                game.start, game.list = self.dates(game)[0], self.landing(game)
        if self.first is None:
            self.first = min(game.list for game in self.games if game.list is not None)
        self.published = month

    def basis(self, game):
        return max(month_of(game.start), self.opening or 0)

    # K, and where ratings come from

    def is_junior(self, who, month):
        born = self.players[who].born
        return born is not None and month // 12 - born <= 18

    def k(self, who, entry, month):
        if self.preset == "classic":
            return 32
        peak = max(entry.peak, entry.reached)
        if peak >= 2400:
            return 10
        return 40 if (self.is_junior(who, month) and peak < 2300) or entry.career < 30 else 20

    def inferred(self, who, given, month):
        junior, k = self.is_junior(who, month), given.k
        career = given.games if given.games is not None else 5 if k == 40 and not junior else 30
        last = month_of(given.last_played) + 1 if given.last_played else None if given.inactive else month
        reached = 2400 if k == 10 else 2300 if k == 20 and junior else 0
        return Entry(given.rating, max(given.peak or 0, given.rating), reached, career, last, seen=True)

    def starting(self, who, speed, month):
        player = self.players[who]
        given = player.starting.get(speed)
        if given and given.since <= month:
            if not (given.k or given.games or given.peak):
                return Entry(given.rating)
            return self.inferred(who, given, given.since or month)
        if self.fide:
            return None
        if player.reported and player.reported.since <= month:
            return Entry(player.reported.rating)
        if self.preset == "classic" or player.born is None:
            return Entry(1500)
        # An earlier list's game is their first only if it counted.
        years = [game.start.year for game in self.games if game.list == month and who in (game.white, game.black)]
        age = min(years + self.years_counted[who]) - player.born
        return Entry(800 if age <= 11 else 1100 if age <= 17 else 1500)

    def entry(self, who, speed, month):
        return self.lists.get(month, {}).get((who, speed), Entry())

    def sources(self, speed):
        return [speed] if self.preset == "classic" else [speed, "standard"]

    def as_opponent(self, who, game):
        speed, basis, guest = game.event.speed, self.basis(game), self.players[who].guest
        for source in self.sources(speed):
            if rating := guest.get(source) or self.entry(who, source, basis).rating:
                return rating
        if guest or self.entry(who, speed, basis).seen:
            return None
        start = self.starting(who, speed, game.list)
        return start and start.rating

    def own(self, who, game):
        """The entry that gives the player's own rating, their K, and what they would begin this speed from."""
        speed, basis = game.event.speed, self.basis(game)
        then, previous = self.entry(who, speed, basis), self.entry(who, speed, game.list - 1)
        if then.rating and previous.rating:
            return then.rating, self.k(who, then, basis), None
        standard = self.entry(who, "standard", basis)
        if speed != "standard" and "standard" in self.sources(speed) and standard.rating:
            return standard.rating, self.k(who, standard, basis), Entry(standard.rating, career=standard.career)
        if previous.rating:
            return previous.rating, self.k(who, previous, game.list - 1), None
        if not previous.seen and (start := self.starting(who, speed, game.list)):
            return start.rating, self.k(who, start, basis), start
        return None

    # Games that count

    def is_decided(self, game):
        points = defaultdict(int)
        for other in game.event.games:
            if other.round < game.round:
                white, black = (SCORES | FORFEITS)[other.result]
                points[other.white] += white
                points[other.black] += black
        return max(points.values(), default=0) > game.event.match_games

    def counts(self, game):
        event, clock = game.event, game.clock
        ratings = [self.as_opponent(who, game) for who in (game.white, game.black)]
        top = max(rating or 0 for rating in ratings)
        if game.result not in SCORES or game.excluded or event.withdrawn or (clock and clock.minutes <= 3):
            return False
        if event.match_games and (None in ratings or (self.is_decided(game) and not event.waive_match)):
            return False
        if event.speed == "standard":
            if not clock or not self.fide or event.waive_time:
                return True
            return clock.minutes >= (120 if top >= 2400 else 90 if top >= 1800 else 60) and clock.first_period >= 30
        if clock and not clock.equal:
            return False
        if self.preset == "classic" or self.basis(game) < GAP_FROM or None in ratings:
            return True
        return not (top > 2600 and top - min(ratings) >= 600)

    # The change, and first ratings

    def expected(self, own, opponent, game):
        difference = own - opponent
        exempt = own >= 2650 and game.event.speed == "standard" and self.basis(game) >= UNCAPPED_FROM
        if self.fide and not exempt:
            difference = max(-400, min(400, difference))
        if self.logistic:
            return round(10**6 / (1 + 10 ** (Decimal(-difference) / 400)))
        steps = sum(abs(difference) > bound for bound in BOUNDS)
        return (50 + (steps if difference > 0 else -steps)) * 10**4

    def changed(self, previous, played, month):
        total = Fraction(0)
        for game, (rating, k, _), opponent, score in played:
            worth = Fraction(score, 2) - Fraction(self.expected(rating, opponent, game), 10**6)
            total += min(k, 700 // len(played)) * worth
        base = previous
        if not previous.rating:
            base = min(played, key=lambda row: self.basis(row[0]))[1][2]
        rating = base.rating + (half_up(total) if total > 0 else -half_up(-total))
        rating = max(rating, 100) if not self.fide else rating if rating >= 1400 else None
        peak, reached = max(previous.peak, base.peak, rating or 0), max(previous.reached, base.reached)
        return Entry(rating, peak, reached, base.career + len(played), month, len(played), True)

    def first_rating(self, previous, pool, month):
        pool = [row for row in pool if row[0][0] > month - 26]
        scored = [group for group, _, score in pool if score]
        pool = [row for row in pool if scored and row[0] >= min(scored)]
        n = len(pool)
        if n < 5:
            return previous
        average = Fraction(sum(opponent for _, opponent, _ in pool) + 3600, n + 2)
        p = half_up(Fraction(100 * (sum(score for _, _, score in pool) + 2), 2 * (n + 2)))
        rating = min(2200, half_up(average + (DP[p - 50] if p >= 50 else -DP[50 - p])))
        if rating < 1400:
            return previous
        return Entry(rating, max(previous.peak, rating), previous.reached, n, month, n, True)

    def close(self, month):
        played, pooled = defaultdict(list), defaultdict(list)
        for game in self.games:
            if game.list != month or not self.counts(game):
                continue
            sides = (game.white, game.black), (game.black, game.white)
            for (who, other), score in zip(sides, SCORES[game.result], strict=True):
                opponent = self.as_opponent(other, game)
                if opponent is None or self.players[who].guest:
                    continue
                if own := self.own(who, game):
                    played[who, game.event.speed].append((game, own, opponent, score))
                    self.years_counted[who].append(game.start.year)
                else:
                    pooled[who, game.event.speed].append(((month, game.start), opponent, score))
        entries = {}
        for key in ((who, speed) for who in self.players for speed in SPEEDS):
            entry = replace(self.entry(*key, month - 1), games=0)
            pool = self.pools.get(key, []) + pooled[key]
            if played[key]:
                entry = self.changed(entry, played[key], month)
            elif pooled[key]:
                entry = self.first_rating(entry, pool, month)
            entries[key], self.pools[key] = entry, [] if entry.rating else pool
        self.lists[month] = entries

    def replay(self):
        self.lists, self.pools, self.years_counted = {}, {}, defaultdict(list)
        for month in range(self.first, self.published + 1):
            if month == self.opening:
                self.lists[month] = {
                    (who, speed): self.inferred(who, given, month)
                    for who, player in self.players.items()
                    for speed, given in player.opening.items()
                }
            else:
                self.close(month)

    def rows(self, month, speed):
        """A list as `list --format csv` prints it."""
        rows = {}
        for who in self.players:
            entry, previous = self.entry(who, speed, month), self.entry(who, speed, month - 1)
            if entry.rating:
                rows[who] = {
                    "rating": str(entry.rating),
                    "change": str(entry.rating - previous.rating) if previous.rating else "",
                    "games": str(entry.games),
                    "k": str(self.k(who, entry, month)),
                    "peak": str(entry.peak),
                    "inactive": "yes" if entry.last is None or month - entry.last >= 12 else "",
                    "provisional": "yes" if not self.fide and entry.career < 10 else "",
                }
        return rows
