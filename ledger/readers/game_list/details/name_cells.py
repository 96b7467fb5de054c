"""Name cells that hold more than a name, or a name that may be none."""

import re

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.people import full_name, is_dummy, rating
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.scoring.remarks import REMARK_FIELD
from ledger.results import HALF_POINTS

_SIDES = ("white", "black")
_RATED_NAME = re.compile(r"(.*[^ ]) *[(\[（]([0-9]{3,4}|unr\.?|unrated)[)\]）] *", re.IGNORECASE)
_DEFAULTED_NAME = re.compile(r"(.*[^ ]) *\((def\.?|default(?:ed)?|forfeit|absent|no.?show|w/o)\) *", re.IGNORECASE)
_BIRTH_YEARS = range(1920, 2030)
_NOBODY = Choice("bye", Phrase("It is a bye, and no player"))
_PLAYER = Choice("player", Phrase("It is a player's name"))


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
            if match := _DEFAULTED_NAME.fullmatch(name[:200]):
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


def take_ratings_from_names(games: GameCells) -> None:
    """From "Ann Alder (1850)". Beside only a few names, such a number may be a year that tells namesakes apart."""
    if not any(_RATED_NAME.fullmatch(name[:200]) for side in _SIDES for name in games.cells.get(side, [])[:50]):
        return
    names = {*games.column("white"), *games.column("black")}
    rated = {name: match for name in names if (match := _RATED_NAME.fullmatch(name[:200]))}
    if all(rating(match[2]) in _BIRTH_YEARS for match in rated.values()):
        return
    games.context.assume("ratings-in-names", Phrase("a number after a name is a rating"))
    for side in _SIDES:
        column = games.column(side)
        ratings = games.own_column(f"{side}_rating")
        for row, name in enumerate(column):
            if match := rated.get(name):
                column[row] = match[1]
                ratings[row] = ratings[row] or match[2]


def settle_players_named_bye(games: GameCells) -> None:
    """Bye is also a surname. A bye has no rating and wins no game, so one that does is asked about."""
    rows = [games.rows_with(side, "Bye") if "Bye" in games.cells.get(side, ()) else [] for side in _SIDES]
    if not any(_is_like_player(games, row, colour) for colour in (0, 1) for row in rows[colour]):
        return
    phrase = Phrase("{name} has points or a rating, as a player would. Who is it?", name=quoted("Bye"))
    all_rows = sorted(rows[0] + rows[1])
    if games.ask("bye-or-player", games.identify(all_rows[:1]), phrase, [_PLAYER, _NOBODY], all_rows) == _PLAYER.id:
        for side in _SIDES:
            games.cells[f"{side}_is_person"] = ["yes" if name == "Bye" else "" for name in games.column(side)]


def _is_like_player(games: GameCells, row: int, colour: int) -> bool:
    if rating(games.cell(row, f"{_SIDES[colour]}_rating")):
        return True
    text = games.cell(row, "result")
    result = parse_result(text)
    opponent = games.cell(row, _SIDES[1 - colour])
    if result is None or not result.is_played or not is_whole_result(text) or is_dummy(opponent):
        return False
    # Among whole names, half a point against "Bye" is a half-point bye.
    return bool(HALF_POINTS[colour, result] >= (2 if len(opponent.split()) > 1 else 1))
