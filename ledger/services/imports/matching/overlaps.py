"""The rows that a file shares with each source. The work follows those rows, however large the file or the source."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ledger.array_types import Mask, Numbers, Positions, Records
from ledger.dates import Day
from ledger.rules.arrays import distinct, joined, occurrences
from ledger.store.results.sources import SOURCE_ROW, Source, SourceKind


class _Index:
    """Finds rows by their fingerprints."""

    def __init__(self, rows: Records) -> None:
        self._order = rows["fingerprint"].argsort()
        self._ordered = rows["fingerprint"].take(self._order)

    def like(self, others: Records) -> Positions:
        """In order: the rows that have the fingerprint of one of these."""
        wanted = distinct(others["fingerprint"])
        ends = self._ordered.searchsorted(wanted, "right")
        counts = ends - self._ordered.searchsorted(wanted, "left")
        shifts = (ends - counts.cumsum()).repeat(counts)
        return np.sort(self._order.take(np.arange(len(shifts)) + shifts))


class _Standing:
    """The rows of a source that have not left it."""

    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(~self._source.rows["has_left"]))

    def games_since(self, day: Day, but: set[int]) -> int:
        since = len(self._last_days) - bisect_left(self._last_days, day)
        return since - sum(self._last_day_of.get(game, -1) >= day for game in but)

    @cached_property
    def _last_day_of(self) -> dict[int, Day]:
        rows = self._source.rows[~self._source.rows["has_left"]]
        return {game: day for day, game in sorted(rows[["day", "game"]].tolist())}

    @cached_property
    def _last_days(self) -> list[Day]:
        return sorted(self._last_day_of.values())


class Pairs(NamedTuple):
    in_file: Positions
    in_source: Positions


@dataclass
class Overlap:
    source: Source
    file_rows: Records
    alike: Pairs  # On each side, the rows whose fingerprint the other side has. They are not paired off.
    standing: _Standing

    @cached_property
    def pairs(self) -> Pairs:
        return self._paired(self.alike.in_file)

    @cached_property
    def games(self) -> set[int]:
        """Those that the two share."""
        return set(self.source.rows["game"].take(self.pairs.in_source).tolist())

    @cached_property
    def lacking(self) -> int:
        """How many of the source's games the file lacks, beyond those that were simply trimmed off."""
        if len(self.pairs.in_source) == len(self.source.rows):
            return 0
        since = 0
        if self.source.kind is SourceKind.DATED:
            # The oldest shared day counts whole, or one row of a sheet's last night would pass for a trim.
            since = int(self.file_rows["day"][self.pairs.in_file].min())
        return self.standing.games_since(since, but=self.games)

    @property
    def is_most(self) -> bool:
        return len(self.games) > self.lacking

    def whole_source_among(self, is_free: Mask) -> Pairs | None:
        """The pairs, if these rows of the file hold all that the source still has, on the same days."""
        pairs = self._paired(self.alike.in_file[is_free[self.alike.in_file]])
        theirs = self.source.rows.take(pairs.in_source)
        is_whole = np.count_nonzero(~theirs["has_left"]) == self.standing.count
        has_same_days = np.array_equal(self.file_rows["day"][pairs.in_file], theirs["day"])
        return pairs if is_whole and has_same_days else None

    def _paired(self, in_file: Positions) -> Pairs:
        in_source = self.alike.in_source
        ours, theirs = _same_rows(self.file_rows.take(in_file), self.source.rows.take(in_source))
        return Pairs(in_file.take(ours), in_source.take(theirs))


class Sources:
    """The stored sources that an import's files could be versions of."""

    def __init__(self, sources: list[Source]) -> None:
        self._sources = [source for source in sources if source.kind is not SourceKind.TYPED]
        self._standing = [_Standing(source) for source in self._sources]
        sizes = [len(source.rows) for source in self._sources]
        self._starts = list(accumulate(sizes, initial=0))
        self._owners = np.arange(len(sizes)).repeat(sizes)
        self._index = _Index(joined([source.rows for source in self._sources], SOURCE_ROW))

    def overlaps(self, file_rows: Records, kind: SourceKind) -> list[Overlap]:
        """One for each source of this kind that shares a row with the file. The closest comes first."""
        if not self._sources:
            return []
        alike = self._index.like(file_rows)
        file_index = _Index(file_rows)
        overlaps = []
        for owner in set(self._owners.take(alike).tolist()):
            source = self._sources[owner]
            if source.kind is kind:
                first, end = alike.searchsorted(self._starts[owner : owner + 2])
                in_source = alike[first:end] - self._starts[owner]
                in_file = file_index.like(source.rows.take(in_source))
                overlaps.append(Overlap(source, file_rows, Pairs(in_file, in_source), self._standing[owner]))
        return sorted(overlaps, key=_closeness, reverse=True)


def _closeness(overlap: Overlap) -> tuple[bool, int, int, int]:
    return overlap.is_most, len(overlap.games), -overlap.lacking, overlap.source.number


def _same_rows(ours: Records, theirs: Records) -> tuple[Positions, Positions]:
    """Pairs off rows with the same fingerprint, first those whose details agree too."""
    exact = pair_equal(_with_details(ours), _with_details(theirs))
    if len(exact[0]) == min(len(ours), len(theirs)):
        return exact
    our_rest = np.delete(np.arange(len(ours)), exact[0])
    their_rest = np.delete(np.arange(len(theirs)), exact[1])
    loose = pair_equal(ours["fingerprint"][our_rest], theirs["fingerprint"][their_rest])
    return np.append(exact[0], our_rest[loose[0]]), np.append(exact[1], their_rest[loose[1]])


def _with_details(rows: Records) -> Numbers:
    """Both are hashes already, so their sum stands for the two."""
    both: Numbers = rows["fingerprint"] + rows["details"]
    return both


def pair_equal(ours: Numbers, theirs: Numbers) -> tuple[Positions, Positions]:
    """The first of a value with the first, the second with the second, and so on."""
    if np.array_equal(ours, theirs):
        return np.arange(len(ours)), np.arange(len(ours))
    our_keys, their_keys = (values + occurrences(values) for values in (ours, theirs))
    _, in_ours, in_theirs = np.intersect1d(our_keys, their_keys, assume_unique=True, return_indices=True)
    return in_ours, in_theirs
