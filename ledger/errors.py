"""Refusals. Each carries its problems as records, and means that nothing was changed."""

from collections.abc import Iterable

from ledger.messages import Problem
from ledger.questions import Question


class LedgerError(Exception):
    """Something that the user can put right."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    @property
    def questions(self) -> list[Question]:
        """The problems that an answer would settle."""
        return [problem for problem in self.problems if isinstance(problem, Question)]

    @property
    def faults(self) -> list[Problem]:
        """The other problems."""
        return [problem for problem in self.problems if not isinstance(problem, Question)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class NotFound(LedgerError):
    """No such player, event, game or list."""


class Refused(LedgerError):
    """Input with problems or questions, all of them listed."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        super().__init__(*problems)
        self.args = (self.problems,)
