"""The file being read: what the user said about it, and what the readers have to say."""

from dataclasses import dataclass

from ledger.errors import LedgerError, Problem
from ledger.options import ImportOptions
from ledger.readers.limits import MOST_PROBLEMS
from ledger.records import Reading


class UnreadableFile(LedgerError):
    """A fault that ends the reading. It reaches the caller as a problem."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Context:
    reading: Reading
    options: ImportOptions
    sheet: str = ""

    def on_sheet(self, name: str) -> "Context":
        return Context(self.reading, self.options, name)

    def problem(self, message: str, line: int = 0, column: int | None = None) -> None:
        if len(self.reading.problems) >= MOST_PROBLEMS:
            raise UnreadableFile(f"reading stopped after {MOST_PROBLEMS:,} problems: mend these and try again")
        self.reading.problems.append(self._placed(message, line, column))

    def warn(self, message: str, line: int = 0, column: int | None = None) -> None:
        if len(self.reading.warnings) < MOST_PROBLEMS:
            self.reading.warnings.append(self._placed(message, line, column))

    def assume(self, phrase: str) -> None:
        if phrase not in self.reading.assumptions:
            self.reading.assumptions.append(phrase)

    def _placed(self, message: str, line: int, column: int | None) -> Problem:
        if self.sheet:
            cell = "" if column is None else f", cell {_letters(column)}{line}"
            message = f"sheet {quoted(self.sheet)}{cell}: {message}"
        return Problem(message, self.reading.file, line)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(value: str) -> str:
    """A value from a file, made short and safe to print."""
    shown = "".join(each if each.isprintable() else " " for each in value.strip()[:61])
    return f'"{shown}"' if len(shown) <= 60 else f'"{shown[:57]}..."'
