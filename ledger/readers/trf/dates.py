"""A tournament report's start, end and round dates, which programs write in many orders."""

import re
from dataclasses import replace
from functools import lru_cache

from ledger.dates import Day
from ledger.messages import Note, Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import (
    GIVE_DATE,
    EventDates,
    day_in_order,
    event_dates,
    is_blank_date,
    meanings,
    read_days,
)
from ledger.readers.trf.rows import CELL, FIRST_CELL

RoundDays = tuple[Day, ...]  # 0 for a round with none.

_LONGEST_EVENT = 400  # Days. An order that makes an event longer is not what was meant.
# Where the year, month and day stand: as specified, and then as some programs have them.
_ROUND_DATE_ORDERS = ((0, 1, 2), (0, 2, 1), (2, 1, 0), (2, 0, 1))


def read_dates(
    start_and_end: list[tuple[str, int]], rounds_record: str, context: Context
) -> tuple[EventDates | None, RoundDays]:
    """The start and the end come with their lines. If the event has no dates, that is a problem."""
    in_each_order = _round_days_in_each_order(rounds_record)
    as_specified = in_each_order[0]
    days = _stated_days(
        [(text, line) for text, line in start_and_end if not is_blank_date(text)], as_specified, context
    )
    if days is None:
        return None, ()
    if len(days) < 2:
        days += _implied_days(days, as_specified, context)
    dates = event_dates(days, context)
    if not dates:
        context.refuse(Problem("no-date", Phrase("the report has no start date (record 042)"), remedies=[GIVE_DATE]))
        return None, ()
    return dates, _best_round_days(in_each_order, dates, context)


@lru_cache(maxsize=1024)
def _round_days_in_each_order(record: str) -> tuple[RoundDays, ...]:
    cells = [re.findall(r"[0-9]+", record[at : at + CELL]) for at in range(FIRST_CELL, len(record.rstrip()), CELL)]
    in_each_order = []
    for year, month, day in _ROUND_DATE_ORDERS:
        texts = [f"{cell[year]}/{cell[month]}/{cell[day]}" if len(cell) == 3 else "" for cell in cells]
        in_each_order.append(tuple(day_in_order(text, "ymd") for text in texts))
    return tuple(in_each_order)


def _stated_days(stated: list[tuple[str, int]], round_days: RoundDays, context: Context) -> list[Day] | None:
    """None if one cannot be read."""
    texts = [text for text, _ in stated]
    first_line = min((line for _, line in stated), default=0)
    read = read_days(texts, context, lambda orders: _likely_orders(orders, texts, round_days), first_line)
    days = []
    for text, line in stated:
        day = read[text]
        if not isinstance(day, Problem):
            days.append(day)
        elif meanings(text):
            context.refuse(day, line)
            return None
        elif context.options.date:
            context.warn(Note("date-ignored", Phrase("{text} is not a date, and was ignored", text=quoted(text))), line)
        else:
            context.refuse(replace(day, remedies=[GIVE_DATE]), line)
            return None
    if days and days[-1] < days[0]:
        phrase = Phrase(
            "the event ends ({end}) before it starts ({start}): correct it",
            end=quoted(texts[1]),
            start=quoted(texts[0]),
        )
        context.refuse(Problem("ends-before-start", phrase), line)
    return days


def _likely_orders(orders: list[str], texts: list[str], round_days: RoundDays) -> list[str]:
    """Those that give a possible length, then those that start with round 1, then the one that is specified."""
    starts = {order: day_in_order(texts[0], order) for order in orders}
    ends = {order: day_in_order(texts[-1], order) for order in orders}
    orders = [order for order in orders if 0 <= ends[order] - starts[order] <= _LONGEST_EVENT] or orders
    orders = [order for order in orders if starts[order] in round_days[:1]] or orders
    return ["ymd"] if "ymd" in orders else orders


def _implied_days(stated: list[Day], round_days: RoundDays, context: Context) -> list[Day]:
    """Where the start or the end is missing the rounds supply it, if they are in order and agree with the other."""
    known = [day for day in round_days if day]
    if not known or known != sorted(known) or known[-1] - known[0] > _LONGEST_EVENT:
        return []
    if (stated and stated[0] not in (known[0], known[-1])) or (not stated and context.options.date):
        return []
    context.assume("dates-from-rounds", Phrase("start or end taken from the round dates"))
    return known


def _best_round_days(in_each_order: tuple[RoundDays, ...], dates: EventDates, context: Context) -> RoundDays:
    """In the order that puts most rounds within the event, and without those outside it."""
    within = []
    for round_days in in_each_order:
        within.append(tuple(day if dates.start <= day <= dates.end else 0 for day in round_days))
    best = min(within, key=lambda round_days: round_days.count(0))
    if best != within[0]:
        context.assume("round-date-order", Phrase("round dates not year/month/day"))
    elif best != in_each_order[0]:
        context.assume("round-dates-ignored", Phrase("round dates outside the event ignored"))
    return best
