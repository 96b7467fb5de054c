"""FIDE tournament reports, TRF06 to TRF26. Team records add nothing: every game is on its players' rows."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ledger.dates import Day
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.days import NO_DATE, is_blank_date, meanings, read_days, span
from ledger.readers.fields.people import too_long
from ledger.readers.fields.time_controls import TimeControl, parse_time_control, read_time_control
from ledger.readers.limits import LONGEST_TEXT
from ledger.readers.trf.rows import CELL, FIRST_CELL, read_rows, unwrapped
from ledger.records import Report

_NAME, _PLACE, _START, _END, _CLOCK, _CODED_CLOCK, _ROUND_DATES = "012", "022", "042", "052", "122", "222", "132"
_HEADS = frozenset((_NAME, _PLACE, _START, _END, _CLOCK, _CODED_CLOCK, _ROUND_DATES))
_LONGEST_EVENT = 400  # Days. A reading of the dates that makes an event longer is not what was meant.
_STRAY_ROW = re.compile(r"\W+001\s.{70}|001\S.{70}")


@dataclass(slots=True)
class _Records:
    heads: dict[str, tuple[str, int]] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    def head(self, code: str) -> tuple[str, int]:
        text, line = self.heads.get(code, ("", 0))
        return text[3:].strip(), line


def read_trf(text: str, context: Context) -> list[Report]:
    context.reading.format = "TRF"
    events = [each for each in _split(text, context) if each.rows]
    if not events:
        raise UnreadableFile("the report has no player rows (record 001): is the file cut short?")
    return [report for records in events if (report := _report(records, context))]


def _split(text: str, context: Context) -> list[_Records]:
    """Reports that were joined into one file come apart where the second name stands."""
    events = [records := _Records()]
    for number, line in enumerate(text.split("\n"), 1):
        code = line[:4]
        if code == "001 ":
            records.rows.append(line)
            records.lines.append(number)
        elif records.lines and (row := unwrapped(records.rows[-1], line)):
            records.rows[-1] = row
        elif (code := code.rstrip()) in _HEADS:
            if code == _NAME and records.rows and code in records.heads:
                events.append(records := _Records())
            if not records.head(code)[0]:
                records.heads[code] = line, number
        elif _STRAY_ROW.match(line):
            context.problem(f'{quoted(line)} is out of place: a player\'s row begins with "001 " in column 1', number)
    return events


def _report(records: _Records, context: Context) -> Report | None:
    name = context.options.event or records.head(_NAME)[0]
    if not name:
        context.problem("the report does not name its event (record 012): add --event NAME")
    elif len(name) > LONGEST_TEXT:
        context.problem(too_long(name), records.head(_NAME)[1])
    dates, (clock, clock_text) = _dates(records, context), _clock(records, context)
    entrants, pairings = read_rows(records.rows, records.lines, context)
    if not dates:
        return None
    start, end, has_own_dates, round_days = dates
    if any(round_days):
        pairings["day"] = np.array((0, *round_days, 0), np.int32).take(pairings["round"], mode="clip")
    for key, value in zip(clock._fields, clock, strict=True):
        pairings[key] = value
    place = records.head(_PLACE)[0][:LONGEST_TEXT]
    return Report(context.reading.file, name, start, end, entrants, pairings, True, has_own_dates, clock_text, place)


def _clock(records: _Records, context: Context) -> tuple[TimeControl, str]:
    (prose, line), (coded, coded_line) = records.head(_CLOCK), records.head(_CODED_CLOCK)
    if coded and (not prose or parse_time_control(coded, in_seconds=True)):
        clock, line = read_time_control(coded, context, in_seconds=True), coded_line
    else:
        clock = read_time_control(prose, context)
    if isinstance(clock, str):
        context.problem(clock, line)
        clock = TimeControl()
    return clock, (prose or coded)[:LONGEST_TEXT]


@lru_cache(maxsize=1024)
def _round_days(record: str) -> tuple[tuple[Day, ...], ...]:
    """The rounds' days as specified, year first, and then in the other orders that programs use."""
    cells = [re.findall(r"[0-9]+", record[at : at + CELL]) for at in range(FIRST_CELL, len(record.rstrip()), CELL)]

    def day(year: str, month: str, day: str) -> Day:
        found = meanings(f"{year}/{month}/{day}")
        return found.get("", 0) or found.get("ymd", 0)

    return tuple(
        tuple(day(cell[y], cell[m], cell[d]) if len(cell) == 3 else 0 for cell in cells)
        for y, m, d in ((0, 1, 2), (0, 2, 1), (2, 1, 0), (2, 0, 1))
    )


def _dates(records: _Records, context: Context) -> tuple[Day, Day, bool, tuple[Day, ...]] | None:
    heads = [head for head in (records.head(_START), records.head(_END)) if not is_blank_date(head[0])]
    texts, readings = [text for text, _ in heads], _round_days(records.heads.get(_ROUND_DATES, ("", 0))[0])

    def narrow(orders: list[str]) -> list[str]:
        days = {order: [meanings(text).get(order) or meanings(text).get("", 0) for text in texts] for order in orders}
        orders = [order for order in orders if 0 <= days[order][-1] - days[order][0] <= _LONGEST_EVENT] or orders
        orders = [order for order in orders if days[order][0] in readings[0][:1]] or orders
        return ["ymd"] if "ymd" in orders else orders

    found, days = read_days(texts, context, narrow), []
    for text, line in heads:
        day = found[text]
        if not isinstance(day, str):
            days.append(day)
        elif context.options.date and not meanings(text):
            context.warn(f"{quoted(text)} is not a date, and was ignored", line)
        else:
            context.problem(day if meanings(text) else f"{day}, or {NO_DATE}", line)
            return None
    if days and days[-1] < days[0]:
        context.problem(f"the event ends ({quoted(texts[1])}) before it starts ({quoted(texts[0])}): correct it", line)
    if len(days) < 2:
        days += _implied_days(days, readings[0], context)
    dates = span(days, context)
    if not dates:
        context.problem(f"the report has no start date (record 042): {NO_DATE}")
        return None
    start, end, _ = dates
    inside = [tuple(day if start <= day <= end else 0 for day in reading) for reading in readings]
    best = min(inside, key=lambda reading: reading.count(0))
    if best is not inside[0] or best != readings[0]:
        context.assume(
            "round dates outside the event ignored" if best is inside[0] else "round dates not year/month/day"
        )
    return *dates, best


def _implied_days(stated: list[Day], rounds: tuple[Day, ...], context: Context) -> list[Day]:
    """Where the start or the end is missing the rounds supply it, if they are in order and agree with the other."""
    known = [day for day in rounds if day]
    if not known or known != sorted(known) or known[-1] - known[0] > _LONGEST_EVENT:
        return []
    if (stated and stated[0] not in (known[0], known[-1])) or (not stated and context.options.date):
        return []
    context.assume("start or end taken from the round dates")
    return known
