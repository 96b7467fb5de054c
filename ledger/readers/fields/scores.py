"""A game's result, in the ways that people write it."""

import re
from functools import lru_cache
from typing import NamedTuple

from ledger.readers.files.text import plain
from ledger.results import SWAPPED, Result

_WORDS = {
    Result.WHITE_WON: "1 ○ 〇 ◯ w white whitewin whitewins whitewon win won 白 白勝 白勝ち 白の勝ち 勝 勝ち "
    "先手勝 先手勝ち 先手の勝ち",
    Result.DRAW: "h = △ d draw drawn drew stalemate unentschieden gelijkspel tie remis remise tablas patta nulle "
    "empate ничья 引き分け 引分け 引分 引きわけ 分 ドロー",
    Result.BLACK_WON: "0 ● × b l black blackwin blackwins blackwon loss lost 黒 黒勝 黒勝ち 黒の勝ち 負 負け "
    "後手勝 後手勝ち 後手の勝ち",
    Result.WHITE_BY_FORFEIT: "+ +- 1f 1ff 不戦勝 白不戦勝 白の不戦勝 黒不戦敗",
    Result.BLACK_BY_FORFEIT: "-+ 0f 0ff 不戦敗 黒不戦勝 黒の不戦勝 白不戦敗",
    Result.DOUBLE_FORFEIT: "-- doubleforfeit doubledefault 両者不戦敗",
    Result.NOT_YET: "* ? - ?-? tbc tbd tba pending postponed adjourned unplayed notplayed v vs 未 未定 未対局 延期",
    Result.FULL_BYE: "bye fullbye fullpointbye 1bye spielfrei",
    Result.HALF_BYE: "halfbye halfpointbye half-pointbye hbye",
}
_BY_WORD = {word: result for result, words in _WORDS.items() for word in words.split()} | {"": Result.NOT_YET}


class _Endings(NamedTuple):
    """The ways to come by one pair of scores."""

    played: Result
    forfeited: Result
    without_move: Result


# "h" is half a point.
_BY_SCORES = {
    "10": _Endings(Result.WHITE_WON, Result.WHITE_BY_FORFEIT, Result.WHITE_WITHOUT_MOVE),
    "hh": _Endings(Result.DRAW, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "01": _Endings(Result.BLACK_WON, Result.BLACK_BY_FORFEIT, Result.BLACK_WITHOUT_MOVE),
    "00": _Endings(Result.BOTH_LOST, Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT),
    "h0": _Endings(Result.HALF_ZERO, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "0h": _Endings(Result.ZERO_HALF, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "+-": _Endings(Result.WHITE_BY_FORFEIT, Result.WHITE_BY_FORFEIT, Result.WHITE_BY_FORFEIT),
    "-+": _Endings(Result.BLACK_BY_FORFEIT, Result.BLACK_BY_FORFEIT, Result.BLACK_BY_FORFEIT),
    "--": _Endings(Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT),
}
_HALF = re.compile(r"(?<![0-9])(?:1/2|0?[.,]50*)(?![0-9])")
_FORFEIT = r"(?:f{1,2}|k|kl|kampflos|(?:by)?(?:forfeit|default)|def|dflt|wo|w/o|walkover|不戦勝?)\.?"
_SCORES = re.compile(rf"([10h+-])({_FORFEIT})?[-:/x]([10h+-])(?:\(?(?:({_FORFEIT})|(unplayed))\)?)?")
# English clubs write a word for each side: "def" lost by default, and "w/o" won by it.
_SIDE_WORDS = {"def": "-", "default": "-", "dflt": "-", "w/o": "+", "wo": "+", "walkover": "+", "bye": "bye"}
_SIDE_WORDS |= {"w": "1", "win": "1", "won": "1", "l": "0", "loss": "0", "lost": "0", "d": "h", "draw": "h"}
_SIDE_WORDS |= {"勝": "1", "勝ち": "1", "負": "0", "負け": "0", "分": "h", "1": "1", "0": "0", "h": "h"}
_SIDE_WORDS |= {"不戦勝": "+", "不戦敗": "-", "-": "-", "f": "-"}
# Chess.com says how each side's game ended.
_SIDE_WORDS |= dict.fromkeys(("checkmated", "resigned", "timeout", "lose"), "0")
_SIDE_WORDS |= dict.fromkeys(("agreed", "repetition", "stalemate", "insufficient", "50move", "timevsinsufficient"), "h")
_BY_SIDES = {
    ("1", "0"): Result.WHITE_WON,
    ("h", "h"): Result.DRAW,
    ("h", "-"): Result.DRAW_WITHOUT_MOVE,
    ("0", "-"): Result.DOUBLE_FORFEIT,
    ("+", "-"): Result.WHITE_BY_FORFEIT,
    ("1", "-"): Result.WHITE_BY_FORFEIT,
    ("+", "0"): Result.WHITE_BY_FORFEIT,
    ("-", "-"): Result.DOUBLE_FORFEIT,
    ("1", "bye"): Result.FULL_BYE,
    ("+", "bye"): Result.FULL_BYE,
    ("h", "bye"): Result.HALF_BYE,
    ("0", "bye"): Result.DOUBLE_FORFEIT,  # No points for anyone.
}
_BY_SIDES |= {(black, white): Result(SWAPPED[result]) for (white, black), result in _BY_SIDES.items()}
_HOW_IT_ENDED = re.compile(
    r"([-:/] ?[012]|drawn?|wins?|won|loss|lost),? ?\(?(?:on |by )?"
    r"(?:time|timeout|resign\w*|(?:check|stale)?mate|agree\w*|repetition)\)?$"
)
_SENTENCE_START = re.compile(r"^(?:it|(?:the )?game) (?:was|is|ended in) (?:a )?(?=draw|tie|stalemate)")
_WIN = re.compile(r"(?<=white |black )victory$")
# "Ganan blancas", "Weiß gewinnt"
_WINS = r"gewinnt|siegt|wint|gagnent|ganan?|vince(?: il)?|vencem"
_COLOUR_WINS = re.compile(
    rf"(?:(?:{_WINS}) )?(?:las |les |as )?"
    r"(?:(weiss|wit|blancas|blancs|bianco|brancas)|schwarz|zwart|negras|noirs|nero|pretas)"
    rf"(?: (?:{_WINS}))?"
)
_SAID_TWICE = re.compile(r"([^(]+)\((.+)\)|([a-z ]{3,})/([a-z ]{3,})")  # "White wins (1-0)", "Stalemate/Draw"
_POINTS = r"([0-9]{1,2}(?:[.,][05]0?)?|[.,]5)"
_SYMBOLS = str.maketrans("○〇◯●×△=", "11100hh")
FORFEIT_NOTE = re.compile(
    r"(?<!time )forfeit(?!.* time)|unplayed|default|no.?show|walk.?over|kampflos|not played|不戦", re.IGNORECASE
)
HOLDS_RESULT = re.compile(r"(?<![0-9/.:-])(?:1 ?- ?0|0 ?- ?1|1/2 ?- ?1/2)(?![0-9/:-])")


@lru_cache(maxsize=1024)
def parse_result(text: str) -> Result | None:
    """None if it is no result. A single score is White's."""
    text = plain(text).removeprefix("'")
    if len(text) > 40 or text == "h":
        return None
    if text in ("1 0", "0 1", "1/2 1/2"):  # One score above the other.
        text = text.replace(" ", "-")
    if twice := _SAID_TWICE.fullmatch(text):
        result, again = map(parse_result, filter(None, twice.groups()))
        if result is not None and result == again:
            return result
    if (colour := _COLOUR_WINS.fullmatch(text)) and re.search(_WINS, text):
        return Result.WHITE_WON if colour[1] else Result.BLACK_WON
    text = _WIN.sub("win", _SENTENCE_START.sub("", text))
    text = _HALF.sub("h", _HOW_IT_ENDED.sub(r"\1", re.sub(r"(?<=[a-z])_", " ", text)).replace(" ", ""))
    text = re.sub(r"(?<=[01])[.,]0+(?![0-9])", "", text)  # 1.0
    if text in _BY_WORD:
        return _BY_WORD[text]
    match = _SCORES.fullmatch(text.replace("ー", "-").translate(_SYMBOLS))
    if not match:
        return _result_of_sides(text)
    white, forfeit_between, black, forfeit_after, without_move = match.groups()
    endings = _BY_SCORES.get(white + black)
    if endings is None:
        return _result_of_sides(text)
    if without_move:
        return endings.without_move
    return endings.forfeited if forfeit_between or forfeit_after else endings.played


def _result_of_sides(text: str) -> Result | None:
    white, _, black = re.sub(r"^--", "def-", text.replace(":", "-")).partition("-")
    return _BY_SIDES.get((_SIDE_WORDS.get(white.rstrip("."), ""), _SIDE_WORDS.get(black.rstrip("."), "")))


def parse_points(text: str) -> tuple[float, float] | None:
    """Both sides' points in "1½ - ½" or "3:0", whatever they add up to."""
    text = re.sub(r" ?1/2", ".5", plain(text.replace("½", " 1/2")))
    match = re.fullmatch(rf"'?{_POINTS} ?[-:] ?{_POINTS}", text)
    if not match:
        return None
    return float(match[1].replace(",", ".")), float(match[2].replace(",", "."))


def unplayed(result: Result) -> Result:
    """The same points, given by forfeit."""
    return next((endings.forfeited for endings in _BY_SCORES.values() if endings.played == result), result)


def spreadsheet_result(text: str) -> Result | None:
    """A result that a spreadsheet took for a date or a time, where only one result gives that value."""
    text = plain(text)
    if text in ("2000-01-01", "jan-00", "jan 00", "01:00", "01:00:00", "1:00", "1:00:00"):
        return Result.WHITE_WON
    return Result.BLACK_WON if text in ("00:01", "00:01:00", "0:01", "0:01:00") else None
