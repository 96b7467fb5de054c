"""Columns of text and dates, from the ledger's arrays of numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledger.array_types import Games, Numbers, PlayerNumbers
from ledger.dates import month_name
from ledger.records import Speed
from ledger.results import Result
from ledger.rules.arrays import compact, distinct
from ledger.services.event_titles import titles
from ledger.services.state import LedgerState
from ledger.store.people.players import player_columns
from ledger.store.results import games as stored_games

Column = NDArray[Any]
Table = dict[str, Column]
_DAY_ZERO = np.datetime64("0000-12-31")


def texts(numbers: Numbers, text_of: Callable[[int], str | None]) -> Column:
    """Each number is put into words once, however often it occurs."""
    values, places = compact(numbers, int(numbers.max(initial=0)) + 1)
    column: Column = np.array([text_of(value) for value in values.tolist()], object).take(places)
    return column


def speed_names(speeds: Numbers) -> Column:
    return texts(speeds, lambda speed: Speed(speed).text)


def month_names(months: Numbers) -> Column:
    return texts(months, month_name)


def result_texts(games: Games) -> Column:
    return texts(games["result"], lambda result: Result(result).text)


def dates(games: Games) -> Column:
    """A game's own, or else its event's first day."""
    days = np.where(games["day"] > 0, games["day"], games["start"])
    column: Column = _DAY_ZERO + days.astype("timedelta64[D]")
    return column


def unless_zero(numbers: Numbers) -> Column:
    """0 stands for a number that is missing."""
    return np.ma.masked_array(numbers, numbers == 0)


def event_titles(state: LedgerState, games: Games) -> Column:
    events = stored_games.events_by(state.connection, "number", distinct(games["event"]))
    by_number = titles(state, events.values())
    return texts(games["event"], lambda event: str(by_number[event]))


def ids_and_names(state: LedgerState, numbers: PlayerNumbers) -> tuple[Column, Column]:
    """In the shape of `numbers`. A bye's opponent, 0, has neither."""
    rows = player_columns(state.connection, ("number", "id", "name"), distinct(numbers))
    ids = {number: player_id for number, player_id, _ in rows}
    names = {number: name for number, _, name in rows}
    return texts(numbers, ids.get), texts(numbers, names.get)


def references(games: Games) -> Column:
    """EVENT.NUMBER, by which a correction names a game."""
    column: Column = texts(games["event"], "{}.".format) + texts(games["number"], str)
    return column
