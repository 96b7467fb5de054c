"""A game that is written as one line of text: "Ann - Bo 1-0", "Ann beat Bo"."""

import re
from typing import NamedTuple

from ledger.readers.fields.days import dates_in
from ledger.readers.fields.scores import parse_points, parse_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.details.name_cells import DEFAULTED_NAME
from ledger.readers.game_list.layout.contents import is_short_name, is_two_scores, is_whole_result
from ledger.results import Result

_LONGEST_LINE = 200
_NUMBER = re.compile(
    r"[-*•・] ?|(?:(?:board|bd|brett|bord|table|game|mesa|ボード|第)\.? ?)?"
    r"[0-9]{1,3}(?:番?(?:ボード)?|[局将])[.):：]? +(?![-:])",
    re.IGNORECASE,
)
_DATE = re.compile(r"([0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}日?|[0-9]{1,2} \w{3,9} [0-9]{4})[:,]? +(?:- )?")
VERSUS = re.compile(r" (?:[-–—－:]|vs?\.?|versus|gegen|tegen|contra|contre) | ?対 ?", re.IGNORECASE)
_DASH = re.compile(r"[-–—－]")
_NAME = re.compile(r"[^\W\d][^,;|:\t]*(?:, ?[^\W\d][^,;|:\t]*)?")
_VERBS = {
    re.compile(r" (?:beats?|defeat(?:s|ed)|won against) "): Result.WHITE_WON,
    re.compile(r" (?:drew|draws)(?: with| against)? "): Result.DRAW,
    re.compile(r" (?:lost|loses) (?:to|against) "): Result.BLACK_WON,
}
_EACH_WITH_SCORE = re.compile(r"(\D+) \(?(1|0|½|0?\.5)\)?(?:,| -| vs?\.?)? (\D+) \(?(1|0|½|0?\.5)\)?")
_EACH_WITH_MARK = re.compile(r"([○〇◯●△]) ?(.+?) ?([○〇◯●△])")
_USUAL_RESULTS = (Result.WHITE_WON, Result.DRAW, Result.BLACK_WON)
_NO_NAME = re.compile(
    rf"{VERSUS.pattern}|(?:^| )[0-9]+\b|\([a-z]{{4}}|, [a-z]+ [a-z]+ [a-z]|^[a-z]+ .+ [a-z]+$"
    r"|^[a-z]+ [A-Z]\w+$|^[A-Z]\w* .*\b[a-z]{3,}$|^(?:I|[Mm]e|[Ww]e|us|you|him|her|them)$"
)
_ONLY_SPACES = re.compile(r"((?:[^\W\d][\w.'’-]* ){2,8})(\S+)")
_BYE = re.compile(r"(.+?):? (?:ha[sd] (?:a|the) |[-–] )?\(?(?:bye|spielfrei)\)?", re.IGNORECASE)


class Game(NamedTuple):
    date: str
    first: str
    second: str
    result: str


def game_in(line: str) -> Game | None:
    if len(line) > _LONGEST_LINE:
        return None
    line = line.replace("\u3000", " ").replace("\xa0", " ")
    line = re.sub(r"\s+\(", " (", line)
    date, text = date_and_rest(line)
    game = _players_and_result(text) or _players_with_scores(text) or _players_with_marks(text) or _in_columns(line)
    # A wide gap within a name is one between two columns.
    return Game(date, *game) if game and game[0] in line and game[1] in line else None


def spaced_game_in(line: str, players: set[str]) -> Game | None:
    """From "ann bo 1-0". The names part where one of the `players` ends or begins, or else in the middle."""
    date, text = date_and_rest(line)
    match = _ONLY_SPACES.fullmatch(text)
    if not match or not is_whole_result(match[2]) or match[1].strip() in players or re.search(r"\t|  ", line):
        return None
    words = match[1].split()
    pairs = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    known = [pair for pair in pairs if not players.isdisjoint(pair)]
    if len(known) != 1 and len(words) % 2:
        return None
    first, second = known[0] if len(known) == 1 else pairs[len(pairs) // 2]
    are_names = len(words) == 2 or (is_short_name(first) and is_short_name(second))
    return Game(date, first, second, match[2]) if are_names else None


def pair_in(cell: str) -> list[str]:
    """The two names in "Ann - Bo", or none."""
    names = VERSUS.split(" ".join(cell[:_LONGEST_LINE].split()))
    return names if len(names) == 2 and all(map(_NAME.fullmatch, names)) and not is_two_scores(cell) else []


def _players_with_scores(text: str) -> list[str] | None:
    """From "Ann 1 Bo 0"."""
    match = _EACH_WITH_SCORE.fullmatch(text)
    if not match or not (_is_name_in_sentence(match[1]) and _is_name_in_sentence(match[3])):
        return None
    result = f"{match[2]}-{match[4]}"
    return [match[1], match[3], result] if parse_result(result) in _USUAL_RESULTS else None


def _players_with_marks(text: str) -> list[str] | None:
    """From "○山田 － 佐藤●"."""
    match = _EACH_WITH_MARK.fullmatch(text)
    if not match:
        return None
    names = _two_names(match[2])
    result = f"{match[1]}-{match[3]}"
    is_game = len(names) == 2 and all(map(_NAME.fullmatch, names)) and parse_result(result) in _USUAL_RESULTS
    return [*names, result] if is_game else None


def _in_columns(line: str) -> list[str] | None:
    """Two names and a result, with only wide gaps between them."""
    cells = re.split(" {2,}", line.strip())
    if len(cells) == 3 and is_whole_result(cells[2]) and all(map(_is_name_in_sentence, cells[:2])):
        return cells
    return None


def date_and_rest(line: str) -> tuple[str, str]:
    text = " ".join(line[:_LONGEST_LINE].split())
    date = ""
    if (dated := _DATE.match(text)) and dates_in(dated[1]):
        date = dated[1]
        text = text[dated.end() :]
    if numbered := _NUMBER.match(text):
        text = text[numbered.end() :]
    return date, text.removesuffix(".")


def _players_and_result(text: str) -> list[str] | None:
    """The result is the longest run of words that makes one, after the players or between them."""
    words = text.split()
    may_have_scores = re.search("[-:/]", plain(text))  # Most of a chat has none, but may still end in "draw".
    for length in (5, 4, 3, 2, 1):
        starts = range(len(words) - length, 0, -1)
        for start in starts if may_have_scores else starts[:1]:
            result = " ".join(words[start : start + length]).strip("()[]")
            before = " ".join(words[:start]).rstrip(":,=–- ")
            after = " ".join(words[start + length :])
            if not _is_result(result, is_last=not after):
                continue
            if not after or VERSUS.search(before):
                game = [*_two_names(before), f"{result} {after}".strip()]
            else:
                game = [before, after, result]
            if len(game) == 3 and all(map(_is_name_beside_result, game[:2])):
                return game
    for verb, outcome in _VERBS.items():
        names = verb.split(text)
        if len(names) == 2 and all(map(_is_name_in_sentence, names)):
            return [*names, outcome.text]
    return None


def _is_name_beside_result(text: str) -> bool:
    defaulted = DEFAULTED_NAME.fullmatch(text)
    name = defaulted[1] if defaulted else text
    return bool(_NAME.fullmatch(name)) and not _NO_NAME.search(name)


def _is_result(text: str, is_last: bool) -> bool:
    if is_two_scores(text) or is_whole_result(text):
        return True
    return is_last and (parse_result(text) == Result.DRAW or (parse_points(text) is not None and ":" not in text))


def _is_name_in_sentence(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and is_short_name(text) and not _NO_NAME.fullmatch(text)


def _two_names(text: str) -> list[str]:
    names = VERSUS.split(text)
    return [name.strip() for name in (names if len(names) > 1 else _DASH.split(text))]


def unfinished_game_in(line: str, players: set[str]) -> Game | None:
    """A bye, or two players of other games with "draw" between them, no result or a word in its place."""
    date, text = date_and_rest(line)
    if (bye := _BYE.fullmatch(text)) and _is_name_in_sentence(bye[1]):
        return Game(date, bye[1], "", "bye")
    names = VERSUS.split(text, maxsplit=1)
    if len(names) < 2 or names[0] not in players:
        return _draw_between(date, text.split(), players)
    words = names[1].split()
    for length in range(len(words), 0, -1):
        second = " ".join(words[:length]).rstrip(":,")
        if second in players:
            return Game(date, names[0], second, " ".join(words[length:]).strip("()"))
    return None


def _draw_between(date: str, words: list[str], players: set[str]) -> Game | None:
    """Any other word might be said of either player."""
    for at, word in enumerate(words):
        first = " ".join(words[:at])
        second = " ".join(words[at + 1 :])
        if first in players and second in players and parse_result(word) == Result.DRAW:
            return Game(date, first, second, word)
    return None
