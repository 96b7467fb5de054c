"""An import's questions, asked on a terminal."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import typer

from ledger.errors import Refused
from ledger.messages import Phrase
from ledger.options import ImportOptions
from ledger.questions import Question
from ledger_cli.output.terminal import can_ask, indented, say

T = TypeVar("T")


def with_answers(options: ImportOptions, attempt: Callable[[ImportOptions], T]) -> T:
    """Tries again with the user's answers. Nothing is locked while they think."""
    while True:
        try:
            return attempt(options)
        except Refused as refusal:
            if refusal.faults or not can_ask():
                raise
            answers = {question.id: _ask(question) for question in refusal.questions}
            options = replace(options, answers={**options.answers, **answers})


def _ask(question: Question) -> str:
    choices = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    say(
        f"\n{question.place}: {question.phrase}" if question.place else f"\n{question.phrase}",
        *(indented(row, "    ") for row in question.details()),
        *(f"  {number}  {choice.phrase}" for number, choice in choices.items()),
        error=True,
    )
    reply = ""
    while reply not in choices:
        reply = typer.prompt(str(Phrase("Which?")), err=True).strip()
    return choices[reply].id
