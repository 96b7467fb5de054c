"""Which list rates a game, and which list supplies its ratings."""

from datetime import date, timedelta

import numpy as np

from ledger.dates import Month, first_day, first_days, months_of
from ledger.records import Array
from ledger.results import HALF_POINTS
from ledger.rules.games import Mark, has, set_mark
from ledger.rules.settings import Rulebook

# What scheduling needs to know of each game's event. Casual games have none of it.
SPAN = np.dtype([("start", "i4"), ("end", "i4"), ("season", "?"), ("casual", "?")])


def closing_date(month: Month, rulebook: Rulebook) -> date:
    """7.1.3."""
    return first_day(month) - timedelta(rulebook.on(month).closing_days)


def _setting(name: str, months: Array, rulebook: Rulebook) -> Array:
    dates, values = zip(*((month, getattr(rules, name)) for month, rules in rulebook.rule_sets), strict=True)
    found: Array = np.array(values, np.int32).take(np.searchsorted(dates, months, "right") - 1)
    return found


def game_dates(games: Array, spans: Array, rulebook: Rulebook) -> tuple[Array, Array]:
    """Each game's start and end."""
    longest = _setting("long_event_days", months_of(spans["start"]), rulebook)
    is_long = spans["season"] | spans["casual"] | (spans["end"] - spans["start"] >= longest)
    by_date = np.flatnonzero(is_long & (games["day"] > 0))
    start, end = spans["start"].copy(), spans["end"].copy()
    end[by_date] = games["day"][by_date]
    start[by_date] = first_days(months_of(end[by_date]))
    return start, end


def schedule(games: Array, spans: Array, rulebook: Rulebook, opening: Month, last_published: Month) -> None:
    """Sets each game's start, list and lateness as for a new report. A list that the officer named stays."""
    games["start"], end = game_dates(games, spans, rulebook)
    following = months_of(end) + 1
    natural = months_of(end + _setting("closing_days", following, rulebook) - 1) + 1  # 7.1.3
    landing = np.where(natural <= opening, natural, np.maximum(natural, last_published + 1))
    allowed = _setting("late_lists", landing, rulebook)
    last_month = months_of(np.where(spans["casual"], end, spans["end"]))
    named = has(games, Mark.LIST_NAMED)
    set_mark(games, Mark.LATE, (allowed > 0) & (landing > np.maximum(last_month + allowed, natural)) & ~named)  # 9.1
    games["list"] = np.where(named, games["list"], landing)


def after_the_decision(games: Array, planned_games: int) -> Array:
    """6.2: the games of a two-player match that came after one side had more than half of the planned points."""
    order = np.lexsort((games["number"], games["day"], games["round"]))
    ordered = games[order]
    points = HALF_POINTS[:, ordered["result"]].astype(np.int64) * (ordered["black"] > 0)
    by_player = np.where(ordered["white"] == ordered["white"][:1], points, points[::-1])
    before = by_player.cumsum(axis=1) - by_player
    decided = np.zeros(len(games), bool)
    decided[order] = (before > planned_games).any(axis=0)
    return decided
