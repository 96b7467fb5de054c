"""Each card's results and gain, added up list by list from the engine's working."""

from typing import Any

import numpy as np

from ledger.array_types import Cards, Entries, Mask, Numbers, Records
from ledger.results import HALF_POINTS
from ledger.rules.arithmetic import is_adjusted, performance
from ledger.rules.arrays import is_among
from ledger.rules.engine import RatedList
from ledger.rules.games import Verdict
from ledger.rules.history import SPEEDS
from ledger.rules.settings import Rulebook, Rules

_TOTALS = np.dtype(
    [
        ("player", "i4"),
        ("games", "i4"),
        ("wins", "i4"),
        ("draws", "i4"),
        ("opposition", "i4"),  # The sum of the opponents' ratings.
        ("change", "i4"),  # By play alone.
        ("has_change", "?"),  # False if every game went towards a first rating.
        ("before", "i2"),
        ("after", "i2"),
        ("first_listed", "i2"),  # The first list that shows a rating and counts a game.
        ("first_k", "i2"),  # On that list.
        ("first_career", "i4"),
        ("last_counted", "i2"),
    ]
)
Totals = Records
_NONE = np.array(None)


class Tally:
    def __init__(self, cards: Cards, before: Entries, rulebook: Rulebook) -> None:
        """`cards` are sorted, and `before` is their entries on the list before the first."""
        self._cards = cards
        self._rulebook = rulebook
        self._totals = np.zeros(len(cards), _TOTALS)
        self._totals["player"] = cards // SPEEDS
        self._totals["before"] = before["rating"]

    def add(self, rated: RatedList) -> None:
        """Adds the next list."""
        self._add_results(rated)
        self._add_changes(rated)

    def totals(self, after: Entries) -> Totals:
        """By card. `after` is the cards' entries on the last list."""
        self._totals["after"] = after["rating"]
        self._totals["last_counted"] = after["last_counted"]
        return self._totals

    def _add_results(self, rated: RatedList) -> None:
        """Of the games that went to a rating, or towards a first one."""
        seats = rated.seats
        is_rated = rated.verdicts() <= Verdict.POOLED
        half_points = HALF_POINTS.take(rated.games["result"], axis=1)
        by_side: dict[str, Numbers | Mask] = {
            "games": is_rated,
            "wins": is_rated & (half_points == 2),
            "draws": is_rated & (half_points == 1),
            "opposition": is_rated * seats.seen.take(seats.of_side[::-1]),
        }
        is_wanted = is_among(seats.cards, self._cards)
        rows = np.searchsorted(self._cards, seats.cards[is_wanted])
        for name, values in by_side.items():
            self._totals[name][rows] += seats.sum_by_card(seats.sum_by_seat(values))[is_wanted]

    def _add_changes(self, rated: RatedList) -> None:
        totals = self._totals
        entries = rated.entries
        entries = entries.compress((entries["games"] > 0) & is_among(entries["card"], self._cards))
        rows = np.searchsorted(self._cards, entries["card"])
        is_first_listed = (totals["first_listed"][rows] == 0) & (entries["rating"] > 0)
        totals["first_listed"][rows[is_first_listed]] = rated.month
        totals["first_k"][rows[is_first_listed]] = entries["k"][is_first_listed]
        totals["first_career"][rows[is_first_listed]] = entries["career"][is_first_listed]

        # A first rating has no base, and is no gain.
        base = rated.base.take(np.searchsorted(rated.seats.cards, entries["card"]))
        has_base = base > 0
        rows = rows[has_base]
        totals["change"][rows] += _changes_by_play(rated, entries[has_base], self._rulebook.on(rated.month))
        totals["has_change"][rows] = True
        totals["before"][rows] = np.where(totals["before"][rows] > 0, totals["before"][rows], base[has_base])


def _changes_by_play(rated: RatedList, entries: Entries, rules: Rules) -> Numbers:
    """What the list shows, unless it adjusted the rating or took it away: then what the games were worth."""
    slots = np.searchsorted(rated.seats.cards, entries["card"])
    was_adjusted = np.isin(entries["card"], rated.adjustments["card"]) | is_adjusted(rated.month, rules)
    is_as_played = (entries["rating"] > 0) & ~was_adjusted
    return np.where(is_as_played, entries["rating"] - rated.base.take(slots), rated.gain.take(slots))


def figures(totals: Totals, rules: Rules) -> dict[str, Any]:
    """The report's columns of numbers, as arrays, for players who have a game. None is unknown."""
    games = totals["games"].astype(np.int64)
    half_points = 2 * totals["wins"] + totals["draws"]
    adjusted = totals["after"] - totals["before"] - totals["change"]
    was_adjusted = (totals["before"] > 0) & (totals["after"] > 0) & (adjusted != 0)
    return {
        "games": games,
        "wins": totals["wins"],
        "draws": totals["draws"],
        "losses": games - totals["wins"] - totals["draws"],
        "points": half_points / 2,
        "performance": performance(games, half_points, totals["opposition"], rules).rating,
        "before": np.where(totals["before"] > 0, totals["before"], _NONE),
        "after": np.where(totals["after"] > 0, totals["after"], _NONE),
        "change": np.where(totals["has_change"], totals["change"], _NONE),
        "adjusted": np.where(was_adjusted, adjusted, _NONE),
    }
