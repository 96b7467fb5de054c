"""Guests' ratings that belong to one event."""

from collections.abc import Iterable

from sqlalchemy import delete, select

from ledger.array_types import EventRatings
from ledger.rules.given import EVENT_RATING
from ledger.store.bulk import among, fetch_array, insert_array
from ledger.store.connection import Connection
from ledger.store.schema import guest_ratings

# What the engine must also read of each game, to find its guests' ratings.
GAME_FIELDS = ("event", "number")


def has_event_ratings(connection: Connection) -> bool:
    return connection.execute(select(guest_ratings).limit(1)).first() is not None


def read_event_ratings(
    connection: Connection, players: Iterable[int] | None = None, events: Iterable[int] | None = None
) -> EventRatings:
    wanted = []
    if players is not None:
        wanted.append(among(connection, guest_ratings.c.player, players))
    if events is not None:
        wanted.append(among(connection, guest_ratings.c.event, events))
    return fetch_array(connection, guest_ratings, EVENT_RATING, guest_ratings.c.keys(), *wanted)


def replace_event_ratings(connection: Connection, events: Iterable[int], ratings: EventRatings) -> None:
    connection.execute(delete(guest_ratings).where(among(connection, guest_ratings.c.event, events)))
    insert_array(connection, guest_ratings, {column.name: ratings[column.name] for column in guest_ratings.c})
