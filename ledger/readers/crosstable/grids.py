"""Round-robin grids: a row and a column for each player."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ledger.readers.context import Context, quoted
from ledger.readers.crosstable.pairing import RESULTS, Score
from ledger.readers.crosstable.swiss_cells import squeezed
from ledger.readers.fields.people import is_dummy
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import plain
from ledger.records import NO_SPEED, PAIRING, Array, Entrant
from ledger.results import Result

_MARKS = {
    "1": Score.WON,
    "½": Score.DREW,
    "=": Score.DREW,
    "0": Score.LOST,
    "+": Score.FORFEIT_WON,
    "-": Score.FORFEIT_LOST,
}
_MARKS |= {"w": Score.WON, "d": Score.DREW, "l": Score.LOST, ".": Score.NONE, "*": Score.NONE, "?": Score.NONE}
_SYMBOLS = str.maketrans("○〇◯●×△", "11100=")
_OPPOSITE = {
    mark: other
    for mark, other in reversed(RESULTS)
    if RESULTS[mark, other] not in (Result.BOTH_LOST, Result.DOUBLE_FORFEIT)
}
_OWN_SIDE = {result: marks[0] for marks, result in RESULTS.items()}


def marks_in(text: str) -> list[Score] | None:
    """A result for each game between the two."""
    if re.fullmatch(r"[10/2½.,5]+ ?[-:] ?[10/2½.,5]+", plain(text)):
        result = parse_result(text)
        return None if result is None else [_OWN_SIDE[result]]
    text = re.sub(r"(?<![0-9])0[.,]5|[.,]5|1/2", "½", plain(text.translate(_SYMBOLS)).removeprefix("'"))
    text = re.sub(r"(?<=[01])\.0+\b|[ ,;/]", "", text)
    return [_MARKS[each] for each in text] if len(text) <= 12 and set(text) <= _MARKS.keys() else None


def read_grid(
    cells: Sequence[Sequence[str]], columns: Sequence[int], entrants: list[Entrant], context: Context
) -> Array:
    """`cells[row][other]` is the row's player's score against the other."""
    size, known = len(entrants), {text: marks_in(text) for text in {text for row in cells for text in row}}
    for row, who in enumerate(entrants):
        for other, text in enumerate(cells[row]):
            marks = known[text]
            if other == row or other >= size:
                if (marks and {Score.WON, Score.DREW} & set(marks)) or (other >= size and squeezed(text) == "0"):
                    fault = "against themselves" if other == row else "against a player who has no row"
                    context.problem(
                        f"{quoted(who.name)} has {quoted(text)} {fault}: line the grid up", who.line, columns[other]
                    )
            elif marks is None:
                fix = "write 1, ½ or 0, or + or - for a forfeit"
                context.problem(f"{quoted(text)} is not a score: {fix}", who.line, columns[other])
    pairs = [
        (a, b)
        for a, b in combinations(range(size), 2)
        if not is_dummy(entrants[a].name) and not is_dummy(entrants[b].name)
    ]
    # Some fill in only one half.
    is_half = not all(any(known[cells[a][b]] for a, b in half) for half in (pairs, [(b, a) for a, b in pairs]))
    games = []
    for row, other in pairs:
        ours, theirs = known[cells[row][other]], known[cells[other][row]]
        if ours is None or theirs is None:
            continue
        if is_half:
            ours, theirs = (one or [_OPPOSITE[mark] for mark in two] for one, two in ((ours, theirs), (theirs, ours)))
        results = [RESULTS.get(marks) for marks in zip(ours, theirs, strict=False)]
        if None in results or any(
            mark not in (Score.NONE, Score.FORFEIT_LOST) for mark in ours[len(theirs) :] + theirs[len(ours) :]
        ):
            one, two = entrants[row], entrants[other]
            said = f"{quoted(one.name)} has {quoted(cells[row][other])} against {quoted(two.name)}"
            answer = f"who has {quoted(cells[other][row])} (line {two.line})"
            context.problem(f"{said}, {answer}: make the two cells agree", one.line, columns[other])
        else:
            games += [(row, other, result) for result in results]
    pairings = np.zeros(len(games), PAIRING)
    pairings["white"], pairings["black"], pairings["result"] = np.array(games, np.int32).reshape(-1, 3).T
    pairings["speed"] = NO_SPEED
    return pairings
