"""Files of results: tells which format a file is in, and has it read."""

import re
from collections import Counter
from pathlib import PureWindowsPath

from ledger.messages import Phrase, Problem, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, UnreadableFile, printable
from ledger.readers.fields.sections import is_section_name, section_in
from ledger.readers.fields.time_controls import GIVE_SPEED, sounds_fast
from ledger.readers.files.kinds import is_workbook
from ledger.readers.files.text import plain
from ledger.readers.formats import READ_AS_PLAYERS, Holds, reader_of, text_format
from ledger.readers.limits import LARGEST_FILE, too_large
from ledger.readers.pages.saved import text_as_declared
from ledger.records import NO_SPEED, Report, Speed

_ONLINE = re.compile(r"\b(?:lichess\.org|chess\.com)\b", re.IGNORECASE)
_FAST_GAMES = Phrase("the games have no time control, and the text speaks of fast ones. Which speed were they?")
_FAST_FILE = Phrase("the games have no time control, and the file's name speaks of fast ones. Which speed were they?")
_ONLINE_GAMES = Phrase("the games were played online, and have no time control. Which speed were they?")


def read_result_file(data: bytes, context: Context) -> list[Report]:
    reports = [report for report in _reports(data, context) if len(report.pairings)]
    for report in reports:
        _ask_about_mentioned_speed(report, context)
    _name_sections(reports)
    _number_sections(reports)
    return reports


def _reports(data: bytes, context: Context) -> list[Report]:
    if len(data) > LARGEST_FILE:
        raise UnreadableFile(too_large(len(data), LARGEST_FILE))
    if is_workbook(data):
        return _read_tables(data, context)
    text = text_as_declared(data, context)
    format = text_format(text, Holds.GAMES)
    if format is None:
        return _read_tables(text, context)
    if format.holds is Holds.PLAYERS:
        raise UnreadableFile(
            Problem("not-results", Phrase("this is a rating list, not results"), remedies=[READ_AS_PLAYERS])
        )
    reports: list[Report] = reader_of(format).read(text, context)
    return reports


def _read_tables(content: bytes | str, context: Context) -> list[Report]:
    from ledger.readers.result_tables import read_result_tables  # TRF and PGN files start faster without it.

    return read_result_tables(content, context)


def _ask_about_mentioned_speed(report: Report, context: Context) -> None:
    """Games with no clock would be rated as standard, though they were online, or the text speaks of fast ones."""
    mentions = list(filter(sounds_fast, context.paragraphs))
    if _ONLINE.search(report.place):
        mentions.append(report.place)
    file_name = PureWindowsPath(report.file).stem.replace("_", " ")
    if not mentions and sounds_fast(file_name) and not sounds_fast(report.name):  # The event's name is asked about.
        mentions.append(file_name)
    pairings = report.pairings
    if not mentions or context.options.speed is not None or pairings["seconds"].any():
        return
    if (pairings["speed"] != NO_SPEED).any():
        return
    phrase = _ONLINE_GAMES if report.place in mentions else _FAST_FILE if mentions == [file_name] else _FAST_GAMES
    speeds = {Choice(speed.text, speed.title): speed for speed in Speed}
    shown = [Verbatim(printable(text, longest=300)) for text in mentions]
    about = (mentions, report.name, report.start)
    line = context.paragraphs.get(mentions[0], 0)
    answer = context.ask("which-speed", about, phrase, speeds, line, shown, [GIVE_SPEED])
    for choice, speed in speeds.items():
        if choice.id == answer:
            pairings["speed"] = speed


def _name_sections(reports: list[Report]) -> None:
    """A sheet's name is a section's only where it is what tells crosstables of one name apart."""
    names = Counter(plain(report.name) for report in reports)
    sections = Counter(report.section for report in reports)
    for report in reports:
        if names[plain(report.name)] > 1 and sections[report.section] == 1 and is_section_name(report.section):
            report.shared_name = report.name
        else:
            report.section = ""
        if report.name and len(reports) == 1:
            report.file_section = section_in(report.file, report.name)


def _number_sections(reports: list[Report]) -> None:
    """A crosstable is a whole event, so two of one name in a file are two sections, not one replacing the other."""
    crosstables = [report for report in reports if report.is_crosstable]
    if len(reports) < 2 or not crosstables:
        return
    seen = Counter(plain(report.name) for report in reports if not report.is_crosstable)
    for report in crosstables:
        name = plain(report.name)
        seen[name] += 1
        if seen[name] > 1:
            report.name += f" ({seen[name]})"
