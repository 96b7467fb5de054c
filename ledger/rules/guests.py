"""Guests' ratings that belong to one event."""

from dataclasses import replace

import numpy as np

from ledger.array_types import EventRatings, Games, Positions
from ledger.rules.arrays import pair_keys
from ledger.rules.seats import BY_SEAT, RatingOrigin, Seats


def with_event_ratings(seats: Seats, games: Games, event_ratings: EventRatings) -> Seats:
    """A guest gets a further seat for each rating that an event gives them. Only a list's rating goes before it."""
    if not len(event_ratings):
        return seats
    sides, rows = ratings_of_sides(event_ratings, games)
    its_seats = seats.of_side.take(sides)
    is_given = np.isin(seats.seen_origin[its_seats], [RatingOrigin.NONE, RatingOrigin.START, RatingOrigin.GUEST])
    is_used = is_given & (rows["rating"] > 0)
    if not is_used.any():
        return seats
    pairs = np.stack([its_seats[is_used], rows["rating"][is_used]])
    (originals, ratings), copy_of_side = np.unique(pairs, axis=1, return_inverse=True)

    # Each copy goes just before its original, so the earliest month stays first.
    sources = np.insert(np.arange(len(seats.slot)), originals, originals)
    copies = originals + np.arange(len(originals))
    of_side = (np.cumsum(np.bincount(sources)) - 1).take(seats.of_side)
    of_side.put(sides[is_used], copies.take(copy_of_side))
    seats = replace(seats, of_side=of_side, **{name: getattr(seats, name).take(sources) for name in BY_SEAT})
    seats.seen[copies] = ratings
    seats.seen_origin[copies] = RatingOrigin.EVENT
    return seats


def ratings_of_sides(ratings: EventRatings, games: Games) -> tuple[Positions, EventRatings]:
    """The sides whose player has a rating for that event, and its row. White's sides come first, then Black's."""
    players = np.append(games["white"], games["black"])
    sides = np.flatnonzero(np.isin(players, ratings["player"]))
    theirs = games.take(sides, mode="wrap")

    # A visit is one guest at one event.
    visits, visit_of_row = np.unique(pair_keys(ratings["event"], ratings["player"]), return_inverse=True)
    wanted = pair_keys(theirs["event"], players[sides])
    is_rated = np.isin(wanted, visits)
    visit_of_side = np.searchsorted(visits, wanted[is_rated])

    keys = pair_keys(visit_of_row, ratings["first_game"])
    order = np.argsort(keys, kind="stable")
    first_rows = np.searchsorted(keys[order], pair_keys(visit_of_side, np.zeros_like(visit_of_side)))
    latest_rows = np.searchsorted(keys[order], pair_keys(visit_of_side, theirs["number"][is_rated]), "right") - 1
    return sides[is_rated], ratings.take(order[np.maximum(first_rows, latest_rows)])
