"""Opponents who may be no players, but a word for a bye, in any language. They are known by how they behave."""

import re
from collections import defaultdict

from ledger.messages import Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.odd_names import may_be_a_word, unlike_players
from ledger.readers.fields.people import is_dummy, rating, reported_rating
from ledger.readers.fields.scores import parse_result
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.contents import is_whole_result
from ledger.readers.game_list.players import NO_NAMES
from ledger.results import HALF_POINTS, Result

_SIDES = ("white", "black")
_NOBODY = Choice("bye", Phrase("It is a bye, and no player"))
_PLAYER = Choice("player", Phrase("It is a player's name"))
_PLACEHOLDER = re.compile(r"(?:winner|loser|sieger|winnaar|ganador|vainqueur) .+|.+ winner|.+の?勝者", re.IGNORECASE)
_MOST_WITH_ONE_COLOUR = 2  # No pairing program gives a player one colour three times running.


def without_placeholders(games: GameCells) -> GameCells:
    """A cup's later rounds are drawn before their players are known: "Winner SF1"."""
    names = {*games.column("white"), *games.column("black")}
    unknown = {name for name in names if _PLACEHOLDER.fullmatch(name.strip()[:60])}
    rows = {row for name in unknown for side in _SIDES for row in games.rows_with(side, name)}
    results = {row: games.cell(row, "result") or games.cell(row, "winner") for row in rows}
    unplayed = [row for row, text in results.items() if parse_result(text) == Result.NOT_YET]
    games.context.reading.left_out += len(unplayed)
    return games.without(unplayed)


def settle_words_for_byes(games: GameCells) -> None:
    for colour, side in enumerate(_SIDES):
        likely, possible = _may_be_byes(games, colour)
        for name in sorted(games.context.questions.strangers(likely | possible)):
            rows = games.rows_with(side, name)
            phrase = Phrase("{name} stands in an opponent's place, but may be no name. What is it?", name=quoted(name))
            choices = [_NOBODY, _PLAYER] if name in likely else [_PLAYER, _NOBODY]
            if games.ask("bye-or-player", plain(name), phrase, choices, rows) != _PLAYER.id:
                for row in rows:
                    games.cells[side][row] = "bye"


def _may_be_byes(games: GameCells, colour: int) -> tuple[set[str], set[str]]:
    """The likely ones, and those who may just have had a bad run.

    A stand-in keeps to one side, has no rating or id, and never wins. So may a newcomer, so it takes more.
    """
    names = games.column(_SIDES[colour])
    opponents = games.column(_SIDES[1 - colour])
    rows = _rows_of_strangers(games, colour)
    if not rows:
        return set(), set()
    strangers = {names[row] for row in rows}
    players = {name for name in {*names, *opponents} - strangers if _is_named(name)}
    spellings = set(map(plain, players))
    strangers = {name for name in strangers if plain(name) not in spellings}  # A player, typed carelessly.
    likely = unlike_players(strangers, players)
    beside_one = _beside_a_lone_point(games, names)
    if len(beside_one) == 1 < len(set(names) - beside_one):
        likely |= beside_one & strangers
    if any(games.column("no_colours")) or set(names).isdisjoint(opponents):
        return likely, set()
    return likely, _losing_to_everyone(games, colour, rows)


def _losing_to_everyone(games: GameCells, colour: int, rows: list[int]) -> set[str]:
    """The one name, if there is just one, that keeps its colour for longer than players do, and never scores."""
    beaten_by = defaultdict(set)
    scorers = set()
    for row in rows:
        name = games.cell(row, _SIDES[colour])
        result = games.cell(row, "result")
        if _half_points(result, colour):
            scorers.add(name)
        elif _half_points(result, 1 - colour):
            beaten_by[name].add(games.cell(row, _SIDES[1 - colour]))
    losers = {name for name, winners in beaten_by.items() if len(winners) > _MOST_WITH_ONE_COLOUR} - scorers
    return set(filter(may_be_a_word, losers)) if len(losers) == 1 else set()


def _rows_of_strangers(games: GameCells, colour: int) -> list[int]:
    """The rows of those who stand only on this side, and of whom no row shows a win, a rating or an id."""
    side = _SIDES[colour]
    names = games.column(side)
    strangers = set(names).difference(games.column(_SIDES[1 - colour]))
    rows = [row for row, name in enumerate(names) if name in strangers]
    for row in rows:
        has_id = (games.cell(row, f"{side}_id") + games.cell(row, f"{side}_fide_id")).strip("0- ")
        has_rating = reported_rating(games.cell(row, f"{side}_rating"))
        if has_id or has_rating or _half_points(games.cell(row, "result"), colour) == 2:
            strangers.discard(names[row])
    return [row for row in rows if names[row] in strangers and _is_named(names[row])]


def _is_named(text: str) -> bool:
    return plain(text) not in NO_NAMES and not is_dummy(text)


def _half_points(text: str, colour: int) -> int:
    result = parse_result(text)
    return 0 if result is None else int(HALF_POINTS[colour, result])


def _beside_a_lone_point(games: GameCells, names: list[str]) -> set[str]:
    """Those on the rows that have just "1", where games have both scores."""
    if not any(map(is_whole_result, set(games.column("result")))):
        return set()
    return {names[row] for row in games.rows_with("result", "1") if not is_dummy(names[row])}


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
