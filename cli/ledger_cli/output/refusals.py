"""A refusal, as text and as a JSON document."""

import errno
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ledger.errors import LedgerError, Refused
from ledger.messages import Blank, Phrase, Problem, Remedy, Verbatim
from ledger.questions import Question
from ledger_cli.output.changes import revised_lines
from ledger_cli.output.terminal import print_json, say


def print_refusal(error: LedgerError | OSError | UnicodeEncodeError, as_json: bool) -> None:
    refusal = error if isinstance(error, LedgerError) else LedgerError(_system_problem(error))
    say(*_refusal_lines(refusal), error=True)
    if as_json:
        problems = [_problem_data(problem) for problem in refusal.faults]
        questions = [_question_data(question) for question in refusal.questions]
        with suppress(OSError):  # Standard output may be the very thing that failed.
            print_json({"problems": problems, "questions": questions})


def _system_problem(error: OSError | UnicodeEncodeError) -> Problem:
    if isinstance(error, UnicodeEncodeError):
        return Problem("argument-not-text", Phrase("An argument is not valid text: set the terminal to UTF-8"))
    cause = _cause(error)
    if error.filename:
        return Problem("system-error", cause, str(error.filename))
    return Problem("system-error", Phrase("Output: {cause}", cause=cause))


def _cause(error: OSError) -> Phrase:
    """The system's own words are English, so the common ones are phrases."""
    causes = {
        errno.ENOENT: Phrase("No such file or directory"),
        errno.EACCES: Phrase("Permission denied"),
        errno.EEXIST: Phrase("File exists"),
        errno.EISDIR: Phrase("Is a directory"),
        errno.ENOTDIR: Phrase("Not a directory"),
        errno.ENOSPC: Phrase("No space left on device"),
    }
    return causes.get(error.errno or 0) or Verbatim(error.strerror or str(error))


def _refusal_lines(refusal: LedgerError) -> Iterator[object]:
    # A change that lacks only a reason shows what it would do.
    if outcome := getattr(refusal, "outcome", None):
        yield outcome.summary
        yield from revised_lines(outcome.revised)
        yield from outcome.notes
        yield ""
    yield from refusal.problems
    if isinstance(refusal, Refused):
        yield Phrase("Nothing was changed.")


def _problem_data(problem: Problem) -> dict[str, object]:
    return {
        "code": problem.code,
        "message": problem.phrase,
        "file": problem.file,
        "line": int(problem.line),
        "remedies": [_remedy_data(remedy) for remedy in problem.remedies],
    }


def _question_data(question: Question) -> dict[str, object]:
    return {
        "id": question.id,
        "kind": question.kind,
        "message": question.phrase,
        "choices": [{"id": choice.id, "message": choice.phrase} for choice in question.choices],
        "rows": question.rows,
        "file": question.file,
        "line": int(question.line),
        "remedies": [_remedy_data(remedy) for remedy in question.other_remedies],
    }


def _remedy_data(remedy: Remedy) -> dict[str, object]:
    return {
        "message": remedy.phrase,
        "action": remedy.action,
        "subject": _value_data(remedy.subject),
        "options": _value_data(remedy.options),
    }


def _value_data(value: object) -> object:
    """A blank becomes None, so that no program takes "YYYY-MM" for a month."""
    if value is None or isinstance(value, Blank):
        return None
    if isinstance(value, Mapping):
        return {key: _value_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_value_data(item) for item in value]
    return value if isinstance(value, int | float) else str(value)
