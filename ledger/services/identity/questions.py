"""Doubts about who a name is, and the user's answers to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.errors import Problem, Refused


class Candidate(NamedTuple):
    who: str  # What --match takes.
    description: str


class Question(NamedTuple):
    name: str  # What --match and --new take: the name, with @LINE where the files have it for several people.
    doubt: str
    candidates: list[Candidate]
    file: str
    line: int
    is_about_fide_id: bool = False

    def as_problem(self) -> Problem:
        choices = [f'--match "{self.name}={each.who}" if it is {each.description}' for each in self.candidates]
        choices = choices or [f'--match "{self.name}=ID" to name the player']
        options = "".join(f"\n    {choice}" for choice in (*choices, f'--new "{self.name}" if it is a new player'))
        return Problem(f"{self.doubt}. Add{options}", self.file, self.line)


@dataclass(frozen=True)
class Answers:
    match: Mapping[str, str] = field(default_factory=dict)  # A name in the file, and the player's id or name.
    new: tuple[str, ...] = ()
    all_new: bool = False


class NeedsAnswers(Refused):
    def __init__(self, questions: list[Question], others: Iterable[Problem] = ()) -> None:
        self.questions, self.others = questions, list(others)
        advice = [Problem("If every one of these is a new player, --all-new answers them all")] * (len(questions) > 1)
        if sum(question.is_about_fide_id for question in questions) > 1:
            advice.append(Problem("If a report's ids are not FIDE ids, import it with --ids own or --ids none"))
        super().__init__([*self.others, *(question.as_problem() for question in questions), *advice])
