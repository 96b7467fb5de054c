"""FIDE tournament reports, TRF06 to TRF26. Team records add nothing: every game is on its players' rows."""

import re
from dataclasses import dataclass, field

import numpy as np

from ledger.messages import Phrase, Problem, Verbatim
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.people import too_long
from ledger.readers.fields.time_controls import TimeControl, parse_time_control, read_time_control
from ledger.readers.fields.titles import GIVE_EVENT
from ledger.readers.limits import LONGEST_TEXT
from ledger.readers.trf.dates import read_dates
from ledger.readers.trf.national import RECORD, national_entries
from ledger.readers.trf.rows import read_rows, unwrapped
from ledger.records import Report

_NAME = "012"
_PLACE = "022"
_FEDERATION = "032"
_START = "042"
_END = "052"
_CLOCK = "122"
_ROUND_DATES = "132"
_CODED_CLOCK = "222"
_HEADS = frozenset((_NAME, _PLACE, _FEDERATION, _START, _END, _CLOCK, _CODED_CLOCK, _ROUND_DATES))
_STRAY_ROW = re.compile(r"\W+001\s.{70}|001\S.{70}")


@dataclass(slots=True)
class _Records:
    """One event's records: those about the event by their code, and its players' rows."""

    heads: dict[str, tuple[str, int]] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    national: list[tuple[str, int]] = field(default_factory=list)

    def whole(self, code: str) -> str:
        return self.heads[code][0] if code in self.heads else ""

    def text(self, code: str) -> str:
        return self.whole(code)[3:].strip()

    def line(self, code: str) -> int:
        return self.heads[code][1] if code in self.heads else 0


def read(text: str, context: Context) -> list[Report]:
    context.reading.format = Verbatim("TRF")
    events = [records for records in _split(text, context) if records.rows]
    if not events:
        phrase = Phrase("the report has no player rows (record 001): is the file cut short?")
        raise UnreadableFile(Problem("no-player-rows", phrase))
    reports = [_report(records, context) for records in events]
    return [report for report in reports if report]


def _split(text: str, context: Context) -> list[_Records]:
    """Reports that were joined into one file come apart where the second name stands."""
    records = _Records()
    events = [records]
    for number, line in enumerate(text.split("\n"), 1):
        if line[:4] == "001 ":
            records.rows.append(line)
            records.lines.append(number)
        elif records.rows and (row := unwrapped(records.rows[-1], line)):
            records.rows[-1] = row
        elif (code := line[:4].rstrip()) in _HEADS:
            if code == _NAME and records.rows and code in records.heads:
                records = _Records()
                events.append(records)
            if not records.text(code):
                records.heads[code] = (line, number)
        elif RECORD.match(line):
            records.national.append((line, number))
        elif _STRAY_ROW.match(line):
            phrase = Phrase('{row} is out of place: a player\'s row begins with "001 " in column 1', row=quoted(line))
            context.refuse(Problem("columns-out-of-place", phrase), number)
    return events


def _report(records: _Records, context: Context) -> Report | None:
    name = _event_name(records, context)
    stated = [(records.text(code), records.line(code)) for code in (_START, _END)]
    dates, round_days = read_dates(stated, records.whole(_ROUND_DATES), context)
    clock = _clock(records, context)
    national = national_entries(records.national, context)
    entrants, pairings = read_rows(records.rows, records.lines, national, context)
    if not dates:
        return None
    if any(round_days):
        by_round = np.array((0, *round_days, 0), np.int32)  # Rounds count from 1, and may outnumber their dates.
        pairings["day"] = by_round.take(pairings["round"], mode="clip")
    clock.apply_to(pairings)
    host = records.text(_FEDERATION)
    return Report(
        context.reading.file,
        name,
        dates.start,
        dates.end,
        entrants,
        pairings,
        is_crosstable=True,
        has_own_dates=dates.are_own,
        time_control=(records.text(_CLOCK) or records.text(_CODED_CLOCK))[:LONGEST_TEXT],
        place=records.text(_PLACE)[:LONGEST_TEXT],
        federation=host if re.fullmatch("[A-Z]{3}", host) else "",
    )


def _event_name(records: _Records, context: Context) -> str:
    name = context.options.event or records.text(_NAME)
    if not name:
        phrase = Phrase("the report does not name its event (record 012)")
        context.refuse(Problem("no-event-name", phrase, remedies=[GIVE_EVENT]))
    elif len(name) > LONGEST_TEXT:
        context.refuse(too_long(name), records.line(_NAME))
    return name


def _clock(records: _Records, context: Context) -> TimeControl:
    """From the coded time control if it can be read, or else from the one in prose."""
    coded = records.text(_CODED_CLOCK)
    uses_coded = bool(coded and (not records.text(_CLOCK) or parse_time_control(coded, in_seconds=True)))
    code = _CODED_CLOCK if uses_coded else _CLOCK
    clock = read_time_control(records.text(code), context, in_seconds=uses_coded)
    if isinstance(clock, Problem):
        context.refuse(clock, records.line(code))
        return TimeControl()
    return clock
