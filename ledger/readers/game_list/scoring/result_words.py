"""Results that are a club's own words. The user says what each means, and the ledger remembers."""

import re

from ledger.messages import Note, Phrase, Remedy
from ledger.names import words
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.days import is_made_by_spreadsheet
from ledger.readers.fields.scores import parse_points, parse_result, spreadsheet_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import BLACK_WORDS, WHITE_WORDS, is_short_name
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.scoring.remarks import left_out_for
from ledger.readers.game_list.scoring.results import LEAVE_OUT
from ledger.readers.game_list.scoring.ticks import BLACK_WON, DRAWN, NOT_PLAYED, WHITE_WON
from ledger.results import Result

_MEANINGS = {
    WHITE_WON: Result.WHITE_WON,
    DRAWN: Result.DRAW,
    BLACK_WON: Result.BLACK_WON,
    Choice("white-by-forfeit", Phrase("White, or the first player, won by forfeit")): Result.WHITE_BY_FORFEIT,
    Choice("black-by-forfeit", Phrase("Black, or the second player, won by forfeit")): Result.BLACK_BY_FORFEIT,
    Choice("double-forfeit", Phrase("Both players forfeited")): Result.DOUBLE_FORFEIT,
    NOT_PLAYED: Result.NOT_YET,
}
_RESULTS = {choice.id: result for choice, result in _MEANINGS.items()}
_IF_MIXED = Remedy(Phrase("If it does not always mean the same, write 1-0, 0-1 or 1/2-1/2 in its place"), {})
_MOST_WORDS = 20  # With more, the column is free text, and each cell is a problem.
_SPEAKER = re.compile(r"^(?:I (?=won|lost|drew)|we (?=drew))", re.IGNORECASE)
_COLOURS = frozenset(("white", "black", "b", "白", "黒"))


def with_words_taught(table: GameTable, games: GameCells, names_winners: bool) -> GameCells:
    """Without the games that the user says to leave out."""
    if table.first_player == "player":  # Only there is it known who "I" is.
        games.cells["result"] = [_SPEAKER.sub("", text) for text in games.cells["result"]]
    texts = set(games.cells["result"])
    unknown = list(filter(_is_unknown_word, texts))
    if len(unknown) > _MOST_WORDS:
        return games
    about: dict[str, object] = {text: plain(text) for text in unknown}
    if table.first_player == "winner":  # There "the first player won" says nothing of White.
        about = {text: (plain(text), "winner") for text in unknown}
    # A misspelt name says who won only these games. So does "Black", where the players have no colours.
    may_be_names = {text for text in unknown if names_winners and is_short_name(text)}
    of_these_games = [text for text in unknown if text in may_be_names or _has_players_name(games, text)]
    if not table.has_colours:
        of_these_games += _colours(texts)
    for text in of_these_games:
        about[text] = (plain(text), games.identify(games.rows_with("result", text)))
    about |= _other_scale(texts) | _other_initials(texts)
    notes: dict[int, Note] = {}
    rows_by_text = {text: games.rows_with("result", text) for text in sorted(about)}
    for text, rows in rows_by_text.items():
        phrase = Phrase("what does the result {text} mean?", text=quoted(text))
        answer = games.ask("unknown-result", about[text], phrase, [*_MEANINGS, LEAVE_OUT], rows, [_IF_MIXED])
        if answer == LEAVE_OUT.id:
            notes |= dict.fromkeys(rows, left_out_for(text))
        for row in rows:
            games.cells["result"][row] = _RESULTS.get(answer, Result.NOT_YET).text
    return games.leave_out(notes)


def _is_unknown_word(text: str) -> bool:
    """Not a number or a score, and not what a spreadsheet makes of one."""
    if parse_result(text) is not None or spreadsheet_result(text) is not None or parse_points(text):
        return False
    if len(text) > 30 or text.strip().startswith("#") or is_made_by_spreadsheet(text):
        return False
    return re.search(r"[^-0-9 .,:/]", plain(text)) is not None


def _has_players_name(games: GameCells, text: str) -> bool:
    row = games.cells["result"].index(text)
    return not set(words(text)).isdisjoint(words(f"{games.cell(row, 'white')} {games.cell(row, 'black')}"))


def _colours(texts: set[str]) -> list[str]:
    return [text for text in texts if plain(text) in _COLOURS or _names_colour(text)]


def _names_colour(text: str) -> bool:
    named = {word for word in words(text) if len(word) > 1} & (WHITE_WORDS | BLACK_WORDS)
    return plain(text).startswith(("white", "black", "白", "黒")) or bool(named and parse_result(text) is not None)


def _other_initials(texts: set[str]) -> dict[str, object]:
    """Beside N, B is White. V may be a victory, and then D a defeat. Only a W or an L shows that they are English."""
    letters = {text for text in texts if re.fullmatch(r"[a-z]", plain(text))}
    foreign = {text for text in letters if _is_unknown_word(text) or (plain(text) == "v" and len(letters) > 1)}
    is_english = not foreign or not {"w", "l"}.isdisjoint(map(plain, letters))
    return {text: plain(text) for text in (foreign if is_english else letters)}


def _other_scale(texts: set[str]) -> dict[str, object]:
    """Where a win is 2 or 3, or Black's win is 2, even 1 and 0 are in doubt."""
    numbers = {text for text in texts if plain(text).removeprefix("winner ") in ("-1", "0", "1", "2", "3")}
    others = sorted({plain(text) for text in numbers} - {"0", "1"})
    if not others or any(map(parse_points, texts)):
        return {}
    return {text: (plain(text), others) for text in numbers}
