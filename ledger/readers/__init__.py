"""A file in, records and problems out. Each format's reader is imported when a file needs it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger.errors import LedgerError, Problem
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import formats
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.time_controls import TimeControl, named_speed, parse_time_control
from ledger.readers.files.opening import contents
from ledger.readers.files.text import decode, plain
from ledger.readers.limits import LARGEST_FILE, too_large
from ledger.readers.trf.report import read_trf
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
        raise LedgerError(f"{path}: {fault}") from None


def text_of(data: bytes) -> str:
    """Raises LedgerError if the bytes are not text."""
    return decode(data, Context(Reading(""), ImportOptions()))


def read_results(
    file: str, data: bytes, options: ImportOptions, questions: Questions | None = None
) -> tuple[Reading, list[Report]]:
    """A file with problems gives no reports."""
    reading = Reading(file)
    try:
        reports = _reports(data, Context(reading, options))
    except UnreadableFile as fault:
        _end(reading, fault)
        return reading, []
    if reading.problems:
        _in_order(reading)
        return reading, []
    reports = [report for report in reports if len(report.pairings)]
    if not reports:
        reading.warnings.append(Problem("the file holds no games", file))
    _tell_apart(reports)
    return reading, reports


def read_members(
    path: Path, options: ImportOptions, questions: Questions | None = None
) -> tuple[Reading, Iterator[list[Member]]]:
    """The reading fills as the batches are taken, so look at its problems after the last."""
    from ledger.readers.member_lists import read_member_file

    reading = Reading(str(path))

    def batches() -> Iterator[list[Member]]:
        count = 0
        try:
            for batch in filter(None, read_member_file(path, Context(reading, options))):
                count += len(batch)
                yield batch
            if not count and not reading.problems:
                whose = f" of {options.federation}: check --federation" if options.federation else ""
                raise UnreadableFile(f"the list has no players{whose}")
            _in_order(reading)
        except UnreadableFile as fault:
            _end(reading, fault)

    return reading, batches()


def _reports(data: bytes, context: Context) -> list[Report]:
    if len(data) > LARGEST_FILE:
        raise UnreadableFile(too_large(len(data), LARGEST_FILE))
    if formats.is_workbook(data):
        from ledger.readers.files.workbooks import read_sheets
        from ledger.readers.results import read_result_tables

        return read_result_tables(read_sheets(data, context), context)
    text = formats.text_of_file(data, context)
    if formats.is_trf(text):
        return read_trf(text, context)
    if formats.is_pgn(text):
        from ledger.readers.pgn.games import read_pgn

        return read_pgn(text, context)
    if formats.fide_header(text) or formats.is_fide_xml(text):
        raise UnreadableFile("this is a rating list, not results: read it with `elobook player import`")
    from ledger.readers.files.aligned import aligned
    from ledger.readers.files.sheets import delimited
    from ledger.readers.results import known_headings, read_result_tables

    headings = known_headings(context)
    return read_result_tables([aligned(text, context, headings) or delimited(text, context, headings)], context)


def _in_order(reading: Reading) -> None:
    """Cells are checked a column at a time, but people mend a file from the top."""
    reading.problems.sort(key=lambda problem: problem.line)


def _end(reading: Reading, fault: UnreadableFile) -> None:
    _in_order(reading)
    reading.problems.append(Problem(str(fault), reading.file, fault.line))


def _tell_apart(reports: list[Report]) -> None:
    """A crosstable is a whole event, so two of one name in a file are two sections, not one replacing the other."""
    seen = Counter(plain(report.name) for report in reports if not report.is_crosstable) if reports[1:] else None
    for report in reports:
        if seen is not None and report.is_crosstable:
            name = plain(report.name)
            seen[name] += 1
            report.name += f" ({seen[name]})" * (seen[name] > 1)
