"""PGN files, by their tags. The moves are looked at only for how they end."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.scores import FORFEIT_NOTE, parse_result, unplayed
from ledger.readers.game_list.cells import Games
from ledger.readers.game_list.events import read_events
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.pgn.tags import FIELDS, games_in
from ledger.records import Report
from ledger.results import Result

_RESULT, _TERMINATION = map(list(FIELDS).index, ("result", "termination"))
_ENDINGS = {result.text: result for result in (Result.WHITE_WON, Result.DRAW, Result.BLACK_WON)}
_CHESS = ("", "standard", "normal", "chess", "from position")
_REAL_GAME = 100  # Characters of moves. Two short draws may be alike, but two games this long are one.


def read_pgn(text: str, context: Context) -> list[Report]:
    context.reading.format = "PGN"
    values: list[str] = []  # Game after game.
    lines: list[int] = []
    seen: dict[int, int] = {}
    line, moves = 0, ""
    for tags, line, moves in games_in(text, context):
        result, termination = tags[_RESULT], tags[_TERMINATION]
        if result not in _ENDINGS or not moves.endswith(result) or (termination and _is_forfeit(termination)):
            tags = (*tags[:_RESULT], _result(result, termination, moves, context, line), *tags[_RESULT + 1 :])
        if len(moves) > _REAL_GAME and (first := seen.setdefault(hash((tags, moves[-_REAL_GAME:])), line)) != line:
            context.warn(f"this game is a copy of the one on line {first}, moves and all, and counts once", line)
            continue
        values += tags
        lines.append(line)
        if len(lines) > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
    if moves and not moves.endswith((*_ENDINGS, "*", "}")) and parse_result(moves.split()[-1]) is None:
        context.warn("the last game's moves do not end in a result: is the file cut short?", line)
    cells: dict[str, Sequence[str]] = {
        field: column for at, field in enumerate(FIELDS) if any(column := values[at :: len(FIELDS)])
    }
    if "\\" in text:
        cells = {field: _unescaped(column) for field, column in cells.items()}
    if "date" in cells or "utc_date" in cells:
        cells["date"] = _dates(cells.get("date") or [""] * len(lines), cells.get("utc_date"))
    if "variant" in cells:
        is_kept = _of_one_game(cells["variant"], lines, context)
        cells, lines = {key: [*compress(each, is_kept)] for key, each in cells.items()}, [*compress(lines, is_kept)]
    return read_events(Games(context, cells, lines, lambda row, field: (context, None), is_pgn=True))


def _unescaped(values: Sequence[str]) -> Sequence[str]:
    return [re.sub(r'\\([\\"])', r"\1", each) for each in values] if "\\" in "".join(values) else values


def _dates(dates: Sequence[str], utc_dates: Sequence[str] | None) -> Sequence[str]:
    """A date with a part unknown is no date."""
    if utc_dates:
        dates = [own if meanings(own) else utc or own for own, utc in zip(dates, utc_dates, strict=True)]
    partial = {each for each in set(dates) if "?" in each or each.endswith(".00") or len(each) == 4}
    return ["" if each in partial else each for each in dates] if partial else dates


def _of_one_game(variants: Sequence[str], lines: list[int], context: Context) -> list[bool]:
    """A server's download mixes variants in with chess. A file of nothing but a variant is meant to be rated."""
    is_chess = [variant.lower() in _CHESS for variant in variants]
    if not any(is_chess):
        context.warn(f"these games are {quoted(variants[0])}, and will be rated as ordinary chess", lines[0])
        return [True] * len(lines)
    for variant, line, is_kept in zip(variants, lines, is_chess, strict=True):
        if not is_kept:
            context.warn(f"this game is {quoted(variant)}, and was left out: to rate it, remove its Variant tag", line)
    return is_chess


@lru_cache(maxsize=1024)
def _is_forfeit(termination: str) -> bool:
    return FORFEIT_NOTE.search(termination) is not None or termination.lower() == "abandoned"


def _result(tag: str, termination: str, moves: str, context: Context, line: int) -> str:
    ending = next(
        (each for each in _ENDINGS if moves.endswith(each) and not moves[: -len(each)][-1:].strip(" \n})")), ""
    )
    if ";" in moves.rpartition("\n")[2].rpartition("}")[2]:
        ending = ""  # It stands in a comment.
    if not tag and not ending and not moves.endswith("*"):
        context.problem('this game has no Result tag: add it, as [Result "*"] if it is not played yet', line)
    result = parse_result(tag := tag or ending)
    if result is None:
        return tag
    if ending and unplayed(result) != unplayed(_ENDINGS[ending]) and result != Result.BOTH_LOST:
        context.problem(f"the Result tag says {quoted(tag)}, but the moves end in {ending}: make them agree", line)
    has_moves = re.search(r"(?<![0-9])1\.", re.sub(r"\{[^{}]*\}", "", moves))
    if result == Result.BOTH_LOST or (_is_forfeit(termination) and not has_moves):
        return unplayed(result).text
    if FORFEIT_NOTE.search(termination):
        context.warn(f"this game has moves, so it counts as played, though it ended by {quoted(termination)}", line)
    return tag
