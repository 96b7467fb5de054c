"""The player rows (record 001) of a FIDE tournament report."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from ledger.dates import FIRST_YEAR, LAST_YEAR
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.crosstable.pairing import (
    BLACK,
    MISSING,
    WHITE,
    Cells,
    Score,
    pair_up,
    paired_entrants,
    without_dummies,
)
from ledger.readers.fields import people as particulars
from ledger.readers.limits import MOST_ROUNDS
from ledger.records import NOBODY, PAIRING, Array, Entrant

FIRST_CELL, CELL = 89, 10
_START = r"001 ([ 0-9]{4}) (.)(...)."
_DETAILS = r" (....) (...) (.{11}) (.{10})"
# A name padded by bytes, or too long, moves the rest of its row. The points show how far.
_ROW = re.compile(rf"{_START}(.{{33}}|.{{1,90}}?){_DETAILS} [ 0-9][0-9][.,][0-9] [ 0-9]{{4}}(?![^ ]| [^ ])(.*)")
_ROW_WITHOUT_POINTS = re.compile(rf"{_START}(.{{33}}).([^,]{{4}}) (...).(.{{11}}) (.{{10}})[ 0-9.,½=-]{{10}}(.*)")
_WHOLE_CELLS = re.compile(r"(?:  [ 0-9]{4} [wb -] .)*", re.IGNORECASE)
_CELLS_ALONE = re.compile(
    r"(?!001 )(?=.*[0-9] [wb-](?: |$)|\s*[wb] [-+=01]\s*$)(?:\s*+(?:[0-9]{1,4}+|[-+=wbdlhfuz])(?!\S))++\s*", re.I
)

_PLAIN_IDS = re.compile(r"(?: {2,}+[0-9]*+\n)++")
_YEARS = {str(year): year for year in range(FIRST_YEAR, LAST_YEAR + 1)}
_MARKS = {" ?*": Score.NONE, "1": Score.WON, "=½": Score.DREW, "0": Score.LOST, "+": Score.FORFEIT_WON}
_MARKS |= {
    "-": Score.FORFEIT_LOST,
    "WwFfUu": Score.WON_UNPLAYED,
    "DdHh": Score.DREW_UNPLAYED,
    "LlZz": Score.LOST_UNPLAYED,
}
_SIDE_SHIFT, _UNREADABLE = 14, 1 << 20


def _worths() -> Array:
    """What each character adds to its cell, by its place. A cell's sum holds the opponent, the colour and the mark."""
    worths = np.full((CELL, 256), _UNREADABLE, np.float32)
    worths[:, ord(" ")] = 0
    for place in range(2, 6):
        worths[place, ord("0") : ord("9") + 1] = np.arange(10) * 10 ** (5 - place)
    for place, meanings in ((7, {"-": 0, "wW": WHITE, "bBsS": BLACK}), (9, _MARKS)):
        for characters, worth in meanings.items():
            worths[place, list(characters.encode("latin-1"))] = worth << _SIDE_SHIFT
    return worths.ravel()


_WORTHS, _PLACES, _ONES = _worths(), np.arange(CELL) * 256, np.ones(CELL, np.float32)


def unwrapped(row: str, line: str) -> str | None:
    """The row with the line added, if the line is the rest of its rounds."""
    if not _CELLS_ALONE.fullmatch(line):
        return None
    _count_rounds(len(row.rstrip()) - FIRST_CELL)
    joins = [row.rstrip() + " " * gap + line.strip() for gap in range(CELL)]
    return next((each for each in joins if _WHOLE_CELLS.fullmatch(each, FIRST_CELL)), row + line)


def _count_rounds(width: int) -> int:
    if width > MOST_ROUNDS * CELL:
        raise UnreadableFile(f"the report has more than {MOST_ROUNDS} rounds, which is the limit: split it")
    return -(-width // CELL)


def read_rows(rows: list[str], lines: list[int], context: Context) -> tuple[list[Entrant], Array]:
    found = list(map(_ROW.match, rows))
    if None in found:
        found = [each or _untidy(row, line, context) for each, row, line in zip(found, rows, lines, strict=True)]
    fields = [each.groups() for each in found if each]
    if len(fields) < len(rows):
        return [], np.zeros(0, PAIRING)
    numbers, sexes, titles, typed_names, ratings, federations, ids, births, rounds = zip(*fields, strict=True)
    columns = zip(
        map(str.strip, typed_names),
        lines,
        *_ids(ids, lines, context),
        [_YEARS.get(text[:4]) or particulars.birth_year(text) or 0 for text in births],
        [rating or 0 for rating in map(particulars.rating, ratings)],
        map(particulars.sex, sexes),
        map(particulars.federation, federations),
        map(particulars.title, titles),
        [False] * len(rows),
        strict=True,
    )
    entrants = list(map(tuple.__new__, repeat(Entrant), columns))
    cells = _cells(numbers, rounds, entrants, context)
    if cells is None:
        return [], np.zeros(0, PAIRING)
    pairings = pair_up(cells, entrants, context)
    return paired_entrants(entrants, pairings, context), pairings


def _ids(texts: Sequence[str], lines: list[int], context: Context) -> tuple[Sequence[str], Sequence[int]]:
    """The ledger ids and the FIDE ids."""
    if context.options.ids == "fide" and _PLAIN_IDS.fullmatch("\n".join(texts) + "\n"):
        return [""] * len(texts), [int(text) if text[-1] != " " else 0 for text in texts]
    own, fide = zip(*map(particulars.report_id, map(str.strip, texts), repeat(context), lines), strict=True)
    return own, fide


def _untidy(row: str, line: int, context: Context) -> re.Match[str] | None:
    padded = re.sub(r"[^\S\t]", " ", row).expandtabs().ljust(FIRST_CELL + 40)
    found = _ROW.match(padded) or _ROW_WITHOUT_POINTS.match(padded)
    if not found:
        context.problem(f"the columns of {quoted(row)} are out of place: export the report again", line)
    return found


def _cells(numbers: Sequence[str], rounds: Sequence[str], entrants: list[Entrant], context: Context) -> Cells | None:
    rounds = list(map(str.rstrip, rounds))
    count = _count_rounds(max(map(len, rounds)))
    rows = _rows_by_number(numbers, entrants, context)
    if rows is None:
        return None
    width = count * CELL
    # "replace" would write "?", which is a result.
    text = "".join([each.ljust(width) for each in rounds])
    data = text.encode() if text.isascii() else re.sub(r"[^\0-\xff]", "#", re.sub(r"\s", " ", text)).encode("latin-1")
    characters = np.frombuffer(data, np.uint8).reshape(-1, CELL)
    sums = _WORTHS.take(characters + _PLACES).dot(_ONES).reshape(len(rounds), count).T.astype(np.intp, order="C")

    def shown(at: int, row: int) -> tuple[str, None]:
        return rounds[row][at * CELL : (at + 1) * CELL], None

    if np.count_nonzero(sums >= _UNREADABLE):
        for row in (sums >= _UNREADABLE).any(axis=0).nonzero()[0].tolist():
            at = int((sums[:, row] >= _UNREADABLE).argmax())
            said = f"in round {at + 1}, {quoted(entrants[row].name)} has {quoted(shown(at, row)[0])}"
            fix = f'write it like "  12 w 1", from column {FIRST_CELL + at * CELL + 3}'
            context.problem(f"{said}, which is not an opponent, a colour and a result: {fix}", entrants[row].line)
        return None
    cells = Cells(rows.take(sums & ((1 << _SIDE_SHIFT) - 1), mode="clip"), sums >> _SIDE_SHIFT, shown)
    return without_dummies(cells, entrants)


@lru_cache(maxsize=256)
def _counted(size: int) -> tuple[tuple[str, ...], Array]:
    """The start numbers as nearly every report has them, and each one's row."""
    return tuple(f"{number:4}" for number in range(1, size + 1)), np.array([NOBODY, *range(size), MISSING])


def _rows_by_number(typed: Sequence[str], entrants: list[Entrant], context: Context) -> Array | None:
    usual, rows = _counted(len(typed))
    if typed == usual:
        return rows
    numbers = [int(each.replace(" ", "") or 0) for each in typed]
    if len(set(numbers)) < len(numbers) or 0 in numbers:
        counts = Counter(numbers)
        for number, who in zip(numbers, entrants, strict=True):
            if counts[number] > 1 or not number:
                context.problem(f"{quoted(who.name)} needs a start number of their own, not {number}", who.line)
        return None
    rows = np.full(max(numbers) + 2, MISSING)
    rows[numbers], rows[0] = np.arange(len(numbers)), NOBODY
    return rows
