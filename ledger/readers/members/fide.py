"""What the two forms of FIDE's rating list share."""

from collections.abc import Sequence

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.time_controls import GIVE_SPEED, named_speed
from ledger.readers.members.cells import MemberCells
from ledger.readers.members.people import read_members
from ledger.records import NO_SPEED, Member, Speed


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


def fide_members(cells: dict[str, Sequence[str]], lines: Sequence[int], context: Context) -> list[Member]:
    if flags := cells.pop("flag", None):
        inactive = ["yes" if "i" in flag or "I" in flag else "" for flag in flags]
        cells |= {f"{speed.text}_inactive": inactive for speed in Speed}
    return read_members(MemberCells(context, cells, lines, {}), is_fide_list=True)
