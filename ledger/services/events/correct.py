"""Correcting a game or an event that is stored."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ledger.array_types import Games, Mask
from ledger.dates import OWN_LIST, Day, Month, day_name, month_name, month_of_day, months_of
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Plural, Problem, Series, TakeAction
from ledger.records import Speed
from ledger.results import SWAPPED, Result
from ledger.rules.games import Mark, has, set_mark
from ledger.rules.schedule import game_dates
from ledger.rules.settings import Rules
from ledger.services.changes import Consent
from ledger.services.event_names import event_hash
from ledger.services.events.clocks import set_clock
from ledger.services.events.correction import EventCorrection, GameCorrection
from ledger.services.events.describe import game_text, references, speed_text, with_commas
from ledger.services.events.save import EventEdit, is_settled, name_list, spans_of
from ledger.services.identity.find import find_player
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.views.records import Outcome

_MOST_ROUNDS = 9999


@dataclass(frozen=True)
class GameFix:
    """None leaves a thing as it is."""

    result: str | None = None
    white: str | None = None
    black: str | None = None
    day: date | None = None
    round: int | None = None
    list: Month | None = None
    swap_colours: bool = False  # Each player keeps their score. The fields above apply afterwards.
    speed: Speed | None = None
    time_control: str | None = None  # Empty for unknown.


@dataclass(frozen=True)
class EventFix:
    """None leaves a thing as it is."""

    name: str | None = None
    start: date | None = None
    end: date | None = None
    speed: Speed | None = None
    list: Month | None = None
    season: bool | None = None
    waive_time: bool | None = None
    match_games: int | None = None
    waive_match: bool | None = None
    section: str | None = None
    place: str | None = None
    time_control: str | None = None  # Empty for unknown.


def correct_game(database: Database, reference: str, fix: GameFix, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        correction = GameCorrection(database, state, reference)
        game = correction.game
        before = game_text(game[0])

        if fix.swap_colours:
            _swap_colours(game)
        if fix.result is not None:
            _set_result(game, fix.result)
        for colour, who in (("white", fix.white), ("black", fix.black)):
            if who is not None:
                # As in an import, a dropped id keeps its games, so that the merge can still be undone.
                game[colour] = find_player(state, who, follow_merge=False).number
        if fix.round is not None:
            _set_round(game, fix.round)
        set_clock(_rules_of(correction), game, fix.speed, fix.time_control)
        if fix.day is not None:
            _set_day(state, correction.edit, game, fix.day.toordinal())
        if fix.list is not None:
            name_list(game, slice(None), fix.list)

        notes = _not_moved(state, correction.edit) if fix.day else []
        change = with_commas([_game_change(before, game_text(game[0]), fix.list), *_clock_changes(fix)])
        return correction.save("game correct", change, consent, notes)


def _rules_of(correction: EventCorrection) -> Rules:
    return correction.state.rulebook.on(month_of_day(correction.edit.event.first_day))


def _swap_colours(game: Games) -> None:
    if not game["black"][0]:
        raise LedgerError(Problem("bye-has-no-colours", Phrase("A bye has no colours")))
    white = game["white"].copy()
    game["white"] = game["black"]
    game["black"] = white
    game["result"] = SWAPPED.take(game["result"])
    set_mark(game, Mark.NO_COLOURS, False)


def _set_round(game: Games, number: int) -> None:
    if not 0 <= number <= _MOST_ROUNDS:
        phrase = Phrase("A round is a number up to {most}, or 0 if it is unknown", most=_MOST_ROUNDS)
        raise LedgerError(Problem("not-a-round", phrase))
    game["round"] = number


def _set_result(game: Games, text: str) -> None:
    from ledger.readers import parse_result

    result = parse_result(text)
    if result is None:
        phrase = Phrase('"{text}" is not a result: use 1-0, 0-1, 1/2-1/2, or +/- and -/+ for forfeits', text=text)
        raise LedgerError(Problem("not-a-result", phrase))
    if game["result"][0] == Result.NOT_YET:
        game["start"] = 0  # A first result is scheduled like a new game.
    game["result"] = result


def _set_day(state: LedgerState, edit: EventEdit, game: Games, day: Day) -> None:
    """The event's dates follow those of its games."""
    game["day"] = day
    game["start"][_follows_its_dates(state, game)] = 0
    days = [edit.event.first_day, edit.event.last_day, day]
    if edit.games["day"].all():
        days = edit.games["day"].tolist()
    edit.event = edit.event._replace(first_day=min(days), last_day=max(days))


def _game_change(before: LogText, after: LogText, month: Month | None) -> LogText:
    change = before
    if after.as_json() != before.as_json():
        change = LogText("game-becomes", before=before, after=after)
    if month:
        change = LogText("game-on-list", game=change, list=_list_text(month))
    return change


def correct_event(database: Database, which: str, fix: EventFix, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        correction = EventCorrection(database, state, which)
        edit = correction.edit

        for field in ("season", "waive_time", "match_games", "waive_match"):
            if getattr(fix, field) is not None:
                edit.event = edit.event._replace(**{field: getattr(fix, field)})
        if fix.name is not None:
            _set_name(state, edit, _short_text(fix.name))
        if fix.start or fix.end:
            _set_dates(state, edit, fix.start, fix.end)
        _set_texts(edit, fix)
        set_clock(_rules_of(correction), edit.games, fix.speed, fix.time_control)
        if fix.list is not None:
            name_list(edit.games, slice(None), fix.list)

        notes = _not_moved(state, edit) if fix.start or fix.end or fix.season is not None else []
        return correction.save("event correct", with_commas(_event_changes(fix)), consent, notes)


def _set_texts(edit: EventEdit, fix: EventFix) -> None:
    if fix.section is not None:
        edit.event = edit.event._replace(section=_short_text(fix.section), file_section="")
    if fix.place is not None:
        edit.event = edit.event._replace(place=_short_text(fix.place))
    if fix.time_control is not None:
        edit.event = edit.event._replace(time_control=_short_text(fix.time_control))


def _short_text(text: str) -> str:
    """On one line."""
    from ledger.readers.fields.people import too_long
    from ledger.readers.limits import LONGEST_TEXT

    if len(text) > LONGEST_TEXT:
        raise LedgerError(too_long(text))
    return " ".join(text.splitlines()).strip()


def _set_name(state: LedgerState, edit: EventEdit, name: str) -> None:
    if not name:
        phrase = Phrase("An event needs a name: without one, its games would be casual games")
        raise LedgerError(Problem("event-needs-name", phrase))
    if name != edit.event.name:
        edit.event = edit.event._replace(name=name, name_hash=event_hash(state, name))


def _set_dates(state: LedgerState, edit: EventEdit, start: date | None, end: date | None) -> None:
    """A new start alone moves the whole event."""
    old = edit.event
    first = start.toordinal() if start else old.first_day
    shift = first - old.first_day
    last = end.toordinal() if end else old.last_day + shift
    if last < first:
        phrase = Phrase(
            "The event would end on {end}, before it begins on {start}", end=day_name(last), start=day_name(first)
        )
        raise LedgerError(Problem("event-ends-before-start", phrase))
    if (first, last) == (old.first_day, old.last_day):
        return

    games = edit.games
    is_dated = games["day"] > 0
    if last == old.last_day + shift:
        games["day"][is_dated] += shift
    games["day"][is_dated] = games["day"][is_dated].clip(first, last)
    games["start"][_follows_its_dates(state, games)] = 0
    edit.event = old._replace(first_day=first, last_day=last)


def _clock_changes(fix: GameFix | EventFix) -> list[LogText]:
    changes = []
    if fix.speed is not None:
        changes.append(LogText("event-speed", speed=speed_text(fix.speed)))
    if fix.time_control is not None:
        changes.append(LogText("event-time-control", time_control=fix.time_control.strip()))
    return changes


def _event_changes(fix: EventFix) -> list[LogText]:
    changes = []
    if fix.name is not None:
        changes.append(LogText("event-name", name=fix.name.strip()))
    if fix.section is not None:
        changes.append(LogText("event-section", section=fix.section.strip()))
    if fix.place is not None:
        changes.append(LogText("event-place", place=fix.place.strip()))
    if fix.start:
        changes.append(LogText("event-start", day=fix.start.isoformat()))
    if fix.end:
        changes.append(LogText("event-end", day=fix.end.isoformat()))
    changes += _clock_changes(fix)
    if fix.list is not None:
        changes.append(LogText("event-list", list=_list_text(fix.list)))
    return changes + _declarations(fix)


def _declarations(fix: EventFix) -> list[LogText]:
    changes = []
    if fix.season is not None:
        changes.append(LogText("event-season", answer=_yes_or_no(fix.season)))
    if fix.waive_time is not None:
        changes.append(LogText("event-waive-time", answer=_yes_or_no(fix.waive_time)))
    if fix.match_games is not None:
        changes.append(LogText("event-match-games", games=fix.match_games))
    if fix.waive_match is not None:
        changes.append(LogText("event-waive-match", answer=_yes_or_no(fix.waive_match)))
    return changes


def _yes_or_no(answer: bool) -> LogText:
    return LogText("yes") if answer else LogText("no")


def _list_text(month: Month) -> LogText:
    if month == OWN_LIST:
        return LogText("own-list")
    return LogText("named-list", month=month_name(month))


def _follows_its_dates(state: LedgerState, games: Games) -> Mask:
    """Whether new dates schedule a game afresh. A forfeit stays with its event, as it may yet become a result."""
    is_on_no_list: Mask = (games["list"] <= state.opening) | (games["list"] > state.last)
    return is_on_no_list | has(games, Mark.LATE)


def _not_moved(state: LedgerState, edit: EventEdit) -> list[Note]:
    """Tells the officer if new dates would put published games on other lists, as that takes asking."""
    stays = is_settled(state, edit.games) & (edit.games["start"] > 0)
    games = edit.games[stays]
    start, end = game_dates(games, spans_of([edit])[stays], state.rulebook)
    misplaced = games[(months_of(start) != months_of(games["start"])) | (months_of(end) >= games["list"])]
    if not len(misplaced):
        return []

    phrase = Plural(
        "Still rated as before, on list {months}: {count:,} game.",
        "Still rated as before, on list {months}: {count:,} games.",
        count=len(misplaced),
        months=Series(map(month_name, np.unique(misplaced["list"]).tolist())),
    )
    order = Phrase("Rate by the new dates")
    if len(misplaced) == 1:
        (reference,) = references(misplaced)
        remedy = TakeAction(order, "game correct", reference, list="own", reason=Blank('"why"'))
    else:
        remedy = TakeAction(order, "event correct", edit.event.number, list="own", reason=Blank('"why"'))
    return [Note("still-on-old-list", phrase, remedies=[remedy])]
