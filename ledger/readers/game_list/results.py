"""A game's result, where the rest of its row has a say in it."""

import re
from collections.abc import Mapping, Sequence

from ledger.names import name_key
from ledger.readers.context import Context, quoted
from ledger.readers.fields.people import is_dummy, yes_or_no
from ledger.readers.fields.scores import FORFEIT_NOTE, parse_result, unplayed
from ledger.readers.files.text import plain

Columns = Mapping[str, Sequence[str]]
_ONE_SCORE = frozenset(("1", "0", "½", "0.5", "0,5"))
_ONLY_FORFEIT = re.compile(r"(?:(?:w[io]n )?by )?(?:forfeit|default|walk.?over|no.?show|kampflos|不戦[勝敗]?)\W*")


def results_of(cells: Columns, lines: Sequence[int], context: Context) -> list[str]:
    """Each row's result as one cell would have it."""
    blank = [""] * len(lines)
    if "result" not in cells:
        results = list(map(_both_scores, cells["white_points"], cells.get("black_points", blank)))
    elif "result_2" in cells:
        results = list(map(_joined, cells["result"], cells["result_2"], cells.get("result_3", blank)))
    else:
        results = list(cells["result"])
    whites, blacks = cells.get("white", blank), cells.get("black", blank)
    if None in map(parse_result, set(results)):
        # Where the column names winners, a "1" in it is a player's id.
        named = list(map(_winner, results, whites, blacks))
        if any(new != old and parse_result(old) is None for new, old in zip(named, results, strict=True)):
            results = named
    _check_unpaired(results, whites, blacks, lines, context)
    if "note" in cells or "forfeit" in cells:
        rows = zip(results, cells.get("note", blank), cells.get("forfeit", blank), lines, strict=True)
        results = [_noted(*row, context) if row[1] or row[2] else row[0] for row in rows]
    return results


def left_out(cells: Columns, lines: Sequence[int], context: Context) -> set[int]:
    """The rows that a "Rated" column says no to."""
    column = cells.get("rated", ())
    noes = {text for text in set(column) if text.strip() and yes_or_no(text) is False}
    rows = [at for at, text in enumerate(column) if text in noes]
    for at in rows:
        context.warn(f"this game has {quoted(column[at])} under Rated, and was left out", lines[at])
    return set(rows)


def _both_scores(white: str, black: str) -> str:
    return f"{white}:{black}" if black.strip() else white


def _joined(first: str, second: str, third: str) -> str:
    whole = f"{first}{second}{third}" if third.strip() and second.strip() else _both_scores(first, second + third)
    return first if parse_result(whole) is None else whole


def _winner(text: str, white: str, black: str) -> str:
    winner, sides = name_key(text), [name_key(white), name_key(black)]
    return ("1-0", "0-1")[sides.index(winner)] if winner and sides.count(winner) == 1 else text


def _check_unpaired(
    results: list[str], whites: Sequence[str], blacks: Sequence[str], lines: Sequence[int], context: Context
) -> None:
    """Pairing programs write one score, and "not paired" in the user's language in Black's place."""
    singles = _ONE_SCORE.intersection(results)
    if not singles or not any(len(text) > 2 and text[0] in "10½" and "-" in text for text in set(results)):
        return
    players = {*whites, *(black for black, result in zip(blacks, results, strict=True) if result not in singles)}
    for white, black, result, line in zip(whites, blacks, results, lines, strict=True):
        if black not in players and black.islower() and not white.islower() and not is_dummy(black):
            fix = 'write "bye" in its place, or both scores if it is a player'
            context.problem(f"{quoted(black)}, beside the single score {quoted(result)}, may be a bye: {fix}", line)


def _noted(text: str, note: str, forfeit: str, line: int, context: Context) -> str:
    result = parse_result(text)
    if result is None or not result.is_played:
        return text
    if yes_or_no(forfeit) or _ONLY_FORFEIT.fullmatch(plain(note)):
        context.assume("games marked as forfeits are unplayed")
        return unplayed(result).text
    if FORFEIT_NOTE.search(note) or yes_or_no(forfeit) is None:
        remark = note if FORFEIT_NOTE.search(note) else forfeit
        context.warn(f"this game counts as played, despite {quoted(remark)}. For a forfeit, write +/- or -/+", line)
    return text
