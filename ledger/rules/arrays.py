"""NumPy's set and record operations, where its own are slow at a federation's size."""

from functools import cache

import numpy as np

from ledger.records import Array


def compact(keys: Array, size: int) -> tuple[Array, Array]:
    """np.unique with its inverse, for keys below `size`. Many keys are quicker ticked off than sorted."""
    if keys.size * 100 < size:
        found, inverse = np.unique(keys, return_inverse=True)
        return found, inverse.reshape(keys.shape)
    present, keys = np.zeros(size, bool), keys.astype(np.intp, copy=False)
    present[keys.ravel()] = True
    found = np.flatnonzero(present)
    position = np.empty(size, np.int32)
    position[found] = np.arange(len(found), dtype=np.int32)
    return found, position.take(keys)


def distinct(values: Array) -> Array:
    """np.unique, whose hashing takes fifty times as long as this on a million values."""
    ordered = np.sort(values, axis=None)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])


def is_among(keys: Array, ordered: Array) -> Array:
    """np.isin, for keys from 0 up and a sorted `ordered`."""
    if len(keys) * 100 > (size := int(ordered[-1]) + 2 if len(ordered) else 1):
        present = np.zeros(size, bool)
        present[ordered] = True
        return present.take(keys, mode="clip")
    found: Array = np.append(ordered, -1).take(np.searchsorted(ordered, keys)) == keys
    return found


def totals(groups: Array, values: Array, size: int) -> Array:
    sums = np.zeros(size, np.int64)
    np.add.at(sums, groups.ravel(), values.ravel().astype(np.int64, copy=False))
    return sums


@cache
def _raw(size: int) -> np.dtype[np.void]:
    """NumPy copies records a field at a time, and plain bytes ten times as fast."""
    return np.dtype((np.void, size))


def joined(parts: list[Array], dtype: np.dtype[np.void]) -> Array:
    raw = _raw(dtype.itemsize)
    return np.concatenate([np.zeros(0, raw), *(part.view(raw) for part in parts)]).view(dtype)


def put(records: Array, positions: Array | slice, values: Array) -> None:
    records.view(_raw(records.itemsize))[positions] = values.view(_raw(values.itemsize))
