"""Name cells that hold more than a name, or no name."""

import re

from ledger.messages import Phrase
from ledger.readers.fields.name_cells import read_name_cells
from ledger.readers.fields.people import full_name
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.scoring.remarks import REMARK_FIELD

_SIDES = ("white", "black")
DEFAULTED_NAME = re.compile(r"(?s)(.*\S)\s*\((def\.?|default(?:ed)?|forfeit|absent|no.?show|w/o)\) *", re.IGNORECASE)


def join_names(games: GameCells) -> None:
    """Where the surname and the given name have a column each."""
    for side in _SIDES:
        if f"{side}_last_name" in games.cells or f"{side}_first_name" in games.cells:
            parts = [map(str.strip, games.column(side + suffix)) for suffix in ("", "_last_name", "_first_name")]
            games.cells[side] = list(map(full_name, *parts))


def take_forfeits_from_names(games: GameCells) -> None:
    """From "Ann Alder (default)"."""
    for side in _SIDES:
        names = games.cells.get(side, [])
        if "(" not in "".join(names):
            continue
        for row, name in enumerate(names):
            if match := DEFAULTED_NAME.fullmatch(name[:200]):
                names[row] = match[1]
                games.own_column(f"{REMARK_FIELD}_name")[row] = match[2]


def mark_lone_players(games: GameCells) -> None:
    """Where games have both scores, one player with a single score has a bye."""
    results = games.cells["result"]
    scores = {text for text in set(results) if plain(text) in ("1", "1/2", "0.5", "0,5")}
    if not scores or "black" not in games.cells or not any(map(is_whole_result, set(results))):
        return
    for row, text in enumerate(results):
        if text in scores and not games.player(row, "black").strip(" -"):
            games.context.assume("lone-players", Phrase("a single score with no opponent is a bye"))
            games.cells["black"][row] = "bye"


def tidy_names(games: GameCells) -> None:
    """What is left out of a name is still read as a remark, since it may say "default"."""
    known = read_name_cells(games.column("white") + games.column("black"), games.lines * 2, games.context)
    if not known:
        return
    for side in _SIDES:
        names = games.column(side)
        ratings = games.own_column(f"{side}_rating")
        remarks = games.own_column(f"{REMARK_FIELD}_{side}")
        for row, text in enumerate(names):
            if cell := known.get(text):
                names[row] = cell.name
                ratings[row] = ratings[row] or cell.rating
                remarks[row] = cell.left_out
    if "winner" in games.cells:
        games.cells["winner"] = [known[text].name if text in known else text for text in games.cells["winner"]]
