"""Name cells that hold more than a name, or a name that may be none."""

import re

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.name_cells import read_name_cells
from ledger.readers.fields.people import full_name, is_dummy, rating
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.players import NO_NAMES
from ledger.readers.game_list.scoring.remarks import REMARK_FIELD
from ledger.readers.game_list.scoring.results import is_played
from ledger.results import HALF_POINTS

_SIDES = ("white", "black")
_DEFAULTED_NAME = re.compile(r"(?s)(.*\S)\s*\((def\.?|default(?:ed)?|forfeit|absent|no.?show|w/o)\) *", re.IGNORECASE)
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


def settle_words_for_byes(games: GameCells) -> None:
    """Programs write "not paired" in Black's place, in any language."""
    for name in _may_be_byes(games):
        rows = games.rows_with("black", name)
        phrase = Phrase("{name} stands in an opponent's place, but may be no name. What is it?", name=quoted(name))
        if games.ask("bye-or-player", plain(name), phrase, [_NOBODY, _PLAYER], rows) != _PLAYER.id:
            for row in rows:
                games.cells["black"][row] = "bye"


def _may_be_byes(games: GameCells) -> list[str]:
    """Opponents who play no game with both scores, and look unlike those who do, or alone stand beside a "1"."""
    results = games.cells["result"]
    played = {text for text in set(results) if is_whole_result(text) and is_played(text)}
    blacks = games.column("black")
    strangers = set(blacks).difference(games.column("white"))
    if not played or not strangers:
        return []
    opponents = {name for name, result in zip(blacks, results, strict=True) if result in played}
    strangers = {name for name in strangers - opponents if plain(name) not in NO_NAMES and not is_dummy(name)}
    if not strangers:
        return []
    usual_shapes = set(map(_shape, opponents))
    doubtful = {name for name in strangers if _shape(name) not in usual_shapes}
    beside_one = {blacks[row] for row in games.rows_with("result", "1") if not is_dummy(blacks[row])}
    if len(beside_one) == 1 < len(opponents):
        doubtful |= beside_one & strangers
    return sorted(doubtful)


def _shape(name: str) -> tuple[bool, bool]:
    """Whether it has several words, and whether the last is in small letters."""
    words = name.replace(",", " ").split()
    return len(words) > 1, "".join(words[-1:]).islower()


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
