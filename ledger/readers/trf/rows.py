"""The player rows (record 001) of a FIDE tournament report."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from ledger.array_types import Floats, Numbers, Pairings, Positions
from ledger.dates import FIRST_YEAR, LAST_YEAR
from ledger.messages import Phrase, Problem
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
from ledger.readers.fields import people
from ledger.readers.limits import MOST_ROUND_CELLS, MOST_ROUNDS
from ledger.readers.trf.national import NationalEntry, out_of_place
from ledger.records import NOBODY, PAIRING, Entrant

FIRST_CELL = 89  # Where a row's first round starts.
CELL = 10  # The width of a round.
_START = r"001 ([ 0-9]{4}) (.)(...)."
_DETAILS = r" (....) (...)[ .](.{11}) (.{10})"
# A name padded by bytes, or too long, moves the rest of its row. The points show how far.
_ROW = re.compile(rf"{_START}(.{{33}}|.{{1,90}}?){_DETAILS} [ 0-9][0-9][.,][0-9] [ 0-9]{{4}}(?![^ ]| [^ ])(.*)")
_ROW_WITHOUT_POINTS = re.compile(rf"{_START}(.{{33}}).([^,]{{4}}) (...).(.{{11}}) (.{{10}})[ 0-9.,½=-]{{10}}(.*)")
_WHOLE_CELLS = re.compile(r"(?:  [ 0-9]{4} [wb -] .)*", re.IGNORECASE)
_CELLS_ALONE = re.compile(
    r"(?!001 )(?=.*[0-9] [wb-](?: |$)|\s*[wb] [-+=01]\s*$)(?:\s*+(?:[0-9]{1,4}+|[-+=wbdlhfuz])(?!\S))++\s*", re.I
)

_NO_ENTRY = NationalEntry("", 0)
_PLAIN_IDS = re.compile(r"(?: {2,}+[0-9]*+\n)++")
_YEARS = {str(year): year for year in range(FIRST_YEAR, LAST_YEAR + 1)}
_COLOURS = {"-": 0, "wW": WHITE, "bBsS": BLACK}
_SCORES = {
    " ?*": Score.NONE,
    "1": Score.WON,
    "=½": Score.DREW,
    "0": Score.LOST,
    "+": Score.FORFEIT_WON,
    "-": Score.FORFEIT_LOST,
    "WwFfUu": Score.WON_UNPLAYED,
    "DdHh": Score.DREW_UNPLAYED,
    "LlZz": Score.LOST_UNPLAYED,
}
# A cell is read as one number: the opponent in its low bits, and the colour and score above them.
_SIDE_SHIFT = 14
_OPPONENT_BITS = (1 << _SIDE_SHIFT) - 1
_UNREADABLE = 1 << 20


def _character_values() -> Floats:
    """What each character adds to its cell's number, by its place in the cell."""
    values = np.full((CELL, 256), _UNREADABLE, np.float32)
    values[:, ord(" ")] = 0
    for place in range(2, 6):
        values[place, ord("0") : ord("9") + 1] = np.arange(10) * 10 ** (5 - place)
    for place, meanings in ((7, _COLOURS), (9, _SCORES)):
        for characters, side in meanings.items():
            values[place, list(characters.encode("latin-1"))] = side << _SIDE_SHIFT
    return values.ravel()


_CHARACTER_VALUES = _character_values()
_PLACE_OFFSETS = np.arange(CELL) * 256
_ONES = np.ones(CELL, np.float32)


def unwrapped(row: str, line: str) -> str | None:
    """The row with the line added, if the line is the rest of its rounds."""
    if not _CELLS_ALONE.fullmatch(line):
        return None
    _count_rounds(len(row.rstrip()) - FIRST_CELL)
    for gap in range(CELL):
        joined = row.rstrip() + " " * gap + line.strip()
        if _WHOLE_CELLS.fullmatch(joined, FIRST_CELL):
            return joined
    return row + line


def _count_rounds(width: int, row_count: int = 1) -> int:
    most = min(MOST_ROUNDS, MOST_ROUND_CELLS // row_count)
    if width > most * CELL:
        phrase = Phrase("the report has more than {most} rounds, which is the limit: split it", most=most)
        raise UnreadableFile(Problem("too-many-rounds", phrase))
    return math.ceil(width / CELL)


def read_rows(
    rows: list[str], lines: list[int], national: dict[int, NationalEntry], context: Context
) -> tuple[list[Entrant], Pairings]:
    matches = list(map(_ROW.match, rows))
    if None in matches:
        matches = [match or _match_untidy(rows[at], lines[at], context) for at, match in enumerate(matches)]
    fields = [match.groups() for match in matches if match]
    if len(fields) < len(rows):
        return [], np.zeros(0, PAIRING)
    numbers, sexes, titles, names, ratings, federations, ids, births, rounds = zip(*fields, strict=True)
    if national:
        entries = [national.get(_start_number(text), _NO_ENTRY) for text in numbers]
        own_ids, fide_ids = _ids_beside_national(ids, entries, lines, context)
        ratings = tuple(str(entry.rating or rating) for entry, rating in zip(entries, ratings, strict=True))
    else:
        own_ids, fide_ids = _ids(ids, lines, context)
    values = zip(
        map(str.strip, names),
        lines,
        own_ids,
        fide_ids,
        [_YEARS.get(text[:4]) or people.birth_year(text) or 0 for text in births],
        [rating or 0 for rating in map(people.rating, ratings)],
        map(people.sex, sexes),
        map(people.federation, federations),
        map(people.title, titles),
        [False] * len(rows),
        strict=True,
    )
    entrants = list(map(tuple.__new__, repeat(Entrant), values))  # Much faster than Entrant(*row).
    cells = _read_cells(numbers, rounds, entrants, context)
    if cells is None:
        return [], np.zeros(0, PAIRING)
    pairings = pair_up(cells, entrants, context)
    return paired_entrants(entrants, pairings, context), pairings


def _ids(texts: Sequence[str], lines: list[int], context: Context) -> tuple[Sequence[str], Sequence[int]]:
    """The ledger ids and the FIDE ids."""
    if context.options.ids == "fide" and _PLAIN_IDS.fullmatch("\n".join(texts) + "\n"):
        return [""] * len(texts), [int(text) if text[-1] != " " else 0 for text in texts]
    ids = [people.report_id(text.strip(), context, line) for text, line in zip(texts, lines, strict=True)]
    own_ids, fide_ids = zip(*ids, strict=True)
    return own_ids, fide_ids


def _ids_beside_national(
    texts: Sequence[str], entries: list[NationalEntry], lines: list[int], context: Context
) -> tuple[Sequence[str], Sequence[int]]:
    """The ledger ids and the FIDE ids. A program may repeat the national id where the FIDE id belongs."""
    fide_ids = []
    for text, entry, line in zip(map(str.strip, texts), entries, lines, strict=True):
        fide_ids.append(0 if text == entry.id else people.fide_id_or_warning(text, context, line, None))
    return [entry.id for entry in entries], fide_ids


def _start_number(text: str) -> int:
    return int(text.replace(" ", "") or 0)


def _match_untidy(row: str, line: int, context: Context) -> re.Match[str] | None:
    """For a row with tabs or odd spaces, or with its end trimmed."""
    padded = re.sub(r"[^\S\t]", " ", row).expandtabs().ljust(FIRST_CELL + 40)
    match = _ROW.match(padded) or _ROW_WITHOUT_POINTS.match(padded)
    if not match:
        context.refuse(out_of_place(row), line)
    return match


def _read_cells(
    start_numbers: Sequence[str], rounds: Sequence[str], entrants: list[Entrant], context: Context
) -> Cells | None:
    """`rounds` has each row's cells as one text."""
    rounds = list(map(str.rstrip, rounds))
    round_count = _count_rounds(max(map(len, rounds)), len(rounds))
    rows = _rows_by_number(start_numbers, entrants, context)
    if rows is None:
        return None
    numbers = _cells_as_numbers(rounds, round_count)

    def shown(in_round: int, row: int) -> tuple[str, None]:
        return rounds[row][in_round * CELL : (in_round + 1) * CELL], None

    is_unreadable = numbers >= _UNREADABLE
    if np.count_nonzero(is_unreadable):
        for row in np.flatnonzero(is_unreadable.any(axis=0)).tolist():
            in_round = int(is_unreadable[:, row].argmax())
            text, _ = shown(in_round, row)
            context.refuse(_unreadable_cell(entrants[row], in_round, text), entrants[row].line)
        return None
    opponents = rows.take(numbers & _OPPONENT_BITS, mode="clip")
    cells = Cells(opponents, numbers >> _SIDE_SHIFT, shown)
    if MISSING in opponents:
        _unpair_from_deleted_rows(cells, context)
    return without_dummies(cells, entrants)


def _unpair_from_deleted_rows(cells: Cells, context: Context) -> None:
    """A program may delete the row of a player who withdrew, and leave their number in games that were not played."""
    scores = cells.sides & ~(WHITE | BLACK)
    is_unpaired = (cells.opponents == MISSING) & ~np.isin(scores, (Score.WON, Score.DREW, Score.LOST))
    if is_unpaired.any():
        cells.opponents[is_unpaired] = NOBODY
        context.assume("deleted-rows", Phrase("unplayed games against a player with no row read as byes"))


def _cells_as_numbers(rounds: list[str], round_count: int) -> Numbers:
    """By round and row."""
    width = round_count * CELL
    text = "".join([row.ljust(width) for row in rounds])
    if not text.isascii():
        # Encoding with "replace" would write "?", which is a result.
        text = re.sub(r"[^\0-\xff]", "#", re.sub(r"\s", " ", text))
    characters = np.frombuffer(text.encode("latin-1"), np.uint8).reshape(-1, CELL)
    sums = _CHARACTER_VALUES.take(characters + _PLACE_OFFSETS).dot(_ONES)
    numbers: Numbers = sums.reshape(len(rounds), round_count).T.astype(np.intp, order="C")
    return numbers


def _unreadable_cell(player: Entrant, in_round: int, text: str) -> Problem:
    phrase = Phrase(
        "in round {round}, {name} has {text}, which is not an opponent, a colour and a result: "
        'write it like "  12 w 1", from column {column}',
        round=in_round + 1,
        name=quoted(player.name),
        text=quoted(text),
        column=FIRST_CELL + in_round * CELL + 3,
    )
    return Problem("not-a-round-result", phrase)


@lru_cache(maxsize=256)
def _usual_numbers(size: int) -> tuple[tuple[str, ...], Positions]:
    """The start numbers as nearly every report has them, and each one's row."""
    return tuple(f"{number:4}" for number in range(1, size + 1)), np.array([NOBODY, *range(size), MISSING])


def _rows_by_number(typed: Sequence[str], entrants: list[Entrant], context: Context) -> Positions | None:
    """Each start number's row. The last stands for every higher number."""
    usual, rows = _usual_numbers(len(typed))
    if typed == usual:
        return rows
    numbers = list(map(_start_number, typed))
    counts = Counter(numbers)
    if len(counts) < len(numbers) or 0 in counts:
        for number, player in zip(numbers, entrants, strict=True):
            if counts[number] > 1 or not number:
                phrase = Phrase(
                    "{name} needs a start number of their own, not {number}", name=quoted(player.name), number=number
                )
                context.refuse(Problem("bad-start-number", phrase), player.line)
        return None
    rows = np.full(max(numbers) + 2, MISSING)
    rows[numbers] = np.arange(len(numbers))
    rows[0] = NOBODY
    return rows
