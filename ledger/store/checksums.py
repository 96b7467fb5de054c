"""The checksums that ledgers store. Each is of named columns, so that a new column changes none of them."""

import hashlib
from collections.abc import Mapping, Sequence

import numpy as np

from ledger.array_types import Entries, Games, GivenRatings, Numbers, Records
from ledger.dates import Month
from ledger.rules.settings import Rules

# The names, their order and their widths are all part of the stored format.
_ENTRY_COLUMNS = np.dtype(
    [
        ("card", "<i4"),
        ("games", "<i4"),
        ("career", "<i4"),
        ("list", "<i2"),
        ("rating", "<i2"),
        ("k", "<i2"),
        ("peak", "<i2"),
        ("reached", "<i2"),
        ("last_counted", "<i2"),
        ("last_rated", "<i2"),
        ("debut", "<i2"),
    ]
)
_GAME_COLUMNS = (
    "event",
    "number",
    "white",
    "black",
    "day",
    "start",
    "seconds",
    "list",
    "round",
    "first_moves",
    "marks",
    "result",
    "speed",
)
_PAST_RATING_COLUMNS = ("since", "card", "career", "last_played", "rating", "k", "peak", "inactive", "games")


def list_digest(month: Month, entries: Entries, rules: Rules) -> str:
    """Twelve hex digits that stand for every entry in force on a list."""
    if entries.dtype != _ENTRY_COLUMNS:
        entries = entries[list(_ENTRY_COLUMNS.names or ())].astype(_ENTRY_COLUMNS)
    hashed = hashlib.sha256(f"{month} {rules.inactive_lists} {rules.provisional_games}".encode())
    hashed.update(entries.view(np.uint8).data)
    return _in_three_groups(hashed.hexdigest())


def past_list_digest(seals_by_speed: Mapping[int, int]) -> str:
    return _in_three_groups(hashlib.sha256(str(sorted(seals_by_speed.items())).encode()).hexdigest())


def _in_three_groups(digits: str) -> str:
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}"


def game_seals(games: Games) -> Numbers:
    return seals(games, _GAME_COLUMNS)


def entry_seals(entries: Entries) -> Numbers:
    return seals(entries, _ENTRY_COLUMNS.names or ())


def past_rating_seals(ratings: GivenRatings) -> Numbers:
    return seals(ratings, _PAST_RATING_COLUMNS)


def seals(records: Records, columns: tuple[str, ...]) -> Numbers:
    """A checksum of each record. Their sum, wrapping, is a checksum of a set in any order."""
    return row_checksums([records[name] for name in columns])


def row_checksums(columns: Sequence[Numbers]) -> Numbers:
    """One 64-bit number for each row of these columns. Seals and fingerprints are both made of it."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed += column.astype(np.uint64) + np.uint64(1)
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed.view(np.int64)
