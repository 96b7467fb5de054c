"""Importing a typed night, with the import's questions put in words that suit a form and not a file."""

import copy
from dataclasses import replace

from ledger.errors import Refused
from ledger.messages import Phrase, Problem
from ledger.options import ImportOptions, Use
from ledger.questions import Choice, Question, Questions
from ledger.records import NO_SPEED, Reading, Speed
from ledger.services.changes import Consent
from ledger.services.desk.night.form import Entry
from ledger.services.desk.night.report import NightReport
from ledger.services.desk.night.stored import against_the_ledger
from ledger.services.imports.questions.choices import ADD, EACH, KEEP, REPLACE, RIGHT
from ledger.services.imports.results import import_reports
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.results.imports import remembered_answers
from ledger.views.receipts import Receipt

_PLAYED_AGAIN = Phrase("They played again: count both games")
# By the question's kind.
_PHRASES = {
    "copied": Phrase("This looks like what is in the ledger already. Was it entered before?"),
    "repeated": Phrase("The same game stands twice. Did they play twice?"),
    "two-results": Phrase("The same game stands twice, with two results. Did they play twice?"),
    "busy-round": Phrase('"{name}" has two opponents in one round. If that is a slip, change the games.'),
    "late": Phrase("Games of {day} are too late to be rated (rule 9.1). If the date is a slip, change it."),
    "odd-date": Phrase("The date is far from that of the ledger's other games. If it is a slip, change it."),
    "withdrawn": Phrase("{event} was withdrawn, and these games add to it or change it."),
}
# Only these choices are offered, in these words.
_CHOICES = {
    "copied": {
        KEEP: Phrase("It was entered before: leave it as it is stored"),
        REPLACE: Phrase("It was entered before, but wrongly: correct it to this"),
        ADD: _PLAYED_AGAIN,
    },
    "repeated": {KEEP: Phrase("It was entered twice: count each game once"), ADD: _PLAYED_AGAIN},
    "two-results": {ADD: _PLAYED_AGAIN},
    "busy-round": {"one": Phrase("It is right: one person played these games")},
    "odd-date": {RIGHT: Phrase("The date is right")},
}
_ABOUT_THE_WHOLE_NIGHT = ("late", "odd-date", "speed", "busy-round", "played-in-future")


class _NightQuestions(Questions):
    def ask(self, question: Question, otherwise: str = "", remember: bool = False) -> str:
        return super().ask(_reworded(question), otherwise, remember)


def _reworded(question: Question) -> Question:
    """It keeps its id."""
    reworded = copy.copy(question)
    if question.kind in _PHRASES:
        reworded.phrase = _PHRASES[question.kind].filled(**question.phrase.values)
    if words := _CHOICES.get(question.kind):
        offered = [choice for choice in question.choices if choice.id in (*words, EACH)]
        reworded.choices = [Choice(choice.id, words.get(choice.id, choice.phrase)) for choice in offered]
    if question.kind == "who":
        reworded.rows = question.rows[1:]  # The first only repeats the name.
    if question.kind in _ABOUT_THE_WHOLE_NIGHT:
        reworded.rows = []
    if any(choice.id == EACH for choice in question.choices):
        reworded.line = 0
    return reworded


def import_night(
    database: Database, state: LedgerState, entry: Entry, options: ImportOptions, consent: Consent, limit: int
) -> Receipt:
    night, typed = against_the_ledger(state, entry)
    if not night.games and not typed.removed:
        raise Refused([Problem("no-games", Phrase("Enter at least one game."))])
    made = NightReport(state, night)
    if night.speed == Speed.STANDARD.text and not (night.event or night.time_control or typed.games):
        made.report.pairings["speed"] = NO_SPEED  # The form began with it, so a night of very many games is doubted.
    options = replace(options, new=options.new + made.said_to_be_new)
    questions = _NightQuestions(options.answers, remembered_answers(state.connection))
    read = [(Reading(""), [made.report])]
    try:
        receipt = import_reports(
            database, state.connection, read, options, consent, questions, Use.TYPED_GAMES, limit, typed
        )
    except Refused as refusal:
        raise Refused(_placed(refusal.problems)) from None
    receipt.files = []
    return receipt


def _placed(problems: list[Problem]) -> list[Problem]:
    """What holds for every game is said once."""
    for problem in problems:
        if problem.code in _ABOUT_THE_WHOLE_NIGHT:
            problem.line = 0
    return [problem for position, problem in enumerate(problems) if problem not in problems[:position]]
