"""Removing the latest lists, and dating by an earlier list what was dated by the one after them."""

from sqlalchemy import Column, delete, exists, update

from ledger.dates import Month
from ledger.store import schema
from ledger.store.connection import Connection

# The columns that hold "from the coming list on", each a part of its table's key.
_DATED_BY_THE_COMING_LIST = (schema.starts.c.since, schema.adjustments.c.list)


def drop_lists(connection: Connection, first: Month) -> None:
    """This list and all later ones, with their revisions."""
    for table in (schema.packs, schema.superseded, schema.revisions, schema.entries):
        connection.execute(delete(table).where(table.c.list >= first))
    connection.execute(delete(schema.lists).where(schema.lists.c.month >= first))


def redate(connection: Connection, old: Month, new: Month) -> None:
    """What was stored for the coming list, `old`, is for `new` instead."""
    for column in _DATED_BY_THE_COMING_LIST:
        _redate_rows(connection, column, old, new)
    connection.execute(update(schema.players).filter_by(erased_from=old).values(erased_from=new))


def _redate_rows(connection: Connection, month: Column[int], old: Month, new: Month) -> None:
    """A row takes the place of one that is there already, as it would have done when it was stored."""
    table = month.table
    later = table.alias("later")
    same_subject = [later.c[key.name] == key for key in table.primary_key if key is not month]
    is_replaced = exists().where(later.c[month.name] == old, *same_subject)
    connection.execute(delete(table).where(month == new, is_replaced))
    connection.execute(update(table).where(month == old).values({month: new}))
