"""The cells of games that are listed one by one, in a table or a PGN file."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import Self, TypeVar

import numpy as np

from ledger.array_types import Numbers, Positions
from ledger.messages import Note, Phrase, Problem, Remedy
from ledger.questions import Choice
from ledger.readers.context import Context, printable
from ledger.readers.fields.people import is_dummy
from ledger.readers.files.text import plain

Key = TypeVar("Key", bound=Hashable)


def numbered(values: Iterable[Key]) -> tuple[Positions, list[Key], Positions]:
    """Each value's number, the distinct values, and where each of those first stands."""
    first_place: dict[Key, int] = {}
    places = np.fromiter(map(first_place.setdefault, values, count()), np.intp)
    firsts = np.fromiter(first_place.values(), np.intp)
    numbers = np.zeros(len(places), np.intp)
    numbers[firsts] = np.arange(len(firsts))
    return numbers.take(places), list(first_place), firsts


@dataclass
class GameCells:
    """A column of cells for each field, under the names in `vocabulary.GAMES`."""

    context: Context
    cells: dict[str, list[str]]
    lines: list[int]
    find_place: Callable[[int, str], tuple[Context, int | None]] | None = None
    is_pgn: bool = False

    def cell(self, row: int, field: str) -> str:
        return self.cells[field][row] if field in self.cells else ""

    def column(self, field: str) -> list[str]:
        return self.cells.get(field) or [""] * len(self.lines)

    def own_column(self, field: str) -> list[str]:
        """A column to write in. It is added if the file has none."""
        self.cells[field] = self.column(field)
        return self.cells[field]

    def extend(self, other: "GameCells") -> None:
        for field in self.cells.keys() | other.cells.keys():
            self.cells.setdefault(field, [""] * len(self.lines)).extend(other.column(field))
        self.lines += other.lines

    def without(self, rows: Collection[int]) -> Self:
        if not rows:
            return self
        dropped = set(rows)
        is_kept = [row not in dropped for row in range(len(self.lines))]
        cells = {field: list(compress(column, is_kept)) for field, column in self.cells.items()}
        return replace(self, cells=cells, lines=list(compress(self.lines, is_kept)))

    def take(self, rows: Sequence[int]) -> Self:
        """These rows, of which one may be taken twice."""
        cells = {field: [column[row] for row in rows] for field, column in self.cells.items()}
        return replace(self, cells=cells, lines=[self.lines[row] for row in rows])

    def rows_with(self, field: str, text: str) -> list[int]:
        return [row for row, cell in enumerate(self.column(field)) if cell == text]

    def distinct(self, field: str) -> tuple[Positions, list[str], Positions]:
        """A column, as `numbered` gives it."""
        if field in self.cells:
            return numbered(self.cells[field])
        return np.zeros(len(self.lines), np.intp), [""], np.zeros(1, np.intp)

    def read(self, field: str, parse: Callable[[str], int | Problem], if_wrong: int = 0) -> Numbers:
        """`parse` gives a cell's value or what is wrong with it, and sees each distinct text once."""
        numbers, texts, _ = self.distinct(field)
        values = list(map(parse, texts))
        problems = {number: value for number, value in enumerate(values) if isinstance(value, Problem)}
        if problems:
            for row in np.flatnonzero(np.isin(numbers, list(problems))).tolist():
                self.refuse(problems[int(numbers[row])], row, field)
        return np.array([if_wrong if isinstance(value, Problem) else value for value in values]).take(numbers)

    def place(self, row: int, field: str) -> tuple[Context, int | None]:
        """A row's sheet, and a field's column there."""
        return self.find_place(row, field) if self.find_place else (self.context, None)

    def refuse(self, problem: Problem, row: int, field: str) -> None:
        context, column = self.place(row, field)
        context.refuse(problem, self.lines[row], column)

    def leave_out(self, notes: dict[int, Note]) -> Self:
        """Without these rows, which are games that are not to be rated. Each has a note that says why."""
        for row, note in notes.items():
            self.context.warn(note, self.lines[row])
        self.context.reading.left_out += len(notes)
        return self.without(notes)

    def ask(
        self,
        kind: str,
        about: object,
        phrase: Phrase,
        choices: Iterable[Choice],
        rows: Sequence[int],
        remedies: Iterable[Remedy] = (),
    ) -> str:
        """One question for all these games."""
        context, _ = self.place(rows[0], "result")
        shown = [self._shown(row) for row in rows]
        return context.ask(kind, about, phrase, choices, self.lines[rows[0]], shown, remedies)

    def identify(self, rows: Iterable[int]) -> list[tuple[str, ...]]:
        """Which games these are, wherever they stand in the file. An answer is then kept for them alone."""
        return sorted({tuple(map(plain, self._date_and_players(row))) for row in rows})

    def _date_and_players(self, row: int) -> tuple[str, str, str]:
        return self.cell(row, "date"), self.player(row, "white"), self.player(row, "black")

    def player(self, row: int, side: str) -> str:
        return self.cell(row, side) or self.cell(row, f"{side}_id") or self.cell(row, f"{side}_fide_id")

    def has_two_players(self, row: int) -> bool:
        players = [self.player(row, side) for side in ("white", "black")]
        return all(map(str.strip, players)) and not any(map(is_dummy, players))

    def _shown(self, row: int) -> Phrase:
        date, white, black = map(printable, self._date_and_players(row))
        game = f"{date}  {white}  {printable(self.cell(row, 'result'))}  {black}"
        return Phrase("line {line}: {game}", line=self.lines[row], game=game.strip())
