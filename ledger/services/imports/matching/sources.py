"""Which source each file is a new version of, and so which of its rows the ledger has read before."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ledger.array_types import Days, Mask, Numbers, Positions, Records
from ledger.rules.arrays import joined, occurrences
from ledger.services.imports.loading.rows import Rows
from ledger.services.imports.questions.choices import ADD, VERSION
from ledger.services.imports.questions.files import FileQuestions
from ledger.store.sources import SOURCE_ROW, Source, SourceKind, fingerprints

ENOUGH_UNDATED_ROWS = 4  # So many rows of an undated sheet do not recur by chance on another day.


@dataclass(frozen=True)
class TypedRows:
    """Rows that were typed into a form. Those that it was opened with are known games, so nothing is inferred."""

    games: dict[int, int] = field(default_factory=dict)  # The id of the game that each such row stands for.
    removed: set[int] = field(default_factory=set)  # The ids of the games whose rows were deleted.
    edited: set[str] = field(default_factory=set)  # Of "date", "event" and "speed", which all rows share.


@dataclass
class Version:
    """A file, set against its source as last read."""

    file: str
    rows: slice
    source: Source  # A new one has no rows.
    has_rows_left_out: bool = False  # By its reader, as not to be rated.
    absent: Records = field(default_factory=lambda: np.zeros(0, SOURCE_ROW))  # The source's rows that the file lacks.
    unrelated: set[int] = field(default_factory=set)  # Games that the user has said are not this file's.
    typed: TypedRows | None = None


class _Overlap(NamedTuple):
    source: Source
    in_file: Positions
    in_source: Positions
    shared: int  # Games.
    lacking: int  # Games that the file lacks, and that were not simply trimmed off.

    @property
    def is_most(self) -> bool:
        return self.shared > self.lacking


def recognise(versions: list[Version], rows: Rows, sources: list[Source], asking: FileQuestions) -> Records:
    """Gives each version its source. Returns every row as it was last read, or blank if it is new."""
    last_read = np.zeros(len(rows), SOURCE_ROW)
    continued: set[int] = set()
    for version, candidates in zip(versions, _candidates(versions, rows, sources), strict=True):
        overlaps = [_overlap(rows.as_read[version.rows], source) for source in candidates]
        overlaps.sort(key=_closeness, reverse=True)
        if overlaps and _continues(version, overlaps[0], rows, last_read, asking):
            source = overlaps[0].source
            if source.number not in continued:  # A second version in one import becomes a source of its own.
                continued.add(source.number)
                version.source = source
                version.absent = np.delete(source.rows, overlaps[0].in_source)
        for overlap in overlaps[1:]:
            _take_in(version, overlap.source, rows, last_read)
    return last_read


def _closeness(overlap: _Overlap) -> tuple[bool, int, int, int]:
    return overlap.is_most, overlap.shared, -overlap.lacking, overlap.source.number


def _candidates(versions: list[Version], rows: Rows, sources: list[Source]) -> list[list[Source]]:
    """For each file, the sources of its kind with which it shares a row."""
    sources = [source for source in sources if source.kind is not SourceKind.TYPED]
    stored = joined([source.rows for source in sources], SOURCE_ROW)["fingerprint"]
    order = np.argsort(stored)
    owners = np.arange(len(sources)).repeat([len(source.rows) for source in sources]).take(order)
    stored = stored.take(order)
    starts = np.searchsorted(stored, rows.as_read["fingerprint"], "left")
    counts = np.searchsorted(stored, rows.as_read["fingerprint"], "right") - starts
    candidates = []
    for version in versions:
        sharing: set[int] = set()
        for offset in range(counts[version.rows].max(initial=0)):
            sharing.update(owners[starts[version.rows][counts[version.rows] > offset] + offset].tolist())
        candidates.append([sources[at] for at in sharing if sources[at].kind is version.source.kind])
    return candidates


def _overlap(file_rows: Records, source: Source) -> _Overlap:
    in_file, in_source = _same_rows(file_rows, source.rows)
    shared = set(source.rows["game"][in_source].tolist())
    gone = np.delete(source.rows, in_source)
    gone = gone[~gone["has_left"]]
    if source.kind is SourceKind.DATED:
        # The oldest day that the file shares counts whole, or one row of a sheet's last night would pass for a trim.
        gone = gone[gone["day"] >= file_rows["day"][in_file].min()]
    return _Overlap(source, in_file, in_source, len(shared), len(set(gone["game"].tolist()) - shared))


def _continues(version: Version, overlap: _Overlap, rows: Rows, last_read: Records, asking: FileQuestions) -> bool:
    """Whether the file is a version of this source. Notes the rows that are thereby known."""
    positions = overlap.in_file + version.rows.start
    as_last_read = overlap.source.rows[overlap.in_source]
    # A pair meets once in a round of an event, so such rows are no rematches, however few they are.
    has_rounds = rows.games["round"][positions].all()
    is_sure = overlap.is_most or bool(has_rounds and rows.event_of_row[positions].all())
    if version.source.kind is SourceKind.UNDATED and rows.start[positions].max() != overlap.source.rows["day"].max():
        if not overlap.is_most:
            return False  # On another day, some pairs meet again with the same result.
        is_telling = overlap.shared >= ENOUGH_UNDATED_ROWS or has_rounds
        has_grown = len(positions) < len(rows.games[version.rows])
        is_sure = bool(is_telling) and has_grown

    choice = VERSION if is_sure else asking.about_source(positions, as_last_read, overlap.lacking)
    if choice == ADD:
        version.unrelated = set(overlap.source.rows["game"].tolist())
        return False
    last_read[positions] = as_last_read
    return choice == VERSION


def _take_in(version: Version, source: Source, rows: Rows, last_read: Records) -> None:
    """A season's sheet may take in the whole of a night's file."""
    new = np.flatnonzero(last_read["day"][version.rows] == 0) + version.rows.start
    in_file, in_source = _same_rows(rows.as_read[new], source.rows)
    is_whole = np.delete(source.rows, in_source)["has_left"].all()
    if is_whole and np.array_equal(rows.as_read["day"][new[in_file]], source.rows["day"][in_source]):
        last_read[new[in_file]] = source.rows[in_source]


def _same_rows(ours: Records, theirs: Records) -> tuple[Positions, Positions]:
    """Pairs off rows with the same fingerprint, first those whose details agree too."""
    exact = pair_equal(*(fingerprints(rows["fingerprint"], rows["details"]) for rows in (ours, theirs)))
    our_rest = np.delete(np.arange(len(ours)), exact[0])
    their_rest = np.delete(np.arange(len(theirs)), exact[1])
    if not len(our_rest) or not len(their_rest):
        return exact
    loose = pair_equal(ours["fingerprint"][our_rest], theirs["fingerprint"][their_rest])
    return np.append(exact[0], our_rest[loose[0]]), np.append(exact[1], their_rest[loose[1]])


def pair_equal(ours: Numbers, theirs: Numbers) -> tuple[Positions, Positions]:
    """The first of a value with the first, the second with the second, and so on."""
    our_keys, their_keys = (values + occurrences(values) for values in (ours, theirs))
    _, in_ours, in_theirs = np.intersect1d(our_keys, their_keys, assume_unique=True, return_indices=True)
    return in_ours, in_theirs


def are_trimmed(gone_days: Days, gone_order: Positions, kept_days: Days, kept_order: Positions) -> Mask:
    """Which rows went because the sheet lost its oldest days, and perhaps the first rows of the next.

    One row alone is more likely a deletion.
    """
    oldest_kept = kept_days.min(initial=np.iinfo(np.int32).max)
    first_kept = kept_order[kept_days == oldest_kept].min(initial=np.iinfo(np.int32).max)
    is_older = gone_days < oldest_kept
    is_old: Mask = is_older | ((gone_days == oldest_kept) & (gone_order < first_kept))
    return is_old & bool(is_older.any() and is_old.sum() > 1)
