"""A match card may give its colours in a sentence: "Home team had Black on odd boards"."""

import re
from typing import NamedTuple

from ledger.messages import Phrase
from ledger.readers.context import quoted
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import folded, plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.harmless import BOARD
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.other_columns import other_columns

_SENTENCE = re.compile(
    r"(?:the )?(.{1,60}?):? (?:(?:ha[ds]|have|play\w*) )?(white|black) on (?:the )?(odd|even)"
    r"(?:.numbered)?(?: boards)?\.?"
)
_BOARD = re.compile(r"([0-9]{1,3})(?:\.0*)?")
_HOME = re.compile(r"home(?: team| side)?|hosts")
_AWAY = re.compile(r"(?:away|visiting)(?: team| side)?|visitors")


class _Colours(NamedTuple):
    sentence: str
    is_home_white_on_odd: bool


def take_colours_from_sentence(table: GameTable, games: GameCells, subtitles: list[Row]) -> None:
    """Only on the card of one match, as the next may have tossed for them anew."""
    if table.first_player != "home" or "colour" in games.cells:
        return
    texts = [cell.strip() for _, cells in [*table.rows_above, *subtitles] for cell in cells]
    said = [colours for text in texts if (colours := _colours_in(text, table))]
    boards = _boards(table, games)
    numbers = [board for board in boards if board]
    if len(said) != 1 or not numbers or len(set(numbers)) < len(numbers):
        return
    sentence, is_home_white_on_odd = said[0]
    games.context.assume("colours-from-title", Phrase("colours from {sentence}", sentence=quoted(sentence)))
    on_even, on_odd = ("black", "white") if is_home_white_on_odd else ("white", "black")
    games.cells["colour"] = [(on_odd if board % 2 else on_even) if board else "" for board in boards]


def _colours_in(text: str, table: GameTable) -> _Colours | None:
    match = _SENTENCE.fullmatch(plain(text[:200]))
    if not match:
        return None
    team, colour, boards = match.groups()
    is_white_on_odd = (colour == "white") == (boards == "odd")
    if _HOME.fullmatch(team) or team == _heading(table, "white"):
        return _Colours(text, is_white_on_odd)
    if _AWAY.fullmatch(team) or team == _heading(table, "black"):
        return _Colours(text, not is_white_on_odd)
    return None


def _heading(table: GameTable, side: str) -> str:
    return plain(cell_at(table.headings, table.columns[side])) if side in table.columns else ""


def _boards(table: GameTable, games: GameCells) -> list[int]:
    """Each row's, or 0. Empty if the card does not number them."""
    for name, column in other_columns(table).items():
        if folded(table.headings[column]) in BOARD:
            return [int(board[1]) if (board := _BOARD.fullmatch(plain(text))) else 0 for text in games.cells[name]]
    return []
