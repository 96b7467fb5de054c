"""Events being added or altered, and saving them: imports and corrections share this."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games, Mask, Months, Positions, Records
from ledger.dates import Month, months_of
from ledger.errors import Refused
from ledger.messages import Phrase, Plural, Problem, SetOption
from ledger.records import Speed
from ledger.rules.arrays import joined, totals
from ledger.rules.games import GAME, Mark, has, is_played, players_in, set_mark
from ledger.rules.ladder import days_of_play
from ledger.rules.schedule import SPAN, after_the_decision, game_dates, schedule
from ledger.services.events.valid import invalid_games, is_unscheduled, resolved_lists
from ledger.services.state import LedgerState
from ledger.store.checksums import game_seals, seals
from ledger.store.results import games as game_store
from ledger.store.results.games import Event


@dataclass
class EventEdit:
    """An event and its games as they will be. A game whose `start` is 0 is scheduled afresh."""

    event: Event
    games: Games
    stored: Games = field(default_factory=lambda: np.zeros(0, GAME))
    file: str = ""


class Saved(NamedTuple):
    games: Games  # Of all the edits, in their order.
    first: Month  # The earliest published list whose games changed, or 0.


def load_events(state: LedgerState, events: dict[int, Event]) -> dict[int, EventEdit]:
    """An edit of each event that changes nothing yet."""
    if not events:
        return {}
    games = game_store.games_of_events(state.connection, events)
    edits = {}
    for event, stored in zip(events.values(), game_store.by_event(games, list(events)), strict=True):
        edits[event.number] = EventEdit(event, stored.copy(), stored)
    return edits


def load_waiting_events(state: LedgerState) -> list[EventEdit]:
    """Those with a pairing on a list to come. Saving them schedules those pairings again."""
    waiting = game_store.events_by(state.connection, "number", game_store.events_after(state.connection, state.last))
    return list(load_events(state, waiting).values())


def is_settled(state: LedgerState, games: Games) -> Mask:
    """Played games that a published list has dealt with."""
    on_a_list: Mask = (games["list"] > state.opening) & (games["list"] <= state.last)
    return on_a_list & is_played(games) & ~has(games, Mark.LATE)


def name_list(games: Games, which: Mask | Positions | slice, month: Months | Month) -> None:
    """Puts these games on the list that the officer chose."""
    games["list"][which] = month
    games["start"][which] = 0
    games["marks"][which] |= Mark.LIST_NAMED


def spans_of(edits: list[EventEdit]) -> Records:
    """The span of its event, for each game of these edits."""
    spans = []
    for edit in edits:
        event = edit.event
        spans.append((event.first_day, event.last_day, event.season, not event.name))
    return np.array(spans, SPAN).repeat([len(edit.games) for edit in edits])


def save_events(state: LedgerState, edits: list[EventEdit]) -> Saved:
    """Checks the games, gives each its list, and stores them with their events."""
    problems = []
    for edit in edits:
        problems += _match_problems(state, edit)
        _mark(state, edit)
    old = joined([edit.stored for edit in edits], GAME)
    new = joined([edit.games for edit in edits], GAME)
    spans = spans_of(edits)
    edit_of_game = np.arange(len(edits)).repeat([len(edit.games) for edit in edits])

    problems += _new_problems(state, edits, new, spans, edit_of_game)
    if problems:
        raise Refused(problems)

    _schedule(state, new, spans)
    _summarise(edits, new, edit_of_game)
    as_rated = _as_rated(state, old)
    game_store.save_events(state.connection, [edit.event for edit in edits])
    game_store.replace_games(state.connection, old, new)
    return Saved(new, _first_list_changed(as_rated, _as_rated(state, new)))


def _match_problems(state: LedgerState, edit: EventEdit) -> list[Problem]:
    if not edit.event.match_games or not len(edit.games):  # An undo may take all its games.
        return []
    players = players_in(state.merged(edit.games))
    if len(players) == 2:
        return []
    phrase = Plural(
        '"{event}" has {count:,} player, and a match has two',
        '"{event}" has {count:,} players, and a match has two',
        count=len(players),
        event=edit.event.title,
    )
    remedy = SetOption(Phrase("Treat it as an ordinary event"), match_games=0)
    return [Problem("not-a-match", phrase, edit.file, remedies=[remedy])]


def _mark(state: LedgerState, edit: EventEdit) -> None:
    """Copies to the games what their event declares."""
    event = edit.event
    if not (len(edit.stored) or event.waive_time or event.match_games):
        return
    set_mark(edit.games, Mark.TIME_WAIVED, event.waive_time)
    set_mark(edit.games, Mark.WITHDRAWN, event.withdrawn)
    set_mark(edit.games, Mark.IN_MATCH, event.match_games > 0)
    set_mark(edit.games, Mark.MATCH_DECIDED, False)
    if event.match_games and not event.waive_match:
        is_decided = after_the_decision(state.merged(edit.games), event.match_games)
        set_mark(edit.games, Mark.MATCH_DECIDED, is_decided)


def _new_problems(
    state: LedgerState, edits: list[EventEdit], games: Games, spans: Records, edit_of_game: Positions
) -> list[Problem]:
    """What these edits would make invalid. A fault that is stored already must not block a repair."""
    faults = invalid_games(state, games, spans)
    if not faults:
        return []
    stored_faults = _stored_faults(state, edits)
    references = games[["event", "number"]].tolist()
    problems = []
    for position, problem in faults:
        if problem not in stored_faults.get(references[position], []):
            problems.append((problem, edits[edit_of_game[position]].file))
    return [replace(problem, file=file) for problem, file in dict.fromkeys(problems)]


def _stored_faults(state: LedgerState, edits: list[EventEdit]) -> dict[tuple[int, int], list[Problem]]:
    """By event and game number."""
    events = game_store.events_by(state.connection, "number", [edit.event.number for edit in edits])
    as_stored = [EventEdit(events[edit.event.number], edit.stored) for edit in edits if len(edit.stored)]
    games = joined([edit.games for edit in as_stored], GAME)
    faults: dict[tuple[int, int], list[Problem]] = {}
    for position, problem in invalid_games(state, games, spans_of(as_stored)):
        reference = games[["event", "number"]][position].tolist()
        faults.setdefault(reference, []).append(problem)
    return faults


def _schedule(state: LedgerState, games: Games, spans: Records) -> None:
    """Sets each game's list and start. Once its list is published, they change only if a correction asks."""
    games["list"] = resolved_lists(state, games, spans)
    is_open = is_unscheduled(state, games)
    scheduled = games.compress(is_open)
    schedule(scheduled, spans.compress(is_open), state.rulebook, state.opening, state.last)
    for column in ("start", "list", "marks"):
        games[column][is_open] = scheduled[column]

    # A pairing that was not played goes on the list named for its file, unless that is too early for it.
    unplayed = np.flatnonzero(is_open & has(games, Mark.LIST_NAMED) & ~is_played(games))
    _, ends = game_dates(games[unplayed], spans[unplayed], state.rulebook)
    games["list"][unplayed] = np.maximum(games["list"][unplayed], months_of(ends) + 1)


def _summarise(edits: list[EventEdit], games: Games, edit_of_game: Positions) -> None:
    """Gives each event its number of played games, its seal and its commonest speed."""
    played = totals(edit_of_game, is_played(games), len(edits))
    event_seals = totals(edit_of_game, game_seals(games), len(edits))
    by_speed = np.bincount(edit_of_game * len(Speed) + games["speed"], minlength=len(edits) * len(Speed))
    speeds = by_speed.reshape(-1, len(Speed)).argmax(axis=1)
    for edit, count, seal, speed in zip(edits, played.tolist(), event_seals.tolist(), speeds.tolist(), strict=True):
        edit.event = edit.event._replace(games=count, seal=seal, speed=speed, removed=not len(edit.games))


def _as_rated(state: LedgerState, games: Games) -> Games:
    """Those of published lists. Only on a ladder does a game's day bear on its rating."""
    settled = games.compress(is_settled(state, games))
    settled["day"] = days_of_play(settled, state.last_days()) if state.rulebook.has_ladder else 0
    return settled


def _first_list_changed(old: Games, new: Games) -> Month:
    """The earliest list that gains, loses or alters a game; 0 if none does."""
    columns = ("list", "event", "number", "day", *game_store.RATED_FIELDS)
    old_seals = seals(old, columns)
    new_seals = seals(new, columns)
    lost = old["list"][~np.isin(old_seals, new_seals)]
    gained = new["list"][~np.isin(new_seals, old_seals)]
    changed = np.append(lost, gained)
    return int(changed.min()) if len(changed) else 0
