"""Which list rates a game, and which list supplies its ratings."""

from datetime import date, timedelta

import numpy as np

from ledger.array_types import Days, Games, Mask, Months, Numbers, Records
from ledger.dates import Month, first_day, first_days, months_of
from ledger.results import HALF_POINTS
from ledger.rules.games import Mark, has, set_mark
from ledger.rules.settings import Rulebook

# What scheduling needs to know of each game's event. Casual games have none of it.
SPAN = np.dtype([("start", "i4"), ("end", "i4"), ("season", "?"), ("casual", "?")])
Spans = Records


def closing_date(month: Month, rulebook: Rulebook) -> date:
    """The last day on which a game may end and be on this list (7.1.3)."""
    return first_day(month) - timedelta(rulebook.on(month).closing_days)


def _setting(name: str, months: Months, rulebook: Rulebook) -> Numbers:
    """A setting's value in each of these months."""
    dates = [month for month, _ in rulebook.rule_sets]
    values = np.array([getattr(rules, name) for _, rules in rulebook.rule_sets], np.int32)
    return values.take(np.searchsorted(dates, months, "right") - 1)


def game_dates(games: Games, spans: Spans, rulebook: Rulebook) -> tuple[Days, Days]:
    """Each game's start and end."""
    event_days = spans["end"] - spans["start"] + 1
    is_long = event_days > _setting("long_event_days", months_of(spans["start"]), rulebook)
    is_season = spans["season"] | spans["casual"] | is_long
    by_date = np.flatnonzero(is_season & (games["day"] > 0))
    start = spans["start"].copy()
    end = spans["end"].copy()
    end[by_date] = games["day"][by_date]
    start[by_date] = first_days(months_of(end[by_date]))
    return start, end


def schedule(games: Games, spans: Spans, rulebook: Rulebook, opening: Month, last_published: Month) -> None:
    """Sets each game's start, list and lateness as for a new report. A list that the officer named stays."""
    start, end = game_dates(games, spans, rulebook)
    closing_days = _setting("closing_days", months_of(end) + 1, rulebook)
    own_list = months_of(end + closing_days - 1) + 1  # 7.1.3
    next_open_list = np.maximum(own_list, last_published + 1)
    rating_list = np.where(own_list <= opening, own_list, next_open_list)

    late_lists = _setting("late_lists", rating_list, rulebook)
    last_month = months_of(np.where(spans["casual"], end, spans["end"]))
    is_late = (late_lists > 0) & (rating_list > np.maximum(last_month + late_lists, own_list))  # 9.1

    is_named = has(games, Mark.LIST_NAMED)
    games["start"] = start
    games["list"] = np.where(is_named, games["list"], rating_list)
    set_mark(games, Mark.LATE, is_late & ~is_named)


def after_the_decision(games: Games, planned_games: int) -> Mask:
    """The games of a two-player match that came after one side had more than half of the planned points (6.2)."""
    order = np.lexsort((games["number"], games["day"], games["round"]))
    ordered = games[order]
    has_opponent = ordered["black"] > 0
    by_colour = HALF_POINTS[:, ordered["result"]].astype(np.int64) * has_opponent
    first_player_is_white = ordered["white"] == ordered["white"][:1]
    by_player = np.where(first_player_is_white, by_colour, by_colour[::-1])
    half_points_before = by_player.cumsum(axis=1) - by_player
    is_decided = np.zeros(len(games), bool)
    is_decided[order] = (half_points_before > planned_games).any(axis=0)
    return is_decided
