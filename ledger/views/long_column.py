"""A column whose values are made only when they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from numpy.typing import NDArray

ROWS_AT_A_TIME = 2000  # They fit the processor's cache.


@dataclass(frozen=True)
class LongColumn(Sequence[Any]):
    """So a list of a million players is written a part at a time, and is never whole in memory."""

    keys: NDArray[Any]  # One for each row.
    values_of: Callable[[NDArray[Any]], list[Any]]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, rows: int | slice) -> Any:
        if isinstance(rows, slice):
            return self.values_of(self.keys[rows])
        return self.values_of(self.keys[[rows]])[0]

    def __iter__(self) -> Iterator[Any]:
        starts = range(0, len(self), ROWS_AT_A_TIME)
        return chain.from_iterable(self[start : start + ROWS_AT_A_TIME] for start in starts)
