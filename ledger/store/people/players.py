"""Players, and the names and hashes that find them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, bindparam, delete, func, literal_column, select, update

from ledger.array_types import Numbers, PlayerNumbers
from ledger.dates import FOR_EVER, Month
from ledger.names import player_label, rotations
from ledger.rules.arrays import is_among
from ledger.store.bulk import among, fetch_array, fetch_columns, fetch_rows, insert_rows, next_number
from ledger.store.database import Connection
from ledger.store.people.former_details import (
    DATED_DETAILS,
    fills_a_gap,
    first_open_list,
    forget_former_details,
    read_timelines,
    write_timelines,
)
from ledger.store.people.timeline import Span
from ledger.store.schema import log, name_keys, players, recognitions

RETIRED = 1  # As `erased_from`: a blank record, left by an import that was undone.
FirstLists = dict[tuple[int, str], Month]  # By player and detail: the first list that shows a new value.

_ZERO: ColumnElement[int] = literal_column("0")  # A partial index is used only if the query spells out its condition.
_NUMBERS = np.dtype([("number", "i4"), ("birth_year", "i2")])


class Player(NamedTuple):
    number: int
    id: str
    name: str
    native_name: str = ""
    fide_id: int = 0
    birth_year: int = 0
    sex: str = ""
    federation: str = ""
    club: str = ""
    title: str = ""
    unlisted: bool = False
    erased_from: Month = 0
    merged_into: int = 0
    lent: str = ""
    member_until: str = ""  # YYYY-MM-DD.

    @property
    def label(self) -> str:
        return player_label(self.id, self.name, self.native_name)

    @property
    def is_public(self) -> bool:
        return not (self.unlisted or self.erased_from)


def highest_number(connection: Connection) -> int:
    return next_number(connection, players) - 1


def players_by(connection: Connection, column: str, values: Iterable[Any]) -> dict[Any, Player]:
    """By number, id or fide_id."""
    rows = fetch_rows(connection, select(players).where(among(connection, players.c[column], values)))
    if column == "fide_id":  # After a merge two records may hold it, and it means the one that it came with.
        rows.sort(key=itemgetter(Player._fields.index("merged_into")))
    position = Player._fields.index(column)
    return {row[position]: tuple.__new__(Player, row) for row in rows}


def numbers_by_identity(connection: Connection, fide_ids: Iterable[int]) -> dict[tuple[int, str, int], int]:
    """By FIDE id, name and birth year. An id that two records hold, as after a merge, is left out."""
    columns = [players.c[name] for name in ("number", "fide_id", "name", "birth_year")]
    numbers, ids, names, years = fetch_columns(connection, columns, among(connection, players.c.fide_id, fide_ids))
    names = names.take(np.arange(len(ids)))
    ordered = np.sort(ids)
    held_twice = ordered[1:][ordered[1:] == ordered[:-1]]
    identities = zip(ids.tolist(), names, years.tolist(), strict=True)
    by_identity = dict(zip(identities, numbers.tolist(), strict=True))
    for row in np.flatnonzero(is_among(ids, held_twice)).tolist():
        by_identity.pop((int(ids[row]), names[row], int(years[row])), None)
    return by_identity


def lacks_fide_id(connection: Connection, before: int) -> bool:
    """Whether any player numbered below this has none."""
    lacking = players.c.fide_id == 0, players.c.number < before, players.c.erased_from != RETIRED
    return connection.execute(select(players.c.number).where(*lacking).limit(1)).first() is not None


def player_columns(
    connection: Connection, names: Sequence[str], numbers: PlayerNumbers | None = None
) -> list[tuple[Any, ...]]:
    """Some columns of these players, or of all, by number."""
    query = select(*(players.c[name] for name in names)).order_by(players.c.number)
    if numbers is not None:
        query = query.where(among(connection, players.c.number, np.sort(numbers)))
    return fetch_rows(connection, query)


def add_players(connection: Connection, new: Sequence[Player]) -> None:
    insert_rows(connection, players, new)


def update_players(connection: Connection, changed: Sequence[Player], since: Month | None = None) -> FirstLists:
    """The lists before `since` keep the club, federation, title and membership that they show, unless it was unknown.

    By default, those are the lists that are published. An erased player keeps only the membership.
    """
    if not changed:
        return {}
    forget_former_details(connection, [player.number for player in changed if player.erased_from], but="member_until")
    living = [player for player in changed if not player.erased_from]
    first_lists = _keep_former_details(connection, living, since)
    statement = update(players).where(players.c.number == bindparam("whose"))
    rows = [dict(zip(("whose", *Player._fields[1:]), player, strict=True)) for player in changed]
    connection.execute(statement, rows)
    return first_lists


def _keep_former_details(connection: Connection, changed: Sequence[Player], since: Month | None) -> FirstLists:
    first_open = first_open_list(connection) if since is None else since
    stored = players_by(connection, "number", [player.number for player in changed])
    first_lists = {}
    for detail in DATED_DETAILS:
        value_of = attrgetter(detail)
        new_values = {new.number: value_of(new) for new in changed if value_of(new) != value_of(stored[new.number])}
        timelines = read_timelines(connection, detail, new_values) if new_values else {}
        for number, timeline in timelines.items():
            first = 0 if since is None and fills_a_gap(detail, timeline) else first_open
            timeline.put(Span(first, FOR_EVER, new_values[number]))
            first_lists[number, detail] = first
        write_timelines(connection, detail, timelines)
    return first_lists


def merges(connection: Connection) -> dict[int, int]:
    """Each dropped player, and who holds their games now."""
    query = select(players.c.number, players.c.merged_into).where(players.c.merged_into > _ZERO)
    direct: dict[int, int] = dict(fetch_rows(connection, query))
    final = {}
    for dropped, kept in direct.items():
        while kept in direct:
            kept = direct[kept]
        final[dropped] = kept
    return final


def birth_years(connection: Connection, numbers: PlayerNumbers | None = None, since: int = 1) -> Numbers:
    """By player number: the years of these players, or of all born since that year; otherwise 0."""
    wanted = players.c.birth_year >= since if numbers is None else among(connection, players.c.number, numbers)
    rows = fetch_array(connection, players, _NUMBERS, ("number", "birth_year"), wanted)
    born = np.zeros(highest_number(connection) + 1, np.int16)
    born[rows["number"]] = rows["birth_year"]
    return born


def _numbers(connection: Connection, *conditions: ColumnElement[bool]) -> PlayerNumbers:
    numbers: PlayerNumbers = fetch_array(connection, players, _NUMBERS, ("number",), *conditions)["number"]
    return numbers


def current_numbers(connection: Connection) -> PlayerNumbers:
    """In order: everybody but those who were merged into another, and the blanks that an undone import left."""
    return np.sort(_numbers(connection, players.c.merged_into == 0, players.c.erased_from != RETIRED))


def erased_by(connection: Connection, month: Month) -> PlayerNumbers:
    """The players who were erased before this list was published."""
    return _numbers(connection, players.c.erased_from > _ZERO, players.c.erased_from <= month)


def unlisted(connection: Connection) -> PlayerNumbers:
    return _numbers(connection, literal_column("unlisted"))


def left_off(connection: Connection, month: Month) -> PlayerNumbers:
    """The players that this list does not show."""
    return np.concatenate([erased_by(connection, month), unlisted(connection)])


def without_birth_year(connection: Connection) -> PlayerNumbers:
    return _numbers(connection, players.c.birth_year == 0)


def women(connection: Connection) -> PlayerNumbers:
    return _numbers(connection, players.c.sex == "F")


def born_between(connection: Connection, earliest: int, latest: int) -> PlayerNumbers:
    """An erased player's year is kept for the arithmetic alone, so they are not among them."""
    return _numbers(connection, players.c.birth_year.between(earliest, latest), players.c.erased_from == 0)


def count_players(connection: Connection, **equal: int) -> int:
    conditions = [players.c[key] == value for key, value in equal.items()]
    return connection.scalar(select(func.count()).select_from(players).where(*conditions)) or 0


def numbers_by_name(connection: Connection, offset: int, limit: int, **equal: int) -> list[int]:
    query = select(players.c.number).filter_by(**equal).order_by(func.lower(players.c.name), players.c.number)
    return list(connection.scalars(query.offset(offset).limit(limit)))


def some_ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(players.c.id).order_by(players.c.number).limit(1000)))


def add_names(connection: Connection, names: Iterable[tuple[str, int]], are_new: bool) -> None:
    """Pairs of a name key and a player."""
    rows = [(rotation, player) for key, player in dict.fromkeys(names) for rotation in rotations(key)]
    if not are_new:
        rows = list(set(rows).difference(named(connection, [key for key, _ in rows])))
    rows.sort(key=itemgetter(0))
    insert_rows(connection, name_keys, rows)


def named(connection: Connection, keys: Iterable[str]) -> list[tuple[str, int]]:
    return fetch_rows(connection, select(name_keys).where(among(connection, name_keys.c.key, keys)))


def names_beginning(connection: Connection, prefix: str, limit: int | None = None) -> list[tuple[str, int]]:
    query = select(name_keys).where(name_keys.c.key >= prefix, name_keys.c.key < prefix + "\U0010ffff")
    return fetch_rows(connection, query.order_by(name_keys.c.key).limit(limit))


def names_of(connection: Connection, numbers: Iterable[int] | None = None) -> list[tuple[str, int]]:
    query = select(name_keys)
    if numbers is not None:
        query = query.where(among(connection, name_keys.c.player, numbers))
    return fetch_rows(connection, query)


def without_fide_id(connection: Connection) -> list[tuple[int, str, str]]:
    query = select(players.c.number, players.c.name, players.c.native_name)
    return fetch_rows(connection, query.where(players.c.fide_id == 0, players.c.erased_from == 0))


def drop_names(connection: Connection, player: int, keys: Iterable[str]) -> int:
    filed = [rotation for key in keys for rotation in rotations(key)]
    wanted = (name_keys.c.player == player, among(connection, name_keys.c.key, filed))
    return connection.execute(delete(name_keys).where(*wanted)).rowcount


def recognised(connection: Connection, hashes: Iterable[str]) -> list[tuple[str, int]]:
    return fetch_rows(connection, select(recognitions).where(among(connection, recognitions.c.hash, hashes)))


def recognitions_of(connection: Connection, numbers: Iterable[int]) -> list[tuple[str, int]]:
    return fetch_rows(connection, select(recognitions).where(among(connection, recognitions.c.player, numbers)))


def has_recognitions(connection: Connection) -> bool:
    return connection.execute(select(recognitions).limit(1)).first() is not None


def remember(connection: Connection, answers: Iterable[tuple[str, int]], replace: bool = True) -> None:
    """Pairs of a hash and a player. With `replace`, a hash no longer stands for anyone else."""
    rows = set(answers)
    hashes = [hashed for hashed, _ in rows]
    if replace:
        connection.execute(delete(recognitions).where(among(connection, recognitions.c.hash, hashes)))
    insert_rows(connection, recognitions, sorted(rows - set(recognised(connection, hashes))))


def forget_answers(connection: Connection, player: int) -> None:
    connection.execute(delete(recognitions).where(recognitions.c.player == player))


def forget(connection: Connection, player: int, hashes: Iterable[str]) -> None:
    wanted = recognitions.c.player == player, among(connection, recognitions.c.hash, hashes)
    connection.execute(delete(recognitions).where(*wanted))


def drop_names_and_recognitions(connection: Connection, numbers: Sequence[int]) -> None:
    for table in (name_keys, recognitions):
        connection.execute(delete(table).where(among(connection, table.c.player, numbers)))


def with_log_lines(connection: Connection, numbers: Iterable[int]) -> set[int]:
    """Those of these players whose personal data a line of the log holds."""
    return set(connection.scalars(select(log.c.player).where(among(connection, log.c.player, numbers))))
