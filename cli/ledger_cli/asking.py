"""An import's questions, asked on a terminal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ledger.errors import LedgerError, NotFound, Refused
from ledger.messages import Note, Phrase, SetOption
from ledger.options import ImportOptions
from ledger.questions import Question
from ledger_cli.output.progress_line import restart_progress
from ledger_cli.output.terminal import indented, say
from ledger_cli.prompts import Stopped, can_ask, half_width, read_reply

T = TypeVar("T")
_STOP = "q"
_OTHER_PLAYER = "id="


@dataclass
class _Replies:
    """What the user has typed so far."""

    answers: dict[str, str] = field(default_factory=dict)
    match: dict[str, str] = field(default_factory=dict)
    untried_names: list[str] = field(default_factory=list)  # In `match`, with an id that may be mistyped.

    def added_to(self, options: ImportOptions) -> ImportOptions:
        return replace(options, answers={**options.answers, **self.answers}, match={**options.match, **self.match})


def with_answers(options: ImportOptions, attempt: Callable[[ImportOptions], T]) -> T:
    """Tries again with the user's answers. Nothing is locked while they think."""
    if not can_ask():
        return attempt(options)
    replies = _Replies()
    try:
        while True:
            try:
                return attempt(replies.added_to(options))
            except (Refused, NotFound) as refusal:
                _settle(refusal, replies)
                restart_progress()
    except LedgerError:
        _offer_replies_again(replies)
        raise


def _settle(refusal: LedgerError, replies: _Replies) -> None:
    """Changes the replies so that another attempt is worth making, or else raises the refusal."""
    untried_names = replies.untried_names
    replies.untried_names = []
    if refusal.faults and untried_names:
        # One mistyped id should not cost all the other answers. Its question will come again.
        say("", *refusal.faults, error=True)
        for name in untried_names:
            replies.match.pop(name, None)
    elif refusal.faults or not refusal.questions:
        raise refusal
    else:
        _ask_all(refusal, replies)


def _ask_all(refusal: LedgerError, replies: _Replies) -> None:
    questions = refusal.questions
    for number, question in enumerate(questions, 1):
        say("", error=True)
        if len(questions) > 1:
            say(Phrase("Question {number:,} of {count:,}", number=number, count=len(questions)), error=True)
        try:
            _ask(question, replies)
        except Stopped:
            say("", error=True)
            raise Refused(questions[number - 1 :]) from None


def _ask(question: Question, replies: _Replies) -> None:
    choices = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    name = _name_to_match(question)
    menu = {number: choice.phrase for number, choice in choices.items()}
    if name:
        menu[f"{_OTHER_PLAYER}ID"] = Phrase("Another player, by their id")
    menu[_STOP] = Phrase("Stop, and store nothing")
    _print_question(question, menu)

    reply = read_reply(Phrase("Which?"))
    while True:
        key = half_width(reply).lower()
        if key == _STOP:
            raise Stopped
        if key in choices:
            replies.answers[question.id] = choices[key].id
            return
        if name and (player_id := _typed_id(reply)):
            replies.match[name] = player_id
            replies.untried_names.append(name)
            return
        reply = read_reply(Phrase("Type one of {keys}:", keys=", ".join(menu)))


def _print_question(question: Question, menu: dict[str, Phrase]) -> None:
    heading = f"{question.place}: {question.phrase}" if question.place else question.phrase
    rows = [indented(row, "    ") for row in question.details()]
    width = max(map(len, menu))
    options = [f"  {key.ljust(width)}  {phrase}" for key, phrase in menu.items()]
    say(heading, *rows, *options, error=True)


def _name_to_match(question: Question) -> str:
    """The name in the file, if the question lets the user say which player that is."""
    for remedy in question.other_remedies:
        match = remedy.options.get("match")
        if isinstance(match, Mapping) and len(match) == 1:
            return str(next(iter(match)))
    return ""


def _typed_id(reply: str) -> str:
    if not reply.lower().startswith(_OTHER_PLAYER):
        reply = half_width(reply)  # Only then, as an id may really be full-width.
    if not reply.lower().startswith(_OTHER_PLAYER):
        return ""
    return reply[len(_OTHER_PLAYER) :].strip()


def _offer_replies_again(replies: _Replies) -> None:
    """A refused import stores nothing, not even its answers."""
    if replies.answers or replies.match:
        remedy = SetOption(Phrase("Give them again without being asked"), answers=replies.answers, match=replies.match)
        say(Note("answers-not-kept", Phrase("Your answers so far were not kept."), remedies=[remedy]), "", error=True)
