"""Seeded, invented players and months of Swiss events, written as the files that an officer would get."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ledger.dates import Month, first_day, month_name, parse_month

LAST_LIST = parse_month("2026-12")
FIRST_FIDE_ID = 10_000_000
FEDERATIONS = ("ESP", "FRA", "GER", "IND", "JPN", "NOR", "POL", "USA")
TIME_CONTROLS = ("90 min + 30 sec per move", "15 min + 10 sec per move", "3 min + 2 sec per move")
NEWCOMERS = 0.04  # Of each month's entries.
_SYLLABLES = [one + two for one in "bcdfghjklmnprstvwyz" for two in ("a", "e", "i", "o", "u", "an", "er", "ov", "il")]
_FIDE_HEADER = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit {'OTit':15}FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag\n"
)


@dataclass(frozen=True)
class Workload:
    name: str
    players: int
    games: int  # A month.
    months: int
    field: tuple[int, int]  # The fewest and the most players in an event.

    @property
    def opening(self) -> Month:
        return LAST_LIST - self.months


WORKLOADS = {
    each.name: each
    for each in (
        Workload("club", 200, 300, 120, (8, 20)),
        Workload("federation", 50_000, 25_000, 24, (10, 60)),
        Workload("quads", 20_000, 40_000, 2, (4, 7)),  # Thousands of tiny events.
        Workload("tenth", 100_000, 40_000, 3, (10, 60)),  # Of the world, to show how the work grows.
        Workload("world", 1_000_000, 400_000, 3, (10, 60)),
    )
}


class Event(NamedTuple):
    name: str
    start: date
    speed: int
    players: list[int]
    rounds: list[list[tuple[int, int, int]]]  # White's place, Black's place, and White's half points.


class Pool:
    """The opening list's players, then those who will join."""

    def __init__(self, workload: Workload, seed: int) -> None:
        self.workload, self._random = workload, np.random.default_rng([seed, workload.players])
        self._known, random = workload.players, self._random
        size = workload.players + int(workload.games * workload.months * NEWCOMERS) + 100
        self.names = self._names(size)
        self.born = (workload.opening // 12 - 6 - random.gamma(1.6, 15, size).clip(0, 80)).astype(int).tolist()
        self.strength = (1400 + random.gamma(3, 125, size)).clip(0, 2850).astype(int)
        has_rating = random.random((size, 3)) < (0.75, 0.45, 0.3)
        has_rating[workload.players :] = False
        self.ratings = ((self.strength[:, None] + random.integers(0, 60, (size, 3))) * has_rating).tolist()
        self._keenness = random.lognormal(0, 1, size)  # A few play every week, and most seldom.

    def _names(self, size: int) -> list[str]:
        """Some surnames and given names are far commoner than others, so that there are namesakes."""

        def words(count: int, syllables: int) -> Iterator[str]:
            picks = self._random.integers(0, len(_SYLLABLES), (count, syllables)).tolist()
            stock = ["".join(_SYLLABLES[each] for each in pick).capitalize() for pick in picks]
            return (stock[at] for at in (self._random.random(size) ** 2 * count).astype(int).tolist())

        return [f"{last}, {first}" for last, first in zip(words(size // 3 + 500, 3), words(4000, 2), strict=True)]

    def write_fide_list(self, path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.write(_FIDE_HEADER)
            for number in range(self.workload.players):
                name, born = self.names[number], self.born[number]
                is_junior = self.workload.opening // 12 - born <= 18
                ratings = "".join(
                    f"{each:<6}0   {10 if each >= 2400 else 40 if is_junior and each < 2300 else 20} "
                    if each
                    else " " * 13
                    for each in self.ratings[number]
                )
                who = f"{FIRST_FIDE_ID + number:<15}{name:61}{FEDERATIONS[number % 8]} {'MF'[number % 9 == 0]}"
                file.write(f"{who}{'':32}{ratings}{born}  {'w' * (number % 9 == 0)}{'i' * (number % 5 == 0)}\n")

    def months(self) -> Iterator[tuple[Month, list[Event]]]:
        """Each list, and the events that it rates."""
        for month in range(self.workload.opening + 1, LAST_LIST + 1):
            events, games = [], 0
            odds = self._keenness[: self._known].cumsum()
            while games < self.workload.games:
                events.append(self._event(month - 1, len(events) + 1, odds, self.workload.games - games))
                games += sum(map(len, events[-1].rounds))
            yield month, events

    def _event(self, month: Month, number: int, odds: np.ndarray, most_games: int) -> Event:
        random = self._random
        size = random.integers(*self.workload.field)
        new = min(random.binomial(size, NEWCOMERS), len(self.names) - self._known)
        drawn = np.unique(np.searchsorted(odds, random.random(size - new) * odds[-1]))
        players = np.append(drawn, np.arange(self._known, self._known + new))
        self._known += new
        # Round-robin pairings, cut short, so that no two players meet twice.
        seats, half, rounds = random.permutation(len(players)), len(players) // 2, []
        for _ in range(min(random.integers(5, 10), len(players) - 2)):
            white, black = seats[:half][:most_games], seats[::-1][:half][:most_games]
            lead = self.strength[players[white]] - self.strength[players[black]] + random.logistic(0, 174, len(white))
            result = (lead > -90).astype(int) + (lead > 90)
            rounds.append(list(zip(white.tolist(), black.tolist(), result.tolist(), strict=True)))
            seats[1:], most_games = np.roll(seats[1:], 1), most_games - len(white)
        start = first_day(month) + timedelta(int(random.integers(0, 19)))
        speed = int(random.choice(3, p=(0.55, 0.25, 0.2)))
        return Event(f"Open {number} of {month_name(month)}", start, speed, players.tolist(), rounds)

    def trf(self, event: Event) -> str:
        cells = [["0000 - Z  "] * len(event.rounds) for _ in event.players]
        halves = [0] * len(event.players)
        for at, games in enumerate(event.rounds):
            for white, black, result in games:
                cells[white][at] = f"{black + 1:4} w {'0=1'[result]}  "
                cells[black][at] = f"{white + 1:4} b {'1=0'[result]}  "
                halves[white] += result
                halves[black] += 2 - result
        lines = [f"012 {event.name}", f"042 {event.start:%Y/%m/%d}", f"052 {event.start + timedelta(6):%Y/%m/%d}"]
        lines += [f"062 {len(event.players)}", f"122 {TIME_CONTROLS[event.speed]}"]
        for place, number in enumerate(event.players):
            who = f"{self.names[number]:33} {self.ratings[number][event.speed] or '':>4} {FEDERATIONS[number % 8]}"
            ids = f"{FIRST_FIDE_ID + number:11} {self.born[number]}/00/00"
            row = f"001 {place + 1:4} {'mw'[number % 9 == 0]}    {who} {ids} {halves[place] / 2:4.1f} {place + 1:4}"
            lines.append(f"{row}  {''.join(cells[place]).rstrip()}")
        return "\n".join(lines) + "\n"

    def games(self, events: list[Event]) -> Iterator[tuple[Event, int, int, int, int]]:
        """With its round, White, Black and White's half points."""
        for event in events:
            for number, games in enumerate(event.rounds, 1):
                for white, black, result in games:
                    yield event, number, event.players[white], event.players[black], result

    def write_csv(self, events: list[Event], path: Path) -> None:
        """All that a peer needs, in one file."""
        with path.open("w", encoding="utf-8") as file:
            file.write("white,black,white_rating,black_rating,half_points\n")
            for event, _, white, black, result in self.games(events):
                one, other = (self.ratings[each][event.speed] or 1500 for each in (white, black))
                file.write(f"{white * 3 + event.speed},{black * 3 + event.speed},{one},{other},{result}\n")

    def write_pgn(self, events: list[Event], path: Path) -> None:
        moves = "\n".join(" ".join(f"{8 * line + at}. Nf3 Nf6" for at in range(1, 9)) for line in range(5))
        with path.open("w", encoding="utf-8") as file:
            for event, number, white, black, result in self.games(events):
                score = ("0-1", "1/2-1/2", "1-0")[result]
                tags = {"Event": event.name, "Site": "?", "Date": f"{event.start + timedelta(number // 2):%Y.%m.%d}"}
                tags |= {"Round": str(number), "White": self.names[white], "Black": self.names[black], "Result": score}
                for side, each in (("White", white), ("Black", black)):
                    tags |= {f"{side}Elo": str(self.ratings[each][0]), f"{side}FideId": str(FIRST_FIDE_ID + each)}
                tags["TimeControl"] = ("5400+30", "900+10", "180+2")[event.speed]
                file.write("".join(f'[{key} "{value}"]\n' for key, value in tags.items()) + f"\n{moves} {score}\n\n")
