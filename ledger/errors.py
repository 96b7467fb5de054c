"""Refusals: what is wrong, where, and how to put it right."""

from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """A fault in the user's input. The message names the value and the fix."""

    message: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class LedgerError(Exception):
    """Something that the user can put right. Nothing was changed."""


class NotFound(LedgerError):
    """No such player, event, game or list."""


class Refused(LedgerError):
    """Input with one or more problems, all of them listed."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))
