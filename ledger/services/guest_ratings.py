"""Guests' ratings for one event, game by game. Whatever moves, adds or corrects such games goes through here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games
from ledger.dates import Month
from ledger.rules.arrays import distinct
from ledger.rules.given import EVENT_RATING
from ledger.rules.guests import ratings_of_sides
from ledger.services.state import LedgerState
from ledger.store.log_text import LogText
from ledger.store.people.guests import read_event_ratings, replace_event_ratings
from ledger.store.results.games import games_of_events


class Side(NamedTuple):
    """One player in one game. The player is the one that the game stores, even after a merge."""

    event: int
    game: int
    player: int


class EventRating(NamedTuple):
    rating: int = 0
    reported: int = 0  # It differs once the officer has corrected the rating.

    @property
    def is_reported(self) -> bool:
        """False for a blank, and for a rating that a game only took from another of the event's."""
        return bool(self.rating and self.reported)


NO_RATING = EventRating()
SideRatings = dict[Side, EventRating]


def sides_of(games: Games) -> Iterator[Side]:
    """White's and then Black's, for one game after another."""
    for event, number, white, black in games[["event", "number", "white", "black"]].tolist():
        yield Side(event, number, white)
        yield Side(event, number, black)


def read_ratings(state: LedgerState, games: Games) -> SideRatings:
    """For the sides of these games that have one."""
    stored = state.event_ratings(events=distinct(games["event"]))
    if not len(stored):
        return {}
    sides, rows = ratings_of_sides(stored, state.merged(games))
    players = np.append(games["white"], games["black"])[sides].tolist()
    references = games.take(sides, mode="wrap")[["event", "number"]].tolist()
    values = map(EventRating._make, rows[["rating", "reported"]].tolist())
    ratings = {}
    for (event, number), player, value in zip(references, players, values, strict=True):
        if value != NO_RATING:
            ratings[Side(event, number, player)] = value
    return ratings


def write_ratings(state: LedgerState, events: Iterable[int], ratings: SideRatings) -> None:
    """In place of all that these events have. Call it once their games are saved."""
    events = list(events)
    if not events:
        return
    rated = {(side.event, state.holder(side.player)) for side, value in ratings.items() if value != NO_RATING}
    visits = defaultdict(list)
    for side in sides_of(games_of_events(state.connection, events)):
        visit = side.event, state.holder(side.player)
        if visit in rated:
            visits[visit].append(side)

    rows = []
    for sides in visits.values():
        last = None
        for side in sides:
            value = ratings.get(side, NO_RATING)
            if (side.player, value) != last:
                rows.append((side.event, side.player, side.game, *value))
            last = side.player, value
    replace_event_ratings(state.connection, events, np.array(rows, EVENT_RATING))


def carried(ratings: SideRatings, before: Games, after: Games) -> SideRatings:
    """The ratings of some games under their new numbers. `before` and `after` are the same games, in one order."""
    old_references = before[["event", "number"]].tolist()
    new_references = dict(zip(old_references, after[["event", "number"]].tolist(), strict=True))
    moved = {}
    for side, value in ratings.items():
        if (side.event, side.game) in new_references:
            event, game = new_references[side.event, side.game]
            moved[Side(event, game, side.player)] = value
    return moved


def carry_ratings_along(state: LedgerState, before: Games, after: Games) -> None:
    """For games that have moved to other events, once they are saved. Both are the same games, in one order."""
    if not len(read_event_ratings(state.connection, events=distinct(np.append(before["event"], after["event"])))):
        return
    events = distinct(after["event"]).tolist()
    ratings = read_ratings(state, games_of_events(state.connection, events))
    ratings |= dict.fromkeys(sides_of(after), NO_RATING)
    ratings |= carried(read_ratings(state, before), before, after)
    write_ratings(state, events, ratings)


def first_published_list(state: LedgerState, sides: Iterable[Side]) -> Month:
    """The earliest published list that rated any of these sides' games; 0 if none has."""
    references = {(side.event, side.game) for side in sides}
    if not references:
        return 0
    games = games_of_events(state.connection, {event for event, _ in references})
    months = [
        month for event, game, month in games[["event", "number", "list"]].tolist() if (event, game) in references
    ]
    return min((month for month in months if state.opening < month <= state.last), default=0)


def rating_change_text(event: int, old: int, new: int) -> LogText:
    return rating_text(LogText("event-rating", event=event), old, new)


def rating_text(kind: LogText, old: int, new: int) -> LogText:
    """For a log line about any rating that was given. 0 is none."""
    if old == new:
        return LogText("rating-kept", kind=kind, rating=new)
    if not old:
        return LogText("rating-given", kind=kind, rating=new)
    if not new:
        return LogText("rating-removed", kind=kind, rating=old)
    return LogText("rating-changed", kind=kind, before=old, after=new)
