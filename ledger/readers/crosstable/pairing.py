"""A crosstable shows each game on both players' rows. This makes one pairing of the two, if they agree."""

from collections.abc import Callable
from enum import IntEnum
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from ledger.readers.context import Context, quoted
from ledger.readers.fields.people import is_dummy
from ledger.records import NO_SPEED, NOBODY, PAIRING, Array, Entrant
from ledger.results import SWAPPED, Result


class Score(IntEnum):
    """One player's side of a result."""

    NONE = 0
    WON = 1
    DREW = 2
    LOST = 3
    FORFEIT_WON = 4
    FORFEIT_LOST = 5
    WON_UNPLAYED = 6
    DREW_UNPLAYED = 7
    LOST_UNPLAYED = 8


# A side is a Score plus a colour.
WHITE, BLACK = 16, 32
_MARK, _ABSENT, _SIDES = 15, 48, 49
MISSING = -2  # An opponent who has no row.

_RESULTS = {
    (Score.WON, Score.LOST): Result.WHITE_WON,
    (Score.DREW, Score.DREW): Result.DRAW,
    (Score.LOST, Score.LOST): Result.BOTH_LOST,
    (Score.DREW, Score.LOST): Result.HALF_ZERO,
    (Score.FORFEIT_WON, Score.FORFEIT_LOST): Result.WHITE_BY_FORFEIT,
    (Score.FORFEIT_LOST, Score.FORFEIT_LOST): Result.DOUBLE_FORFEIT,
    (Score.WON_UNPLAYED, Score.LOST_UNPLAYED): Result.WHITE_WITHOUT_MOVE,
    (Score.DREW_UNPLAYED, Score.DREW_UNPLAYED): Result.DRAW_WITHOUT_MOVE,
    (Score.LOST_UNPLAYED, Score.LOST_UNPLAYED): Result.DOUBLE_FORFEIT,
    (Score.NONE, Score.NONE): Result.NOT_YET,
}
RESULTS = _RESULTS | {(other, mark): Result(SWAPPED[result]) for (mark, other), result in _RESULTS.items()}
_BYES = dict.fromkeys((Score.WON, Score.FORFEIT_WON, Score.WON_UNPLAYED), Result.FULL_BYE)
_BYES |= dict.fromkeys((Score.DREW, Score.DREW_UNPLAYED), Result.HALF_BYE)
_PLAYED = (Score.WON, Score.DREW, Score.LOST)

# Which of a game's two cells makes the pairing.
_NOT_THIS, _UPPER_ROW, _THIS, _CLASH = range(4)


def _tables() -> tuple[Array, Array]:
    """By a side and the opponent's side: which cell makes the pairing, and the pairing."""
    roles, pairings = np.full((_SIDES, _SIDES), _CLASH, np.int8), np.zeros((_SIDES, _SIDES), PAIRING)
    pairings["speed"] = NO_SPEED
    for colour, mark in product((0, WHITE, BLACK), Score):
        roles[colour + mark, _ABSENT] = _THIS if mark in _BYES else _NOT_THIS
        pairings["result"][colour + mark, _ABSENT] = _BYES.get(mark, 0)
    for colour, other_colour, ((mark, other), result) in product((0, WHITE, BLACK), (0, WHITE, BLACK), RESULTS.items()):
        at = colour + mark, other_colour + other
        pairings["result"][at], pairings["colours"][at] = result, colour != other_colour
        if colour != other_colour:
            roles[at] = _THIS if colour == WHITE or other_colour == BLACK else _NOT_THIS
        elif not (colour and result.is_played):
            roles[at] = _UPPER_ROW
    return roles.ravel(), pairings.ravel()


_ROLES, _PAIRINGS = _tables()


class Cells(NamedTuple):
    """By round and row."""

    opponents: Array  # A row, NOBODY or MISSING.
    sides: Array
    shown: Callable[[int, int], tuple[str, int | None]]  # A cell's text and its column, for messages.


def pair_up(cells: Cells, entrants: list[Entrant], context: Context) -> Array:
    opponents, sides = cells.opponents, cells.sides
    rounds, size = opponents.shape
    rows, is_alone = np.arange(size), opponents == NOBODY
    facing = np.maximum(opponents, 0)
    facing += np.arange(0, rounds * size, size)[:, None]
    others = sides.take(facing)
    others[is_alone] = _ABSENT
    kinds = sides * _SIDES + others
    roles = _ROLES.take(kinds)
    is_wrong = (opponents.take(facing) != rows) | (opponents == rows) | (opponents == MISSING) | (roles == _CLASH)
    is_wrong &= ~is_alone
    if np.count_nonzero(is_wrong):
        _report(cells, is_wrong, entrants, context)
        # Programs are careless about who did not turn up, and that loses no game.
        return pair_up(cells._replace(opponents=np.where(is_wrong, NOBODY, opponents)), entrants, context)
    chosen = (roles + (rows < opponents) >= _THIS).ravel().nonzero()[0]
    pairings: Array = _PAIRINGS.take(kinds.take(chosen))
    in_round, whites = np.divmod(chosen, size)
    pairings["round"], pairings["white"], pairings["black"] = in_round + 1, whites, opponents.take(chosen)
    return pairings


def _report(cells: Cells, is_wrong: Array, entrants: list[Entrant], context: Context) -> None:
    is_faulty = is_wrong & (np.isin(cells.sides & _MARK, _PLAYED) | (cells.opponents == MISSING))
    for row, at in np.argwhere(is_faulty.T).tolist():
        other, who = int(cells.opponents[at, row]), entrants[row]
        text, column = cells.shown(at, row)
        said = f"in round {at + 1}, {quoted(who.name)} has {quoted(text)}"
        if other == MISSING:
            context.problem(f"{said}, but no row has that opponent: is the file cut short?", who.line, column)
        elif other == row:
            context.problem(f"{said}, which is their own number: correct it", who.line, column)
        elif not (other < row and is_faulty[at, other] and cells.opponents[at, other] == row):
            answer = (
                f"{quoted(entrants[other].name)} (line {entrants[other].line}) has {quoted(cells.shown(at, other)[0])}"
            )
            context.problem(f"{said}, but {answer}: make the two rows agree", who.line, column)


def paired_entrants(entrants: list[Entrant], pairings: Array, context: Context) -> list[Entrant]:
    """Those who are in a pairing. The pairings are renumbered to match, and get their lines."""
    whites, blacks = pairings["white"], pairings["black"]
    pairings["line"] = np.array([each.line for each in entrants], np.int32).take(whites)
    is_paired = np.zeros(len(entrants) + 1, bool)  # NOBODY is the last.
    is_paired[whites] = is_paired[blacks] = is_paired[NOBODY] = True
    if np.count_nonzero(is_paired) <= len(entrants):
        places = is_paired.cumsum() - 1
        places[NOBODY] = NOBODY
        pairings["white"], pairings["black"] = places.take(whites), places.take(blacks)
        entrants = list(compress(entrants, is_paired.tolist()))
    for each in entrants:
        if not (each.name or each.id or each.fide_id):
            context.problem("this player has games, but no name and no id: add the name", each.line)
    return entrants


def without_dummies(cells: Cells, entrants: list[Entrant]) -> Cells:
    """A game against a stand-in is a bye. A row with no name, no id and no played game is a stand-in too."""
    for row, who in enumerate(entrants):
        if who.fide_id or (who.name and not is_dummy(who.name)):
            continue
        if who.name or not (who.id or np.isin(cells.sides[:, row] & _MARK, _PLAYED).any()):
            cells.opponents[cells.opponents == row] = NOBODY
            cells.opponents[:, row], cells.sides[:, row] = NOBODY, Score.NONE
    return cells
