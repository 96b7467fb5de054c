"""Correcting, excluding and withdrawing what was imported."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from ledger.dates import OWN_LIST, Month, day_name, month_name, months_of
from ledger.errors import LedgerError, NotFound, Problem, Refused
from ledger.messages import Verbatim
from ledger.records import Array, Speed
from ledger.results import Result
from ledger.rules.games import Mark, has, set_mark
from ledger.rules.schedule import game_dates
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import EventEdit, event_hash, is_settled, load_events, name_list, save_events, spans_of
from ledger.services.events.show import find_event
from ledger.services.identity.find import find_player
from ledger.services.log.read import mention
from ledger.services.state import LedgerState
from ledger.store import games
from ledger.store.database import Database
from ledger.views.figures import plural
from ledger.views.records import Outcome, Status


@dataclass(frozen=True)
class GameFix:
    """None leaves a thing as it is."""

    result: str | None = None
    white: str | None = None
    black: str | None = None
    day: date | None = None
    round: int | None = None
    list: Month | None = None


@dataclass(frozen=True)
class EventFix:
    name: str | None = None
    start: date | None = None
    end: date | None = None
    speed: Speed | None = None
    list: Month | None = None
    season: bool | None = None
    waive_time: bool | None = None
    match_games: int | None = None
    waive_match: bool | None = None


@dataclass
class _Correction:
    state: LedgerState
    edit: EventEdit
    at: int  # The game's position, if the correction is of one.
    detail: str = ""
    notes: list[str] = field(default_factory=list)
    outcome: Outcome | None = None


@contextmanager
def _correcting(database: Database, action: str, target: str, consent: Consent) -> Iterator[_Correction]:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        reference = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", target.strip()) if action.startswith("game") else None
        if action.startswith("game") and not reference:
            raise LedgerError(f'"{target}" is not a game: write EVENT.NUMBER, such as 12.5, as `event show` prints it')
        event = find_event(state, reference[1] if reference else target)
        edit = load_events(state, {event.number: event})[event.number]
        positions = np.flatnonzero(edit.games["number"] == int(reference[2])) if reference else [0]
        if not len(positions):
            raise NotFound(f'"{event.title}" has no game {target}: see `elobook event show {event.number}`')
        correction = _Correction(state, edit, int(positions[0]))
        yield correction
        saved = save_events(state, [edit])
        if edit.event == event:
            correction.outcome = Outcome(
                "unworded", Verbatim("Nothing to change: it is stored so already."), Status.UNCHANGED
            )
        else:
            subject = f"game {target}" if reference else f"{event.title} (event {event.number})"
            change = Change(action, f"{subject}: {correction.detail}", saved.first, alters_games=bool(saved.first))
            correction.outcome = record(database, connection, change, consent)
            correction.outcome.notes += correction.notes


def _outcome(correction: _Correction) -> Outcome:
    assert correction.outcome
    return correction.outcome


def _pairing(game: np.void) -> str:
    players = " - ".join(mention(int(game[side])) for side in ("white", "black") if game[side])
    when = f", round {game['round']}" * bool(game["round"]) + f", {day_name(int(game['day']))}" * bool(game["day"])
    return f"{players} {Result(int(game['result'])).text}{when}"


def _is_open(state: LedgerState, found: Array) -> Array:
    """Whether new dates schedule a game afresh. A forfeit stays with its event, as it may yet become a result."""
    is_open: Array = (found["list"] <= state.opening) | (found["list"] > state.last) | has(found, Mark.LATE)
    return is_open


def _list_name(month: Month) -> str:
    return "its own list" if month == OWN_LIST else f"list {month_name(month)}"


def correct_game(database: Database, reference: str, fix: GameFix, consent: Consent) -> Outcome:
    from ledger.readers import parse_result

    with _correcting(database, "game correct", reference, consent) as correction:
        state, edit = correction.state, correction.edit
        game = edit.games[correction.at : correction.at + 1]
        was, is_open = _pairing(game[0]), _is_open(state, game)[0]
        if fix.result is not None:
            result = parse_result(fix.result)
            if result is None:
                raise LedgerError(f'"{fix.result}" is not a result: use 1-0, 0-1, 1/2-1/2, or +/- and -/+ for forfeits')
            game["start"] *= game["result"][0] != Result.NOT_YET
            game["result"] = result
        for side, who in (("white", fix.white), ("black", fix.black)):
            if who is not None:
                # As in an import, a dropped id keeps its games, so that the merge can still be undone.
                game[side] = find_player(state, who, follow_merge=False).number
        if fix.round is not None:
            game["round"] = fix.round
        if fix.day is not None:
            day, event = fix.day.toordinal(), edit.event
            game["day"], game["start"] = day, game["start"] * (not is_open)
            days = edit.games["day"] if edit.games["day"].all() else np.array([event.first_day, event.last_day, day])
            edit.event = event._replace(first_day=int(days.min()), last_day=int(days.max()))
        if fix.list is not None:
            name_list(game, slice(None), fix.list)
        if fix.day:
            correction.notes += _staying(state, edit)
        now, moved = _pairing(game[0]), f", on {_list_name(fix.list)}" if fix.list else ""
        correction.detail = was + f" becomes {now}" * (now != was) + moved
    return _outcome(correction)


def _staying(state: LedgerState, edit: EventEdit) -> list[str]:
    """Tells the officer if new dates would put published games on other lists, as that takes asking."""
    which = is_settled(state, edit.games) & (edit.games["start"] > 0)
    found, spans = edit.games[which], spans_of([edit])[which]
    start, end = game_dates(found, spans, state.rulebook)
    staying = found[(months_of(start) != months_of(found["start"])) | (months_of(end) >= found["list"])]
    if not len(staying):
        return []
    months = ", ".join(map(month_name, np.unique(staying["list"]).tolist()))
    number = edit.event.number
    command = f"game correct {number}.{staying['number'][0]}" if len(staying) == 1 else f"event correct {number}"
    return [
        f"Still rated as before, on list {months}: {plural(len(staying), 'game')}. "
        f'To rate by the new dates, run `elobook {command} --list own --reason "why"`.'
    ]


def exclude_game(database: Database, reference: str, consent: Consent, undo: bool = False) -> Outcome:
    if not undo and not consent.reason.strip() and not consent.dry_run:
        raise Refused([Problem('An excluded game keeps a reason that its players can read: add --reason "why"')])
    with _correcting(database, "game exclude", reference, consent) as correction:
        game = correction.edit.games[correction.at : correction.at + 1]
        if has(game, Mark.EXCLUDED)[0] == undo:
            set_mark(game, Mark.EXCLUDED, not undo)
            event, number = game[["event", "number"]][0].tolist()
            games.set_exclusion(correction.state.connection, event, number, None if undo else consent.reason.strip())
        correction.detail = f"{_pairing(game[0])} {'counts again' if undo else 'is excluded'}"
    return _outcome(correction)


def withdraw_event(database: Database, which: str, consent: Consent, undo: bool = False) -> Outcome:
    with _correcting(database, "event withdraw", which, consent) as correction:
        edit = correction.edit
        if edit.event.withdrawn == undo:
            edit.event = edit.event._replace(withdrawn=not undo)
            reason = None if undo else consent.reason.strip() or "no reason given"
            games.set_exclusion(correction.state.connection, edit.event.number, 0, reason)
        correction.detail = "counts again" if undo else "withdrawn"
    return _outcome(correction)


def correct_event(database: Database, which: str, fix: EventFix, consent: Consent) -> Outcome:
    with _correcting(database, "event correct", which, consent) as correction:
        state, edit = correction.state, correction.edit
        old, found = edit.event, edit.games
        declared = {key: getattr(fix, key) for key in ("season", "waive_time", "match_games", "waive_match")}
        event = old._replace(**{key: value for key, value in declared.items() if value is not None})
        if fix.name is not None:
            if not fix.name.strip():
                raise LedgerError("An event needs a name: without one, its games would be casual games")
            event = event._replace(name=fix.name.strip(), name_hash=event_hash(state, fix.name.strip()))
        first = fix.start.toordinal() if fix.start else old.first_day
        # A new start alone moves the whole event.
        last = fix.end.toordinal() if fix.end else old.last_day + first - old.first_day
        if last < first:
            raise LedgerError(f"The event would end on {day_name(last)}, before it begins on {day_name(first)}")
        if (first, last) != (old.first_day, old.last_day):
            shift = first - old.first_day if first - old.first_day == last - old.last_day else 0
            found["day"] = np.where(found["day"] > 0, (found["day"] + shift).clip(first, last), 0)
            found["start"][_is_open(state, found)] = 0
        edit.event = event._replace(first_day=first, last_day=last)
        if fix.speed is not None:
            other = found["speed"] != fix.speed
            found["seconds"][other] = found["first_moves"][other] = 0  # The time control said otherwise.
            found["speed"] = fix.speed
        if fix.list is not None:
            name_list(found, slice(None), fix.list)
        if fix.start or fix.end or fix.season is not None:
            correction.notes += _staying(state, edit)
        shown = {key: "yes" if value else "no" for key, value in declared.items() if isinstance(value, bool)}
        shown |= {"speed": "" if fix.speed is None else fix.speed.text, "list": _list_name(fix.list or OWN_LIST)}
        changes = {key: shown.get(key, value) for key, value in vars(fix).items() if value is not None}
        correction.detail = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in changes.items())
    return _outcome(correction)
