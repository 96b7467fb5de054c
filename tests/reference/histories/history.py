"""One history: its ledger, the model's facts, and the choices that hold throughout."""

import random
from datetime import date

from tests.reference.model.change import UNCAPPED_FROM
from tests.reference.model.counting import GAP_FROM
from tests.reference.model.facts import SPEEDS, Facts, Given
from tests.reference.model.months import month_of

# Chance alone seldom gives a rating exactly on a limit, a pool that lasts two years, or a return from below the floor.
THEMES = ("mixed", "ladder", "thresholds", "mixed", "ladder", "pools", "mixed", "floor")
EDGES = (1400, 1400, 1410, 1430, 1600, 1800, 1800, 2000, 2050, 2290, 2300, 2390, 2400, 2600, 2645, 2650, 2700)
THRESHOLDS = (1799, 1800, 1800, 2001, 2050, 2050, 2399, 2400, 2600, 2601, 2649, 2650, 2650)
FIRST_MONTH = month_of(date(2023, 10, 1))
LAST_MONTH = month_of(date(2026, 11, 1))


class History:
    def __init__(self, seed, desk):
        self.desk = desk
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.theme = THEMES[seed % len(THEMES)]
        self.length = self.by_theme(self.pick((4, 6, 6, 8, 8, 14)), thresholds=4, pools=34, floor=8, ladder=5)
        self.begin = self.choose_beginning()
        self.facts = self.choose_rules()
        speeds = self.pick((SPEEDS, SPEEDS, SPEEDS[:1], SPEEDS[:2], ("standard", "standard", "blitz")))
        self.speeds = self.by_theme(speeds, pools=SPEEDS[:1], floor=SPEEDS[:2])
        self.edges = self.by_theme(self.pick((EDGES, EDGES, EDGES[:5])), floor=EDGES[:4])
        self.events = 0
        self.unfinished = []  # For each event that is under way, its games to come.
        self.correctable = {}  # Events by name.
        self.reported = set()  # The players whom a report has named.

    def chance(self, percent):
        return self.random.randrange(100) < percent

    def by_theme(self, usual, **others):
        return others.get(self.theme, usual)

    def choose_beginning(self):
        if self.theme == "thresholds":
            return self.pick((GAP_FROM, UNCAPPED_FROM, UNCAPPED_FROM)) - self.pick((0, 1, 2))
        if self.theme == "ladder" and self.chance(70):
            return month_of(date(self.pick((2023, 2024, 2025)), self.pick((10, 11, 12)), 1))
        return min(FIRST_MONTH + self.random.randrange(27), LAST_MONTH - self.length)

    def choose_rules(self):
        presets = self.by_theme(["fide"], mixed=["fide", "club", "club", "classic"], ladder=["club"] * 5 + ["classic"])
        return Facts(self.pick(presets), logistic=self.chance(12), daily=self.theme == "ladder")

    def members(self):
        return [player for player in self.facts.players.values() if not player.guest]

    def coming(self):
        """The first list that a new rating may affect."""
        return self.facts.published + 1 if self.facts.published else 0

    def rating(self):
        if self.theme == "thresholds":
            return self.pick(THRESHOLDS)
        if not self.facts.fide and self.chance(self.by_theme(20, ladder=40)):
            return self.random.randint(100, 130)
        return max(1400, self.pick(self.edges) + self.pick((0, 0, -1, 1, -7, 9, 23)))

    def given(self, player):
        """A rating from a list, with or without its K, career games and peak."""
        rating = self.rating()
        return Given(
            rating,
            k=None if self.facts.classic else self.pick((None, None, 10, 20, 20, 20, 40, 40)),
            games=self.pick((None, None, 0, 8, 25, 29, 30, 99)),
            peak=self.pick((None, None, rating + self.pick((0, 9, 400)))),
            age_known=player.born is not None,
        )
