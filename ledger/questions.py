"""Doubts that only the user can settle. Work that is in doubt stores nothing, and asks."""

import base64
import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from ledger.messages import Note, Phrase, Plural, Problem, Remedy, Series, SetOption

_ROWS_SHOWN = 12

KnownPlayers = Callable[[Collection[str]], set[str]]  # Of these texts, those that are a player's name or id.


class Choice(NamedTuple):
    id: str  # Letters, digits and hyphens, so that it is safe in any shell.
    phrase: Phrase


class Question(Problem):
    """One question covers everything that has one cause.

    `about` is what makes it this question and no other. It gives the id, so it must stay the same while the file and
    the ledger do. `rows` show both sides. `other_remedies` are ways out that take more than a choice.
    """

    def __init__(
        self,
        kind: str,
        about: object,
        phrase: Phrase,
        choices: Iterable[Choice],
        rows: Iterable[Phrase] = (),
        file: str = "",
        line: int = 0,
        other_remedies: Iterable[Remedy] = (),
    ) -> None:
        digest = hashlib.blake2b(repr((kind, about)).encode(), digest_size=5).digest()
        self.id = "q" + base64.b32encode(digest).decode().lower()[:7]
        self.kind = kind
        self.choices = list(choices)
        self.rows = list(rows)
        self.other_remedies = list(other_remedies)
        answers = [SetOption(choice.phrase, answers={self.id: choice.id}) for choice in self.choices]
        super().__init__(kind, phrase, file, line, [*answers, *self.other_remedies])

    def details(self) -> list[Phrase]:
        hidden = len(self.rows) - _ROWS_SHOWN
        if hidden <= 1:
            return self.rows
        return [*self.rows[:_ROWS_SHOWN], Plural("and {count:,} more line", "and {count:,} more lines", count=hidden)]


class Questions:
    """The questions of one import: those that the user has answered, and those that are still open."""

    def __init__(
        self,
        answers: Mapping[str, str] | None = None,
        remembered: Mapping[str, str] | None = None,
        known_players: KnownPlayers | None = None,
    ) -> None:
        self._answers = answers or {}
        self._remembered = remembered or {}
        self._known_players = known_players
        self._asked: set[str] = set()
        self._open: dict[str, Problem] = {}
        self.to_remember: dict[str, str] = {}
        self._answered: dict[str, tuple[Phrase, Phrase]] = {}

    def ask(self, question: Question, otherwise: str = "", remember: bool = False) -> str:
        """The id of the choice, or "" if the question stays open.

        `otherwise` is the choice that an option makes for all questions of this kind. With `remember`, the ledger
        keeps the answer, and gives it whenever this question comes again.
        """
        self._asked.add(question.id)
        choices = {choice.id: choice.phrase for choice in question.choices}
        answer = self._answers.get(question.id) or otherwise or self._remembered.get(question.id, "")
        if answer in choices:
            if answer != self._remembered.get(question.id):
                self._answered[question.id] = question.phrase, choices[answer]
                if remember:
                    self.to_remember[question.id] = answer
            return answer
        if question.id in self._answers:
            phrase = Phrase(
                '"{answer}" is not a choice of question {id}, which has {choices}',
                answer=answer[:40],
                id=question.id,
                choices=Series(choices),
            )
            self._open[f"answer {question.id}"] = Problem("no-such-choice", phrase)
        self._open[question.id] = question
        return ""

    def strangers(self, names: Collection[str]) -> set[str]:
        """Those that the ledger does not know. However odd a player's name looks, it needs no question."""
        if not names or self._known_players is None:
            return set(names)
        return set(names) - self._known_players(names)

    def has_answer(self, question: Question) -> bool:
        return question.id in self._answers or question.id in self._remembered

    def withdraw_all_but(self, kept: list[Problem]) -> None:
        """For open questions that an answer has overtaken, or that must wait for one."""
        self._open = {key: problem for key, problem in self._open.items() if any(problem is other for other in kept)}

    @property
    def open(self) -> list[Problem]:
        return list(self._open.values())

    @property
    def answered(self) -> list[tuple[Phrase, Phrase]]:
        """Each question that was answered this time, and the choice."""
        return list(self._answered.values())

    def unused_answers(self) -> list[Note]:
        unused = [question_id[:40] for question_id in self._answers if question_id not in self._asked]
        if not unused:
            return []
        phrase = Plural(
            "The answer to {ids} was not needed, as there is no such question",
            "The answers to {ids} were not needed, as there are no such questions",
            count=len(unused),
            ids=Series(unused),
        )
        return [Note("unused-answer", phrase)]
