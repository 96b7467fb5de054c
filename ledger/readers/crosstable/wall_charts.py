"""Swiss tables kept by hand or for the wall, where a round has its opponent, colour and score in any order.

The opponent may be named, and the score may be the total so far. Nothing is read unless the players pair up.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from ledger.names import words
from ledger.readers.crosstable.pairing import BLACK, SCORE_LETTERS, WHITE, Score
from ledger.readers.crosstable.swiss_cells import FORFEITS, Cell, read_cells
from ledger.readers.fields.people import is_dummy
from ledger.readers.files.text import plain

Chart = list[list[Cell | None]]  # By row and round. None for a cell that cannot be read.

_PIECE = re.compile(r"[0-9]*(?:\.5|\.0)|[0-9]+|[白黒]\b|[^\W\d〇]+(?:['’-][^\W\d]+)*|[^\s().,:/]")
_NUMBER = re.compile(r"[0-9]{0,4}\.[05]|[0-9]{1,4}")
_COLOURS = {"w": WHITE, "white": WHITE, "白": WHITE, "b": BLACK, "black": BLACK, "黒": BLACK}
_POINTS = {1.0: Score.WON, 0.5: Score.DREW, 0.0: Score.LOST}
_SIGNS = dict.fromkeys(("○", "〇", "◯", "勝", "win", "won"), Score.WON)
_SIGNS |= dict.fromkeys(("△", "分", "=", "draw"), Score.DREW)
_SIGNS |= dict.fromkeys(("●", "×", "負", "loss", "lost"), Score.LOST)
_SIGNS |= {"□": Score.FORFEIT_WON, "不戦勝": Score.FORFEIT_WON, "■": Score.FORFEIT_LOST, "不戦敗": Score.FORFEIT_LOST}
_SIGNS |= {"+": Score.FORFEIT_WON, "-": Score.FORFEIT_LOST}
_FORFEIT_MARKS = frozenset(("x", "f", "ff", "def", "default"))
_NO_OPPONENT = frozenset(("half", "unpl", "なし"))
_NO_WORDS = frozenset(("v", "vs"))


class _Pieces(NamedTuple):
    """What one cell holds."""

    numbers: list[float]
    scores: list[Score]
    colour: int
    is_forfeit: bool
    name: list[str]  # The opponent's, as far as it is written.


def read_wall_chart(texts: list[list[str]], names: list[str], numberings: list[list[int]]) -> Chart | None:
    """In the order and the numbering that pair the players up. Opponents are given as rows, counted from 1."""
    split = {text: _split(text) for text in set[str]().union(*texts)}
    signs = _signs_in([split[text] for row in texts for text in row if text])
    by_text = {text: _sorted_pieces(pieces, signs) for text, pieces in split.items()}
    rows = [[by_text[text] for text in row] for row in texts]
    named = _rows_by_name({" ".join(pieces.name) for pieces in by_text.values()}, names)
    charts = []
    for numbering in numberings:
        opponents: dict[float | str, int] = {number: row for row, number in enumerate(numbering, 1)}
        opponents |= named.items()
        for is_opponent_first in (True, False):
            charts.append(_chart(rows, opponents, is_opponent_first))
    chart = max(charts, key=_count_mutual)
    if 2 * _count_mutual(chart) <= sum(bool(text) for row in texts for text in row):
        return None
    return _with_usual_byes(chart, texts)


def _split(text: str) -> list[str]:
    text = re.sub(r"(?<![0-9])1/2|(?<=[0-9]),5", ".5", plain(text[:80].replace("½", ".5")))
    text = re.sub(r"^-+ (?=(?:[01]|[01]?\.[05]|\W)$)", "bye ", text)  # A dash in the opponent's column.
    return _PIECE.findall(text)


def _signs_in(cells: list[list[str]]) -> dict[str, Score]:
    """Beside L, W is a win and no colour. Where most cells have one, + and - are results and no forfeits."""
    signs = dict(_SIGNS)
    if 5 * sum("l" in pieces for pieces in cells) > len(cells):  # More than could be somebody's initial.
        signs |= SCORE_LETTERS
    if 2 * sum(not {"+", "=", "-"}.isdisjoint(pieces) for pieces in cells) > len(cells):
        signs |= {"+": Score.WON, "-": Score.LOST}
    return signs


def _sorted_pieces(pieces: list[str], signs: dict[str, Score]) -> _Pieces:
    numbers = []
    scores = []
    colour = 0
    name = []
    for piece in pieces:
        if _NUMBER.fullmatch(piece):
            numbers.append(float(piece))
        elif piece in signs:
            scores.append(signs[piece])
        elif piece in _COLOURS:
            colour = _COLOURS[piece]
        elif piece not in _FORFEIT_MARKS | _NO_WORDS:
            name.append(piece)
    return _Pieces(numbers, scores, colour, not _FORFEIT_MARKS.isdisjoint(pieces), name)


def _rows_by_name(written: Collection[str], names: list[str]) -> dict[str, int]:
    """For each name, or part of one, that fits just one player. A word for a bye has row 0."""
    rows_by_word: dict[str, set[int]] = {}
    for row, name in enumerate(names, 1):
        its_words = words(name)
        initials = [word[0] for word in its_words]
        for word in [*its_words, *initials, "".join(its_words)]:
            rows_by_word.setdefault(word, set()).add(row)
    rows = {name: 0 for name in written if is_dummy(name) or name in _NO_OPPONENT}
    for name in filter(words, written):
        fitting = set.intersection(*[rows_by_word.get(word, set()) for word in words(name)])
        if len(fitting) == 1 and name not in rows:
            rows[name] = fitting.pop()
    return rows


def _chart(rows: list[list[_Pieces]], opponents: dict[float | str, int], is_opponent_first: bool) -> Chart:
    parted = [[_opponent_and_points(pieces, opponents, is_opponent_first) for pieces in row] for row in rows]
    has_totals = any(opponent and max(points, default=0) > 1 for row in parted for opponent, points in row)
    chart: Chart = []
    for row, parts in zip(rows, parted, strict=True):
        chart.append([])
        total = 0.0
        for pieces, (opponent, points) in zip(row, parts, strict=True):
            scores = [*pieces.scores, *[_POINTS.get(number - total) for number in points]]
            chart[-1].append(_cell(pieces, opponent, scores))
            if has_totals and points:
                total = points[0]
    return chart


def _opponent_and_points(
    pieces: _Pieces, opponents: dict[float | str, int], is_opponent_first: bool
) -> tuple[int | None, list[float]]:
    """The opponent's row, which is 0 for none and None if unknown, and the cell's other numbers."""
    numbers = list(pieces.numbers)
    if pieces.name:
        return opponents.get(" ".join(pieces.name)), numbers
    if len(numbers) + len(pieces.scores) < 2 and not (numbers and pieces.colour):
        return 0, numbers
    if not numbers:
        return None, numbers
    number = numbers.pop(0 if is_opponent_first else -1)
    return opponents.get(number) if number else 0, numbers


def _cell(pieces: _Pieces, opponent: int | None, scores: list[Score | None]) -> Cell | None:
    score = scores[0] if scores else Score.NONE
    if opponent is None or score is None or len(scores) > 1:
        return None
    if pieces.is_forfeit:
        score = FORFEITS.get(score, score)
    return Cell(opponent, score + pieces.colour)


def _count_mutual(chart: Chart) -> int:
    count = 0
    for row, cells in enumerate(chart, 1):
        for in_round, cell in enumerate(cells):
            if cell and cell.opponent not in (0, row):
                other = chart[cell.opponent - 1][in_round]
                count += other is not None and other.opponent == row
    return count


def _with_usual_byes(chart: Chart, texts: list[list[str]]) -> Chart:
    """A bye may be written as in any crosstable."""
    usual = read_cells(set[str]().union(*texts))
    for cells, row in zip(chart, texts, strict=True):
        for in_round, text in enumerate(row):
            bye = usual[text]
            cell = cells[in_round]
            if bye and not bye.opponent and (cell is None or not (cell.opponent or _NUMBER.fullmatch(text))):
                cells[in_round] = bye
    return chart
