"""The players as the officer sees them: the unlisted too, and with what the public pages leave out."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.dates import month_name
from ledger.records import Speed
from ledger.rules.games import Mark, has, is_played
from ledger.rules.given import UNKNOWN
from ledger.services.explain.adjustments import adjustments_of
from ledger.services.explain.games import GameWorkings
from ledger.services.identity.find import find_player, id_in_label
from ledger.services.players.duplicates import Suggestion, likely_duplicates
from ledger.services.players.editing.checks import Edit, require_not_erased
from ledger.services.players.editing.edit_rating import stored_rating
from ledger.services.players.profile import profile
from ledger.services.players.search import best_fits, standard_ratings
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people import former_details, players
from ledger.store.people.players import Player
from ledger.store.results.games import Event, events_by
from ledger.views.players import Profile


class Listed(NamedTuple):
    player: Player
    rating: int  # Standard, on the last list; 0 if none.
    games: int = 0  # Counted only for likely duplicates.


class FirstRating(NamedTuple):
    """The rating that a player began with. None is a figure that was not given."""

    speed: str
    rating: int | None
    k: int | None
    career: int | None
    peak: int | None
    is_opening: bool


class Adjusted(NamedTuple):
    list: str
    speed: str
    rating: int
    reason: str


@dataclass
class PlayerFile:
    player: Player
    profile: Profile
    first_ratings: dict[str, FirstRating]  # For every speed.
    first_played_on: dict[str, int | None]  # By speed. The rules choose it, if no rating was given.
    adjustments: list[Adjusted]
    merged: list[Player]  # The records that were merged into this one.
    has_opening_list: bool
    is_guest: bool
    guest_events: list[Event]  # Those in which they may have played as a guest, the latest first.


def player_meant(database: Database, typed: str) -> Player:
    """By id, by name, or by both as "Alder, Ann (007)"."""
    with database.reading() as connection:
        state = LedgerState(connection)
        return find_player(state, id_in_label(state, typed))


def browse(database: Database, text: str, offset: int, limit: int, **equal: int) -> list[Listed]:
    """Those who fit the text, the best first; with no text, all who have these values, by name."""
    with database.reading() as connection:
        state = LedgerState(connection)
        if text:
            return _listed(state, best_fits(state, text)[offset : offset + limit])
        return _listed(state, players.numbers_by_name(connection, offset, limit, merged_into=0, erased_from=0, **equal))


def _listed(state: LedgerState, numbers: list[int]) -> list[Listed]:
    by_number = players.players_by(state.connection, "number", numbers)
    ratings = standard_ratings(state, numbers)
    return [Listed(by_number[number], rating) for number, rating in zip(numbers, ratings, strict=True)]


def duplicates_in_full(database: Database, limit: int) -> list[tuple[Suggestion, list[Listed]]]:
    """With enough of each of the two records to tell whether they are one person."""
    suggestions = likely_duplicates(database, limit)
    with database.reading() as connection:
        state = LedgerState(connection)
        return [(pair, [_in_full(state, pair.keep.id), _in_full(state, pair.drop.id)]) for pair in suggestions]


def _in_full(state: LedgerState, who: str) -> Listed:
    number = find_player(state, who).number
    (listed,) = _listed(state, [number])
    return listed._replace(games=int(np.count_nonzero(is_played(state.games_of([number])))))


def player_file(database: Database, who: str) -> PlayerFile:
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, who)
        require_not_erased(player)
        records = players.players_by(connection, "number", state.with_dropped([player.number]))
        return PlayerFile(
            player=player,
            profile=profile(state, player),
            first_ratings={speed.text: _first_rating(state, player, speed) for speed in Speed},
            first_played_on=_first_played_on(state, player),
            adjustments=_adjustments(state, player),
            merged=[record for record in records.values() if record.merged_into],
            has_opening_list=bool(state.opening),
            is_guest=bool(state.guests([player.number])),
            guest_events=_guest_events(state, player),
        )


def _guest_events(state: LedgerState, player: Player) -> list[Event]:
    if not state.guests([player.number]) and not len(state.event_ratings([player.number])):
        return []
    numbers = set(state.games_of([player.number])["event"].tolist())
    return list(reversed(events_by(state.connection, "number", numbers).values()))


def _first_rating(state: LedgerState, player: Player, speed: Speed) -> FirstRating:
    given, is_opening = stored_rating(state, player, Edit(speed=speed))
    rating, k, career, peak = given[["rating", "k", "career", "peak"]].tolist()[0]
    career = None if career == UNKNOWN else career
    return FirstRating(speed.text, rating or None, k or None, career, peak or None, is_opening)


def _first_played_on(state: LedgerState, player: Player) -> dict[str, int | None]:
    """Their rating in their first game at each speed, unless they played it as a guest."""
    games = state.games_of([player.number])
    is_void = has(games, Mark.EXCLUDED | Mark.WITHDRAWN) | (games["list"] <= state.opening)
    games = games.compress(is_played(games) & ~is_void)
    first_lists = {int(games["list"][games["speed"] == speed].min()) for speed in set(games["speed"].tolist())}
    workings = GameWorkings(state, [player.number], state.games_of([player.number], first_lists))
    ratings: dict[str, int | None] = {}
    for line in workings.lines_of(player.number, sorted(first_lists)):
        if line.verdict in ("counted", "pooled", "opponent_unrated"):
            ratings.setdefault(line.speed, line.own_rating)
    return ratings


def _adjustments(state: LedgerState, player: Player) -> list[Adjusted]:
    return [
        Adjusted(month_name(adjustment.month), adjustment.speed.text, adjustment.rating, adjustment.reason)
        for adjustment in adjustments_of(state, player.number)
    ]


def clubs(database: Database) -> list[str]:
    """Every club that a player is or was in."""
    with database.reading() as connection:
        return former_details.all_values(connection, "club")
