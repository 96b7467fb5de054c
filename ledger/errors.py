"""Refusals. Each carries its problems as records, and means that nothing was changed."""

from collections.abc import Iterable

from ledger import messages
from ledger.messages import Verbatim
from ledger.questions import Question


def Problem(text: str, file: str = "", line: int = 0) -> messages.Problem:  # TRANSITIONAL
    return messages.Problem("unworded", Verbatim(text), file, line)


class LedgerError(Exception):
    """Something that the user can put right."""

    def __init__(self, *problems: messages.Problem | messages.Phrase | str) -> None:  # TRANSITIONAL: only Problem
        super().__init__(*problems)
        self.problems = [
            Problem(each)
            if isinstance(each, str)
            else messages.Problem("unworded", each)
            if isinstance(each, messages.Phrase)
            else each
            for each in problems
        ]

    @property
    def questions(self) -> list[Question]:
        """The problems that an answer would settle."""
        return [problem for problem in self.problems if isinstance(problem, Question)]

    @property
    def faults(self) -> list[messages.Problem]:
        """The other problems."""
        return [problem for problem in self.problems if not isinstance(problem, Question)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class NotFound(LedgerError):
    """No such player, event, game or list."""


class Refused(LedgerError):
    """Input with problems or questions, all of them listed."""

    def __init__(self, problems: Iterable[messages.Problem]) -> None:
        super().__init__(*problems)
        self.args = (self.problems,)
