"""Finding stored games, as they were reported, so that they can be corrected."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ledger.array_types import Games
from ledger.dates import day_name, month_name
from ledger.records import Speed
from ledger.results import Result
from ledger.rules.games import Mark, players_in
from ledger.services.event_names import days_between
from ledger.services.events.correction import GameCorrection
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player, players_by
from ledger.store.results import games as stored_games
from ledger.store.results.games import Event

_NEAR_DAYS = 366


@dataclass
class StoredGame:
    reference: str  # EVENT.NUMBER
    event: Event
    white: Player
    black: Player | None  # None for a bye.
    result: str
    date: str  # Its own, or else the event's first day.
    round: int
    speed: str
    list: str
    is_played: bool
    has_colours: bool
    is_excluded: bool
    is_late: bool


def nearby_events(database: Database, event: Event) -> list[Event]:
    """The others that could be the same event, the closest in time first."""
    with database.reading() as connection:
        nearby = stored_games.events_between(connection, event.first_day - _NEAR_DAYS, event.last_day + _NEAR_DAYS)
    del nearby[event.number]
    return sorted(nearby.values(), key=lambda other: days_between(other, event.first_day, event.last_day))


def stored_game(database: Database, reference: str) -> StoredGame:
    with database.reading() as connection:
        state = LedgerState(connection)
        (game,) = _described(state, GameCorrection(database, state, reference).game)
        return game


def games_of_event(database: Database, number: int, offset: int, limit: int) -> list[StoredGame]:
    with database.reading() as connection:
        games = stored_games.games_of_events(connection, [number])
        return _described(LedgerState(connection), games[offset : offset + limit])


def find_games(database: Database, player: int, day: date | None, offset: int, limit: int) -> list[StoredGame]:
    """The games of a player, of a day or of both, the latest first. One with no date fits any day of its event."""
    with database.reading() as connection:
        state = LedgerState(connection)
        ordinal = day.toordinal() if day else 0
        running = list(stored_games.events_between(connection, ordinal, ordinal))
        games = state.games_of([player]) if player else stored_games.games_of_events(connection, running)
        if day:
            games = games[np.isin(games["event"], running) & np.isin(games["day"], [0, ordinal])]
        in_order = np.argsort(np.maximum(games["day"], games["start"]), kind="stable")
        return _described(state, games[in_order[::-1][offset : offset + limit]])


def _described(state: LedgerState, games: Games) -> list[StoredGame]:
    games = state.merged(games)
    players = players_by(state.connection, "number", players_in(games))
    events = stored_games.events_by(state.connection, "number", set(games["event"].tolist()))
    described = []
    for game in games:
        event = events[int(game["event"])]
        result = Result(int(game["result"]))
        described.append(
            StoredGame(
                reference=f"{event.number}.{game['number']}",
                event=event,
                white=players[int(game["white"])],
                black=players.get(int(game["black"])),
                result=result.text,
                date=day_name(int(game["day"]) or event.first_day),
                round=int(game["round"]),
                speed=Speed(int(game["speed"])).text,
                list=month_name(int(game["list"])),
                is_played=result.is_played,
                has_colours=not game["marks"] & Mark.NO_COLOURS,
                is_excluded=bool(game["marks"] & Mark.EXCLUDED),
                is_late=bool(game["marks"] & Mark.LATE),
            )
        )
    return described
