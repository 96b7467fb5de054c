"""Results that name the winner: a Winner column beside the players, or Winner and Loser in their place."""

import re
from collections import defaultdict
from functools import lru_cache

from ledger.messages import Phrase, Plural, Problem, Remedy
from ledger.names import words
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.people import is_dummy, split_title, yes_or_no
from ledger.readers.fields.scores import parse_points, parse_result, unplayed
from ledger.readers.fields.vocabulary import GAMES
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.scoring.remarks import DRAW_NOTE, REMARK_FIELD, rows_by_remark, says_something
from ledger.readers.game_list.scoring.ticks import DRAWN, NOT_PLAYED
from ledger.results import HALF_POINTS, SWAPPED, Result

_WINS = {"white": Result.WHITE_WON.text, "black": Result.BLACK_WON.text}
_SIDES = {"white": "white", "black": "black", "home": "white", "away": "black", "player_1": "white"}
_SIDES |= {"player_2": "black", "opponent": "black"}
_NO_WINNER = ("", "-", "none", "n/a", "nobody", "なし")
_HAS_WON = re.compile(r" (?:won|wins|gewinnt|wint|gana)$|(?:さん|くん)?の?勝[ち利]?$|さん$|くん$")
_HOW_WON = re.compile(r"mate|resign|\btime|flag|aufg|matt|投了|時間切|メイト")
_WON = Choice("won", Phrase("The player under Winner won"))
_IF_MIXED = Remedy(Phrase('If only some were drawn, write "draw" for those'), {})


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    _, name = split_title(name.strip())
    return frozenset(words(name.lstrip("0 ") if name.strip().isdigit() else name))


def _side_named(games: GameCells, row: int, text: str) -> str:
    """The side that has this name or id, or else a name with these words in it. "" if neither has, or both."""
    winner = _words(_HAS_WON.sub("", text.strip()))
    if not winner or parse_points(text) or is_whole_result(text) or plain(text) in ("1/2", "0.5", "0,5"):
        return ""
    sides = [side for side in _WINS if any(winner == _words(games.cell(row, side + end)) for end in ("", "_id"))]
    if not sides and parse_result(text) is None:
        return _side_with_words(games, row, _HAS_WON.sub("", text.strip()))
    return sides[0] if len(sides) == 1 else ""


def _side_with_words(games: GameCells, row: int, text: str) -> str:
    """For a surname or a given name alone. A letter or a number could be anything."""
    if not re.search(r"[^\W\d]{2}|[^\x00-\u2fff]", text):
        return ""
    sides = [side for side in _WINS if _words(text) and _words(text) < _words(games.cell(row, side))]
    return sides[0] if len(sides) == 1 else ""


def read_named_winners(games: GameCells) -> bool:
    """Whether the result column names winners. If it does, a "1" in it is a player's id."""
    results = games.cells["result"]
    unknown = {text for text in set(results) if parse_result(text) is None}
    if not unknown or not any(_side_named(games, row, text) for row, text in enumerate(results) if text in unknown):
        return False
    sides = [_side_named(games, row, text) for row, text in enumerate(results)]
    games.cells["result"] = [_WINS.get(side, text) for side, text in zip(sides, results, strict=True)]
    games.cells["winning_side"] = sides
    return True


def read_who_had_white(games: GameCells) -> None:
    """Beside Player 1 and Player 2, a column headed White names one of them. Gives the first player's colour."""
    for row, text in enumerate(games.cells.get("who_had_white", ())):
        side = _side_named(games, row, text) or {"1": "white", "2": "black"}.get(text.strip(), "")
        games.own_column("colour")[row] = side
        if not side and text.strip(" -?"):
            phrase = Phrase("{text} under White is neither player of this game: write one of them", text=quoted(text))
            games.refuse(Problem("white-not-playing", phrase), row, "who_had_white")


def read_winner_column(table: GameTable, games: GameCells) -> None:
    """Puts the winners into the results."""
    winners = games.cells["winner"]
    results = games.cells["result"]
    named = [_side_named(games, row, text) for row, text in enumerate(winners)]
    if any(named):  # Among names, White is a surname if a player has it.
        named = [side or _side_with_words(games, row, winners[row]) for row, side in enumerate(named)]
    numbers = {text.strip() for text, side in zip(winners, named, strict=True) if not side and text.strip().isdigit()}
    # 1 and 2 may stand for the sides, even where they are also members' numbers.
    are_sides = bool(numbers) and all(text.strip() in ("0", "1", "2") for text in winners if text.strip().isdigit())
    beside = list(results)
    for row, text in enumerate(winners):
        if are_sides and text.strip().isdigit():
            results[row] = results[row] if is_whole_result(results[row]) else _as_word(text)
        elif plain(text) not in _NO_WINNER:
            results[row] = _with_winner(games, row, named[row] or _side_called(table, text))
        elif _is_bare_win(results[row]):
            results[row] = ""
    games.cells[f"{REMARK_FIELD}_result"] = beside  # Such as "Checkmate", or "Default".
    _ask_if_drawn(games)


def _side_called(table: GameTable, text: str) -> str:
    """The side that "Home" or "Black" stands for, in a table that is headed so."""
    meaning = GAMES.get(folded(text)) or GAMES.get(folded(f"player {text}") if text.strip() in ("A", "B") else "")
    if meaning is None or (meaning.field in _WINS) != table.has_colours:
        return ""
    return _SIDES.get(meaning.field, "")


def _is_bare_win(text: str) -> bool:
    return plain(text) in ("win", "won", "勝ち")


def _with_winner(games: GameCells, row: int, side: str) -> str:
    winner = games.cell(row, "winner")
    beside = games.cell(row, "result")
    said = parse_result(_WINS[side] if side else winner)
    if said is None or (not side and winner.strip().isdigit()):
        if is_whole_result(beside):
            return beside
        if winner.strip().isdigit():
            phrase = Phrase(
                '{text} under Winner is neither player of this game: write one of them, or "draw"', text=quoted(winner)
            )
            games.refuse(Problem("winner-not-playing", phrase), row, "winner")
            return ""
        return "" if is_dummy(winner) else winner
    points = parse_points(beside)
    if points and sum(points) > 1:
        return beside
    scored = parse_result(beside)
    if scored is None or not (is_whole_result(beside) or scored == Result.DRAW):
        return _WINS[side] if side else winner
    if unplayed(scored) != unplayed(said):
        phrase = Phrase(
            "the result {result} does not fit the winner {winner}: make them agree",
            result=quoted(beside),
            winner=quoted(winner),
        )
        games.refuse(Problem("results-disagree", phrase), row, "winner")
    return beside


def _as_word(number: str) -> str:
    """With its heading before it, a number is no score, and so its meaning is asked."""
    return f"Winner {number.strip()}"


def _ask_if_drawn(games: GameCells) -> None:
    """Where draws are never written, an empty Winner may be one."""
    results = games.cells["result"]
    for row, mark in enumerate(games.cells.get("draw", ())):
        if not results[row].strip() and (yes_or_no(mark) or parse_result(mark) == Result.DRAW):
            results[row] = Result.DRAW.text
    if "draw" in games.cells or Result.DRAW in map(parse_result, set(results)):
        return
    rows = [row for row, text in enumerate(results) if plain(text) in _NO_WINNER and games.has_two_players(row)]
    if not rows:
        return
    phrase = Plural(
        "{count:,} game has no result, as nobody is under Winner. Was it drawn?",
        "{count:,} games have no result, as nobody is under Winner. Were they drawn?",
        count=len(rows),
    )
    remedies = [_IF_MIXED] if len(rows) > 1 else []
    if games.ask("no-winner", games.identify(rows), phrase, [DRAWN, NOT_PLAYED], rows, remedies) == DRAWN.id:
        for row in rows:
            results[row] = Result.DRAW.text


def read_winner_and_loser(games: GameCells) -> None:
    """The winner stands in White's place. Another column may say that the game was drawn or forfeited."""
    games.cells[f"{REMARK_FIELD}_result"] = games.cells["result"]
    seen_from_winner = {text: _seen_from_winner(text) for text in set(games.cells["result"])}
    results = [seen_from_winner[text] for text in games.cells["result"]]
    games.cells["result"] = results
    doubtful = defaultdict(list, rows_by_remark(games, DRAW_NOTE))
    for row, mark in enumerate(games.cells.get("draw", ())):
        if yes_or_no(mark):
            results[row] = Result.DRAW.text
        elif yes_or_no(mark) is None:
            doubtful[mark.strip()].append(row)
    for remark, rows in doubtful.items():
        rows = [row for row in rows if results[row] == Result.WHITE_WON.text]
        if rows and _means_draw(remark, games, rows):
            for row in rows:
                results[row] = Result.DRAW.text


def _seen_from_winner(text: str) -> str:
    result = parse_result(text)
    if points := parse_points(text):
        return f"{max(points):g}-{min(points):g}"
    if not text.strip() or (result is None and (_HOW_WON.search(plain(text)) or says_something([text], "winner"))):
        return Result.WHITE_WON.text
    if result is None or result >= Result.NOT_YET:
        return text
    return Result(SWAPPED[result]).text if HALF_POINTS[1, result] > HALF_POINTS[0, result] else result.text


def _means_draw(remark: str, games: GameCells, rows: list[int]) -> bool:
    if parse_result(remark) == Result.DRAW:
        return True
    phrase = Plural(
        "{count:,} game has a winner, but is marked {remark}. Was it drawn?",
        "{count:,} games have a winner, but are marked {remark}. Were they drawn?",
        count=len(rows),
        remark=quoted(remark),
    )
    return games.ask("won-or-drawn", plain(remark), phrase, [DRAWN, _WON], rows) == DRAWN.id
