"""The club, federation, title and membership that each list shows.

The players table holds today's. A row here holds what a player had up to and including some list.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date

import numpy as np
from sqlalchemy import ColumnElement, bindparam, delete, func, select, union, update

from ledger.array_types import PlayerNumbers
from ledger.dates import FOR_EVER, Month
from ledger.store.bulk import among, fetch_columns, fetch_rows, insert_rows
from ledger.store.connection import Connection
from ledger.store.people.timeline import Span, Timeline
from ledger.store.schema import former_details, lists, players
from ledger.store.settings import read_settings

DATED_DETAILS = ("federation", "club", "title", "member_until")
Timelines = dict[int, Timeline]  # Of one detail, by player.


def first_open_list(connection: Connection) -> Month:
    """The first list that shows a change made today. The opening list is open until another is built on it."""
    last = connection.scalar(select(func.max(lists.c.month))) or 0
    if last and last != read_settings(connection).opening:
        return last + 1
    return last


def fills_a_gap(detail: str, timeline: Timeline) -> bool:
    """Whether the detail was only unknown so far, so that a first value holds for the past too. Titles are earned."""
    return timeline.is_always_blank and detail != "title"


def read_timelines(connection: Connection, detail: str, numbers: Iterable[int]) -> Timelines:
    wanted = list(numbers)
    query = select(former_details.c.player, former_details.c.last_list, former_details.c.value)
    query = query.where(former_details.c.detail == detail, among(connection, former_details.c.player, wanted))
    former = defaultdict(list)
    for number, last_list, value in sorted(fetch_rows(connection, query)):
        former[number].append((last_list, value))
    query = select(players.c.number, players.c[detail]).where(among(connection, players.c.number, wanted))
    return {number: Timeline(former[number], today) for number, today in fetch_rows(connection, query)}


def write_timelines(connection: Connection, detail: str, timelines: Timelines) -> None:
    """Both today's values and the former ones."""
    if not timelines:
        return
    theirs = among(connection, former_details.c.player, timelines)
    connection.execute(delete(former_details).where(former_details.c.detail == detail, theirs))
    rows = []
    for number, timeline in timelines.items():
        rows += [(number, detail, span.last, span.value) for span in timeline.spans[:-1]]
    insert_rows(connection, former_details, rows)
    today = [{"whose": number, detail: timeline.today} for number, timeline in timelines.items()]
    connection.execute(update(players).where(players.c.number == bindparam("whose")), today)


def show_today_from(connection: Connection, month: Month) -> None:
    """That list and all later ones show today's details. It is for lists that are no longer published."""
    for detail in DATED_DETAILS:
        query = select(former_details.c.player).filter_by(detail=detail).where(former_details.c.last_list >= month)
        timelines = read_timelines(connection, detail, set(connection.scalars(query)))
        for timeline in timelines.values():
            timeline.put(Span(month, FOR_EVER, timeline.today))
        write_timelines(connection, detail, timelines)


def forget_former_details(connection: Connection, numbers: Iterable[int], but: str = "") -> None:
    theirs = among(connection, former_details.c.player, numbers)
    connection.execute(delete(former_details).where(theirs, former_details.c.detail != but))


def former_values(
    connection: Connection, month: Month, numbers: Iterable[int] | None = None
) -> dict[str, dict[int, str]]:
    """By detail: what that list shows for the players who have changed it since. The others have today's."""
    query = select(former_details.c.detail, former_details.c.player, former_details.c.value)
    query = query.where(former_details.c.last_list >= month)
    if numbers is not None:
        query = query.where(among(connection, former_details.c.player, numbers))
    values: dict[str, dict[int, str]] = {detail: {} for detail in DATED_DETAILS}
    # Of a player's rows, the one that ends soonest comes last, and so is kept.
    for detail, number, value in fetch_rows(connection, query.order_by(former_details.c.last_list.desc())):
        values[detail][number] = value
    return values


def _on_list(
    connection: Connection, former: dict[int, str], fits_today: ColumnElement[bool], fitting: Collection[str]
) -> PlayerNumbers:
    """The players whose former value is among the `fitting` ones or, if they have none, who fit today."""
    (numbers,) = fetch_columns(connection, [players.c.number], fits_today)
    unchanged = numbers[~np.isin(numbers, list(former))]
    changed = [number for number, value in former.items() if value in fitting]
    return np.append(unchanged, np.array(changed, int))


def having(connection: Connection, month: Month, detail: str, values: Collection[str]) -> PlayerNumbers:
    """The players whom that list shows with one of these values."""
    former = former_values(connection, month)[detail]
    return _on_list(connection, former, among(connection, players.c[detail], values), values)


def unpaid(connection: Connection, month: Month, day: date) -> PlayerNumbers:
    """The players whose membership, as that list has it, ended before this day."""
    needed = day.isoformat()
    former = former_values(connection, month)["member_until"]
    ended = {until for until in former.values() if until and until < needed}
    return _on_list(connection, former, (players.c.member_until != "") & (players.c.member_until < needed), ended)


def ever_having(connection: Connection, detail: str, values: Iterable[str]) -> list[int]:
    """The players who have one of these values today, or on any list."""
    wanted = list(values)
    today = select(players.c.number).where(among(connection, players.c[detail], wanted))
    former = select(former_details.c.player).where(former_details.c.detail == detail)
    former = former.where(among(connection, former_details.c.value, wanted))
    return list(connection.scalars(union(today, former)))


def all_values(connection: Connection, detail: str, *conditions: ColumnElement[bool]) -> list[str]:
    """Every value that anybody has today, or on any list. The conditions are on the players."""
    today = select(players.c[detail]).where(*conditions)
    former = select(former_details.c.value).join(players).where(former_details.c.detail == detail, *conditions)
    values = {*connection.scalars(today.distinct()), *connection.scalars(former.distinct())}
    return sorted(values - {""})


def public_clubs(connection: Connection) -> list[str]:
    """The clubs that anybody but an unlisted player is or was in."""
    return all_values(connection, "club", ~players.c.unlisted, players.c.merged_into == 0)
