"""Every stored row, under the first list whose pages it can bear on."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Column, func, select

from ledger.dates import FOR_EVER, Month
from ledger.store.bulk import fetch_rows
from ledger.store.connection import Connection
from ledger.store.schema import adjustments, appearances, entries, games, log, metadata, past_ratings

# The column that places a table's rows. The rows of any other table, a new one included, bear on every list.
_BY_LIST = {"games": "list", "entries": "list", "adjustments": "list", "revisions": "list", "lists": "month"}
_BY_EVENT = {"events": "number", "exclusions": "event", "guest_ratings": "event"}
_BY_PLAYER = {"players": "number", "former_details": "player", "starts": "player", "past_players": "player"}
# No page of a list shows these, or they follow from the others. The caller knows which settings matter.
_LEFT_OUT = {
    "settings", "log", "imports", "traces", "sources", "answers", "recognitions", "name_keys", "former_names",
    "doubles", "appearances", "packs", "superseded", "users", "submissions", "uploads",
}  # fmt: skip


def facts_by_list(connection: Connection, merges: Mapping[int, int]) -> defaultdict[Month, list[Any]]:
    """Those under 0 bear on every list. A table's name stands before each of its rows."""
    event_lists = _first_lists(connection, games.c.event, games.c.list)
    player_lists = _players_first_lists(connection, merges)
    facts: defaultdict[Month, list[Any]] = defaultdict(list)
    for name, table in sorted(metadata.tables.items()):
        if name in _LEFT_OUT:
            continue
        column = (_BY_LIST | _BY_EVENT | _BY_PLAYER).get(name)
        position = table.c.keys().index(column) if column else 0
        for row in fetch_rows(connection, select(table).order_by(*table.primary_key)):
            month = 0
            if name in _BY_LIST:
                month = row[position]
            elif name in _BY_EVENT:
                month = event_lists.get(row[position], FOR_EVER)
            elif name in _BY_PLAYER:
                month = player_lists.get(merges.get(row[position], row[position]), FOR_EVER)
            facts[month] += (name, row)

    reasons = select(adjustments.c.list, log.c.reason).join(log, log.c.number == adjustments.c.line)
    for month, reason in fetch_rows(connection, reasons.order_by(*adjustments.primary_key)):
        facts[month].append(reason)
    return facts


def _first_lists(connection: Connection, owner: Column[int], month: Column[int]) -> dict[int, Month]:
    return dict(fetch_rows(connection, select(owner, func.min(month)).group_by(owner)))


def _players_first_lists(connection: Connection, merges: Mapping[int, int]) -> dict[int, Month]:
    """The first on which each has a game or a rating, with the records that were merged into theirs."""
    first_lists: dict[int, Month] = {}
    for month_column in (appearances.c.list, entries.c.list, adjustments.c.list, past_ratings.c.since):
        for number, month in _first_lists(connection, month_column.table.c.player, month_column).items():
            holder = merges.get(number, number)
            first_lists[holder] = min(month, first_lists.get(holder, month))
    return first_lists
