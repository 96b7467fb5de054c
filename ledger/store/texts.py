"""A long column of text, kept as one run of UTF-8. As Python's strings, a million names take five times the room."""

import numpy as np
from numpy.typing import NDArray

from ledger.array_types import Positions

_ANY_BYTE = "surrogateescape"  # The byte that ends each text need not be a character.
_AT_A_TIME = 2000


class Texts:
    """Only the texts that are taken from it become strings."""

    def __init__(self, run: bytes, end: bytes) -> None:
        """`end` is the one byte that follows each text."""
        self._run = run
        self._end = end
        self._bytes = np.frombuffer(run, np.uint8)
        self._starts = np.flatnonzero(np.append(True, self._bytes == ord(end))).astype(np.int32)
        self._replacements: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def is_utf8(self) -> bool:
        if self._run.isascii():
            return True
        try:
            self._run.replace(self._end, b" ").decode()
        except UnicodeDecodeError:
            return False
        return True

    def put(self, places: Positions, texts: list[str]) -> None:
        self._replacements.update(zip(places.tolist(), texts, strict=True))

    def take(self, places: Positions) -> list[str]:
        end = self._end.decode(errors=_ANY_BYTE)
        texts = []
        for first in range(0, len(places), _AT_A_TIME):
            run = self._run_of(places[first : first + _AT_A_TIME])
            texts += run.decode(errors=_ANY_BYTE).split(end)[:-1]
        if self._replacements:
            return list(map(self._replacements.get, places.tolist(), texts))
        return texts

    def _run_of(self, places: Positions) -> bytes:
        """The bytes of those texts, each with its end."""
        if len(self._run) == len(self):  # All are blank, as clubs and native names often are.
            return self._end * len(places)
        starts = self._starts.take(places)
        lengths = self._starts.take(places + 1) - starts
        new_starts = np.cumsum(lengths) - lengths
        moved_by = np.repeat(starts - new_starts, lengths)
        return bytes(self._bytes.take(np.arange(len(moved_by)) + moved_by).data)

    def initials(self, length: int) -> NDArray[np.bytes_]:
        """The first bytes of each text that was read, case-folded."""
        folded = self._run.decode(errors=_ANY_BYTE).casefold().encode(errors=_ANY_BYTE)
        return np.array(folded.split(self._end), f"S{length}")
