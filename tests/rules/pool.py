"""The engine with no database: players by letter, games as short rows."""

from dataclasses import replace
from datetime import date

import numpy as np

from ledger.dates import first_day, parse_month
from ledger.results import Result
from ledger.rules.arithmetic import is_inactive
from ledger.rules.arrays import joined
from ledger.rules.engine import rate_list
from ledger.rules.games import GAME, Verdict
from ledger.rules.given import GIVEN, opening_entries
from ledger.rules.history import History
from ledger.rules.pools import GROUP
from ledger.rules.seats import Facts
from ledger.rules.settings import PRESETS, Rulebook

STANDARD, RAPID, BLITZ = range(3)
RESULTS = {1: Result.WHITE_WON, 0.5: Result.DRAW, 0: Result.BLACK_WON}


class Pool:
    """Player 1 is "me"; each opponent is a player of their own. Add everybody before the first list."""

    def __init__(self, opening="2025-12", rules="fide", **settings):
        self.month = self.opening = parse_month(opening)
        self.rules = replace(PRESETS[rules], **settings)
        self.born, self.openings, self.starts = np.zeros(2000, int), [], []
        self.count, self.games, self.history, self.groups = 1, {}, None, joined([], GROUP)

    def rate(
        self, rating, k=0, career=-1, peak=0, speed=STANDARD, player=1, last=0, inactive=False, start=False, guest=False
    ):
        row = (player * 3 + speed, career, last, 0, rating, k, peak, inactive, guest, 0, False)
        (self.starts if start or guest else self.openings).append(row)
        return self

    def opponent(self, rating, **details):
        self.count += 1
        if rating:
            self.rate(rating, player=self.count, **details)
        return self.count

    def play(self, rating, score, on=1, began=None, day=1, speed=STANDARD, me=1, against=None, **fields):
        """On the `on`th list after the opening; begun in the month before it, or in month `began` after the opening."""
        game = np.zeros(1, GAME)
        game["white"], game["black"] = me, against or self.opponent(rating, speed=speed)
        game["start"] = first_day(self.opening + (on - 1 if began is None else began)).toordinal() + day - 1
        game["result"], game["speed"] = score if isinstance(score, Result) else RESULTS[score], speed
        for key, value in fields.items():
            game[key] = value
        self.games.setdefault(self.opening + on, []).append(game)
        return self

    def plays(self, *games, **details):
        for rating, score in games:
            self.play(rating, score, **details)
        return self

    def on(self, number=1, speed=STANDARD, player=1):
        """The player's entry on that list, as a dict."""
        facts = Facts(Rulebook(((0, self.rules),)), self.opening, self.born, np.array(self.starts, GIVEN))
        if self.history is None:
            self.history = History(len(self.born))
            self.history.add(
                opening_entries(np.array(sorted(self.openings), GIVEN), self.born, self.opening, self.rules)
            )
        while self.month < self.opening + number:
            self.month += 1
            self.last = rate_list(
                self.month, joined(self.games.get(self.month, []), GAME), self.history, self.groups, facts
            )
            self.history.add(self.last.entries)
            self.groups = joined([self.groups, self.last.groups], GROUP)
        month = self.opening + number
        entry = self.history.on(month, np.array([player * 3 + speed]))
        found = dict(zip(entry.dtype.names, entry[0].tolist(), strict=True))
        found["games"] *= found["list"] == month
        return found | {"inactive": bool(is_inactive(entry["last_counted"], month, self.rules.inactive_lists)[0])}

    def rating(self, number=1, **which):
        return self.on(number, **which)["rating"]

    def verdict(self):
        """For White in the first game of the first list."""
        self.on(1)
        return Verdict(self.last.verdicts()[0, 0])


def day(text):
    return date.fromisoformat(text).toordinal()
