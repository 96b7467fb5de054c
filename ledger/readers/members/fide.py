"""What the two forms of FIDE's rating list share."""

import re
from collections.abc import Sequence

from ledger.dates import month_name, parse_month
from ledger.messages import Phrase, Problem
from ledger.questions import Choice
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.time_controls import GIVE_SPEED, named_speed
from ledger.readers.members.batches import Batch
from ledger.readers.members.cells import CodedColumn, Column, MemberCells
from ledger.readers.members.months import month_in_name
from ledger.readers.members.people import read_members
from ledger.records import NO_SPEED, Speed

_MONTH_HEADING = re.compile(r"[A-Za-z]{3}[0-9]{2}")


def single_speed(context: Context, file_names: Sequence[str]) -> Speed:
    """The speed of a list that has only one, which the list itself does not name."""
    if context.options.speed is not None:
        return context.options.speed
    for name in file_names:
        named = named_speed(name.replace("_", " "))
        if named != NO_SPEED:
            speed = Speed(named)
            context.assume("speed-from-name", Phrase("{speed} ratings, from the file's name", speed=speed.phrase))
            return speed
    phrase = Phrase("this list has one speed, and does not say which")
    raise UnreadableFile(Problem("no-speed", phrase, remedies=[GIVE_SPEED]))


def note_month(context: Context, header: str, file_names: Sequence[str]) -> None:
    """FIDE names a list's month over its ratings, as "OCT26", and in the names of its archive's files."""
    heading = _MONTH_HEADING.search(header)
    in_header = month_in_name(heading[0]) if heading else 0
    in_name = next(filter(None, map(month_in_name, file_names)), 0)
    context.reading.month = in_header or in_name
    if context.options.list or context.options.starting or in_name in (0, context.reading.month):
        return
    phrase = Phrase(
        "the header says {header}, but the file's name says {name}: which list is it?",
        header=month_name(in_header),
        name=month_name(in_name),
    )
    choices = [
        Choice(month_name(month), Phrase("List {list}", list=month_name(month))) for month in (in_header, in_name)
    ]
    if answer := context.ask("which-list", (in_header, in_name), phrase, choices, 1):
        context.reading.month = parse_month(answer)


def fide_members(cells: dict[str, Column], lines: Sequence[int], context: Context) -> Batch:
    if "flag" in cells:
        flags = CodedColumn.of(cells.pop("flag"))
        inactive = CodedColumn(["yes" if "i" in flag.lower() else "" for flag in flags.texts], flags.codes)
        cells |= {f"{speed.text}_inactive": inactive for speed in Speed}
    return read_members(MemberCells(context, cells, lines, {}), is_fide_list=True)
