"""NumPy's set and record operations, where its own are slow at a federation's size."""

from functools import cache

import numpy as np

from ledger.array_types import Mask, Numbers, Positions, Records

# With at least one key for this many possible values, ticking keys off in a table is quicker than sorting them.
_DENSE = 100


def compact(keys: Numbers, size: int) -> tuple[Numbers, Positions]:
    """np.unique with its inverse, for keys below `size`."""
    if keys.size * _DENSE < size:
        values, inverse = np.unique(keys, return_inverse=True)
        return values, inverse.reshape(keys.shape)
    keys = keys.astype(np.intp, copy=False)
    is_present = np.zeros(size, bool)
    is_present[keys.ravel()] = True
    values = np.flatnonzero(is_present)
    position = np.empty(size, np.int32)
    position[values] = np.arange(len(values), dtype=np.int32)
    return values, position.take(keys)


def distinct(values: Numbers) -> Numbers:
    """np.unique, whose hashing takes fifty times as long as this on a million values."""
    ordered = np.sort(values, axis=None)
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered.compress(is_first)


def is_among(keys: Numbers, ordered: Numbers) -> Mask:
    """np.isin, for a sorted `ordered`."""
    if not len(ordered):
        return np.zeros(len(keys), bool)
    if ordered[0] >= 0 and ordered[-1] < len(keys) * _DENSE:
        is_present = np.zeros(int(ordered[-1]) + 2, bool)  # The last place stands for all larger keys.
        is_present[ordered] = True
        return is_present.take(keys, mode="clip") & (keys >= 0)
    matches: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return matches


def occurrences(values: Numbers) -> Numbers:
    """How many equal values come before each one."""
    order = np.argsort(values, kind="stable")
    ordered = values.take(order)
    counts = np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - np.searchsorted(ordered, ordered)
    return counts


def totals(groups: Positions, values: Numbers | Mask, size: int) -> Numbers:
    """The sum of the values in each of `size` groups."""
    sums = np.zeros(size, np.int64)
    np.add.at(sums, groups.ravel(), values.ravel().astype(np.int64, copy=False))
    return sums


@cache
def _raw(size: int) -> np.dtype[np.void]:
    """NumPy copies records a field at a time, and plain bytes ten times as fast."""
    return np.dtype((np.void, size))


def joined(parts: list[Records], dtype: np.dtype[np.void]) -> Records:
    """np.concatenate, for any number of parts."""
    raw = _raw(dtype.itemsize)
    raw_parts = [part.view(raw) for part in parts]
    return np.concatenate([np.zeros(0, raw), *raw_parts]).view(dtype)


def copied(records: Records) -> Records:
    return joined([records], records.dtype)


def put(records: Records, positions: Positions | slice, values: Records) -> None:
    """records[positions] = values."""
    records.view(_raw(records.itemsize))[positions] = values.view(_raw(values.itemsize))


def pair_keys(high: Numbers, low: Numbers) -> Numbers:
    """One number for two, which sorts as they do."""
    keys: Numbers = high.astype(np.int64) << 32 | low
    return keys


def unpaired(keys: Numbers) -> tuple[Numbers, Numbers]:
    """The two numbers in each of `pair_keys`."""
    return keys >> 32, keys & 0xFFFFFFFF
