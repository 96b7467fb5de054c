"""The cells of a Swiss crosstable, in the notations of pairing programs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ledger.readers.crosstable.pairing import BLACK, SCORE_LETTERS, SCORE_SIGNS, WHITE, Score
from ledger.readers.files.text import plain


class Cell(NamedTuple):
    opponent: int  # 0 for none.
    side: int


_SCORES = SCORE_SIGNS | {"": Score.NONE, "1k": Score.FORFEIT_WON, "0k": Score.FORFEIT_LOST}
_LETTERS = SCORE_LETTERS | {"x": Score.FORFEIT_WON, "f": Score.FORFEIT_LOST}
_SIGNS = {"+": Score.WON, "=": Score.DREW, "-": Score.LOST, ">": Score.FORFEIT_WON, "<": Score.FORFEIT_LOST}
FORFEITS = {Score.WON: Score.FORFEIT_WON, Score.DREW: Score.DREW_UNPLAYED, Score.LOST: Score.FORFEIT_LOST}
_UNPAIRED = {
    Score.WON: "-1 1 + b b- bye +bye bye+ +pab pab +fpb fpb +- x- x exe > -b- -x- def+ 不戦勝",
    Score.DREW: "-½ ½ = h h- =hpb hpb =bye bye= =- -h-",
    Score.LOST: "-0 0 - -- -bye -zpb zpb u u- z f f- : . < -u- -f- def- 不戦敗",
}
_BY_WORD = {word: Cell(0, score) for score, words in _UNPAIRED.items() for word in words.split()}
_BY_WORD[""] = Cell(0, Score.NONE)
_NUMBER = "(?P<opponent>[0-9]{1,4})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER}(?P<colour>[^\W\d_]|[:-])(?P<score>[10]k|[10½=+?*-]|)")  # chess-results: 54b1
_LETTER_LAST = re.compile(rf"{_NUMBER}:(?P<score>[wdl])")  # SwissPerfect: 27:W
_LETTER_FIRST = re.compile(rf"(?P<score>[wdlxf]){_NUMBER}\(?(?P<colour>[wb]?)\)?")  # US Chess: W27
_SIGN_FIRST = re.compile(rf"(?P<score>[+=<>-])(?P<colour>[wbnf]?){_NUMBER}/?(?P<after>[wbnf]?)")  # Vega: +W5; Papi: +5B
_SCORE_FIRST = re.compile(rf"(?P<score>[10½+-])\((?P<colour>[wb]){_NUMBER}\)")  # 1 (W5)
_SIGN_LAST = re.compile(rf"(?P<colour>[wb]){_NUMBER}(?P<score>[+=-]|[+-]d)")  # English congresses: w5+
_FORMS = {
    _NUMBER_FIRST: _SCORES,
    _SCORE_FIRST: _SCORES,
    _LETTER_LAST: _LETTERS,
    _LETTER_FIRST: _LETTERS,
    _SIGN_FIRST: _SIGNS,
    _SIGN_LAST: _SIGNS | {"+d": Score.FORFEIT_WON, "-d": Score.FORFEIT_LOST},
}
# The initials of White and Black in the languages that pairing programs speak.
_COLOURS = ("wb", "ws", "wz", "bn", "bp", "bc", "bč", "bs", "bj", "vs", "vm", "hs", "an", "бч", "λμ", "ph", "tđ")
_SYMBOLS = str.maketrans("○〇◯●×△白黒黑□■", "+++--=wbbwb")


def squeezed(text: str) -> str:
    text = re.sub(r"1/2|0?[.,]5", "½", plain(text[:40]).removeprefix("'"))
    text = re.sub(r"^--(?=[10½]$)", "-", text.replace(" ", ""))  # A dash each for the opponent and the colour.
    text = re.sub(r"^([0-9]+)([○〇◯●×△□■])$", r"\2\1", text)
    if re.fullmatch(r"[□■][0-9]*", text):  # With no score beside it, a square is a forfeit and no colour.
        text = text.replace("□", "x").replace("■", "f")
    text = re.sub(r"^([0-9]+)/([a-z])/", r"\1\2", text)
    return re.sub(r"-{2,}$", "--", text).translate(_SYMBOLS)


def names_opponent(text: str) -> bool:
    """Whether it could stand only in a Swiss crosstable, and not in a grid."""
    text = squeezed(text)
    if re.fullmatch(r"[-+=10½]*|[0-9]+[:-][0-9½]|[0-9]+[^wbsn]", text):
        return False
    return _match_form(text) is not None


def _match_form(text: str) -> re.Match[str] | None:
    for form in _FORMS:
        if match := form.fullmatch(text):
            return match
    return None


def _colour(match: re.Match[str]) -> str:
    parts = match.groupdict()
    return parts.get("colour", "") + parts.get("after", "")


def read_cells(texts: Collection[str]) -> dict[str, Cell | None]:
    """The table as a whole decides what "b" and "-1" mean."""
    short_texts = {text: squeezed(text) for text in texts}
    matches = [match for match in map(_match_form, short_texts.values()) if match]
    letters = set(map(_colour, matches))
    white, black = list(max(_COLOURS, key=lambda pair: len(letters.intersection(pair))))
    colours = {white: WHITE, black: BLACK}
    # Beside "+5", "-1" is a loss to the first player. Beside "5w1" it is a bye.
    has_bare_signs = any(re.fullmatch(r"[+=][0-9]+", match.string) for match in matches)
    has_bare_signs &= not any(match.re is _NUMBER_FIRST for match in matches)
    return {text: _read_cell(short, colours, has_bare_signs) for text, short in short_texts.items()}


def _read_cell(text: str, colours: dict[str, int], has_bare_signs: bool) -> Cell | None:
    match = _match_form(text)
    if text in _BY_WORD and not (match and has_bare_signs):
        return _BY_WORD[text]
    if not match:
        return _BY_WORD.get(text.removesuffix("-")) or _BY_WORD.get(text.removeprefix("-"))
    opponent = int(match["opponent"])
    score = _FORMS[match.re][match["score"]]
    letter = _colour(match)
    if letter == "f":
        return Cell(opponent, FORFEITS.get(score, score))
    if letter not in ("", ":", "-", *colours):
        return None
    return Cell(opponent, score + colours.get(letter, 0))
