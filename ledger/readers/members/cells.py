"""The cells of a member list or a rating list, a batch of rows at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ledger.array_types import Numbers, Positions
from ledger.dates import Month
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.limits import LONGEST_TEXT

Complaint = Callable[[str], Problem]  # What is wrong with a cell, given its text in quotation marks.


class ListColumn(NamedTuple):
    """A column of ratings that is headed by their list's month."""

    month: Month
    speed: int  # NO_SPEED if the heading names none.
    place: int

    @property
    def field(self) -> str:
        return f"column {self.place}"


@dataclass
class CodedColumn:
    """A column as its different texts, so that each is read once, however many rows have it."""

    texts: list[str]
    codes: Positions  # Each row's text.

    @classmethod
    def of(cls, cells: "Column") -> "CodedColumn":
        if isinstance(cells, CodedColumn):
            return cells
        code_of = {text: code for code, text in enumerate(set(cells))}
        return cls(list(code_of), np.fromiter(map(code_of.__getitem__, cells), np.intp))

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.tolist())


Column = Sequence[str] | CodedColumn


@dataclass
class MemberCells:
    """A column of cells for each field, under the names in `vocabulary.MEMBERS`."""

    context: Context
    cells: Mapping[str, Column]
    lines: Sequence[int]  # All 0 in XML.
    columns: Mapping[str, int]
    list_columns: Sequence[ListColumn] = ()  # The oldest first.

    def refuse(self, problem: Problem, row: int, field: str) -> None:
        if not self.lines[row]:
            phrase = Phrase("for {name}, {message}", name=quoted(self.cells["name"][row]), message=problem.phrase)
            problem = replace(problem, phrase=phrase)
        self.context.refuse(problem, self.lines[row], self.columns.get(field))

    def read(self, field: str, parse: Callable[[str], Any], complaint: Complaint | None = None) -> list[Any]:
        """`parse` gives None for a cell that it cannot read. With no complaint, that cell counts as blank."""
        return list(self._parsed(field, parse, complaint, object).tolist())

    def numbers(self, field: str, parse: Callable[[str], int | None], complaint: Complaint | None = None) -> Numbers:
        """As `read`, in an array."""
        return self._parsed(field, parse, complaint, int)

    def _parsed(self, field: str, parse: Callable[[str], Any], complaint: Complaint | None, kind: type) -> NDArray[Any]:
        blank = parse("")
        if field not in self.cells:
            return np.array([blank], kind).repeat(len(self.lines))
        column = CodedColumn.of(self.cells[field])
        values = list(map(parse, column.texts))
        if complaint and None in values:
            for row, code in enumerate(column.codes.tolist()):
                if values[code] is None:
                    self.refuse(complaint(quoted(column.texts[code])), row, field)
        return np.array([blank if value is None else value for value in values], kind).take(column.codes)

    def text(self, field: str) -> list[str]:
        if field not in self.cells:
            return [""] * len(self.lines)
        texts = list(map(str.strip, self.cells[field]))
        if "'" in "".join(texts):
            texts = [people.typed(text) if text[:1] == "'" else text for text in texts]
        if max(map(len, texts), default=0) > LONGEST_TEXT:
            for row, text in enumerate(texts):
                if len(text) > LONGEST_TEXT:
                    self.refuse(people.too_long(text), row, field)
        return texts

    def only(self, is_kept: Sequence[bool]) -> Self:
        cells = {field: list(compress(column, is_kept)) for field, column in self.cells.items()}
        return replace(self, cells=cells, lines=list(compress(self.lines, is_kept)))
