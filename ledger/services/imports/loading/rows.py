"""Every pairing of an import's files, as one set of columns, each with its fingerprint."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ledger.array_types import Days, Games, Mask, Numbers, Positions, Records
from ledger.dates import months_of
from ledger.options import ImportOptions
from ledger.records import NO_SPEED, PAIRING, Entrant, Report
from ledger.results import SWAPPED
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, speeds_of
from ledger.services.event_names import event_key
from ledger.services.events.save import name_list
from ledger.services.state import LedgerState
from ledger.store.results.sources import SOURCE_ROW, fingerprints


class Rows:
    """The files' rows stand one after another, as reports are many and small."""

    def __init__(self, state: LedgerState, files: Sequence[Sequence[Report]], options: ImportOptions) -> None:
        self.reports = [report for reports in files for report in reports]
        self._sizes = [len(report.pairings) for report in self.reports]
        self.of_report = _slices(self._sizes)
        self.of_file = _slices([sum(len(report.pairings) for report in reports) for reports in files])
        self.report_of_row = self.by_row(range(len(self.reports)))
        self.event_keys = [event_key(state, report.name) for report in self.reports]
        self.event_of_row = self.by_row(self.event_keys)

        self.pairings = joined([report.pairings for report in self.reports], PAIRING)
        self.start = self.by_row([report.start for report in self.reports])
        self.end = self.by_row([report.end for report in self.reports])
        self.is_in_crosstable = self.by_row([report.is_crosstable for report in self.reports]).astype(bool)
        self.is_undated = ~self.by_row([report.has_own_dates for report in self.reports]).astype(bool)

        salt = state.settings.salt.encode()
        spellings = [[_spelling(entrant, salt) for entrant in report.entrants] for report in self.reports]
        self.spellings = self.by_side(spellings)
        self.games = self._games(state, options)
        self.as_read = self._as_read()

    def __len__(self) -> int:
        return len(self.pairings)

    @cached_property
    def ratings(self) -> Numbers:
        """[colour, row]: the rating beside each name, or 0."""
        of_entrants = self.by_side([[entrant.rating for entrant in report.entrants] for report in self.reports])
        on_rows = np.stack([self.pairings["white_rating"], self.pairings["black_rating"]])
        return np.where(self.is_in_crosstable, of_entrants, on_rows)

    def by_row(self, values: Sequence[int]) -> Numbers:
        """From a value for each report."""
        return np.array(values, np.int64).repeat(self._sizes)

    def by_side(self, values: Sequence[Sequence[int]]) -> Numbers:
        """[colour, row], from a value for each entrant of each report. A bye's opponent gets 0."""
        # Each report's values stand behind a 0, which is where NOBODY, -1, points.
        padded = np.array([value for of_report in values for value in (0, *of_report)], np.int64)
        offsets = self.by_row([part.start + 1 for part in _slices([len(of_report) + 1 for of_report in values])])
        return padded.take(np.stack([offsets + self.pairings["white"], offsets + self.pairings["black"]]))

    def are_restated(self, last_read: Records) -> Mask:
        """The rows that were read before, but with another speed, list or date."""
        differs = [last_read[column] != self.as_read[column] for column in ("details", "day", "end")]
        restated: Mask = (last_read["day"] > 0) & np.any(differs, axis=0)
        return restated

    def place(self, row: int) -> tuple[str, int]:
        """Its file and line."""
        return self.reports[self.report_of_row[row]].file, int(self.pairings["line"][row])

    def sheet(self, row: int) -> str:
        """Its sheet's name, where its file has several."""
        number = self.report_of_row[row]
        sheets = self.reports[number].sheets
        return sheets[row - self.of_report[number].start] if sheets else ""

    def reports_of(self, which: Mask | Positions) -> list[int]:
        reports: list[int] = np.unique(self.report_of_row[which]).tolist()
        return reports

    def _games(self, state: LedgerState, options: ImportOptions) -> Games:
        """With no players or event yet, and NO_SPEED where nothing states one."""
        pairings = self.pairings
        games = np.zeros(len(pairings), GAME)
        for column in ("result", "round", "day", "seconds", "first_moves"):
            games[column] = pairings[column]
        games["day"] = np.where(self.is_undated & ~self.is_in_crosstable, self.start, games["day"])
        games["marks"] = ~pairings["colours"] * Mark.NO_COLOURS + pairings["unequal"] * Mark.UNEQUAL_CLOCKS
        games["speed"] = self.stated_speeds(state) if options.speed is None else options.speed

        has_list = pairings["list"] > 0
        name_list(games, has_list, pairings["list"][has_list])
        if options.list:
            name_list(games, slice(None), options.list)
        return games

    def stated_speeds(self, state: LedgerState) -> Numbers:
        """The speed that the file names, or else that of its time control."""
        speeds: Numbers = self.pairings["speed"].copy()
        seconds = self.pairings["seconds"]
        months = months_of(self.start)
        is_timed = (speeds == NO_SPEED) & (seconds > 0)
        for since, rules in state.rulebook.rule_sets:
            governed = is_timed & (months >= since)
            speeds[governed] = speeds_of(seconds[governed], rules)
        return speeds

    def _as_read(self) -> Records:
        """What a source keeps of each row. Ledgers store these fingerprints, so what goes into them never changes."""
        games = self.games
        as_read = np.zeros(len(games), SOURCE_ROW)
        as_read["day"] = np.where(games["day"] > 0, games["day"], self.start)
        as_read["end"] = np.where(self.is_in_crosstable, self.end, as_read["day"])

        # A crosstable may gain round dates later, and the user's date for an undated file changes every week.
        date: Days = np.where(self.is_in_crosstable, self.start, games["day"]) * ~self.is_undated
        sides = self.in_fixed_order(self.spellings)
        as_read["fingerprint"] = fingerprints(*sides, games["round"], date, self.event_of_row)
        details = (games[column] for column in ("speed", "seconds", "first_moves", "marks", "list"))
        as_read["details"] = fingerprints(*details)
        return as_read

    def in_fixed_order(self, sides: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Both sides and the result. Where a file gives no colours, it does not matter whom it names first."""
        white, black = sides
        results = self.games["result"]
        swaps = ~self.pairings["colours"] & (black != 0) & (black < white)
        first = np.where(swaps, black, white)
        second = np.where(swaps, white, black)
        return first, second, np.where(swaps, SWAPPED.take(results), results)


def _slices(sizes: Sequence[int]) -> list[slice]:
    return [slice(start, end) for start, end in pairwise(accumulate(sizes, initial=0))]


def _spelling(entrant: Entrant, salt: bytes) -> int:
    """Salted, so that a fingerprint gives away no name."""
    text = f"{entrant.name.casefold()}|{entrant.id}|{entrant.fide_id}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7, key=salt).digest())
