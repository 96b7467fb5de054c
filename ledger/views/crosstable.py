"""An event's results arranged for reading: a column a round, and a line a game."""

import math
from collections import defaultdict
from typing import NamedTuple

from ledger.messages import Phrase, Series, Verbatim
from ledger.results import Result
from ledger.views.records import CrosstableRow, EventResults, GameLine, Named

_MOST_COLUMNS = 20
_PLAYERS_ON_A_PAGE = 150
_GAMES_ON_A_PAGE = 750
_SPACE = Verbatim(" ")
_PLAYED = {result.text for result in Result if result.is_played}
# By half points.
_SCORES = "0½1"
_UNPLAYED_SCORES = "-=+"

Cell = Phrase | str


class Pairing(NamedTuple):
    line: GameLine  # From the side of the player named first.
    first: Named
    not_rated: Phrase | None


class EventPage(NamedTuple):
    """A part of a large event's crosstable and results, or the whole of any other."""

    number: int
    rounds: list[int]
    rows: list[tuple[CrosstableRow, list[Cell]]]
    pairings: list[Pairing]


def event_pages(results: EventResults) -> list[EventPage]:
    rounds, cells = round_cells(results)
    rows = list(zip(results.players, cells, strict=True))
    games = pairings(results)
    count = max(math.ceil(len(rows) / _PLAYERS_ON_A_PAGE), math.ceil(len(games) / _GAMES_ON_A_PAGE), 1)
    pages = []
    for index in range(count):
        its_rows = rows[index * _PLAYERS_ON_A_PAGE : (index + 1) * _PLAYERS_ON_A_PAGE]
        its_games = games[index * _GAMES_ON_A_PAGE : (index + 1) * _GAMES_ON_A_PAGE]
        pages.append(EventPage(index + 1, rounds, its_rows, its_games))
    return pages


def is_played(line: GameLine) -> bool:
    return line.result in _PLAYED


def round_cells(results: EventResults) -> tuple[list[int], list[list[Cell]]]:
    """The rounds, and each player's cell for each: "5w1" is a win with White against the fifth.

    If any game has no round, each player's games are counted off instead. Too many rounds give no columns.
    """
    ranks = {row.player.id: row.rank for row in results.players}
    has_rounds = all(line.round for row in results.players for line in row.games)
    rows = [_cells_by_round(row.games, ranks, has_rounds) for row in results.players]
    rounds = sorted({number for row in rows for number in row})
    if len(rounds) > _MOST_COLUMNS:
        rounds = []
    table = []
    for row in rows:
        table.append([_in_one_cell(row.get(number, [""])) for number in rounds])
    return rounds, table


def _in_one_cell(games: list[Cell]) -> Cell:
    return games[0] if len(games) == 1 else Series(games, _SPACE)


def _cells_by_round(lines: list[GameLine], ranks: dict[str, int], has_rounds: bool) -> dict[int, list[Cell]]:
    cells = defaultdict(list)
    for count, line in enumerate(lines, 1):
        number = line.round if has_rounds and line.round else count
        cells[number].append(_cell(line, ranks))
    return cells


def _cell(line: GameLine, ranks: dict[str, int]) -> Cell:
    half_points = int(line.score * 2)
    if not line.opponent:
        return Phrase("bye {score}", score=_SCORES[half_points])
    if line.result == Result.NOT_YET.text:
        score = "?"
    elif is_played(line):
        score = _SCORES[half_points]
    else:
        score = _UNPLAYED_SCORES[half_points]
    colour = line.colour[:1] or ":"
    return f"{ranks[line.opponent.id]}{colour}{score}"


def pairings(results: EventResults) -> list[Pairing]:
    """Each game once, in the order of their numbers. A game is rated if it counts for either player."""
    sides = [(row.player, line) for row in results.players for line in row.games]
    rated = {line.game for _, line in sides if line.is_rated}
    games = []
    for player, line in sides:
        if line.is_first:
            games.append(Pairing(line, player, None if line.game in rated else line.reason))
    return sorted(games, key=_game_number)


def _game_number(pairing: Pairing) -> int:
    _, _, number = pairing.line.game.partition(".")
    return int(number)
