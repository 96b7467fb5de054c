"""A crosstable shows each game on both players' rows. This makes one pairing of the two, if they agree."""

from collections.abc import Callable
from enum import IntEnum
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from ledger.array_types import Mask, Numbers, Pairings, Positions
from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted
from ledger.readers.fields.people import is_dummy
from ledger.records import NO_SPEED, NOBODY, PAIRING, Entrant
from ledger.results import SWAPPED, Result


class Score(IntEnum):
    """One player's half of a result."""

    NONE = 0
    WON = 1
    DREW = 2
    LOST = 3
    FORFEIT_WON = 4
    FORFEIT_LOST = 5
    WON_UNPLAYED = 6
    DREW_UNPLAYED = 7
    LOST_UNPLAYED = 8


SCORE_SIGNS = {
    "1": Score.WON,
    "½": Score.DREW,
    "=": Score.DREW,
    "0": Score.LOST,
    "+": Score.FORFEIT_WON,
    "-": Score.FORFEIT_LOST,
    "?": Score.NONE,
    "*": Score.NONE,
}
SCORE_LETTERS = {"w": Score.WON, "d": Score.DREW, "l": Score.LOST}

# A side is a Score plus a colour, or plus 0 if the colour is unknown.
WHITE = 16
BLACK = 32
SCORE_BITS = 15
_NO_SIDE = 48  # Faces a player who has no opponent.
_SIDE_COUNT = 49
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
RESULTS = _RESULTS | {(black, white): Result(SWAPPED[result]) for (white, black), result in _RESULTS.items()}
_BYES = dict.fromkeys((Score.WON, Score.FORFEIT_WON, Score.WON_UNPLAYED), Result.FULL_BYE)
_BYES |= dict.fromkeys((Score.DREW, Score.DREW_UNPLAYED), Result.HALF_BYE)
_PLAYED = (Score.WON, Score.DREW, Score.LOST)

# Which of a game's two cells makes the pairing.
_NOT_THIS, _UPPER_ROW, _THIS, _CLASH = range(4)


def _lookup_tables() -> tuple[Numbers, Pairings]:
    """By a side and the opponent's side: which cell makes the pairing, and the pairing."""
    roles = np.full((_SIDE_COUNT, _SIDE_COUNT), _CLASH, np.int8)
    pairings = np.zeros((_SIDE_COUNT, _SIDE_COUNT), PAIRING)
    pairings["speed"] = NO_SPEED
    colours = (0, WHITE, BLACK)
    for colour, score in product(colours, Score):
        roles[colour + score, _NO_SIDE] = _THIS if score in _BYES else _NOT_THIS
        pairings["result"][colour + score, _NO_SIDE] = _BYES.get(score, 0)
    for colour, other_colour, (score, other_score) in product(colours, colours, RESULTS):
        sides = (colour + score, other_colour + other_score)
        result = RESULTS[score, other_score]
        pairings["result"][sides] = result
        pairings["colours"][sides] = colour != other_colour
        if colour != other_colour:
            roles[sides] = _THIS if colour == WHITE or other_colour == BLACK else _NOT_THIS
        elif not (colour and result.is_played):
            roles[sides] = _UPPER_ROW
    return roles.ravel(), pairings.ravel()


_ROLES, _PAIRINGS = _lookup_tables()


class Cells(NamedTuple):
    """By round and row."""

    opponents: Positions  # A row, NOBODY or MISSING.
    sides: Numbers
    shown: Callable[[int, int], tuple[str, int | None]]  # A cell's text and its column, for messages.


def pair_up(cells: Cells, entrants: list[Entrant], context: Context) -> Pairings:
    opponents = cells.opponents
    round_count, size = opponents.shape
    rows = np.arange(size)
    is_alone = opponents == NOBODY
    facing_cells = np.maximum(opponents, 0)
    facing_cells += np.arange(0, round_count * size, size)[:, None]
    facing_sides = cells.sides.take(facing_cells)
    facing_sides[is_alone] = _NO_SIDE
    both_sides = cells.sides * _SIDE_COUNT + facing_sides
    roles = _ROLES.take(both_sides)

    is_wrong = (opponents.take(facing_cells) != rows) | (opponents == rows) | (opponents == MISSING) | (roles == _CLASH)
    is_wrong &= ~is_alone
    if np.count_nonzero(is_wrong):
        _refuse_wrong_games(cells, is_wrong, entrants, context)
        # Programs are careless about who did not turn up, and that loses no game.
        return pair_up(cells._replace(opponents=np.where(is_wrong, NOBODY, opponents)), entrants, context)

    is_upper_row = rows < opponents
    chosen = np.flatnonzero(roles + is_upper_row >= _THIS)  # In the upper row, _UPPER_ROW becomes _THIS.
    pairings: Pairings = _PAIRINGS.take(both_sides.take(chosen))
    in_round, whites = np.divmod(chosen, size)
    pairings["round"] = in_round + 1
    pairings["white"] = whites
    pairings["black"] = opponents.take(chosen)
    return pairings


def _is_played(sides: Numbers) -> Mask:
    return np.isin(sides & SCORE_BITS, _PLAYED)


def _refuse_wrong_games(cells: Cells, is_wrong: Mask, entrants: list[Entrant], context: Context) -> None:
    is_refused = is_wrong & (_is_played(cells.sides) | (cells.opponents == MISSING))
    for row, in_round in np.argwhere(is_refused.T).tolist():
        other = int(cells.opponents[in_round, row])
        is_said_above = 0 <= other < row and is_refused[in_round, other] and cells.opponents[in_round, other] == row
        if not is_said_above:
            _, column = cells.shown(in_round, row)
            context.refuse(_wrong_game(cells, in_round, row, entrants), entrants[row].line, column)


def _wrong_game(cells: Cells, in_round: int, row: int, entrants: list[Entrant]) -> Problem:
    text, _ = cells.shown(in_round, row)
    cell = Phrase(
        "in round {round}, {name} has {text}", round=in_round + 1, name=quoted(entrants[row].name), text=quoted(text)
    )
    other = int(cells.opponents[in_round, row])
    if other == MISSING:
        phrase = Phrase("{cell}, but no row has that opponent: is the file cut short?", cell=cell)
        return Problem("no-such-opponent", phrase)
    if other == row:
        return Problem("plays-themselves", Phrase("{cell}, which is their own number: correct it", cell=cell))
    other_text, _ = cells.shown(in_round, other)
    phrase = Phrase(
        "{cell}, but {name} (line {line}) has {text}: make the two rows agree",
        cell=cell,
        name=quoted(entrants[other].name),
        line=entrants[other].line,
        text=quoted(other_text),
    )
    return Problem("results-disagree", phrase)


def paired_entrants(entrants: list[Entrant], pairings: Pairings, context: Context) -> list[Entrant]:
    """Those who are in a pairing. The pairings are renumbered to match, and get their lines."""
    whites = pairings["white"]
    blacks = pairings["black"]
    pairings["line"] = np.array([player.line for player in entrants], np.int32).take(whites)
    is_paired = np.zeros(len(entrants) + 1, bool)  # NOBODY is the last.
    is_paired[whites] = is_paired[blacks] = is_paired[NOBODY] = True
    if np.count_nonzero(is_paired) <= len(entrants):
        places = is_paired.cumsum() - 1
        places[NOBODY] = NOBODY
        pairings["white"] = places.take(whites)
        pairings["black"] = places.take(blacks)
        entrants = list(compress(entrants, is_paired.tolist()))
    for player in entrants:
        if not (player.name or player.id or player.fide_id):
            phrase = Phrase("this player has games, but no name and no id: add the name")
            context.refuse(Problem("no-name", phrase), player.line)
    return entrants


def without_dummies(cells: Cells, entrants: list[Entrant]) -> Cells:
    """A game against a stand-in is a bye. A row with no name, no id and no played game is a stand-in too."""
    for row, player in enumerate(entrants):
        if player.fide_id or (player.name and not is_dummy(player.name)):
            continue
        if player.name or not (player.id or _is_played(cells.sides[:, row]).any()):
            cells.opponents[cells.opponents == row] = NOBODY
            cells.opponents[:, row] = NOBODY
            cells.sides[:, row] = Score.NONE
    return cells
