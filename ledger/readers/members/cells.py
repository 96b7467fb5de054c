"""The cells of a member list or a rating list, a batch of rows at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, NamedTuple, Self

from ledger.dates import Month
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.limits import LONGEST_TEXT

BATCH = 20_000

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
class MemberCells:
    """A column of cells for each field, under the names in `vocabulary.MEMBERS`."""

    context: Context
    cells: Mapping[str, Sequence[str]]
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
        blank = parse("")
        cells = self.cells.get(field)
        if cells is None:
            return [blank] * len(self.lines)
        values = {text: parse(text) for text in set(cells)}
        wrong = {text for text, value in values.items() if value is None}
        if wrong and complaint:
            for row, text in enumerate(cells):
                if text in wrong:
                    self.refuse(complaint(quoted(text)), row, field)
        values |= dict.fromkeys(wrong, blank)
        return list(map(values.__getitem__, cells))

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
