"""Events being added or altered, and saving them: imports and corrections share this."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ledger.dates import OWN_LIST, Month, day_name, month_name, months_of
from ledger.errors import Problem, Refused
from ledger.names import words
from ledger.records import Array
from ledger.rules.arrays import joined, totals
from ledger.rules.games import GAME, Mark, has, is_played, set_mark
from ledger.rules.schedule import SPAN, after_the_decision, game_dates, schedule
from ledger.services.state import LedgerState
from ledger.store import games
from ledger.store.checksums import game_seals, seals
from ledger.store.games import Event


@dataclass
class EventEdit:
    """A game whose `start` is 0 is scheduled afresh."""

    event: Event
    games: Array
    stored: Array = field(default_factory=lambda: np.zeros(0, GAME))
    file: str = ""


class Saved(NamedTuple):
    games: Array  # Of all the edits, in their order.
    first: Month  # The earliest published list whose games changed, or 0.


def event_hash(state: LedgerState, name: str) -> int:
    """A hash, so that an event is still recognised after a person's name is erased from its own."""
    return int(state.hashed(" ".join(words(name)) or name)[:15], 16) if name else 0


def load_events(state: LedgerState, events: dict[int, Event]) -> dict[int, EventEdit]:
    found = games.games_of_events(state.connection, events) if events else joined([], GAME)
    edges = np.searchsorted(found["event"], [(number, number + 1) for number in events]).reshape(-1, 2).tolist()
    return {
        number: EventEdit(event, found[start:end].copy(), found[start:end])
        for (number, event), (start, end) in zip(events.items(), edges, strict=True)
    }


def is_settled(state: LedgerState, found: Array) -> Array:
    """Played games that a published list has dealt with."""
    on_a_list: Array = (found["list"] > state.opening) & (found["list"] <= state.last)
    return on_a_list & is_played(found) & ~has(found, Mark.LATE)


def name_list(found: Array, which: Array | slice, month: Array | Month) -> None:
    found["list"][which], found["start"][which] = month, 0
    found["marks"][which] |= Mark.LIST_NAMED


def spans_of(edits: list[EventEdit]) -> Array:
    """For each game of these edits."""
    spans = [(each.first_day, each.last_day, each.season, not each.name) for each in (edit.event for edit in edits)]
    return np.array(spans, SPAN).repeat([len(edit.games) for edit in edits])


def save_events(state: LedgerState, edits: list[EventEdit]) -> Saved:
    problems: list[Problem] = []
    for edit in edits:
        problems += _mark(state, edit)
    new, old = joined([edit.games for edit in edits], GAME), joined([edit.stored for edit in edits], GAME)
    owner = np.arange(len(edits)).repeat([len(edit.games) for edit in edits])
    problems += [Problem(message, edits[owner[at]].file) for at, message in _schedule(state, new, spans_of(edits))]
    if problems:
        raise Refused(dict.fromkeys(problems))

    played, seal = totals(owner, is_played(new), len(edits)), totals(owner, game_seals(new), len(edits))
    speeds = totals(owner * 3 + new["speed"], np.ones(len(new)), len(edits) * 3).reshape(-1, 3).argmax(axis=1)
    for edit, count, mark, speed in zip(edits, played.tolist(), seal.tolist(), speeds.tolist(), strict=True):
        edit.event = edit.event._replace(games=count, seal=mark, speed=speed)
    games.save_events(state.connection, [edit.event for edit in edits])
    games.replace_games(state.connection, old, new)

    versions = [each.compress(is_settled(state, each)) for each in (old, new)]
    before, after = (seals(each, ("list", "event", "number", *games.RATED_FIELDS)) for each in versions)
    touched = np.append(versions[0]["list"][~np.isin(before, after)], versions[1]["list"][~np.isin(after, before)])
    return Saved(new, int(touched.min()) if len(touched) else 0)


def _mark(state: LedgerState, edit: EventEdit) -> list[Problem]:
    """Copies to the games what their event declares."""
    event, found = edit.event, edit.games
    if not (len(edit.stored) or event.waive_time or event.match_games):
        return []
    set_mark(found, Mark.TIME_WAIVED, event.waive_time)
    set_mark(found, Mark.WITHDRAWN, event.withdrawn)
    set_mark(found, Mark.IN_MATCH, event.match_games > 0)
    set_mark(found, Mark.MATCH_DECIDED, False)
    if event.match_games:
        merged = state.merged(found)
        if (count := len({*merged["white"].tolist(), *merged["black"].tolist()} - {0})) != 2:
            message = f'"{event.title}" has {count} players, and a match has two. Leave out --match-games'
            return [Problem(message, edit.file)]
        if not event.waive_match:
            set_mark(found, Mark.MATCH_DECIDED, after_the_decision(merged, event.match_games))
    return []


def _schedule(state: LedgerState, found: Array, spans: Array) -> list[tuple[int, str]]:
    """Once a game's list is published, its two lists change only if a correction asks."""
    own = np.flatnonzero(found["list"] == OWN_LIST)
    in_time = found[own]
    set_mark(in_time, Mark.LIST_NAMED, False)
    schedule(in_time, spans[own], state.rulebook, state.opening, 0)
    found["list"][own] = in_time["list"]

    is_open = (found["start"] == 0) | (found["list"] > state.last)
    chosen, chosen_spans = found.compress(is_open), spans.compress(is_open)
    schedule(chosen, chosen_spans, state.rulebook, state.opening, state.last)
    for key in ("start", "list", "marks"):
        found[key][is_open] = chosen[key]

    named = np.flatnonzero(is_open & has(found, Mark.LIST_NAMED))
    month, end = found["list"][named], game_dates(found[named], spans[named], state.rulebook)[1]
    ended, played = months_of(end), is_played(found[named])
    # A pairing with no result rides along with the games of its file, wherever it can.
    found["list"][named[~played]] = np.maximum(month, ended + 1)[~played]
    faults = []
    for at in np.flatnonzero(played & ((month <= ended) | (month <= state.opening))):
        if month[at] <= state.opening:
            why = f"it must come after the opening list, {month_name(state.opening)}"
        else:
            why = f"it must be dated after the game's end, {day_name(int(end[at]))}"
        faults.append(
            (int(named[at]), f"list {month_name(int(month[at]))} cannot rate this game: {why}. Name a later one")
        )
    return faults
