"""The files of a member import: which list each one is, and the order in which they are taken."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from ledger.dates import Month, month_name, parse_month
from ledger.messages import Note, Phrase
from ledger.options import ImportOptions
from ledger.questions import Choice, Question, Questions
from ledger.readers import read_members
from ledger.readers.members.batches import Batch
from ledger.readers.members.months import month_in_name
from ledger.records import HeldFile, Reading


@dataclass
class MemberFile:
    reading: Reading
    batches: Iterable[Batch]
    month: Month = 0  # The list of those rows that do not name their own.


def member_files(
    paths: Sequence[Path | HeldFile], options: ImportOptions, questions: Questions
) -> Iterator[MemberFile]:
    """The newest list first, so that players are added under their latest names. A file is opened in its turn."""
    is_alone = len(paths) == 1
    if not is_alone and not options.starting:
        paths = sorted(paths, key=lambda path: _likely_month(path, options), reverse=True)
    for path in paths:
        reading, batches = read_members(path, options, questions)
        first = list(islice(batches, 1))  # By now the header is read.
        month = 0
        if not options.starting:
            month = (
                _month_of_only_file(reading, options) if is_alone else _month_among_files(reading, options, questions)
            )
        yield MemberFile(reading, chain(first, batches), month)


def _likely_month(path: Path | HeldFile, options: ImportOptions) -> Month:
    if month := month_in_name(path.name):
        return month
    reading, batches = read_members(path, options)
    months = [member.list for batch in islice(batches, 1) for member in batch.members]
    return max(months, default=0) or reading.month or options.list


def _month_of_only_file(reading: Reading, options: ImportOptions) -> Month:
    """A table's name does not decide, as "members-2026-04" may as well hold starting ratings."""
    if options.list and reading.month not in (0, options.list):
        phrase = Phrase(
            "the file calls itself list {own}, and is loaded as list {list}",
            own=month_name(reading.month),
            list=month_name(options.list),
        )
        reading.warnings.append(Note("other-month", phrase, reading.file))
    elif reading.month and not options.list:
        _note_month(reading, reading.month)
    return options.list or reading.month


def _month_among_files(reading: Reading, options: ImportOptions, questions: Questions) -> Month:
    """The month that the user gave is for the files that name none."""
    own = reading.month or month_in_name(Path(reading.file).name)
    if not own:
        return options.list
    if options.list in (0, own):
        _note_month(reading, own)
        return own
    given = month_name(options.list)
    phrase = Phrase("Some of these files name another month than {list}: which lists are they?", list=given)
    choices = [
        Choice("own", Phrase("Each is the list that it names")),
        Choice(given, Phrase("They are all list {list}", list=given)),
    ]
    answer = questions.ask(Question("own-or-given-list", given, phrase, choices))
    return parse_month(answer) if answer == given else own


def _note_month(reading: Reading, month: Month) -> None:
    reading.assumptions.append(Note("list-from-file", Phrase("list {list}, as the file says", list=month_name(month))))
