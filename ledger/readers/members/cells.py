"""The cells of a member list or a rating list, checked and made into members."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any

from ledger.dates import Day
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people as particulars
from ledger.readers.fields.days import is_blank_date, meanings, read_days
from ledger.readers.fields.time_controls import named_speed
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import MAX_RATING, NO_SPEED, GivenRating, Member, Speed

BATCH = 20_000
_MOST_K, _MOST_GAMES = 100, 30_000
_SHEET_OF_SPEED = re.compile(r"(?:rapid|blitz|ラピッド|ブリッツ)(?: ratings?| list)?[-0-9 ()]*")
_RATING_FIX = f"is not a rating: write a whole number up to {MAX_RATING}, or leave it empty"


def _career_games(text: str) -> int | None:
    return -1 if plain(text) in particulars.NOTHING else particulars.whole_number(text, _MOST_GAMES)


def _speed(text: str) -> int | None:
    speed = named_speed(text)
    return None if speed == NO_SPEED and text.strip() else speed


@dataclass
class MemberCells:
    """Cells by field, under the names in `headings.MEMBERS`."""

    context: Context
    cells: Mapping[str, Sequence[str]]
    lines: Sequence[int]
    columns: Mapping[str, int]

    def problem(self, row: int, field: str, message: str) -> None:
        who = "" if self.lines[row] else f"for {quoted(self.cells['name'][row])}, "
        self.context.problem(who + message, self.lines[row], self.columns.get(field))

    def read(self, field: str, parse: Callable[[str], Any], fix: str = "") -> list[Any]:
        """`parse` gives None for a cell that it cannot read. That is a problem if there is a fix, else it is blank."""
        cells, blank = self.cells.get(field), parse("")
        if cells is None:
            return [blank] * len(self.lines)
        values = {text: parse(text) for text in set(cells)}
        if wrong := {text for text, value in values.items() if value is None}:
            values |= dict.fromkeys(wrong, blank)
            for row, text in enumerate(cells if fix else ()):
                if text in wrong:
                    self.problem(row, field, f"{quoted(text)} {fix}")
        return list(map(values.__getitem__, cells))

    def text(self, field: str) -> list[str]:
        texts = list(map(str.strip, self.cells[field])) if field in self.cells else [""] * len(self.lines)
        if "'" in "".join(texts):
            texts = [particulars.typed(text) if text[:1] == "'" else text for text in texts]
        if max(map(len, texts), default=0) > LONGEST_TEXT:
            for row, text in enumerate(texts):
                if len(text) > LONGEST_TEXT:
                    self.problem(row, field, particulars.too_long(text))
        return texts

    def of_federation(self) -> "MemberCells":
        wanted = particulars.federation(self.context.options.federation).casefold()
        if not wanted:
            return self
        is_wanted = self.read("federation", lambda text: particulars.federation(text).casefold() == wanted)
        cells = {field: list(compress(column, is_wanted)) for field, column in self.cells.items()}
        return MemberCells(self.context, cells, list(compress(self.lines, is_wanted)), self.columns)


def read_members(table: MemberCells, is_fide_list: bool = False) -> list[Member]:
    table = table.of_federation()
    names, ids = _names(table), table.text("id")
    if is_fide_list:  # Our own export puts a ledger id where a player has no FIDE id, which has six digits or more.
        fide_ids = [int(each) if each.isdecimal() and 5 < len(each) < 10 and each[0] != "0" else 0 for each in ids]
        ids = ["" if number else each for each, number in zip(ids, fide_ids, strict=True)]
    else:
        ids = _own_ids(table, ids)
        fide_ids = table.read("fide_id", particulars.fide_id, "is not a FIDE id: write its digits, or leave it empty")
    # FIDE's list has impossible birth years, and its users cannot mend it.
    born_fix = "" if is_fide_list else "is not a year of birth: write its four digits, or leave it empty"
    natives = table.text("native_name")
    if not all(names):
        names = [name or native for name, native in zip(names, natives, strict=True)]
        for row, known in enumerate(zip(names, ids, fide_ids, strict=True)):
            if not any(known):
                table.problem(row, "name", "this row has no name and no id: add one, or remove the row")
    columns = zip(
        names,
        table.lines,
        ids,
        fide_ids,
        table.read("birth_year", particulars.birth_year, born_fix),
        natives,
        table.read("sex", particulars.sex),
        table.read("federation", lambda text: particulars.federation(particulars.typed(text)[:LONGEST_TEXT])),
        table.text("club"),
        table.read("title", lambda text: particulars.title(particulars.typed(text)[:LONGEST_TEXT])),
        table.read("guest", particulars.yes_or_no, "is not yes or no: write yes for a guest, or leave it empty"),
        _ratings(table),
        strict=True,
    )
    return [tuple.__new__(Member, each) for each in columns]


def _names(table: MemberCells) -> list[str]:
    if "first_name" not in table.cells and "last_name" not in table.cells:
        return table.text("name")
    return list(map(particulars.full_name, *map(table.text, ("name", "last_name", "first_name"))))


def _own_ids(table: MemberCells, ids: list[str]) -> list[str]:
    if "E+" in "".join(ids):
        for row, each in enumerate(ids):
            if re.fullmatch(r"[0-9](?:[.,][0-9]+)?E\+[0-9]+", each):
                fix = "format the column as text, and retype it"
                table.problem(row, "id", f"a spreadsheet cut the id down to {quoted(each)}: {fix}")
    # One player may be number 0, but pairing programs write it for everyone who has no id.
    return list(map(particulars.own_id, ids)) if ids.count("0") > 1 or "-" in ids else ids


def _given_speed(context: Context) -> Speed:
    """Of a plain rating column. A workbook may have a sheet for each speed."""
    if context.options.speed is not None:
        return context.options.speed
    if found := _SHEET_OF_SPEED.fullmatch(plain(context.sheet)):
        speed = Speed(named_speed(found[0]))
        context.assume(f"{speed.text} ratings on sheet {quoted(context.sheet)}")
        return speed
    return Speed.STANDARD


def _ratings(table: MemberCells) -> list[tuple[GivenRating, ...]]:
    given = _given_speed(table.context) if "rating" in table.cells else Speed.STANDARD
    speeds = table.read("speed", _speed, "is not a speed: write standard, rapid or blitz")
    columns = [
        _one_speed(table, f"{each.text}_", [each] * len(speeds))
        for each in Speed
        if f"{each.text}_rating" in table.cells
    ]
    if "rating" in table.cells:
        columns.insert(0, _one_speed(table, "", [given if each == NO_SPEED else Speed(each) for each in speeds]))
    ratings: list[tuple[GivenRating, ...]] = [()] * len(speeds)
    for column in columns:
        ratings = list(map(tuple.__add__, ratings, column))
    if "rating" in table.cells and len(columns) > 1:
        for row, own in enumerate(ratings):
            if len(own) > 1 and any(each.speed == own[0].speed for each in own[1:]):
                fix = "remove a column, or leave out --speed"
                table.problem(row, "rating", f"this row has two {own[0].speed.text} ratings: {fix}")
    return ratings


def _one_speed(table: MemberCells, prefix: str, speeds: list[Speed]) -> list[tuple[GivenRating, ...]]:
    return list(
        map(
            _given,
            speeds,
            table.read(f"{prefix}rating", particulars.rating, _RATING_FIX),
            table.read(f"{prefix}k", _k, f"is not a K factor: write a whole number up to {_MOST_K}, or leave it empty"),
            table.read(f"{prefix}career_games", _career_games, f"is not a number of games up to {_MOST_GAMES:,}"),
            table.read(f"{prefix}peak", particulars.rating, _RATING_FIX),
            _days(table, f"{prefix}last_played"),
            table.read(f"{prefix}inactive", particulars.yes_or_no, "is not yes or no: write yes, or leave it empty"),
        )
    )


@lru_cache(maxsize=65536)
def _given(speed: Speed, rating: int, k: int, games: int, peak: int, day: Day, idle: bool) -> tuple[GivenRating, ...]:
    """Millions of players share a few thousand of these."""
    return (GivenRating(speed, rating, k, None if games < 0 else games, peak, day, idle),) if rating else ()


def _k(text: str) -> int | None:
    return particulars.whole_number(text, _MOST_K)


def _days(table: MemberCells, field: str) -> list[Day]:
    if field not in table.cells:
        return [0] * len(table.lines)
    # A month alone says enough about when someone last played.
    typed = {text: text if meanings(text) else f"{text}-01" for text in table.cells[field] if not is_blank_date(text)}
    typed = {text: whole if "" in meanings(whole) else text for text, whole in typed.items()}
    known, days = read_days(typed.values(), table.context), []
    for row, text in enumerate(table.cells[field]):
        day = known[typed[text]] if text in typed else 0
        if isinstance(day, str):
            table.problem(row, field, day)
        days.append(0 if isinstance(day, str) else day)
    return days
