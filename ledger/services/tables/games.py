"""Every pairing, a row each."""

import numpy as np

from ledger.dates import Month
from ledger.results import HALF_POINTS
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.state import LedgerState
from ledger.services.tables import columns
from ledger.store.database import Database
from ledger.store.results import games as stored_games


def game_table(database: Database, month: Month | None = None) -> columns.Table:
    with database.reading() as connection:
        state = LedgerState(connection)
        months = [month] if month else list(stored_games.lists_spanned(connection))
        games = joined([stored_games.games_on(connection, month) for month in months], GAME)
        games = stored_games.in_order(state.merged(games))
        ids, names = columns.ids_and_names(state, np.stack([games["white"], games["black"]]))
        events = columns.event_titles(state, games)
    return {
        "event_id": games["event"],
        "event": events,
        "number": games["number"],
        "date": columns.dates(games),
        "round": columns.unless_zero(games["round"]),
        "white": ids[0],
        "white_name": names[0],
        "black": ids[1],
        "black_name": names[1],
        "result": columns.result_texts(games),
        "white_score": HALF_POINTS[0, games["result"]] / 2,
        "black_score": HALF_POINTS[1, games["result"]] / 2,
        "speed": columns.speed_names(games["speed"]),
        "list": columns.month_names(games["list"]),
        "played": is_played(games),
        "excluded": has(games, Mark.EXCLUDED | Mark.WITHDRAWN),
        "game": columns.references(games),
    }
