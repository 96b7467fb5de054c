"""The cells of a Swiss crosstable, in the notations of pairing programs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ledger.readers.crosstable.pairing import BLACK, WHITE, Score
from ledger.readers.files.text import plain


class Cell(NamedTuple):
    opponent: int  # 0 for none.
    side: int


_SCORES = {
    "1": Score.WON,
    "½": Score.DREW,
    "=": Score.DREW,
    "0": Score.LOST,
    "+": Score.FORFEIT_WON,
    "-": Score.FORFEIT_LOST,
}
_SCORES |= {"": Score.NONE, "?": Score.NONE, "*": Score.NONE, "1k": Score.FORFEIT_WON, "0k": Score.FORFEIT_LOST}
_LETTERS = {"w": Score.WON, "d": Score.DREW, "l": Score.LOST, "x": Score.FORFEIT_WON, "f": Score.FORFEIT_LOST}
_SIGNS = {"+": Score.WON, "=": Score.DREW, "-": Score.LOST, ">": Score.FORFEIT_WON, "<": Score.FORFEIT_LOST}
_FORFEITS = {Score.WON: Score.FORFEIT_WON, Score.DREW: Score.DREW_UNPLAYED, Score.LOST: Score.FORFEIT_LOST}
_UNPAIRED = {
    Score.WON: "-1 1 + b b- bye +bye +pab pab +fpb fpb +- x- x exe >",
    Score.DREW: "-½ ½ = h h- =hpb hpb =bye =-",
    Score.LOST: "-0 0 - -- -bye -zpb zpb u u- z f f- : . <",
}
_BY_WORD = {word: Cell(0, mark) for mark, words in _UNPAIRED.items() for word in words.split()} | {
    "": Cell(0, Score.NONE)
}
_NUMBER = "(?P<opponent>[0-9]{1,4})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER}(?P<colour>[^\W\d_]|[:-])(?P<mark>[10]k|[10½=+?*-]|)")  # chess-results: 54b1
_LETTER_LAST = re.compile(rf"{_NUMBER}:(?P<mark>[wdl])")  # SwissPerfect: 27:W
_LETTER_FIRST = re.compile(rf"(?P<mark>[wdlxf]){_NUMBER}\(?(?P<colour>[wb]?)\)?")  # US Chess: W27
_SIGN_FIRST = re.compile(rf"(?P<mark>[+=<>-])(?P<colour>[wbnf]?){_NUMBER}/?(?P<after>[wbnf]?)")  # Vega: +W5; Papi: +5B
_FORMS = ((_NUMBER_FIRST, _SCORES), (_LETTER_LAST, _LETTERS), (_LETTER_FIRST, _LETTERS), (_SIGN_FIRST, _SIGNS))
# The initials of White and Black in the languages that pairing programs speak.
_COLOURS = ("wb", "ws", "wz", "bn", "bp", "bc", "bč", "bs", "bj", "vs", "vm", "hs", "an", "бч", "λμ", "ph", "tđ")
_SYMBOLS = str.maketrans("○〇◯●×△白黒黑", "+++--=wbb")


def squeezed(text: str) -> str:
    text = re.sub(r"1/2|0?[.,]5", "½", plain(text[:40]).removeprefix("'"))
    return re.sub(r"-{2,}$", "--", text.replace(" ", "")).translate(_SYMBOLS)


def names_opponent(text: str) -> bool:
    """Whether it could stand only in a Swiss crosstable, and not in a grid."""
    text = squeezed(text)
    return not re.fullmatch(r"[-+=10½]*|[0-9]+[:-][0-9½]|[0-9]+[^wbsn]", text) and any(
        form.fullmatch(text) for form, _ in _FORMS
    )


def _colour(match: re.Match[str]) -> str:
    parts = match.groupdict()
    return parts.get("colour", "") + parts.get("after", "")


def read_cells(texts: Collection[str]) -> dict[str, Cell | None]:
    """The table as a whole decides what "b" and "-1" mean."""
    short = {text: squeezed(text) for text in texts}
    found = {each: match for each in short.values() for form, _ in _FORMS if (match := form.fullmatch(each))}
    letters = {_colour(match) for match in found.values()}
    colours = dict(zip(max(_COLOURS, key=lambda pair: len(letters.intersection(pair))), (WHITE, BLACK), strict=True))
    # Beside "+5", "-1" is a loss to the first player. Beside "5w1" it is a bye.
    has_bare_signs = any(re.fullmatch(r"[+=][0-9]+", each) for each in found)
    has_bare_signs &= not any(match.re is _NUMBER_FIRST for match in found.values())

    def read(text: str) -> Cell | None:
        match = found.get(text)
        if text in _BY_WORD and not (match and has_bare_signs):
            return _BY_WORD[text]
        if not match:
            return _BY_WORD.get(text.removesuffix("-"))
        parts = match.groupdict()
        mark, letter = dict(_FORMS)[match.re][parts["mark"]], _colour(match)
        if letter not in ("", ":", "-", "f", *colours):
            return None
        side = _FORFEITS.get(mark, mark) if letter == "f" else mark + colours.get(letter, 0)
        return Cell(int(parts["opponent"]), side)

    return {text: read(each) for text, each in short.items()}
