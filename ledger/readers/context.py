"""The file being read: what the user said about it, and what the readers have to say."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ledger.errors import LedgerError
from ledger.messages import Message, Note, Phrase, Problem, Remedy
from ledger.options import ImportOptions
from ledger.questions import Choice, Question, Questions
from ledger.readers.limits import MOST_PROBLEMS
from ledger.records import Reading

_AnyMessage = TypeVar("_AnyMessage", bound=Message)
_TOO_MANY_PROBLEMS = Problem(
    "too-many-problems", Phrase("reading stopped after {most:,} problems: mend these and try again", most=MOST_PROBLEMS)
)


class UnreadableFile(LedgerError):
    """A fault that ends the reading. It reaches the caller as a problem."""

    def __init__(self, problem: Problem, line: int = 0) -> None:
        self.problem = replace(problem, line=line)
        super().__init__(self.problem)


@dataclass(slots=True)
class Context:
    reading: Reading
    options: ImportOptions
    questions: Questions
    sheet: str = ""
    paragraphs: dict[str, int] = field(default_factory=dict)  # The running text around the games, with the lines.

    def on_sheet(self, name: str) -> "Context":
        return replace(self, sheet=name)

    def refuse(self, problem: Problem, line: int = 0, column: int | None = None) -> None:
        """The file will be refused. Reading goes on, so that all its problems are listed at once."""
        if len(self.reading.problems) >= MOST_PROBLEMS:
            raise UnreadableFile(_TOO_MANY_PROBLEMS)
        self.reading.problems.append(self._placed(problem, line, column))

    def warn(self, note: Note, line: int = 0, column: int | None = None) -> None:
        """Notes something about one row. If a game or a player may come out wrong, `ask` instead."""
        if len(self.reading.warnings) < MOST_PROBLEMS:
            self.reading.warnings.append(self._placed(note, line, column))

    def assume(self, code: str, phrase: Phrase) -> None:
        """Notes, once, how the file was understood."""
        note = Note(code, phrase)
        if note not in self.reading.assumptions:
            self.reading.assumptions.append(note)

    def ask(
        self,
        kind: str,
        about: object,
        phrase: Phrase,
        choices: Iterable[Choice],
        line: int,
        rows: Iterable[Phrase] = (),
        remedies: Iterable[Remedy] = (),
    ) -> str:
        """The user's choice, or "" while the question is open.

        The ledger remembers the answer, so `about` is the content in doubt, and never a file's name or a line.
        """
        if len(self.questions.open) >= MOST_PROBLEMS:
            raise UnreadableFile(_TOO_MANY_PROBLEMS)
        phrase = self._with_sheet(phrase, line, None)
        question = Question(kind, about, phrase, choices, rows, self.reading.file, line, remedies)
        return self.questions.ask(question, remember=True)

    def ask_if_whole(self, ending: object, phrase: Phrase, line: int) -> None:
        """For a file whose ending looks cut short."""
        whole = Choice("whole", Phrase("The file is whole as it stands"))
        fetch_again = Remedy(Phrase("If not, save or download it again"), {})
        self.ask("cut-short", ending, phrase, [whole], line, remedies=[fetch_again])

    def note_skipped_sheet(self) -> None:
        self.assume("sheet-skipped", Phrase("sheet {sheet} skipped", sheet=quoted(self.sheet)))

    def _placed(self, message: _AnyMessage, line: int, column: int | None) -> _AnyMessage:
        phrase = self._with_sheet(message.phrase, line, column)
        return replace(message, phrase=phrase, file=self.reading.file, line=line)

    def _with_sheet(self, phrase: Phrase, line: int, column: int | None) -> Phrase:
        if not self.sheet:
            return phrase
        sheet = quoted(self.sheet)
        if column is None:
            return Phrase("sheet {sheet}: {message}", sheet=sheet, message=phrase)
        cell = f"{column_letters(column)}{line}"
        return Phrase("sheet {sheet}, cell {cell}: {message}", sheet=sheet, cell=cell, message=phrase)


def column_letters(column: int) -> str:
    letter = chr(ord("A") + column % 26)
    if column < 26:
        return letter
    return column_letters(column // 26 - 1) + letter


def printable(value: str, longest: int = 60) -> str:
    """A value from a file, made short and safe to print."""
    shown = "".join(character if character.isprintable() else " " for character in value.strip()[: longest + 1])
    return shown if len(shown) <= longest else f"{shown[: longest - 3]}..."


def quoted(value: str) -> str:
    return f'"{printable(value)}"'
