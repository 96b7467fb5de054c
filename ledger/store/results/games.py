"""Events and their games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, or_, select, update

from ledger.array_types import Days, Games, Numbers
from ledger.dates import Day, Month
from ledger.messages import Phrase
from ledger.records import CASUAL_GAMES
from ledger.results import LAST_PLAYED
from ledger.rules.arrays import distinct, joined, pair_keys, unpaired
from ledger.rules.games import GAME, Mark
from ledger.store.bulk import among, fetch_array, fetch_columns, fetch_rows, insert_array, insert_rows, next_number
from ledger.store.connection import Connection
from ledger.store.schema import appearances, doubles, events, exclusions, former_names, games

# All that the engine reads.
RATED_FIELDS = ("white", "black", "start", "seconds", "first_moves", "marks", "result", "speed")
LADDER_FIELDS = ("event", "day")  # And these on a ladder.
_APPEARANCE = np.dtype([("player", "i4"), ("event", "i4")])


class Event(NamedTuple):
    number: int
    name: str
    name_hash: int
    first_day: Day
    last_day: Day
    speed: int = 0
    time_control: str = ""
    place: str = ""
    season: bool = False
    waive_time: bool = False
    match_games: int = 0
    waive_match: bool = False
    withdrawn: bool = False
    in_parts: bool = False
    games: int = 0
    seal: int = 0
    last_number: int = 0
    removed: bool = False
    section: str = ""
    file_section: str = ""

    @property
    def title(self) -> Phrase | str:
        """What to call it, namesakes aside. Casual games have no name, and get one in the reader's language."""
        return self.title_with(self.section)

    def title_with(self, section: Phrase | str) -> Phrase | str:
        name = self.name or CASUAL_GAMES
        return Phrase("{event}, {section}", event=name, section=section) if section else name


def game_ids(games: Games) -> Numbers:
    """One number for a game's event and its number in it. No id is given twice."""
    return pair_keys(games["event"], games["number"])


def game_id(event: int, number: int) -> int:
    """As `game_ids`, for one game."""
    return event << 32 | number


def events_of(ids: Numbers) -> Numbers:
    """The event of each game id."""
    numbers, _ = unpaired(ids)
    return numbers


def next_event_number(connection: Connection) -> int:
    return next_number(connection, events)


def _events(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, Event]:
    rows = fetch_rows(connection, select(events).where(*conditions).order_by(events.c.number))
    return {row[0]: Event._make(row) for row in rows}


def events_by(
    connection: Connection, column: str, values: Iterable[int], removed_too: bool = False
) -> dict[int, Event]:
    by_number = _events(connection, among(connection, events.c[column], values))
    return {number: event for number, event in by_number.items() if removed_too or not event.removed}


def _between(first: Day, last: Day) -> tuple[ColumnElement[bool], ...]:
    return events.c.last_day >= first, events.c.first_day <= last, ~events.c.removed


def events_between(connection: Connection, first: Day = 0, last: Day = 10**7) -> dict[int, Event]:
    return _events(connection, *_between(first, last))


def events_named(connection: Connection, hashes: Iterable[int], first: Day = 0, last: Day = 10**7) -> dict[int, Event]:
    return _events(connection, among(connection, events.c.name_hash, hashes), *_between(first, last))


def events_formerly_named(connection: Connection, hashes: Iterable[int], first: Day, last: Day) -> dict[int, Event]:
    """By the hash of the former name: the latest event that had it."""
    query = select(former_names.c.name_hash, events).join(events, events.c.number == former_names.c.event)
    query = query.where(among(connection, former_names.c.name_hash, hashes), *_between(first, last))
    return {row[0]: Event._make(row[1:]) for row in fetch_rows(connection, query.order_by(events.c.last_day))}


def last_days(connection: Connection) -> Days:
    """By event number."""
    numbers, days = fetch_columns(connection, [events.c.number, events.c.last_day])
    by_number = np.zeros(next_event_number(connection), np.int32)
    by_number[numbers] = days
    return by_number


def latest_events(connection: Connection, offset: int, limit: int | None) -> list[Event]:
    query = select(events).where(~events.c.removed).order_by(events.c.last_day.desc(), events.c.number.desc())
    return [Event._make(row) for row in fetch_rows(connection, query.offset(offset).limit(limit))]


def save_events(connection: Connection, saved: Sequence[Event]) -> None:
    first_new = next_event_number(connection)
    insert_rows(connection, events, [event for event in saved if event.number >= first_new])
    changed = [event for event in saved if event.number < first_new]
    if changed:
        _note_former_names(connection, changed)
        rows = [dict(zip(("which", *Event._fields[1:]), event, strict=True)) for event in changed]
        connection.execute(update(events).where(events.c.number == bindparam("which")), rows)


def _note_former_names(connection: Connection, changed: Sequence[Event]) -> None:
    stored = events_by(connection, "number", [event.number for event in changed], removed_too=True)
    for event in changed:
        former = stored[event.number].name_hash
        if former and former != event.name_hash:
            connection.execute(delete(former_names).filter_by(name_hash=former, event=event.number))
            connection.execute(insert(former_names).values(name_hash=former, event=event.number))


def lists_spanned(connection: Connection) -> range:
    """From the earliest rating list of any game to the latest."""
    first, last = (connection.scalar(select(end(games.c.list))) for end in (func.min, func.max))
    return range(first, last + 1) if first else range(0)


def _games(connection: Connection, fields: Iterable[str], *conditions: ColumnElement[bool]) -> Games:
    return fetch_array(connection, games, GAME, fields, *conditions)


def games_on(
    connection: Connection,
    month: Month,
    fields: Iterable[str] | None = None,
    speeds: Iterable[int] | None = None,
    but_events: Sequence[int] = (),
) -> Games:
    wanted: list[ColumnElement[bool]] = [] if speeds is None else [games.c.speed.in_([int(speed) for speed in speeds])]
    if but_events:
        # They are mostly the newest, whose rows need not be visited at all.
        left_out = set(but_events)
        end = next_event_number(connection)
        while end - 1 in left_out:
            end -= 1
            left_out.remove(end)
        wanted += [games.c.event < end, ~among(connection, games.c.event, left_out)]
    on_list = _games(connection, fields or [column.name for column in games.c[1:]], games.c.list == month, *wanted)
    on_list["list"] = month
    return on_list


def in_order(unordered: Games) -> Games:
    return unordered.take(np.argsort(game_ids(unordered), kind="stable"))


def by_event(ordered: Games, numbers: list[int]) -> list[Games]:
    """Each of these events' games, from games that are in order."""
    starts = np.searchsorted(ordered["event"], numbers, "left").tolist()
    ends = np.searchsorted(ordered["event"], numbers, "right").tolist()
    return [ordered[start:end] for start, end in zip(starts, ends, strict=True)]


def games_of_events(connection: Connection, numbers: Iterable[int]) -> Games:
    wanted = among(connection, games.c.list, lists_spanned(connection)), among(connection, games.c.event, numbers)
    return in_order(_games(connection, games.c.keys(), *wanted))


def lists_of_players(connection: Connection, players: Iterable[int], months: Iterable[Month]) -> list[tuple[int, int]]:
    """The lists and events in which these players have a pairing."""
    wanted = among(connection, appearances.c.list, months), among(connection, appearances.c.player, players)
    return fetch_rows(connection, select(appearances.c.list, appearances.c.event).where(*wanted).distinct())


def games_of_players(connection: Connection, players: Sequence[int], months: Iterable[Month] | None = None) -> Games:
    places = lists_of_players(connection, players, lists_spanned(connection) if months is None else months)
    if not places:
        return joined([], GAME)
    lists, numbers = (set(column) for column in zip(*places, strict=True))
    theirs = or_(among(connection, games.c.white, players), among(connection, games.c.black, players))
    wanted = among(connection, games.c.list, lists), among(connection, games.c.event, numbers)
    return in_order(_games(connection, games.c.keys(), *wanted, theirs))


def waiting(connection: Connection, after: Month) -> list[tuple[Month, int, int]]:
    """For each later list: its played games that nothing yet rules out, and their events."""
    ruled_out = Mark.LATE | Mark.EXCLUDED | Mark.WITHDRAWN
    live = games.c.result <= int(LAST_PLAYED), games.c.marks.op("&")(ruled_out) == 0
    query = select(games.c.list, func.count(), func.count(games.c.event.distinct())).where(games.c.list > after, *live)
    return fetch_rows(connection, query.group_by(games.c.list).order_by(games.c.list))


def appearance_keys(of_list: Games) -> Numbers:
    """Sorted: a key for each player and event, from games of one list."""
    keys = distinct(pair_keys(np.stack([of_list["white"], of_list["black"]]), of_list["event"]))
    players, _ = unpaired(keys)
    return keys.compress(players > 0)


def stored_appearances(connection: Connection, month: Month) -> Numbers:
    rows = fetch_array(connection, appearances, _APPEARANCE, ("player", "event"), appearances.c.list == month)
    return np.sort(pair_keys(rows["player"], rows["event"]))


def replace_games(connection: Connection, old: Games, new: Games) -> None:
    """Both are all the games of the same events."""
    for month in distinct(np.append(old["list"], new["list"])).tolist():
        before = in_order(old.compress(old["list"] == month))
        after = in_order(new.compress(new["list"] == month))
        if np.array_equal(before, after):
            continue
        if len(before):
            for table in (games, appearances):
                replaced = among(connection, table.c.event, distinct(before["event"]))
                connection.execute(delete(table).where(table.c.list == month, replaced))
        insert_array(connection, games, {column.name: after[column.name] for column in games.c})
        players, numbers = unpaired(appearance_keys(after))
        insert_array(
            connection, appearances, {"list": np.full(len(players), month), "player": players, "event": numbers}
        )


def exclusion_reasons(connection: Connection, numbers: Iterable[int]) -> dict[tuple[int, int], str]:
    rows = connection.execute(select(exclusions).where(among(connection, exclusions.c.event, numbers)))
    return {(event, game): reason for event, game, reason in rows}


def set_exclusion(connection: Connection, event: int, game: int, reason: str | None) -> None:
    connection.execute(delete(exclusions).where(exclusions.c.event == event, exclusions.c.game == game))
    if reason is not None:
        connection.execute(insert(exclusions).values(event=event, game=game, reason=reason))


def earliest_start(connection: Connection, months: range) -> Day:
    within = games.c.list >= months.start, games.c.list < months.stop
    return connection.scalar(select(func.min(games.c.start)).where(*within)) or 0


def last_list_with_games(connection: Connection, first: Month, last: Month) -> Month:
    live = games.c.list.between(first, last), games.c.result <= int(LAST_PLAYED)
    return connection.scalar(select(games.c.list).where(*live).order_by(games.c.list.desc()).limit(1)) or 0


def events_after(connection: Connection, month: Month) -> list[int]:
    """Those with a pairing on a later list."""
    return list(connection.scalars(select(games.c.event).where(games.c.list > month).distinct()))


def late_games(connection: Connection, since: Month) -> dict[int, int]:
    """By event, on this list and later ones."""
    late = games.c.marks.op("&")(Mark.LATE | Mark.WITHDRAWN | Mark.EXCLUDED) == Mark.LATE
    query = select(games.c.event, func.count()).where(games.c.list >= since, late, games.c.result <= int(LAST_PLAYED))
    return dict(fetch_rows(connection, query.group_by(games.c.event).order_by(games.c.event)))


def doubled_games(connection: Connection) -> list[tuple[int, int, int, int]]:
    """The event and number of a game of format 0001 that looks like an earlier one, and those of the earlier one."""
    return fetch_rows(connection, select(doubles).order_by(doubles.c.event, doubles.c.game))


def forget_double(connection: Connection, event: int, game: int) -> bool:
    return bool(connection.execute(delete(doubles).filter_by(event=event, game=game)).rowcount)
