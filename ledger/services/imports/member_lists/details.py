"""Names and details where lists of several months meet: the newest stand today, and each list keeps its own."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import pairwise
from operator import attrgetter

import numpy as np

from ledger.dates import FOR_EVER, Month
from ledger.rules.arrays import distinct
from ledger.services.identity.traces import Trace
from ledger.services.imports.member_lists.old_lists import opening_with
from ledger.services.imports.member_lists.placed import PlacedRows
from ledger.services.state import LedgerState
from ledger.store.people.former_details import (
    DATED_DETAILS,
    all_values,
    ever_having,
    first_open_list,
    read_timelines,
    show_today_from,
    write_timelines,
)
from ledger.store.people.timeline import Span
from ledger.store.ratings.given import OPENINGS, given_players
from ledger.store.ratings.past_lists import read_past_players, write_past_players

ON_PAST_LISTS = "on past lists"  # A kind of trace. Its value is a detail, and a span of it as it was.
_MOST_HELD = 50_000  # Players whose past details wait to be written.
_dated_details = attrgetter(*DATED_DETAILS)
_Rows = dict[tuple[int, tuple[str, ...]], list[Month]]  # The lists that show a player with these dated details.


class Age(Enum):
    """Of a row, beside what the ledger has on that player."""

    OLDER = auto()
    SAME = auto()  # Or the row is from no list, and so of today.
    NEWER = auto()  # From a later list than the one that their details came from.


class DetailsByList:
    """For one import. Note each batch's newest list, then its rows, and save at the end."""

    def __init__(self, state: LedgerState) -> None:
        self.opening = state.opening  # As it will be, from what has been read so far.
        self.has_written = False  # Whether a past list now shows other details.
        self.traces: list[Trace] = []
        self._state = state
        self._newest = 0
        self._months = set(state.all_lists)
        numbers, months = read_past_players(state.connection)
        self._stored_lists = dict(zip(numbers.tolist(), months.tolist(), strict=True))
        self._lists = dict(self._stored_lists)  # By player: the list that their details come from.
        self._past: dict[tuple[str, ...], _Rows] = {}  # By the details that their files have.
        self._on_past_lists: set[int] = set()
        self._given_details: dict[Month, set[str]] = defaultdict(set)  # What the files of each past list have.

    def note_list(self, month: Month) -> None:
        self._months.add(month)
        if month <= self._newest:
            return
        state = self._state
        opening = opening_with(state, month)
        if self.opening == state.opening and opening > state.opening > 0:
            for number in given_players(state.connection, OPENINGS).tolist():
                self._lists[number] = state.opening
        self._newest = month
        self.opening = opening

    def age(self, number: int, month: Month) -> Age:
        """Details that came from no list are today's, which only the opening list may change."""
        if not month:
            return Age.SAME
        known = self._lists.get(number)
        if month < (known or self.opening or FOR_EVER):
            return Age.OLDER
        return Age.NEWER if known and month > known else Age.SAME

    def note_taken(self, number: int, month: Month) -> None:
        """The player's details are now those of this list. The opening list's count as today's."""
        if self.is_past(month):
            self._lists[number] = month
        else:
            self._lists.pop(number, None)

    def first_to_show(self, month: Month) -> Month | None:
        """The first list that shows what a row of this month changes, if earlier lists must keep their own."""
        if month == self._state.opening or month <= min(self._months, default=month):
            return None
        return max(month, first_open_list(self._state.connection))

    def has_other_list_than(self, month: Month) -> bool:
        return bool(self._months - {month})

    def is_past(self, month: Month) -> bool:
        return 0 < month < (self.opening or FOR_EVER)

    def note_rows(self, rows: PlacedRows) -> None:
        """A past list shows the club and the like that its file gives, blank or not, if it has such a column."""
        details = tuple(detail for detail in DATED_DETAILS if detail in rows.file.reading.fields)
        months = rows.ratings["since"]
        is_past = (months > 0) & (months < (self.opening or FOR_EVER))
        if not is_past.any():
            return
        months = months[is_past]
        past_rows = rows.batch.rating_rows[is_past]
        past = self._past.setdefault(details, defaultdict(list))
        shown = list(zip(rows.numbers, map(_dated_details, rows.batch.members), strict=True))
        for row, month in zip(past_rows.tolist(), months.tolist(), strict=True):
            past[shown[row]].append(month)
        self._on_past_lists.update(np.take(rows.numbers, distinct(past_rows)).tolist())
        for month in distinct(months).tolist():
            self._given_details[month].update(details)
        if len(past) > _MOST_HELD:
            self._write_past_details()

    def save(self) -> None:
        self._write_past_details()
        for detail in DATED_DETAILS:
            self._leave_blank_where_not_given(detail)
        self._lists = {number: month for number, month in self._lists.items() if self.is_past(month)}
        self._on_past_lists = set()  # Its memory is needed for the ratings.
        changed = dict.fromkeys(self._stored_lists.keys() - self._lists.keys(), 0)
        changed |= dict(self._lists.items() - self._stored_lists.items())
        numbers = sorted(changed)
        months = [changed[number] for number in numbers]
        write_past_players(self._state.connection, np.array(numbers, int), np.array(months, int))

    def _write_past_details(self) -> None:
        places = self._places()
        for details, rows in self._past.items():
            runs = {row: list(_runs(months, places)) for row, months in rows.items()}
            for detail in details:
                column = DATED_DETAILS.index(detail)
                spans: dict[int, list[Span]] = defaultdict(list)
                for (number, values), its_runs in runs.items():
                    spans[number] += [Span(first, last, values[column]) for first, last in its_runs]
                self._write_spans(detail, spans)
        self._past.clear()

    def _leave_blank_where_not_given(self, detail: str) -> None:
        """On the new past lists. They would otherwise show today's, but only if today's was loaded first."""
        connection = self._state.connection
        new_lists = self._given_details.keys() - self._state.all_lists
        months = [month for month in new_lists if detail not in self._given_details[month]]
        if not months:
            return
        blanks = [Span(first, last, "") for first, last in _runs(months, self._places())]
        having = ever_having(connection, detail, all_values(connection, detail))
        self._write_spans(detail, dict.fromkeys(self._on_past_lists.intersection(having), blanks))

    def _places(self) -> dict[Month, int]:
        """Where each list stands among all of them."""
        self._months.update(self._given_details)
        return {month: place for place, month in enumerate(sorted(self._months))}

    def _write_spans(self, detail: str, spans: dict[int, list[Span]]) -> None:
        changed = {}
        for number, timeline in read_timelines(self._state.connection, detail, spans).items():
            for span in spans[number]:
                replaced = [old for old in timeline.within(span.first, span.last) if old.value != span.value]
                if replaced:
                    timeline.put(span)
                    changed[number] = timeline
                    self.has_written = True
                    self._trace(number, detail, replaced)
        write_timelines(self._state.connection, detail, changed)

    def _trace(self, number: int, detail: str, replaced: list[Span]) -> None:
        """Only a list that was there before has anything to go back to."""
        for span in replaced:
            if any(span.first <= month <= span.last for month in self._state.past_lists):
                self.traces.append(Trace(number, ON_PAST_LISTS, json.dumps([detail, *span], ensure_ascii=False)))


def _runs(months: list[Month], places: dict[Month, int]) -> Iterator[tuple[Month, Month]]:
    """The first and last of each run of these months that no other list interrupts."""
    ordered = sorted(set(months))
    first = ordered[0]
    for month, following in pairwise(ordered):
        if places[following] > places[month] + 1:
            yield first, month
            first = following
    yield first, ordered[-1]


def restore_past_details(state: LedgerState, traces: Iterable[Trace]) -> None:
    """For an undo: what the past lists showed before the import corrected them."""
    for trace in traces:
        if trace.kind == ON_PAST_LISTS:
            detail, *span = json.loads(trace.value)
            timelines = read_timelines(state.connection, detail, [trace.player])
            timelines[trace.player].put(Span(*span))
            write_timelines(state.connection, detail, timelines)


def forget_details_of_undone_lists(state: LedgerState) -> None:
    """For an undo of the latest lists, whose months the ledger may now come to publish itself."""
    show_today_from(state.connection, max(state.all_lists, default=-1) + 1)
