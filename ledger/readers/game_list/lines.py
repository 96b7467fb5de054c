"""Games that are in no table, but written one to a line: "Ann - Bo 1-0"."""

import re
from collections.abc import Iterable

from ledger.messages import Note, Phrase, Problem
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.days import dates_in
from ledger.readers.fields.scores import HOLDS_RESULT, parse_points, parse_result
from ledger.readers.files.sheets import HEAD_ROWS, Row, Sheet
from ledger.readers.files.text import plain
from ledger.readers.game_list.layout.contents import is_name, is_short_name, is_two_scores, is_whole_result
from ledger.readers.game_list.layout.header import game_columns, missing_fields
from ledger.readers.game_list.titles import is_title
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS
from ledger.results import Result

_HEADER = ["date", "player 1", "player 2", "result"]
_LONGEST_LINE = 200
_NUMBER = re.compile(r"(?:[-*•・] ?|(?:(?:board|bd|brett|bord|table|game|mesa)\.? ?)?[0-9]{1,3}[.):]? +(?![-:]))", re.I)
_DATE = re.compile(r"([0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}日?|[0-9]{1,2} \w{3,9} [0-9]{4})[:,]? +(?:- )?")
_VERSUS = re.compile(r" (?:[-–—－:]|vs?\.?|versus|gegen|tegen|contra|contre) | ?対 ?", re.IGNORECASE)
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
_NO_NAME = re.compile(rf"{_VERSUS.pattern}|(?:^| )[0-9]+\b|\([a-z]{{4}}|, [a-z]+ [a-z]+ [a-z]|^[a-z]+ .+ [a-z]+$")
_HAS_SCORES = re.compile(rf"{HOLDS_RESULT.pattern}|[-+] ?[-/:] ?[-+]$| (?:d\.|def\.?|beat|defeated|drew|lost) ")
_BYE = re.compile(r"(.+?):? (?:has (?:a|the) |[-–] )?\(?(?:bye|spielfrei)\)?", re.IGNORECASE)


def text_as_games(text: str, context: Context) -> Sheet | None:
    """None unless the text has a game a line."""
    head = text[:20_000].split("\n")[:HEAD_ROWS]
    if not _has_game_lines(head):
        return None
    if text.count("\n") > MOST_ROWS:
        raise UnreadableFile(TOO_MANY_ROWS)
    context.reading.format = Phrase("a game a line")
    return _sheet(enumerate(text.split("\n"), 1), context)


def sheet_as_games(sheet: Sheet) -> Sheet | None:
    """For a sheet that has a whole game in one cell, or both its players. None if it has neither."""
    lone_cells = [filled for _, cells in sheet.head if len(filled := [cell for cell in cells if cell.strip()]) == 1]
    if _has_game_lines([cell for (cell,) in lone_cells]) and 2 * len(lone_cells) > len(sheet.head):
        return _sheet(((line, "  ".join(cells)) for line, cells in [*sheet.head, *sheet.rest]), sheet.context)
    for at, (_, cells) in enumerate(sheet.head):
        pairs = [column for column, cell in enumerate(cells) if _pair_in(cell)]
        if len(pairs) == 1 and any(map(is_two_scores, cells)) and sum(map(is_name, cells)) < 3:
            return _with_pairs_split(sheet, at, pairs[0])
    return None


def _pair_in(cell: str) -> list[str]:
    names = _VERSUS.split(" ".join(cell[:_LONGEST_LINE].split()))
    return names if len(names) == 2 and all(map(_NAME.fullmatch, names)) and not is_two_scores(cell) else []


def _with_pairs_split(sheet: Sheet, first_game: int, column: int) -> Sheet:
    """The second player gets a column of their own, after the last."""
    rows = [*sheet.head, *sheet.rest]
    width = max(len(cells) for _, cells in rows)
    for at, (line, cells) in enumerate(rows):
        cells = cells + [""] * (width + 1 - len(cells))
        if at >= first_game and (pair := _pair_in(cells[column])):
            cells[column], cells[width] = pair
        elif at == first_game - 1 and sum(bool(cell.strip()) for cell in cells) > 1:
            cells[column], cells[width] = _HEADER[1:3]
        rows[at] = (line, cells)
    return Sheet(sheet.context, iter(rows), sheet.merged)


def _has_game_lines(lines: list[str]) -> bool:
    for line in lines:
        if _game_in(line):
            return True
        cells = re.split(r"[,;|\t]| {2,}", line.strip())
        if len(missing_fields(game_columns(cells, {}))) < 2 or re.search(r"\b1\s+2\b", line):
            return False  # The header of a table.
    return False


def _sheet(lines: Iterable[tuple[int, str]], context: Context) -> Sheet:
    texts = {line: text.strip() for line, text in lines if text.strip(" \t-=_*")}
    games = {line: game for line, text in texts.items() if (game := _game_in(text))}
    players = {name for game in games.values() for name in game[1:3]}
    rows: list[Row] = []
    has_header = False
    for line, text in texts.items():
        game = games.get(line) or _unfinished_game(" ".join(text.split()), players)
        if game and not has_header:
            rows.append((line, [*_HEADER, "note"]))
            has_header = True
        elif not game and (has_header or _HAS_SCORES.search(plain(text)) or _names_player(text, players)):
            _report_unread(text, players, line, context)
        if game or not _HAS_SCORES.search(plain(text)):
            rows.append((line, game or ["", "", "", "", text]))
    return Sheet(context, iter(rows))


def _game_in(line: str) -> list[str] | None:
    """The date, the two players and the result."""
    if len(line) > _LONGEST_LINE:
        return None
    line = line.replace("\u3000", " ").replace("\xa0", " ")
    line = re.sub(r"\s+\(", " (", line)
    date, text = _date_and_rest(" ".join(line.split()))
    game = _players_and_result(text) or _players_with_scores(text) or _players_with_marks(text) or _in_columns(line)
    # A wide gap within a name is one between two columns.
    return [date, *game] if game and game[0] in line and game[1] in line else None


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


def _date_and_rest(text: str) -> tuple[str, str]:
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
    for length in (5, 4, 3, 2, 1):
        for start in range(len(words) - length, 0, -1):
            result = " ".join(words[start : start + length]).strip("()[]")
            before = " ".join(words[:start]).rstrip(":,=–- ")
            after = " ".join(words[start + length :])
            if not _is_result(result, is_last=not after):
                continue
            if not after or _VERSUS.search(before):
                game = [*_two_names(before), f"{result} {after}".strip()]
            else:
                game = [before, after, result]
            if len(game) == 3 and all(_NAME.fullmatch(name) and not _NO_NAME.search(name) for name in game[:2]):
                return game
    for verb, outcome in _VERBS.items():
        names = verb.split(text)
        if len(names) == 2 and all(map(_is_name_in_sentence, names)):
            return [*names, outcome.text]
    return None


def _is_result(text: str, is_last: bool) -> bool:
    if is_two_scores(text) or is_whole_result(text):
        return True
    return is_last and (parse_result(text) == Result.DRAW or (parse_points(text) is not None and ":" not in text))


def _is_name_in_sentence(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and is_short_name(text)


def _two_names(text: str) -> list[str]:
    names = _VERSUS.split(text)
    return [name.strip() for name in (names if len(names) > 1 else _DASH.split(text))]


def _unfinished_game(line: str, players: set[str]) -> list[str] | None:
    """A bye, or two players of other games with no result or with a word in its place."""
    date, text = _date_and_rest(line[:_LONGEST_LINE])
    if (bye := _BYE.fullmatch(text)) and _is_name_in_sentence(bye[1]):
        return [date, bye[1], "", "bye"]
    names = _VERSUS.split(text, maxsplit=1)
    if len(names) < 2 or names[0] not in players:
        return None
    words = names[1].split()
    for length in range(len(words), 0, -1):
        second = " ".join(words[:length]).rstrip(":,")
        if second in players:
            return [date, names[0], second, " ".join(words[length:]).strip("()")]
    return None


def _names_player(line: str, players: set[str]) -> bool:
    """Whether it sets a player of another game against someone."""
    _, text = _date_and_rest(" ".join(line[:_LONGEST_LINE].split()))
    first, *others = _VERSUS.split(text)
    return bool(others) and (first in players or others[0] in players or others[0].rpartition(" ")[0] in players)


def _report_unread(text: str, players: set[str], line: int, context: Context) -> None:
    """Any line but a title may be a game that would be lost."""
    has_pair = _names_player(text, players) or (_pair_in(text) and not is_title(text))
    if has_pair or _HAS_SCORES.search(plain(text)):
        phrase = Phrase('{text} is not clear: write a game as "Ann - Bo 1-0", or remove the line', text=quoted(text))
        context.refuse(Problem("unclear-line", phrase), line)
    elif not is_title(text):
        context.warn(Note("line-not-read", Phrase("{text} is not read as a game", text=quoted(text))), line)
