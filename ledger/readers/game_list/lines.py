"""Games that are in no table, but written one to a line: in a list, a chat or an e-mail."""

import re
from collections.abc import Iterable

from ledger.messages import Note, Phrase, Remedy, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, UnreadableFile, printable, quoted
from ledger.readers.fields.days import GIVE_DATE
from ledger.readers.fields.scores import HOLDS_RESULT
from ledger.readers.files.sheets import HEAD_ROWS, Row, Sheet
from ledger.readers.files.text import plain
from ledger.readers.game_list.layout.contents import is_name, is_two_scores
from ledger.readers.game_list.layout.header import game_columns, missing_fields
from ledger.readers.game_list.one_line import (
    VERSUS,
    Game,
    date_and_rest,
    game_in,
    pair_in,
    spaced_game_in,
    unfinished_game_in,
)
from ledger.readers.game_list.titles import is_title
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS

_HEADER = ["date", "player 1", "player 2", "result", "note"]
_HEADER_WITH_COLOURS = ["date", "white", "black", "result", "note"]
_WHITE_FIRST = re.compile(r"\bwhite (?:is )?(?:named |listed )?(?:first|on the left)\b|左側?が(?:白|先手)")
_HAS_SCORES = re.compile(rf"{HOLDS_RESULT.pattern}|[-+] ?[-/:] ?[-+]$| (?:d\.|def\.?|beat|defeated|drew|lost) ")
# When a message was sent, and by whom: "[07/03/2026, 21:05:11] Ann: ".
_STAMP = re.compile(
    r"\W{0,2}(?:([0-9./-]{6,10}),? )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[AaPp]\.?[Mm]\.?)?"
    r"(?:(?:\] ?| - )[^:\t]{1,60}: |\t[^\t]{1,60}\t(?!.*\t))"
)
# Discord has them on a line above the message: "ann — 07/03/2026 21:05", or "Yesterday at" for the date.
_STAMP_ABOVE = re.compile(
    r"(?:\S+ ){0,3}— (?:([0-9./-]{6,10}),? |[^\W\d]+ (?:at|um|à|om|a las) )?[0-9]{1,2}:[0-9]{2}(?:\s?[AaPp][Mm])?"
)
_MENTION = re.compile(r"(?<!\S)@(?=\w)")
_MAIL_HEADING = re.compile(r"(?:from|subject|von|betreff|van|onderwerp|de|objet|asunto|差出人|件名) ?[:：]", re.I)
_HOW_TO_WRITE = Remedy(Phrase('Otherwise write each game as "Ann - Bo 1-0"'), {})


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
        pairs = [column for column, cell in enumerate(cells) if pair_in(cell)]
        if len(pairs) == 1 and any(map(is_two_scores, cells)) and sum(map(is_name, cells)) < 3:
            return _with_pairs_split(sheet, at, pairs[0])
    return None


def _with_pairs_split(sheet: Sheet, first_game: int, column: int) -> Sheet:
    """The second player gets a column of their own, after the last."""
    rows = [*sheet.head, *sheet.rest]
    width = max(len(cells) for _, cells in rows)
    for at, (line, cells) in enumerate(rows):
        cells = cells + [""] * (width + 1 - len(cells))
        if at >= first_game and (pair := pair_in(cells[column])):
            cells[column], cells[width] = pair
        elif at == first_game - 1 and sum(bool(cell.strip()) for cell in cells) > 1:
            cells[column], cells[width] = _HEADER[1:3]
        rows[at] = (line, cells)
    return Sheet(sheet.context, iter(rows), sheet.merged)


def _has_game_lines(lines: list[str]) -> bool:
    for line in lines:
        text = _without_stamp(line)
        if game_in(text) or spaced_game_in(text, set()):
            return True
        if _stamp_in(line):
            continue
        cells = re.split(r"[,;|\t]| {2,}", line.strip())
        if len(missing_fields(game_columns(cells, {}))) < 2 or re.search(r"\b1\s+2\b", line):
            return False  # The header of a table.
    return False


def _stamp_in(line: str) -> re.Match[str] | None:
    return _STAMP.match(line) or _STAMP_ABOVE.fullmatch(line.rstrip())


def _without_stamp(line: str) -> str:
    stamp = _stamp_in(line)
    return _MENTION.sub("", line[stamp.end() :] if stamp else line)


def _sheet(lines: Iterable[tuple[int, str]], context: Context) -> Sheet:
    written = {line: text.replace("\xa0", " ").strip() for line, text in lines if text.strip(" \t-=_*")}
    texts = {line: _without_stamp(text) for line, text in written.items()}
    is_chat = any(map(_stamp_in, written.values()))
    texts = {line: text for line, text in texts.items() if text}
    is_conversation = is_chat or any(map(_MAIL_HEADING.match, texts.values()))
    games = _games_by_line(texts, is_conversation, context)
    if is_chat and not context.options.date:
        _date_by_messages(games, written, context)
    others = {line: text for line, text in texts.items() if line not in games}
    first_game = min(games, default=0)
    for line in _unclear_lines(others, games, context):
        del others[line]
    rows: list[Row] = [(line, list(game)) for line, game in games.items()]
    for line, text in others.items():
        if is_conversation and not (is_title(text) and len(text.split()) < 3 and not text.endswith("?")):
            context.paragraphs[text] = line  # Talk may be of other days and speeds, so those are asked about.
            continue
        rows.append((line, ["", "", "", "", text]))
        if line > first_game and not is_title(text):
            context.warn(Note("line-not-read", Phrase("{text} is not read as a game", text=quoted(text))), line)
    is_white_first = any(_WHITE_FIRST.search(plain(text)) for line, text in others.items() if line < first_game)
    header = _HEADER_WITH_COLOURS if is_white_first else _HEADER
    return Sheet(context, iter(sorted([(first_game, header), *rows], key=lambda row: row[0])))


def _players(games: dict[int, Game]) -> set[str]:
    return {name for game in games.values() for name in (game.first, game.second)}


def _games_by_line(texts: dict[int, str], is_conversation: bool, context: Context) -> dict[int, Game]:
    games = {line: game for line, text in texts.items() if (game := game_in(text))}
    others = {line: text for line, text in texts.items() if line not in games}
    spaced: dict[int, Game] = {}
    for _ in range(2):  # The names on the plainer lines show how to part the others.
        players = _players(games | spaced)
        spaced |= {line: game for line, text in others.items() if (game := spaced_game_in(text, players))}
    # Two words that are one person's name would never change places.
    are_parted = {game.first for game in spaced.values()} & {game.second for game in spaced.values()}
    doubtful = {line: game for line, game in spaced.items() if not are_parted or " " in game.first + game.second}
    games |= spaced
    _ask_if_read_rightly(games if is_conversation else doubtful, context)
    players = _players(games)
    unfinished = {line: game for line, text in others.items() if (game := unfinished_game_in(text, players))}
    return unfinished | games


def _ask_if_read_rightly(games: dict[int, Game], context: Context) -> None:
    """The longest names are shown first, as those may have taken in other words."""
    if not games:
        return
    by_length = sorted(games.values(), key=lambda game: -len(f"{game.first} {game.second}".split()))
    shown = [Verbatim(f"{quoted(game.first)} - {quoted(game.second)} {printable(game.result)}") for game in by_length]
    phrase = Phrase("these games were picked out of running text. Are the names right?")
    right = Choice("games", Phrase("Yes, these are the games"))
    context.ask("games-in-text", sorted(_players(games)), phrase, [right], min(games), shown, [_HOW_TO_WRITE])


def _date_by_messages(games: dict[int, Game], written: dict[int, str], context: Context) -> None:
    """A result may be sent days after its game."""
    undated = [line for line, game in games.items() if not game.date]
    if not undated:
        return
    phrase = Phrase("was each game played on the day that its message was sent?")
    same_day = Choice("same-day", Phrase("Yes, on that day"))
    context.ask("day-of-message", written[min(undated)], phrase, [same_day], min(undated), remedies=[GIVE_DATE])
    sent = ""
    for line, text in written.items():
        if stamp := _stamp_in(text):
            sent = stamp[1] or ""
        if line in games and not games[line].date:
            games[line] = games[line]._replace(date=sent)


def _unclear_lines(texts: dict[int, str], games: dict[int, Game], context: Context) -> list[int]:
    """Those with a score or two players. They would be lost games, unless the user says that they are none."""
    players = _players(games)
    first_game = min(games, default=0)
    unclear = {line: text for line, text in texts.items() if _may_be_game(text, players, line > first_game)}
    if unclear:
        phrase = Phrase("these lines speak of games, but are not clear. Are they only talk?")
        talk = Choice("talk", Phrase("They are only talk: skip them"))
        shown = [Phrase("line {line}: {game}", line=line, game=printable(text, 200)) for line, text in unclear.items()]
        context.ask("unclear-line", list(unclear.values()), phrase, [talk], min(unclear), shown, [_HOW_TO_WRITE])
    return list(unclear)


def _may_be_game(line: str, players: set[str], is_among_games: bool) -> bool:
    _, text = date_and_rest(line)
    first, *others = VERSUS.split(text)
    if others and not players.isdisjoint((first, others[0], others[0].rpartition(" ")[0])):
        return True
    if len(_players_in(text, players)) == 2:
        return True
    return bool(_HAS_SCORES.search(plain(line)) or (is_among_games and pair_in(line) and not is_title(line)))


def _players_in(text: str, players: set[str]) -> set[str]:
    """Those whose names, of up to five words, stand in it."""
    words = [word.strip(",:;()、") for word in text.split()]
    runs = {" ".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, start + 6)}
    return runs & players
