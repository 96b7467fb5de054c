"""A ladder's list: its games are rated a day at a time, each day on what the day before left."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledger.array_types import Cards, Days, Entries, Games, Numbers, Positions, Ratings
from ledger.dates import Day, Month, first_days, month_of_day
from ledger.rules.arithmetic import floored, k_factors
from ledger.rules.arrays import distinct, totals
from ledger.rules.history import SPEEDS, History, cards_of
from ledger.rules.rated_games import RatedGames, rate_games
from ledger.rules.seats import BY_SEAT, Facts, RatingOrigin, Seats
from ledger.rules.settings import Rules

# Between two days, an entry is dated before every list. So it is the one in force, whatever a game's basis list.
_ALWAYS_IN_FORCE = 1


def days_of_play(games: Games, last_days: Days) -> Days:
    """A game with no date is on its event's last day. One that has stayed on an earlier list comes at its end."""
    days = np.where(games["day"] > 0, games["day"], last_days.take(games["event"], mode="clip"))
    within_list: Days = np.minimum(days, first_days(games["list"]) - 1)
    return within_list


def rate_day_by_day(
    month: Month, games: Games, history: History, facts: Facts
) -> tuple[RatedGames, Entries, Ratings, list[RatedGames]]:
    """As `rate_games`, and each day's step."""
    players = distinct(np.append(games["white"], games["black"]))
    # Every speed is followed, as a standard rating may stand in for another.
    cards = cards_of(players.repeat(SPEEDS), np.tile(np.arange(SPEEDS), len(players)))
    standings = history.on(month - 1, cards)
    standings["card"] = cards
    standings["games"] = 0

    day_of_game = days_of_play(games, facts.last_days)
    order = np.argsort(day_of_game, kind="stable")
    days = []
    for positions in np.split(order, np.flatnonzero(np.diff(day_of_game[order])) + 1):
        day = int(day_of_game[positions[0]])
        days.append(_rate_day(month, day, games.take(positions), standings, facts))

    rated = _as_one(days, games, order, history)
    entries = standings.take(np.searchsorted(cards, rated.seats.cards))
    return rated, entries, entries["rating"].astype(np.int64), days


def _rate_day(month: Month, day: Day, games: Games, standings: Entries, facts: Facts) -> RatedGames:
    """Rates one day's games, and moves the standings on. The peak changes only on a list."""
    basis = max(month_of_day(day), facts.opening)
    born = facts.born.take(standings["card"] // SPEEDS)
    standings["k"] = k_factors(standings, born, month_of_day(day) // 12, facts.rulebook.on(basis))
    day_before = standings.compress(standings["list"] > 0)
    day_before["list"] = _ALWAYS_IN_FORCE
    games["start"] = day
    rated, entries, ratings = rate_games(month, games, History.of(day_before, standings["card"][-1] // SPEEDS), facts)

    has_played = entries["games"] > 0
    entries = entries.compress(has_played)
    places = np.searchsorted(standings["card"], entries["card"])
    entries["list"] = _ALWAYS_IN_FORCE
    entries["rating"] = floored(ratings[has_played], facts.rulebook.on(month))
    entries["games"] += standings["games"][places]
    standings[places] = entries

    seats = rated.seats
    seats = replace(seats, seen_origin=_on_a_ladder(seats.seen_origin), own_origin=_on_a_ladder(seats.own_origin))
    return replace(rated, seats=seats)


def _on_a_ladder(origins: Numbers) -> Numbers:
    """What would have come from the basis list has come from the day before."""
    origins = origins.copy()
    origins[origins == int(RatingOrigin.BASIS)] = RatingOrigin.DAY_BEFORE
    origins[origins == int(RatingOrigin.STANDARD)] = RatingOrigin.STANDARD_DAY_BEFORE
    return origins


def _as_one(days: list[RatedGames], games: Games, order: Positions, history: History) -> RatedGames:
    """The days' workings end to end. `order` gives the games' positions, day after day."""
    month = days[0].month
    cards = distinct(np.concatenate([day.seats.cards for day in days]))
    place_of_game = np.argsort(order)
    seats = _all_seats(days, cards, place_of_game, history.on(month - 1, cards))

    def by_game(name: str) -> NDArray[Any]:
        return np.concatenate([getattr(day, name) for day in days], axis=-1).take(place_of_game, axis=-1)

    def by_slot(name: str) -> Numbers:
        slots = np.searchsorted(cards, np.concatenate([day.seats.cards for day in days]))
        return totals(slots, np.concatenate([getattr(day, name) for day in days]), len(cards))

    base = np.zeros(len(cards), np.int16)
    for day in reversed(days):  # The earliest day with a rating has the last word.
        has_rating = day.base > 0
        base[np.searchsorted(cards, day.seats.cards[has_rating])] = day.base[has_rating]
    first_seats = _first_seats(days)
    return RatedGames(
        month=month,
        games=games,
        seats=seats,
        objection=by_game("objection"),
        counts=by_game("counts"),
        expected=by_game("expected"),
        cap=np.concatenate([day.cap for day in days]),
        k=np.concatenate([day.k for day in days]),
        total=by_slot("total"),
        gain=by_slot("gain"),
        base=base,
        starting_seats=np.concatenate(
            [day.starting_seats + first for day, first in zip(days, first_seats, strict=True)]
        ),
    )


def _first_seats(days: list[RatedGames]) -> list[int]:
    """Where each day's seats begin among all."""
    counts = [len(day.seats.slot) for day in days]
    firsts: list[int] = np.cumsum([0, *counts[:-1]]).tolist()
    return firsts


def _all_seats(days: list[RatedGames], cards: Cards, place_of_game: Positions, previous: Entries) -> Seats:
    """On a ladder, a card has a seat for each day on which it has a game."""
    rule_sets: list[Rules] = []
    of_side = []
    slot = []
    rule_set = []
    for day, first_seat in zip(days, _first_seats(days), strict=True):
        seats = day.seats
        of_side.append(seats.of_side + first_seat)
        slot.append(np.searchsorted(cards, seats.cards.take(seats.slot)))
        rule_set.append(seats.rule_set + len(rule_sets))
        rule_sets += seats.rule_sets

    by_seat = {name: np.concatenate([getattr(day.seats, name) for day in days]) for name in BY_SEAT}
    by_seat["slot"] = np.concatenate(slot)
    by_seat["rule_set"] = np.concatenate(rule_set)
    seat_of_side = np.concatenate(of_side, axis=1).take(place_of_game, axis=1)
    return Seats(of_side=seat_of_side, cards=cards, rule_sets=rule_sets, previous=previous, **by_seat)
