"""A file in; records, problems and questions out. `formats.py` lists what can be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from ledger.errors import LedgerError
from ledger.messages import Note, Phrase
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.time_controls import TimeControl, parse_time_control, sounds_fast
from ledger.readers.files.opening import contents
from ledger.readers.files.text import decode
from ledger.readers.limits import LARGEST_FILE, OUT_OF_MEMORY
from ledger.readers.members.batches import Batch
from ledger.readers.repeats import said_once
from ledger.readers.results import read_result_file
from ledger.records import HeldFile, Reading, Report

__all__ = [
    "TimeControl",
    "load",
    "parse_result",
    "parse_time_control",
    "read_members",
    "read_results",
    "sounds_fast",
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
    reports = []
    with _gathering_problems(context, has_asker=questions is not None):
        reports = read_result_file(data, context)
    if reading.problems:
        return reading, []
    if not reports:
        context.warn(Note("no-games", Phrase("the file holds no games")))
    return reading, reports


def read_members(
    path: Path | HeldFile, options: ImportOptions, questions: Questions | None = None
) -> tuple[Reading, Iterator[Batch]]:
    """The reading and the questions fill as the batches are taken, so look at them after the last.

    With no `questions` given, open questions are problems.
    """
    from ledger.readers.member_lists import read_member_file

    reading = Reading(str(path))
    context = Context(reading, options, questions or Questions(options.answers))

    def batches() -> Iterator[Batch]:
        with _gathering_problems(context, has_asker=questions is not None):
            yield from read_member_file(path, context)

    return reading, batches()


@contextmanager
def _gathering_problems(context: Context, has_asker: bool) -> Iterator[None]:
    """Leaves the reading's problems as they are to be shown. A fault that ended the reading is the last."""
    reading = context.reading
    faults = []
    try:
        yield
    except UnreadableFile as fault:
        faults.append(fault.problem)
    except MemoryError:
        faults.append(OUT_OF_MEMORY)
    reading.warnings = said_once(reading.warnings)
    # Cells are checked a column at a time, but people mend a file from the top.
    problems = said_once(sorted(reading.problems, key=attrgetter("line")))
    if not has_asker and not faults:
        problems = sorted([*problems, *context.questions.open], key=attrgetter("line"))
    reading.problems = problems + [replace(problem, file=reading.file) for problem in faults]
