"""Which column of a list of pairings holds what. The headings may be in any language, so the cells have a say."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ledger.readers.fields.columns import (
    holds_ratings,
    holds_titles,
    is_team_heading,
    is_wordy,
    second_ratings,
)
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS, GAMES
from ledger.readers.files.sheets import cell_at
from ledger.readers.files.text import plain

_BOARD = re.compile(r"[0-9]{1,4}(?:[./-][0-9]{1,2})?\.?")
_MATCH_SCORE = re.compile(r"[0-9½,.]{0,4} ?: ?[0-9½,.]{0,4}")
# A sheet that someone has added such a column to is left to the reader of any table of games.
_CLUBS_FIELDS = frozenset(
    ("date", "event", "round", "speed", "time", "time_control", "list", "note", "forfeit", "rated", "winner", "colour")
)
_Cells = list[str]


class Layout(NamedTuple):
    """`left` and `right` give each player's columns: name, and perhaps ratings, title, id and fide_id."""

    left: dict[str, int]
    right: dict[str, int]
    result: int
    is_white_left: bool  # False if the colours are not known.
    is_match: bool  # The boards of team matches, where each match has a header of its own.


def is_board(cells: _Cells) -> bool:
    """Whether the row starts with a board's number."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) > 1 and _BOARD.fullmatch(filled[0]) is not None


def is_match_header(cells: _Cells) -> bool:
    """Such as "Bo. 3 Harbour Rtg - 1 Mill Lane Rtg 2 : 0". The score is the match's, and no game."""
    texts = [cell.strip() for cell in cells]
    return "-" in texts and not is_board(cells) and _score_column(cells) is not None


def _score_column(headings: _Cells) -> int | None:
    return next((at for at, heading in enumerate(headings) if _MATCH_SCORE.fullmatch(heading.strip())), None)


def has_both_scores(text: str) -> bool:
    return re.search(r". ?[-:] ?.", plain(text)) is not None and parse_result(text) is not None


def find_layout(headings: _Cells, boards: list[_Cells]) -> Layout | None:
    """None unless these are the headings and the rows of such a list."""
    is_match = is_match_header(headings)
    known = {} if is_match else find_columns(headings, GAMES, {})
    result = _score_column(headings) if is_match else _result_column(known, boards)
    if result is None or not boards or not _CLUBS_FIELDS.isdisjoint(known):
        return None
    middle = [heading.strip() for heading in headings].index("-") if is_match else result
    names = _players_columns([] if is_match else headings, known, boards, middle)
    if names is None:
        return None
    left, right = names
    layout = Layout({"name": left}, {"name": right}, result, not is_match and known.get("white") != [right], is_match)
    for field, (ours, theirs) in _paired_columns(headings, boards, names).items():
        layout.left[field] = ours
        layout.right[field] = theirs
    return layout


def _column(boards: list[_Cells], column: int) -> list[str]:
    return [cell_at(cells, column).strip() for cells in boards]


def _result_column(known: dict[str, list[int]], boards: list[_Cells]) -> int | None:
    counts = Counter(column for cells in boards for column, text in enumerate(cells) if has_both_scores(text))
    if "result" in known:
        column, *others = known["result"]
        is_unplayed = not any(len(text) > 1 for text in _column(boards, column))
        is_split = any(text in ("-", ":") for text in _column(boards, column + 1))
        return column if not others and not is_split and (counts[column] or is_unplayed) else None
    return max(counts, key=counts.__getitem__, default=None)


def _players_columns(
    headings: _Cells, known: dict[str, list[int]], boards: list[_Cells], middle: int
) -> tuple[int, int] | None:
    """One on each side of the middle."""
    named = known.get("white", []) + known.get("black", []) or find_columns(headings, ENTRANTS, {}).get("name", [])
    if len(named) == 2:
        return (named[0], named[1]) if named[0] < middle < named[1] else None
    width = max(map(len, boards))
    wordy = [column for column in range(width) if any(map(is_wordy, _column(boards, column)))]
    left = [column for column in wordy if column < middle]
    right = [column for column in wordy if column > middle]
    if not left or not right or is_team_heading(cell_at(headings, left[0])):
        return None
    if len(left) > 1 and len(set(_column(boards, left[0]))) < len(set(_column(boards, left[1]))):
        return None  # The first may be the players' team.
    return left[0], right[0]


def _paired_columns(headings: _Cells, boards: list[_Cells], names: tuple[int, int]) -> dict[str, list[int]]:
    """The fields that both players have. In a program's own print, a column of ratings can be nothing else."""
    known = find_columns(headings, ENTRANTS, {})
    pairs = {field: known[field] for field in ("rating", "title", "id", "fide_id") if len(known.get(field, ())) == 2}
    if "rating" not in pairs:
        ratings = _columns_that(holds_ratings, boards)
        if len(ratings) in (2, 4):
            pairs["rating"] = [ratings[0], ratings[len(ratings) // 2]]
        if len(ratings) == 4:
            pairs["second_rating"] = ratings[1::2]
    elif len(seconds := second_ratings(headings)) == 2:
        pairs["second_rating"] = seconds
    before_names = [column - 1 for column in names]
    if "title" not in pairs and all(holds_titles(_column(boards, column)) for column in before_names):
        pairs["title"] = before_names
    return pairs


def _columns_that(test: Callable[[list[str]], bool], boards: list[_Cells]) -> list[int]:
    return [column for column in range(max(map(len, boards))) if test(_column(boards, column))]
