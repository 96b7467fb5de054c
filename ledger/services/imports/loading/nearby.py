"""The part of the ledger that an import has to look at."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Games, Mask, Numbers
from ledger.rules.arrays import distinct
from ledger.services.event_names import SAME_EVENT_DAYS, days_between, event_hash, key_of
from ledger.services.imports.loading.rows import Rows
from ledger.services.state import LedgerState
from ledger.store.results import games as game_store
from ledger.store.results.games import Event
from ledger.store.results.sources import Source, sources_between

NEAR_DAYS = 6  # A date can be this far out by a slip. A week away is the club's next night.
FAR_DAYS = 372  # Games of the same event name are compared as far as last year's date.


@dataclass
class Nearby:
    events: dict[int, Event]
    games: Games  # All those of the events, in order.
    sources: list[Source]
    renamed: dict[int, int]  # The keys of former event names, and those of today's.


def candidate_sources(state: LedgerState, rows: Rows) -> list[Source]:
    """Those that could share a row with the files."""
    if not len(rows):
        return []
    margin = FAR_DAYS * bool(rows.is_undated.any())
    return sources_between(state.connection, int(rows.start.min()) - margin, int(rows.end.max()) + margin)


def load_nearby(state: LedgerState, rows: Rows, is_new: Mask, linked: Numbers) -> Nearby:
    """The events of the `linked` games, and those in which a new row could have a copy."""
    connection = state.connection
    events = game_store.events_by(connection, "number", distinct(game_store.events_of(linked)))
    renamed = {}
    if is_new.any():
        first = int(rows.as_read["day"][is_new].min())
        last = int(rows.end[is_new].max())
        events |= game_store.events_between(connection, first - NEAR_DAYS, last + NEAR_DAYS)

        reports = rows.reports_of(is_new)
        hashes = {rows.event_keys[report]: event_hash(state, rows.reports[report].name) for report in reports}
        namesakes = game_store.events_named(connection, hashes.values(), first - FAR_DAYS, last + FAR_DAYS)
        events |= namesakes
        near = [event for event in namesakes.values() if days_between(event, first, last) <= SAME_EVENT_DAYS]
        in_use = {key_of(event) for event in near}
        formerly = game_store.events_formerly_named(connection, hashes.values(), first - FAR_DAYS, last + FAR_DAYS)
        events |= {event.number: event for event in formerly.values()}
        for key, name in hashes.items():
            if name in formerly and key not in in_use:
                renamed[key] = key_of(formerly[name])

    events = dict(sorted(events.items()))
    games = game_store.games_of_events(connection, events) if events else np.zeros(0, rows.games.dtype)
    sources = []
    if events:
        first = min(event.first_day for event in events.values())
        last = max(event.last_day for event in events.values())
        sources = sources_between(connection, first, last)
    return Nearby(events, games, sources, renamed)
