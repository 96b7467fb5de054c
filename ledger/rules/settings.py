"""Every number in the rules, the presets, and which settings govern which month."""

from bisect import bisect_right
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Literal, TypeVar

from ledger.dates import Month, parse_month

T = TypeVar("T")

# fmt: off
TABLE_A = (3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188,
           197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517,
           559, 619, 735)
TABLE_B = (0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184,
           193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501,
           538, 589, 677, 800)
# fmt: on


def _setting(default: T, note: str, least: int = 0, most: int = 4000, heading: str = "") -> T:
    return field(default=default, metadata={"note": note, "least": least, "most": most, "heading": heading})


@dataclass(frozen=True)
class Rules:
    """The defaults are FIDE's. Each note is written above its setting in a rules file."""

    closing_days: int = _setting(3, "A list takes games that ended this many days before it (7.1.3).", 1, 28, "Lists")
    long_event_days: int = _setting(30, "An event longer than this is rated game by game, by date. 0: all are.", 0, 366)
    late_lists: int = _setting(3, "A report that misses this many lists is not rated (9.1). 0: no limit.", 0, 1200)
    inactive_lists: int = _setting(12, "Inactive after this many lists without a game (7.2.2). 0: never.", 0, 1200)
    provisional_games: int = _setting(0, "A rating is marked provisional under this many career games.", 0, 1000)

    speeds: tuple[Literal["standard", "rapid", "blitz"], ...] = _setting(
        ("standard", "rapid", "blitz"), "The speeds that are rated.", heading="Games that count"
    )
    thinking_moves: int = _setting(60, "Thinking time is what a player gets for this many moves.", 1, 200)
    blitz_over_minutes: int = _setting(3, "Games of this many minutes or less are not rated (RB 1.1).", 0, 500)
    rapid_over_minutes: int = _setting(10, "Blitz ends here and rapid begins.", 0, 500)
    standard_from_minutes: int = _setting(60, "Standard begins here.", 0, 500)
    needs_equal_clocks: bool = _setting(True, "Rapid and blitz with unequal clocks are not rated (RB 1.2).")
    minimum_minutes: tuple[tuple[int, int], ...] = _setting(
        ((1800, 90), (2400, 120)), "[rating, minutes]: a standard game with a player so rated needs this time (1)."
    )
    first_period_moves: int = _setting(30, "A standard game's first period needs this many moves (1).", 0, 200)
    gap_points: int = _setting(600, "Rapid and blitz games with this rating gap do not count (RB 7.3.1). 0: all do.")
    gap_above_rating: int = _setting(2600, "That holds only if a player is rated above this,")
    gap_from: str = _setting("2024-12", 'and for games begun from this month. "": always.')

    expectation: Literal["table", "logistic"] = _setting(
        "table", 'The expected score: "table" (8.1.2) or "logistic" (classic Elo).', heading="The change"
    )
    logistic_scale: int = _setting(400, "The logistic score is 1 / (1 + 10^(-difference / this)).", 50)
    cap: int = _setting(400, "A larger rating difference counts as this (8.3.1). 0: no cap.")
    cap_exempt_rating: int = _setting(2650, "In standard, a player rated this or more gets no cap. 0: nobody,")
    cap_exempt_from: str = _setting("2025-10", 'for games begun from this month. "": always.')
    k_games_limit: int = _setting(700, "K times a list's games may not exceed this (8.3.3). 0: no limit.", 0, 100_000)
    daily: bool = _setting(False, "true: ratings move after each day of play, as on a ladder. It needs a start_rating.")
    standard_stands_in: bool = _setting(True, "With no rapid or blitz rating, the standard one is used (RB 7.2.1).")
    floor: int = _setting(1400, "The lowest published rating (7.2.1).", 1)
    floor_holds: bool = _setting(False, "true: a rating stops at the floor. false: below it the player is unrated.")

    k_top: int = _setting(10, "The first K that fits applies (8.3.3). This one,", 1, 200, "K")
    k_top_peak: int = _setting(2400, "once a published rating has reached this.", 1)
    k_junior: int = _setting(40, "For a junior,", 1, 200)
    k_junior_age: int = _setting(18, "until the end of the year in which they turn this age,", 0, 99)
    k_junior_peak: int = _setting(2300, "unless a published rating has reached this.", 1)
    k_new: int = _setting(40, "For a player", 1, 200)
    k_new_games: int = _setting(30, "with fewer career games than this.", 0, 1000)
    k_other: int = _setting(20, "For everyone else.", 1, 200)

    first_games: int = _setting(5, "A first rating needs this many games (7.1.4),", 1, 1000, "New players")
    first_lists: int = _setting(26, "against rated opponents, on this many lists.", 1, 1200)
    first_draws: int = _setting(2, "This many imaginary draws are added (8.2.2),", 0, 100)
    first_draw_rating: int = _setting(1800, "against this rating.", 1)
    first_ceiling: int = _setting(2200, "The highest first rating (8.2.3).", 1)
    start_rating: int = _setting(0, "Everyone else starts from this rating. 0: they earn a first rating.")
    start_by_age: tuple[tuple[int, int], ...] = _setting(
        (), "[age, rating]: where everyone has a starting rating, it is this up to that age."
    )
    assumed_games_new: int = _setting(5, "Career games assumed for an imported adult with a new player's K,", 0, 1000)
    assumed_games: int = _setting(30, "and for any other imported rating that gives none.", 0, 1000)

    adjust_list: str = _setting("", 'On this list ("YYYY-MM"; "": none), once,', heading="A one-off adjustment")
    adjust_below: int = _setting(2000, "every rating below this", 1)
    adjust_percent: int = _setting(0, "moves this percentage of the way towards it (FIDE in 2024: 40)", 0, 100)
    adjust_points: int = _setting(0, "and by this many points.", -1000, 1000)

    table_a: tuple[int, ...] = _setting(
        TABLE_A, "The expected score rises 0.01 past each of these 50 differences (8.1.2).", heading="Tables"
    )
    table_b: tuple[int, ...] = _setting(TABLE_B, "The rating difference for a score of 50%, 51% ... 100% (8.1.1).")

    @classmethod
    def stored(cls, values: dict[str, Any]) -> "Rules":
        """From JSON that holds every setting.

        No default fills a gap, as it would rewrite history. A new setting needs a migration that gives each stored
        rule set the value that keeps its behaviour.
        """
        return cls(**{setting.name: _frozen(values[setting.name]) for setting in fields(cls)})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


_CLUB = Rules(
    closing_days=1,
    long_event_days=0,
    late_lists=0,
    provisional_games=10,
    minimum_minutes=(),
    first_period_moves=0,
    cap=0,
    floor=100,
    floor_holds=True,
    start_rating=1500,
    start_by_age=((11, 800), (17, 1100)),
)
PRESETS = {
    "fide": Rules(),
    "club": _CLUB,
    "ladder": replace(_CLUB, daily=True),
    "classic": replace(
        _CLUB,
        expectation="logistic",
        k_top=32,
        k_junior=32,
        k_new=32,
        k_other=32,
        start_by_age=(),
        gap_points=0,
        standard_stands_in=False,
    ),
}


@lru_cache(maxsize=1024)
def _for_games(rules: Rules, basis: Month) -> Rules:
    if rules.gap_from and basis < parse_month(rules.gap_from):
        rules = replace(rules, gap_points=0)
    if rules.cap_exempt_from and basis < parse_month(rules.cap_exempt_from):
        rules = replace(rules, cap_exempt_rating=0)
    return rules


@dataclass(frozen=True)
class Rulebook:
    """Dated settings, oldest first. The first are dated 0 and so reach back for ever."""

    rule_sets: tuple[tuple[Month, Rules], ...]

    def on(self, month: Month) -> Rules:
        """The settings of that list."""
        begun = bisect_right(self.rule_sets, month, key=lambda rule_set: rule_set[0])
        _, rules = self.rule_sets[begun - 1]
        return rules

    @property
    def has_ladder(self) -> bool:
        """Whether any list is rated a day at a time."""
        return any(rules.daily for _, rules in self.rule_sets)

    def for_games(self, basis: Month) -> Rules:
        """A dated rule about games applies when their basis list is of that month or later."""
        return _for_games(self.on(basis), basis)

    def changed(self, month: Month, rules: Rules) -> "Rulebook":
        """These rules from that list on, in place of any later ones."""
        earlier = [(since, older) for since, older in self.rule_sets if since < month]
        return Rulebook((*earlier, (month, rules)))

    def with_settings(self, **settings: Any) -> "Rulebook":
        """The same rules, but with these settings at every date."""
        return Rulebook(tuple((since, replace(rules, **settings)) for since, rules in self.rule_sets))
