"""PGN files, by their tags. The moves are looked at only for how they end."""

import re
import sys
from collections import defaultdict
from functools import lru_cache

from ledger.messages import Note, Phrase, Plural, Problem, Remedy, Series, Verbatim
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.scores import FORFEIT_NOTE, parse_result, unplayed
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.events import read_events
from ledger.readers.game_list.players import NO_NAMES
from ledger.readers.game_list.scoring.remarks import REMARK_FIELD, mark_forfeits
from ledger.readers.game_list.scoring.results import LEAVE_OUT, RATE, ask_if_forfeits, is_played
from ledger.readers.limits import LONGEST_TEXT, MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.pgn.tags import FIELDS, Values, games_in
from ledger.records import Report
from ledger.results import Result

_WHITE = list(FIELDS).index("white")
_BLACK = list(FIELDS).index("black")
_RESULT = list(FIELDS).index("result")
_TERMINATION = list(FIELDS).index("termination")
_ENDINGS = {result.text: result for result in (Result.WHITE_WON, Result.DRAW, Result.BLACK_WON)}
_NO_IDS = ("", "0", "-1", "-", "?")
_CHESS = ("", "standard", "normal", "chess", "from position")
_ONLY_COMMENTS = re.compile(r"(?:\{[^{}]*+\}\s*+)++\S*")  # And the result.
_REAL_GAME = 100  # Characters of moves. Two short draws may be alike, but two games this long are one.


def read(text: str, context: Context) -> list[Report]:
    context.reading.format = Verbatim("PGN")
    games = _distinct_games(text, context)
    if "\\" in text:
        games.cells = {field: _unescaped(column) for field, column in games.cells.items()}
    if "date" in games.cells or "utc_date" in games.cells:
        games.cells["date"] = _dates(games)
    if "variant" in games.cells:
        games = _without_variants(games)
    mark_forfeits(games)
    ask_if_forfeits(games, _forfeits_with_moves(games))
    return read_events(_without_unknown_players(games))


def _distinct_games(text: str, context: Context) -> GameCells:
    values: list[str] = []  # Game after game.
    lines: list[int] = []
    first_lines: dict[int, int] = {}
    comments: dict[int, str] = {}  # By row, those that stand in place of the moves.
    game = None
    for game in games_in(text, context):
        tags, line, moves = game
        result = tags[_RESULT]
        termination = tags[_TERMINATION]
        if result not in _ENDINGS or not moves.endswith(result) or (termination and _is_forfeit(termination)):
            result = _checked_result(result, termination, moves, context, line)
            tags = (*tags[:_RESULT], result, *tags[_RESULT + 1 :])
        if not (tags[_WHITE] and tags[_BLACK]) and not _has_moves(moves):
            tags = _with_bye(tags)
        if len(moves) > _REAL_GAME:
            first_line = first_lines.setdefault(hash((tags, moves)), line)
            if first_line != line:
                _note_copy(context, line, first_line)
                continue
        if moves.startswith("{") and _ONLY_COMMENTS.fullmatch(moves):
            comments[len(lines)] = _remark_in(moves)
        values += map(sys.intern, tags)  # Most values come again and again.
        lines.append(line)
        if len(lines) > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
    if game:
        _check_last_game(*game, context)
    columns = {field: values[at :: len(FIELDS)] for at, field in enumerate(FIELDS)}
    if comments:
        columns[REMARK_FIELD] = [comments.get(row, "") for row in range(len(lines))]
    return GameCells(context, {field: column for field, column in columns.items() if any(column)}, lines, is_pgn=True)


def _has_moves(moves: str) -> bool:
    return re.search(r"(?<![0-9])1\.", re.sub(r"\{[^{}]*\}", "", moves)) is not None


def _remark_in(moves: str) -> str:
    """The comment that they begin with. With no position to judge, "+/-" is a forfeit."""
    comment = moves[1:].partition("}")[0].strip()[:LONGEST_TEXT]
    return "forfeit" if comment in ("+/-", "-/+", "+-", "-+") else comment


def _with_bye(tags: Values) -> Values:
    """Where no move was made, an opponent with no name and no id stands for a bye."""
    values = dict(zip(FIELDS, tags, strict=True))
    empty_sides = [side for side in ("white", "black") if not values[side] and values[f"{side}_fide_id"] in _NO_IDS]
    if len(empty_sides) == 1:
        values[empty_sides[0]] = "bye"
    return tuple(values.values())


def _note_copy(context: Context, line: int, first_line: int) -> None:
    phrase = Phrase("this game is a copy of the one on line {line}, moves and all, and counts once", line=first_line)
    context.warn(Note("same-game-twice", phrase), line)
    context.reading.left_out += 1


def _check_last_game(tags: Values, line: int, moves: str, context: Context) -> None:
    if moves and not moves.endswith((*_ENDINGS, "*", "}")) and parse_result(moves.split()[-1]) is None:
        phrase = Phrase("the last game's moves do not end in a result: is the file cut short?")
        context.ask_if_whole((tags, moves.split()), phrase, line)


def _unescaped(values: list[str]) -> list[str]:
    if "\\" not in "".join(values):
        return values
    return [re.sub(r'\\([\\"])', r"\1", value) for value in values]


def _dates(games: GameCells) -> list[str]:
    """A date with a part unknown is no date."""
    dates = games.column("date")
    if utc_dates := games.cells.get("utc_date"):
        dates = [own if meanings(own) else utc or own for own, utc in zip(dates, utc_dates, strict=True)]
    partial = {date for date in set(dates) if "?" in date or date.endswith(".00") or len(date) == 4}
    return ["" if date in partial else date for date in dates] if partial else dates


def _without_variants(games: GameCells) -> GameCells:
    """A server's download mixes variants in with chess. A file of nothing else may be meant to be rated."""
    variants = {row: variant for row, variant in enumerate(games.cells["variant"]) if variant.lower() not in _CHESS}
    if len(variants) == len(games.lines) and _ask_about_variants(games) != LEAVE_OUT.id:
        return games
    notes = {}
    for row, variant in variants.items():
        phrase = Phrase(
            "this game is {variant}, and was left out: to rate it, remove its Variant tag", variant=quoted(variant)
        )
        notes[row] = Note("variant-left-out", phrase)
    return games.leave_out(notes)


def _ask_about_variants(games: GameCells) -> str:
    rows = range(len(games.lines))
    variants = sorted(set(games.cells["variant"]))
    phrase = Plural(
        "the file's only game is {variants}, and not ordinary chess. Is it to be rated?",
        "all {count:,} games in the file are {variants}, and not ordinary chess. Are they to be rated?",
        count=len(rows),
        variants=Series(map(quoted, variants), most=5),
    )
    return games.ask("variant", (variants, games.identify(rows)), phrase, [RATE, LEAVE_OUT], rows)


def _without_unknown_players(games: GameCells) -> GameCells:
    """A played game that lacks a player cannot be rated, but it may be one whose name was only forgotten."""
    rows = sorted({*_rows_without_player(games, "white"), *_rows_without_player(games, "black")})
    if not rows:
        return games
    phrase = Plural(
        "{count:,} game was played, but lacks a player's name. Is it to be left out?",
        "{count:,} games were played, but lack a player's name. Are they to be left out?",
        count=len(rows),
    )
    otherwise = Remedy(Phrase("If not, write the name in the White or the Black tag"), {})
    games.ask("no-player", games.identify(rows), phrase, [LEAVE_OUT], rows, [otherwise])
    note = Note("no-player", Phrase("this game lacks a player's name, and was left out"))
    return games.leave_out(dict.fromkeys(rows, note))


def _rows_without_player(games: GameCells, side: str) -> list[int]:
    no_names = [name for name in set(games.column(side)) if name.strip().lower() in NO_NAMES]
    rows = [row for name in no_names for row in games.rows_with(side, name)]
    without_id = [row for row in rows if games.cell(row, f"{side}_fide_id") in _NO_IDS]
    return [row for row in without_id if is_played(games.cell(row, "result"))]


def _forfeits_with_moves(games: GameCells) -> dict[str, list[int]]:
    """The rows for each Termination that speaks of a forfeit. Those with no moves are forfeits already."""
    terminations = games.cells.get("termination", [])
    doubtful = {termination for termination in set(terminations) if FORFEIT_NOTE.search(termination)}
    rows = defaultdict(list)
    for row, termination in enumerate(terminations):
        if termination in doubtful and is_played(games.cell(row, "result")):
            rows[termination].append(row)
    return rows


@lru_cache(maxsize=1024)
def _is_forfeit(termination: str) -> bool:
    return FORFEIT_NOTE.search(termination) is not None or termination.lower() == "abandoned"


def _ending(moves: str) -> str:
    """The result that the moves end in, or ""."""
    last_line = moves.rpartition("\n")[2]
    if ";" in last_line.rpartition("}")[2]:
        return ""  # Whatever ends the line stands in a comment.
    for ending in _ENDINGS:
        if moves.endswith(ending) and not moves.removesuffix(ending)[-1:].strip(" \n})"):
            return ending
    return ""


def _checked_result(tag: str, termination: str, moves: str, context: Context, line: int) -> str:
    """The result, from the Result tag and the moves together."""
    ending = _ending(moves)
    if not tag and not ending and not moves.endswith("*"):
        phrase = Phrase('this game has no Result tag: add it, as [Result "*"] if it is not played yet')
        context.refuse(Problem("no-result-tag", phrase), line)
    tag = tag or ending
    result = parse_result(tag)
    if result is None:
        return tag
    if ending and unplayed(result) != unplayed(_ENDINGS[ending]) and result != Result.BOTH_LOST:
        phrase = Phrase(
            "the Result tag says {tag}, but the moves end in {ending}: make them agree", tag=quoted(tag), ending=ending
        )
        context.refuse(Problem("results-disagree", phrase), line)
    if result == Result.BOTH_LOST or (_is_forfeit(termination) and not _has_moves(moves)):
        return unplayed(result).text
    return tag
