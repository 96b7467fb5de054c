"""A file in; records, problems and questions out. `formats.py` lists what can be read."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ledger.errors import LedgerError
from ledger.messages import Note, Phrase
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.time_controls import TimeControl, named_speed, parse_time_control
from ledger.readers.files.opening import contents
from ledger.readers.files.text import decode
from ledger.readers.limits import LARGEST_FILE
from ledger.readers.results import read_result_file
from ledger.records import Member, Reading, Report

__all__ = [
    "TimeControl",
    "load",
    "named_speed",
    "parse_result",
    "parse_time_control",
    "read_members",
    "read_results",
    "text_of",
]


def load(path: Path) -> bytes:
    try:
        return contents(path, LARGEST_FILE)
    except UnreadableFile as fault:
        raise LedgerError(replace(fault.problem, file=str(path))) from None


def text_of(data: bytes) -> str:
    """Raises LedgerError if the bytes are not text."""
    return decode(data, Context(Reading(""), ImportOptions(), Questions()))


def read_results(
    file: str, data: bytes, options: ImportOptions, questions: Questions | None = None
) -> tuple[Reading, list[Report]]:
    """A file with problems gives no reports.

    The reports must not be stored while `questions` has any open. With none given, open questions are problems.
    """
    reading = Reading(file)
    context = Context(reading, options, questions or Questions(options.answers))
    try:
        reports = read_result_file(data, context)
    except UnreadableFile as fault:
        _end_with(fault, reading)
        return reading, []
    if questions is None:
        reading.problems += context.questions.open
    if reading.problems:
        _sort_problems(reading)
        return reading, []
    if not reports:
        context.warn(Note("no-games", Phrase("the file holds no games")))
    return reading, reports


def read_members(
    path: Path, options: ImportOptions, questions: Questions | None = None
) -> tuple[Reading, Iterator[list[Member]]]:
    """The reading and the questions fill as the batches are taken, so look at them after the last.

    With no `questions` given, open questions are problems.
    """
    from ledger.readers.member_lists import read_member_file

    reading = Reading(str(path))
    context = Context(reading, options, questions or Questions(options.answers))

    def batches() -> Iterator[list[Member]]:
        try:
            yield from read_member_file(path, context)
        except UnreadableFile as fault:
            _end_with(fault, reading)
            return
        if questions is None:
            reading.problems += context.questions.open
        _sort_problems(reading)

    return reading, batches()


def _sort_problems(reading: Reading) -> None:
    """Cells are checked a column at a time, but people mend a file from the top."""
    reading.problems.sort(key=lambda problem: problem.line)


def _end_with(fault: UnreadableFile, reading: Reading) -> None:
    _sort_problems(reading)
    reading.problems.append(replace(fault.problem, file=reading.file))
