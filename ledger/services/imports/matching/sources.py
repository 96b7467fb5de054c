"""Which source each file is a new version of, and so which of its rows the ledger has read before."""

from dataclasses import dataclass, field

import numpy as np

from ledger.array_types import Days, Mask, Positions, Records
from ledger.rules.arrays import put
from ledger.services.imports.loading.rows import Rows
from ledger.services.imports.matching.overlaps import Overlap, Sources
from ledger.services.imports.questions.choices import ADD, VERSION
from ledger.services.imports.questions.files import FileQuestions
from ledger.store.results.sources import SOURCE_ROW, Source, SourceKind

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
    unrelated: frozenset[int] = frozenset()  # Games that the user has said are not this file's.
    typed: TypedRows | None = None


def recognise(versions: list[Version], rows: Rows, sources: list[Source], asking: FileQuestions) -> Records:
    """Gives each version its source. Returns every row as it was last read, or blank if it is new."""
    last_read = np.zeros(len(rows), SOURCE_ROW)
    stored = Sources(sources)
    continued: set[int] = set()
    for version in versions:
        overlaps = stored.overlaps(rows.as_read[version.rows], version.source.kind)
        if overlaps and _continues(version, overlaps[0], rows, last_read, asking):
            source = overlaps[0].source
            if source.number not in continued:  # A second version in one import becomes a source of its own.
                continued.add(source.number)
                version.source = source
                version.absent = np.delete(source.rows, overlaps[0].pairs.in_source)
        _take_in(overlaps[1:], last_read[version.rows])
    return last_read


def _continues(version: Version, overlap: Overlap, rows: Rows, last_read: Records, asking: FileQuestions) -> bool:
    """Whether the file is a version of this source. Notes the rows that are thereby known."""
    positions = overlap.pairs.in_file + version.rows.start
    as_last_read = overlap.source.rows.take(overlap.pairs.in_source)
    # A pair meets once in a round of an event, so such rows are no rematches, however few they are.
    has_rounds = rows.games["round"][positions].all()
    is_sure = overlap.is_most or bool(has_rounds and rows.event_of_row[positions].all())
    if version.source.kind is SourceKind.UNDATED and rows.start[positions].max() != overlap.source.rows["day"].max():
        if not overlap.is_most:
            return False  # On another day, some pairs meet again with the same result.
        is_telling = len(overlap.games) >= ENOUGH_UNDATED_ROWS or has_rounds
        has_grown = len(positions) < len(rows.games[version.rows])
        is_sure = bool(is_telling) and has_grown

    choice = VERSION if is_sure else asking.about_source(positions, as_last_read, overlap.lacking)
    if choice == ADD:
        version.unrelated = overlap.source.games
        return False
    put(last_read, positions, as_last_read)
    return choice == VERSION


def _take_in(overlaps: list[Overlap], last_read: Records) -> None:
    """A season's sheet may take in the whole of a night's file. `last_read` is of the sheet's rows."""
    is_new = last_read["day"] == 0
    for overlap in overlaps:
        if pairs := overlap.whole_source_among(is_new):
            last_read[pairs.in_file] = overlap.source.rows[pairs.in_source]
            is_new[pairs.in_file] = False


def are_trimmed(gone_days: Days, gone_order: Positions, kept_days: Days, kept_order: Positions) -> Mask:
    """Which rows went because the sheet lost its oldest days, and perhaps the first rows of the next.

    One row alone is more likely a deletion.
    """
    oldest_kept = kept_days.min(initial=np.iinfo(np.int32).max)
    first_kept = kept_order[kept_days == oldest_kept].min(initial=np.iinfo(np.int32).max)
    is_older = gone_days < oldest_kept
    is_old: Mask = is_older | ((gone_days == oldest_kept) & (gone_order < first_kept))
    return is_old & bool(is_older.any() and is_old.sum() > 1)
