"""A game's result, in the ways that people write it."""

import re
from functools import lru_cache

from ledger.readers.files.text import plain
from ledger.results import Result

_WORDS = {
    Result.WHITE_WON: "1 ○ 〇 ◯ w white whitewin whitewins whitewon win won 白 白勝 白勝ち 白の勝ち 勝 勝ち",
    Result.DRAW: "h = △ d draw drawn drew tie remis remise tablas patta nulle empate ничья "
    "引き分け 引分け 引分 引きわけ 分 ドロー",
    Result.BLACK_WON: "0 ● × b l black blackwin blackwins blackwon loss lost 黒 黒勝 黒勝ち 黒の勝ち 負 負け",
    Result.WHITE_BY_FORFEIT: "+ +- 不戦勝 白不戦勝 白の不戦勝 黒不戦敗",
    Result.BLACK_BY_FORFEIT: "-+ 不戦敗 黒不戦勝 黒の不戦勝 白不戦敗",
    Result.DOUBLE_FORFEIT: "-- doubleforfeit doubledefault 両者不戦敗",
    Result.NOT_YET: "* ? - ?-? tbd tba pending postponed adjourned unplayed notplayed 未 未定 未対局 延期",
    Result.FULL_BYE: "bye fullbye fullpointbye 1bye spielfrei",
    Result.HALF_BYE: "halfbye halfpointbye half-pointbye hbye",
}
_BY_WORD = {word: result for result, words in _WORDS.items() for word in words.split()} | {"": Result.NOT_YET}
# Played, forfeited, and agreed without a move. "h" is half a point.
_BY_SCORES = {
    "10": (Result.WHITE_WON, Result.WHITE_BY_FORFEIT, Result.WHITE_WITHOUT_MOVE),
    "hh": (Result.DRAW, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "01": (Result.BLACK_WON, Result.BLACK_BY_FORFEIT, Result.BLACK_WITHOUT_MOVE),
    "00": (Result.BOTH_LOST, Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT),
    "h0": (Result.HALF_ZERO, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "0h": (Result.ZERO_HALF, Result.DRAW_WITHOUT_MOVE, Result.DRAW_WITHOUT_MOVE),
    "+-": (Result.WHITE_BY_FORFEIT,) * 3,
    "-+": (Result.BLACK_BY_FORFEIT,) * 3,
    "--": (Result.DOUBLE_FORFEIT,) * 3,
}
_HALF = re.compile(r"(?<![0-9])(?:1/2|0?[.,]50*)(?![0-9])")
_FORFEIT = r"(?:f{1,2}|k|kl|forfeit|def|default|wo|w/o|不戦勝?)\.?"
_SCORES = re.compile(rf"([10h+-])({_FORFEIT})?[-:/]([10h+-])(?:\(?(?:({_FORFEIT})|(unplayed))\)?)?")
_SYMBOLS = str.maketrans("○〇◯●×△=", "11100hh")
FORFEIT_NOTE = re.compile(
    r"(?<!time )forfeit(?!.* time)|unplayed|default|no.?show|walk.?over|kampflos|not played|不戦", re.IGNORECASE
)
HOW_TO_WRITE = "write 1-0, 0-1 or 1/2-1/2, or +/- or -/+ for a forfeit, or leave it empty if it is not played yet"


@lru_cache(maxsize=1024)
def parse_result(text: str) -> Result | None:
    """None if it is no result. A single score is White's."""
    text = plain(text).removeprefix("'")
    if len(text) > 40 or text == "h":
        return None
    text = re.sub(r"(?<=[01])[.,]0+(?![0-9])", "", _HALF.sub("h", text.replace(" ", "")))
    if text in _BY_WORD:
        return _BY_WORD[text]
    found = _SCORES.fullmatch(text.replace("ー", "-").translate(_SYMBOLS))
    if not found or found[1] + found[3] not in _BY_SCORES:
        return None
    return _BY_SCORES[found[1] + found[3]][2 if found[5] else 1 if found[2] or found[4] else 0]


def unplayed(result: Result) -> Result:
    """The same points, given by forfeit."""
    return next((forfeit for played, forfeit, _ in _BY_SCORES.values() if played == result), result)


def spreadsheet_result(text: str) -> Result | None:
    """A result that a spreadsheet took for a date or a time, where only one result gives that value."""
    text = plain(text)
    if text in ("2000-01-01", "jan-00", "jan 00", "01:00", "01:00:00", "1:00", "1:00:00"):
        return Result.WHITE_WON
    return Result.BLACK_WON if text in ("00:01", "00:01:00", "0:01", "0:01:00") else None
