"""Players who are filed under one name."""

from itertools import groupby
from operator import itemgetter

from sqlalchemy import func, select

from ledger.store.bulk import fetch_rows
from ledger.store.connection import Connection
from ledger.store.schema import name_keys


def namesakes(connection: Connection) -> dict[str, list[int]]:
    """Each name key that several players have, and those players. Both are in order."""
    shared = select(name_keys.c.key).group_by(name_keys.c.key).having(func.count() > 1)
    query = select(name_keys).where(name_keys.c.key.in_(shared)).order_by(name_keys.c.key, name_keys.c.player)
    by_key = groupby(fetch_rows(connection, query), itemgetter(0))
    return {key: [player for _, player in rows] for key, rows in by_key}
