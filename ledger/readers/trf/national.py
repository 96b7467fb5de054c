"""TRF26's national records: a federation's code, and then a player's row with the national id and rating."""

import re
from collections import defaultdict
from typing import NamedTuple

from ledger.messages import Note, Phrase, Problem, SetOption, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people

# The records that pairing engines add begin with XX or BB, and some have a start number too.
RECORD = re.compile(r"(?!XX|BB[WDLZFU])([A-Z]{3}) ([ 0-9]{3}[0-9]) ")
_NAME_END = 47
_DETAILS = re.compile(r" ([ 0-9]{4}) ...[ .](.{11}) ")


class NationalEntry(NamedTuple):
    id: str
    rating: int


def national_entries(records: list[tuple[str, int]], context: Context) -> dict[int, NationalEntry]:
    """By start number, from records and their lines. Empty unless they have ids, and those are the ledger's own."""
    by_federation: dict[str, dict[int, NationalEntry]] = defaultdict(dict)
    for record, line in records:
        entry = _entry(record)
        if entry and entry.id:
            by_federation[record[:3]][int(record[4:8].replace(" ", ""))] = entry
        elif not entry and context.options.ids == "own":
            context.refuse(out_of_place(record), line)
    if not by_federation or context.options.ids == "none":
        return {}
    _, first_line = records[0]
    if context.options.ids == "fide":
        remedy = SetOption(Phrase("If these are your own ids, say so"), ids="own")
        phrase = Phrase("the report has national ids too, which were ignored")
        context.warn(Note("national-ids-ignored", phrase, remedies=[remedy]), first_line)
        return {}
    federation = _own_federation(sorted(by_federation), first_line, context)
    context.assume("national-records", Phrase("ids and ratings from the {federation} records", federation=federation))
    return by_federation[federation]


def out_of_place(row: str) -> Problem:
    phrase = Phrase("the columns of {row} are out of place: export the report again", row=quoted(row))
    return Problem("columns-out-of-place", phrase)


def _entry(record: str) -> NationalEntry | None:
    """None if its columns are out of place. A name padded by bytes pulls them to the left."""
    padded = re.sub(r"\s", " ", record.expandtabs()).ljust(_NAME_END + 30)
    name = padded[:_NAME_END]
    for pull in range(len(name.encode()) - len(name) + 1):
        if match := _DETAILS.match(padded, _NAME_END - pull):
            return NationalEntry(people.own_id(match[2].strip()), people.rating(match[1]) or 0)
    return None


def _own_federation(federations: list[str], line: int, context: Context) -> str:
    if len(federations) == 1:
        return federations[0]
    phrase = Phrase("the report has the national ids of several federations. Which are yours?")
    choices = [Choice(federation, Verbatim(federation)) for federation in federations]
    return context.ask("own-federation", federations, phrase, choices, line) or federations[0]
