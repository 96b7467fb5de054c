"""What to call each event, so that the sections of one congress can be told apart."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import numpy as np

from ledger.array_types import Entries, Games
from ledger.dates import month_of_day
from ledger.messages import Phrase, Plural
from ledger.records import Speed
from ledger.rules.games import players_in
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.event_names import key_of
from ledger.services.state import LedgerState
from ledger.store.ratings.lists import read_entries
from ledger.store.results import games as game_store
from ledger.store.results.games import Event

Title = Phrase | str
Labels = dict[int, Title]  # By event. An empty one says nothing.


def titles(state: LedgerState, events: Collection[Event]) -> dict[int, Title]:
    """By number. An event that shares its name and days with another also gets what sets it apart."""
    by_number = {event.number: event.title for event in events}
    for sections in _namesakes(state, [event for event in events if event.name and not event.section]):
        labels = _labels(state, sections)
        for event in sections:
            if event.number in by_number and not event.section:
                by_number[event.number] = event.title_with(labels[event.number])
    return by_number


def _namesakes(state: LedgerState, events: list[Event]) -> list[list[Event]]:
    """Those of these events that have namesakes on their days, in groups with them."""
    wanted = {event.number for event in events}
    by_key: dict[int, list[list[Event]]] = defaultdict(list)
    named_alike = game_store.events_named(state.connection, {event.name_hash for event in events})
    for event in sorted(named_alike.values(), key=lambda event: event.first_day):
        groups = by_key[key_of(event)]
        if groups and any(other.last_day >= event.first_day for other in groups[-1]):
            groups[-1].append(event)
        else:
            groups.append([event])
    all_groups = [group for groups in by_key.values() for group in groups]
    return [group for group in all_groups if len(group) > 1 and any(event.number in wanted for event in group)]


def _labels(state: LedgerState, sections: list[Event]) -> Labels:
    """For each, the first of these that is its own: its section's name, its speed, its ratings, its size."""
    labels = _unique({event.number: event.section or event.file_section for event in sections})
    labels = _unique({event.number: Speed(event.speed).phrase for event in sections}) | labels
    unnamed = [event for event in sections if event.number not in labels and not event.section]
    if not unnamed:
        return labels

    games = state.merged(game_store.games_of_events(state.connection, [event.number for event in unnamed]))
    month = month_of_day(sections[0].first_day)
    in_force = [listed for listed in state.published if listed <= max(month, state.opening)]
    entries = read_entries(state.connection, in_force, players_in(games))
    ratings = {}
    sizes = {}
    for event in unnamed:
        its_games = games[games["event"] == event.number]
        ratings[event.number] = _rating_range(entries, its_games, event.speed)
        sizes[event.number] = Plural("{count:,} player", "{count:,} players", count=len(players_in(its_games)))
    places = {event.number: Phrase("section {place}", place=place) for place, event in enumerate(sections, 1)}
    return places | _unique(sizes) | _unique(ratings) | labels


def _unique(labels: Mapping[int, Title]) -> Labels:
    counts = Counter(labels.values())
    return {number: label for number, label in labels.items() if label and counts[label] == 1}


def _rating_range(entries: Entries, games: Games, speed: int) -> Title:
    """Of the players when the event began: at its speed or, if none has one, in standard. `entries` are by list."""
    for rated_in in (speed, Speed.STANDARD):
        theirs = entries[np.isin(entries["card"], cards_of(np.array(players_in(games)), int(rated_in)))]
        latest = dict(zip((theirs["card"] // SPEEDS).tolist(), theirs["rating"].tolist(), strict=True))
        ratings = set(latest.values()) - {0}
        if len(ratings) > 1:
            return Phrase("rated {lowest}–{highest}", lowest=min(ratings), highest=max(ratings))
    return ""
