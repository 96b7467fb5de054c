"""Reports for the public pages."""

import threading
from dataclasses import replace
from functools import lru_cache

from ledger.dates import Month
from ledger.records import Speed
from ledger.services.lists.selection import Selection
from ledger.services.seasons.report import Prize, everybodys_totals, report_page
from ledger.services.seasons.span import Span, span_of, spans_by_year
from ledger.services.seasons.tally import Totals
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.database import Database
from ledger.store.log import LogLine
from ledger.views.report import Report

_SPANS_KEPT = 8


class PublicReports:
    """A span's games are rated once, however its table is then filtered, sorted and paged."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept_totals = lru_cache(_SPANS_KEPT)(self._totals)
        self._lock = threading.Lock()

    def _totals(self, span: Span, speed: Speed, _last_change: LogLine) -> Totals:
        with self._database.reading() as connection:
            return everybodys_totals(LedgerState(connection), span, speed)

    def report(
        self, first: Month | None, last: Month | None, selection: Selection, prize: Prize, page: slice
    ) -> Report:
        with self._database.reading() as connection:
            span = span_of(LedgerState(connection), first, last)
            last_change = desk.last_change(connection)
        with self._lock:
            totals = self._kept_totals(span, selection.speed, last_change)
        with self._database.reading() as connection:
            state = LedgerState(connection)
            selection = replace(selection, birth_years=state.settings.show_birth_years)
            return report_page(state, span, totals, selection, prize, page)

    def years(self) -> dict[int, Span]:
        with self._database.reading() as connection:
            return spans_by_year(LedgerState(connection))
