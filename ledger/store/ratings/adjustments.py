"""Ratings that the officer set on a list."""

from collections.abc import Iterable

from sqlalchemy import delete, insert

from ledger.array_types import Adjustments
from ledger.dates import Month
from ledger.records import Speed
from ledger.rules.given import ADJUSTMENT
from ledger.store.bulk import among, fetch_array
from ledger.store.connection import Connection
from ledger.store.schema import adjustments


def read_adjustments(connection: Connection) -> Adjustments:
    return fetch_array(connection, adjustments, ADJUSTMENT, ADJUSTMENT.names or ())


def add_adjustment(connection: Connection, month: Month, player: int, speed: Speed, rating: int, line: int) -> None:
    connection.execute(insert(adjustments).values(list=month, player=player, speed=speed, rating=rating, line=line))


def drop_adjustments(connection: Connection, month: Month, players: Iterable[int], speed: Speed) -> None:
    theirs = among(connection, adjustments.c.player, players)
    connection.execute(delete(adjustments).where(theirs).filter_by(list=month, speed=speed))
