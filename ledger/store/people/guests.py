"""Guests, and their ratings that belong to one event."""

from collections.abc import Iterable

from sqlalchemy import delete, func, select

from ledger.array_types import EventRatings
from ledger.rules.given import EVENT_RATING
from ledger.store.bulk import among, fetch_array, fetch_rows, insert_array
from ledger.store.connection import Connection
from ledger.store.schema import guest_ratings, players, starts

# What the engine must also read of each game, to find its guests' ratings.
GAME_FIELDS = ("event", "number")


def has_guests(connection: Connection) -> bool:
    """Now or on an earlier list."""
    return connection.execute(select(starts).where(starts.c.guest == 1).limit(1)).first() is not None


def home_federation(connection: Connection) -> str:
    """That of most of the members who have one; "" if there is no such federation."""
    is_member = players.c.number.not_in(select(starts.c.player).where(starts.c.guest == 1))
    query = select(players.c.federation, func.count()).where(players.c.federation != "", is_member)
    counts: dict[str, int] = dict(fetch_rows(connection, query.group_by(players.c.federation)))
    total = sum(counts.values())
    return next((federation for federation, count in counts.items() if 2 * count > total), "")


def has_event_ratings(connection: Connection) -> bool:
    return connection.execute(select(guest_ratings).limit(1)).first() is not None


def read_event_ratings(
    connection: Connection, numbers: Iterable[int] | None = None, events: Iterable[int] | None = None
) -> EventRatings:
    wanted = []
    if numbers is not None:
        wanted.append(among(connection, guest_ratings.c.player, numbers))
    if events is not None:
        wanted.append(among(connection, guest_ratings.c.event, events))
    return fetch_array(connection, guest_ratings, EVENT_RATING, guest_ratings.c.keys(), *wanted)


def replace_event_ratings(connection: Connection, events: Iterable[int], ratings: EventRatings) -> None:
    connection.execute(delete(guest_ratings).where(among(connection, guest_ratings.c.event, events)))
    insert_array(connection, guest_ratings, {column.name: ratings[column.name] for column in guest_ratings.c})
