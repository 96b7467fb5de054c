"""All the games as columns, for analysis elsewhere."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledger.array_types import Numbers
from ledger.dates import Month, month_name
from ledger.records import Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import distinct, joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.event_titles import titles
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store.database import Database
from ledger.store.players import player_columns
from ledger.views.plain_data import plain

Column = NDArray[Any]
_DAY_ZERO = np.datetime64("0000-12-31")


def game_table(database: Database, month: Month | None = None) -> dict[str, Column]:
    with database.reading() as connection:
        state = LedgerState(connection)
        months = [month] if month else list(stored_games.lists_spanned(connection))
        games = joined([stored_games.games_on(connection, month) for month in months], GAME)
        games = stored_games.in_order(state.merged(games))
        players = np.setdiff1d([games["white"], games["black"]], [0])
        rows = player_columns(connection, ("id", "name"), players)
        events = stored_games.events_by(connection, "number", distinct(games["event"]))
        event_titles = plain(list(titles(state, events.values()).values()))

    numbers = [0, *players.tolist()]  # A bye's opponent is 0, and has no id or name.
    ids_and_names = [(None, None), *rows]
    white = _looked_up(games["white"], numbers, ids_and_names)
    black = _looked_up(games["black"], numbers, ids_and_names)
    rounds = games["round"].astype(object)
    rounds[games["round"] == 0] = None
    return {
        "event_id": games["event"],
        "event": _looked_up(games["event"], list(events), event_titles),
        "number": games["number"],
        "date": _DAY_ZERO + np.where(games["day"] > 0, games["day"], games["start"]),
        "round": rounds,
        "white": white[:, 0],
        "white_name": white[:, 1],
        "black": black[:, 0],
        "black_name": black[:, 1],
        "result": np.array([result.text for result in Result], object)[games["result"]],
        "white_score": HALF_POINTS[0, games["result"]] / 2,
        "black_score": HALF_POINTS[1, games["result"]] / 2,
        "speed": np.array([speed.text for speed in Speed], object)[games["speed"]],
        "list": _looked_up(games["list"], months, [month_name(month) for month in months]),
        "played": is_played(games),
        "excluded": has(games, Mark.EXCLUDED | Mark.WITHDRAWN),
    }


def _looked_up(wanted: Numbers, sorted_keys: list[int], values: list[Any]) -> Column:
    """The value of each wanted key."""
    column: Column = np.array(values, object)[np.searchsorted(sorted_keys, wanted)]
    return column
