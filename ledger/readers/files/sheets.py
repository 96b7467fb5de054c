"""A table as rows of cells, whichever kind of file it came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted

Row = tuple[int, list[str]]  # Its line, and its cells.
HEAD_ROWS = 60


def cell_at(cells: Sequence[str], column: int) -> str:
    """A row may be shorter than its header."""
    return cells[column] if column < len(cells) else ""


@dataclass
class Sheet:
    """Rows that hold something. The header is looked for in `head`; `rest` can be read once."""

    context: Context
    rest: Iterator[Row]
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()  # First and last (row, column), from 0.
    head: list[Row] = field(init=False)

    def __post_init__(self) -> None:
        self.head = list(islice(self.rest, HEAD_ROWS))

    def batches(
        self, header: int | None, columns: Mapping[str, int], size: int
    ) -> Iterator[tuple[list[Row], dict[str, Sequence[str]]]]:
        """The rows below `head[header]`, and their cells by field. A repeated header is left out."""
        headings = [] if header is None else self.head[header][1]
        start = 0 if header is None else header + 1
        rows = chain(self.head[start:], self.rest)
        while batch := list(islice(rows, size)):
            batch = [row for row in batch if row[1] != headings]
            by_column = list(zip_longest(*[cells for _, cells in batch], fillvalue=""))
            if headings and len(by_column) > len(headings):
                self._refuse_overflow(batch, max(len(headings), max(columns.values()) + 1))
            blank = [""] * len(batch)
            yield batch, {name: by_column[at] if at < len(by_column) else blank for name, at in columns.items()}

    def _refuse_overflow(self, rows: list[Row], width: int) -> None:
        for line, cells in rows:
            if extra := "".join(cells[width:]).strip():
                phrase = Phrase(
                    "the row has more cells than the header ({extra} is left over): "
                    "put quotation marks around a name that holds a comma, or add a heading",
                    extra=quoted(extra),
                )
                self.context.refuse(Problem("too-many-cells", phrase), line)
