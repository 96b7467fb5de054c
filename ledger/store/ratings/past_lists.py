"""Lists from before the ledger began. Their ratings are given ones, each with its list's month as `since`."""

from collections.abc import Iterable

import numpy as np
from sqlalchemy import delete, insert, select

from ledger.array_types import GivenRatings, Numbers, PlayerNumbers
from ledger.dates import Month
from ledger.rules.given import GIVEN
from ledger.rules.history import SPEEDS
from ledger.store.bulk import among, fetch_array, fetch_columns, fetch_rows, insert_array
from ledger.store.checksums import past_rating_seals
from ledger.store.connection import Connection
from ledger.store.ratings.packs import Pack, drop_packs
from ledger.store.schema import past_lists, past_players, past_ratings

Seals = dict[int, int]  # Of one list, by each speed that it has.

_FIELDS = tuple(name for name in GIVEN.names or () if name != "guest")


def read_past_lists(connection: Connection) -> dict[Month, Seals]:
    """The oldest first."""
    by_month: dict[Month, Seals] = {}
    for month, speed, seal in sorted(fetch_rows(connection, select(past_lists))):
        by_month.setdefault(month, {})[speed] = seal
    return by_month


def months_with_ratings(connection: Connection) -> list[Month]:
    return list(connection.scalars(select(past_ratings.c.since).distinct()))


def seals_of(ratings: GivenRatings) -> Seals:
    seals = past_rating_seals(ratings)
    speeds = ratings["card"] % SPEEDS
    return {speed: int(seals[speeds == speed].sum()) for speed in range(SPEEDS) if speed in speeds}


def read_past_ratings(
    connection: Connection,
    months: Iterable[Month],
    players: Iterable[int] | None = None,
    fields: Iterable[str] = _FIELDS,
) -> GivenRatings:
    """By list, then card. The fields that are not asked for are 0."""
    wanted = [among(connection, past_ratings.c.since, months)]
    if players is not None:
        wanted.append(among(connection, past_ratings.c.player, players))
    ratings = fetch_array(connection, past_ratings, GIVEN, fields, *wanted)
    return ratings.take(np.lexsort((ratings["card"], ratings["since"])))


def write_past_list(connection: Connection, month: Month, ratings: GivenRatings) -> None:
    """In place of all that the list held. With no ratings, there is no such list."""
    connection.execute(delete(past_ratings).where(past_ratings.c.since == month))
    connection.execute(delete(past_lists).where(past_lists.c.month == month))
    drop_packs(connection, Pack.PAST_PEAKS)
    ratings = ratings.take(np.argsort(ratings["card"], kind="stable"))
    ratings["since"] = month
    player, speeds = np.divmod(ratings["card"], SPEEDS)
    columns = {name: ratings[name] for name in GIVEN.names or ()}
    insert_array(connection, past_ratings, {"player": player, "speed": speeds, **columns})
    for speed, seal in seals_of(ratings).items():
        connection.execute(insert(past_lists).values(month=month, speed=speed, seal=seal))


def read_past_players(connection: Connection) -> tuple[PlayerNumbers, Numbers]:
    """The players whose name and details come from a past list, and that list for each."""
    numbers, months = fetch_columns(connection, [past_players.c.player, past_players.c.list])
    return numbers, months


def write_past_players(connection: Connection, numbers: PlayerNumbers, months: Numbers) -> None:
    """A month of 0 says that the player's details are today's."""
    theirs = among(connection, past_players.c.player, numbers)
    connection.execute(delete(past_players).where(theirs))
    insert_array(connection, past_players, {"player": numbers[months > 0], "list": months[months > 0]})


def forget_past_player(connection: Connection, number: int) -> None:
    """Their details are now today's, which no past list may replace."""
    connection.execute(delete(past_players).where(past_players.c.player == number))
