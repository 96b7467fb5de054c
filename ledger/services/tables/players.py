"""Every player, and their ratings list by list."""

import numpy as np

from ledger.array_types import PlayerNumbers
from ledger.records import Speed
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.identity.find import find_player
from ledger.services.lists.load import load_history
from ledger.services.players.history import history_rows
from ledger.services.state import LedgerState
from ledger.services.tables import columns
from ledger.services.tables.columns import Table
from ledger.store.database import Database
from ledger.store.people import players
from ledger.store.people.player_details import read_details

_TEXTS = ("id", "name", "native_name", "sex", "title", "federation", "club", "member_until")
_NUMBERS = ("fide_id", "birth_year", "erased_from")
_RATINGS = {"rating": Speed.STANDARD, "rapid_rating": Speed.RAPID, "blitz_rating": Speed.BLITZ}


def player_table(database: Database, birth_years: bool = False) -> Table:
    """Without the records that were merged into another, or that an undone import left blank."""
    with database.reading() as connection:
        state = LedgerState(connection)
        numbers = players.current_numbers(connection)
        places, details = read_details(connection, _TEXTS + _NUMBERS, numbers)
        ratings = _ratings(state, numbers)
        guests = state.guests()
        unlisted = players.unlisted(connection)
    is_erased = details["erased_from"].take(places) > 0
    table = {name: np.array(details[name].take(places), object) for name in _TEXTS}
    table["member_until"][is_erased] = ""
    table["fide_id"] = columns.unless_zero(details["fide_id"].take(places))
    if birth_years:  # An erased player's year is kept for the arithmetic alone.
        table["birth_year"] = columns.unless_zero(details["birth_year"].take(places) * ~is_erased)
    flags = {
        "guest": np.isin(numbers, list(guests)),
        "unlisted": np.isin(numbers, unlisted),
        "erased": is_erased,
    }
    return table | ratings | flags


def _ratings(state: LedgerState, numbers: PlayerNumbers) -> Table:
    """On the last published list."""
    history = load_history(state.connection, state.last, state.last)
    ratings = {}
    for name, speed in _RATINGS.items():
        entries = history.on(state.last, cards_of(numbers, int(speed)))
        ratings[name] = columns.unless_zero(entries["rating"])
    return ratings


def history_table(database: Database, who: str | None) -> Table:
    """By player, list and speed. Everybody's begins with their id and name."""
    with database.reading() as connection:
        state = LedgerState(connection)
        rows = history_rows(state, None if who is None else [find_player(state, who).number])
        rows = rows.take(np.lexsort((rows["list"], rows["card"] // SPEEDS)))
        numbers, speeds = np.divmod(rows["card"], SPEEDS)
        table = {}
        if who is None:
            table["id"], table["name"] = columns.ids_and_names(state, numbers)
    has_change = (rows["rating"] > 0) & (rows["before"] > 0)
    return table | {
        "list": columns.month_names(rows["list"]),
        "speed": columns.speed_names(speeds),
        "rating": columns.unless_zero(rows["rating"]),
        "games": rows["games"].astype(np.int64),
        "k": columns.unless_zero(rows["k"]),
        "change": np.ma.masked_array(rows["rating"] - rows["before"], ~has_change),
    }
