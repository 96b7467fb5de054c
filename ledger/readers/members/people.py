"""A list's cells, checked and made into members."""

import re

import numpy as np

from ledger.array_types import GivenRatings
from ledger.dates import Month
from ledger.messages import Phrase, Problem
from ledger.readers.context import quoted
from ledger.readers.fields import people
from ledger.readers.fields.name_cells import read_name_cells
from ledger.readers.limits import LONGEST_TEXT, STAND_IN_IDS
from ledger.readers.members.batches import Batch
from ledger.readers.members.cells import MemberCells
from ledger.readers.members.membership import read_member_until
from ledger.readers.members.ratings import read_ratings
from ledger.readers.members.several_lists import months_of_rows
from ledger.records import Member
from ledger.rules.history import SPEEDS


def read_members(table: MemberCells, is_fide_list: bool = False) -> Batch:
    table = _of_wanted_federation(table)
    names = _names(table)
    if not is_fide_list and (known := read_name_cells(names, table.lines, table.context, may_have_ratings=False)):
        names = [known[name].name if name in known else name for name in names]
    ids, fide_ids = _ids_of_fide_list(table) if is_fide_list else _ids(table)
    native_names = table.text("native_name")
    if not all(names):
        names = [name or native for name, native in zip(names, native_names, strict=True)]
        for row, name in enumerate(names):
            has_id = fide_ids[row] or any(map(str.isalnum, ids[row]))
            if not name and not has_id:
                phrase = Phrase("this row has no name and no id: add one, or remove the row")
                table.refuse(Problem("no-name", phrase), row, "name")
    table.context.reading.fields.update(table.cells)
    table.context.reading.is_fide_list = is_fide_list
    ratings = read_ratings(table)
    rows = zip(
        names,
        table.lines,
        ids,
        fide_ids,
        # FIDE's list has impossible birth years, and its users cannot mend it.
        table.read("birth_year", people.birth_year, None if is_fide_list else _not_a_birth_year),
        native_names,
        table.read("sex", people.sex),
        table.read("federation", _federation),
        table.text("club"),
        table.read("title", lambda text: people.title(people.typed(text)[:LONGEST_TEXT])),
        table.read("guest", people.yes_or_no, _not_guest_or_blank),
        _ratings_of_those_without_ids(ratings, ids, fide_ids),
        read_member_until(table),
        _latest_lists(table, ratings),
        strict=True,
    )
    members = [tuple.__new__(Member, row) for row in rows]  # Much faster than Member(*row).
    return Batch(members, ratings)


def _ratings_of_those_without_ids(ratings: GivenRatings, ids: list[str], fide_ids: list[int]) -> list[tuple[int, ...]]:
    by_row: list[tuple[int, ...]] = [()] * len(ids)
    if not all(fide_ids) and not all(ids):
        for row, rating in zip((ratings["card"] // SPEEDS).tolist(), ratings["rating"].tolist(), strict=True):
            if not ids[row] and not fide_ids[row]:
                by_row[row] += (rating,)
    return by_row


def _latest_lists(table: MemberCells, ratings: GivenRatings) -> list[Month]:
    """For each row, the list that its name and details are taken to be from."""
    if not table.list_columns:
        return months_of_rows(table)
    latest = np.full(len(table.lines), table.list_columns[0].month)
    latest[ratings["card"] // SPEEDS] = ratings["since"]  # Of a row's ratings, the last one stays.
    return list(latest.tolist())


def _federation(text: str) -> str:
    """A code may be written as an abbreviation: "FRA."."""
    text = people.typed(text)[:LONGEST_TEXT]
    return people.federation(text.removesuffix(".") if len(text) == 4 else text)


def _of_wanted_federation(table: MemberCells) -> MemberCells:
    wanted = _federation(table.context.options.federation).casefold()
    if not wanted:
        return table
    return table.only(table.read("federation", lambda text: _federation(text).casefold() == wanted))


def _names(table: MemberCells) -> list[str]:
    if "first_name" not in table.cells and "last_name" not in table.cells:
        return table.text("name")
    return list(map(people.full_name, table.text("name"), table.text("last_name"), table.text("first_name")))


def _ids_of_fide_list(table: MemberCells) -> tuple[list[str], list[int]]:
    """Our own export puts a ledger id where a player has no FIDE id, which has six digits or more."""
    texts = table.text("id")
    fide_ids = [int(text) if text.isdecimal() and 5 < len(text) < 10 and text[0] != "0" else 0 for text in texts]
    ids = ["" if fide_id or _is_stand_in(text) else text for text, fide_id in zip(texts, fide_ids, strict=True)]
    return ids, fide_ids


def _is_stand_in(text: str) -> bool:
    return len(text) == 10 and text.isdecimal() and int(text) in STAND_IN_IDS


def _ids(table: MemberCells) -> tuple[list[str], list[int]]:
    """The ledger ids and the FIDE ids."""
    ids = table.text("id")
    if "E+" in "".join(ids):
        for row, text in enumerate(ids):
            if re.fullmatch(r"[0-9](?:[.,][0-9]+)?E\+[0-9]+", text):
                phrase = Phrase(
                    "a spreadsheet cut the id down to {text}: format the column as text, and retype it",
                    text=quoted(text),
                )
                table.refuse(Problem("id-cut-down", phrase), row, "id")
    # One player may be number 0, but pairing programs write it for everyone who has no id.
    if ids.count("0") > 1 or "-" in ids:
        ids = list(map(people.own_id, ids))
    return ids, table.read("fide_id", people.fide_id, _not_a_fide_id)


def _not_a_fide_id(text: str) -> Problem:
    return Problem("not-a-fide-id", Phrase("{text} is not a FIDE id: write its digits, or leave it empty", text=text))


def _not_a_birth_year(text: str) -> Problem:
    phrase = Phrase("{text} is not a year of birth: write its four digits, or leave it empty", text=text)
    return Problem("not-a-birth-year", phrase)


def _not_guest_or_blank(text: str) -> Problem:
    phrase = Phrase("{text} is not yes or no: write yes for a guest, or leave it empty", text=text)
    return Problem("not-yes-or-no", phrase)
