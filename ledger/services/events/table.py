"""All the games as columns, for analysis elsewhere."""

import numpy as np

from ledger.dates import Month, month_name
from ledger.records import Array, Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import distinct, joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.state import LedgerState
from ledger.store import games, players
from ledger.store.database import Database

_DAY_ZERO = np.datetime64("0000-12-31")


def game_table(database: Database, month: Month | None = None) -> dict[str, Array]:
    with database.reading() as connection:
        state = LedgerState(connection)
        months = [month] if month else games.lists_spanned(connection)
        found = games.in_order(state.merged(joined([games.games_on(connection, each) for each in months], GAME)))
        numbers = np.setdiff1d([found["white"], found["black"]], [0])
        people = np.array([(None, None), *players.player_columns(connection, ("id", "name"), numbers)], object)
        events = games.events_by(connection, "number", distinct(found["event"]))
    white, black = (people[np.searchsorted(np.append(0, numbers), found[side])] for side in ("white", "black"))
    titles = np.array([event.title for event in events.values()], object)
    return {
        "event_id": found["event"],
        "event": titles[np.searchsorted(list(events), found["event"])],
        "number": found["number"],
        "date": _DAY_ZERO + np.where(found["day"] > 0, found["day"], found["start"]),
        "round": np.where(found["round"] > 0, found["round"].astype(object), None),  # type: ignore[call-overload]
        "white": white[:, 0],
        "white_name": white[:, 1],
        "black": black[:, 0],
        "black_name": black[:, 1],
        "result": np.array([each.text for each in Result], object)[found["result"]],
        "white_score": HALF_POINTS[0, found["result"]] / 2,
        "black_score": HALF_POINTS[1, found["result"]] / 2,
        "speed": np.array([each.text for each in Speed], object)[found["speed"]],
        "list": np.array(list(map(month_name, months)), object)[np.searchsorted(months, found["list"])],
        "played": is_played(found),
        "excluded": has(found, Mark.EXCLUDED | Mark.WITHDRAWN),
    }
