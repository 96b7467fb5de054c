"""Events that were joined to another one, and what goes along with their games."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from ledger.store.bulk import among, insert_rows
from ledger.store.connection import Connection
from ledger.store.results.games import Event, events_of, game_id
from ledger.store.results.sources import all_sources, save_sources
from ledger.store.schema import doubles, exclusions, former_names, merged_events


class EventMerge(NamedTuple):
    event: int
    kept: int
    line: int  # Of the log.


def event_merges(connection: Connection, dropped: Iterable[int] | None = None) -> dict[int, EventMerge]:
    """By the number of the dropped event."""
    query = select(merged_events)
    if dropped is not None:
        query = query.where(among(connection, merged_events.c.event, dropped))
    return {row.event: EventMerge(*row) for row in connection.execute(query)}


def hand_over(connection: Connection, drop: Event, keep: Event, shift: int, line: int) -> None:
    """Gives the kept event all that refers to the dropped one. Each game's number has grown by `shift`."""
    connection.execute(update(merged_events).filter_by(kept=drop.number).values(kept=keep.number))
    connection.execute(insert(merged_events).values(event=drop.number, kept=keep.number, line=line))
    _hand_over_names(connection, drop, keep)
    _hand_over_rows(connection, drop, keep, shift)

    connection.execute(delete(exclusions).filter_by(event=drop.number, game=0))
    references = [
        (exclusions.c.event, exclusions.c.game),
        (doubles.c.event, doubles.c.game),
        (doubles.c.first_event, doubles.c.first_game),
    ]
    for event, game in references:
        moved = {event: keep.number, game: game + shift}
        connection.execute(update(event.table).where(event == drop.number).values(moved))


def _hand_over_names(connection: Connection, drop: Event, keep: Event) -> None:
    """Files may go on calling it by any name that either has had."""
    of_either = former_names.c.event.in_([drop.number, keep.number])
    hashes = {drop.name_hash, *connection.scalars(select(former_names.c.name_hash).where(of_either))}
    connection.execute(delete(former_names).where(of_either))
    insert_rows(connection, former_names, [(name, keep.number) for name in hashes - {0, keep.name_hash}])


def _hand_over_rows(connection: Connection, drop: Event, keep: Event, shift: int) -> None:
    """Each file's rows follow their games, so that importing it again adds nothing."""
    changed = []
    for source in all_sources(connection):
        is_moved = events_of(source.rows["game"]) == drop.number
        if is_moved.any():
            source.rows["game"][is_moved] += game_id(keep.number, shift) - game_id(drop.number, 0)
            changed.append(source)
    save_sources(connection, changed)
