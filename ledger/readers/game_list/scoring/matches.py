"""Rows that stand for two games, and scores that give a win more than one point."""

from ledger.messages import Phrase, Plural
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.scores import parse_points, parse_result
from ledger.readers.files.text import folded
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.harmless import BOARD
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.scoring.results import is_played
from ledger.results import Result

_WIN = Result.WHITE_WON.text
_DRAW = Result.DRAW.text
_LOSS = Result.BLACK_WON.text
_BY_FIRST_SCORE = {2: (_WIN, _WIN), 1.5: (_WIN, _DRAW), 1: (_DRAW, _DRAW), 0.5: (_DRAW, _LOSS), 0: (_LOSS, _LOSS)}
_TWO_GAMES = Choice("two-games", Phrase("Two games between the same players"))
_ONE_GAME = Choice("one-game", Phrase("One game, won by the player with more points"))
_TEAMS = Choice("teams", Phrase("The score of a match between teams, and no game"))
_WIN_EACH = Choice("win-each", Phrase("Each player won a game"))
_TWO_DRAWS = Choice("two-draws", Phrase("Both games were drawn"))

_Scores = dict[str, tuple[float, float]]


def with_matches_split(table: GameTable, games: GameCells) -> GameCells:
    """A row for each game. Scores that fit no way of counting are left as they are, to be refused."""
    texts = set(games.cells["result"])
    scores = {text: points for text in texts if parse_result(text) is None and (points := parse_points(text))}
    if scores and "second_game" not in games.cells:
        rows = [row for row, text in enumerate(games.cells["result"]) if text in scores]
        has_single_games = any(map(is_played, texts))
        choices = _ways_to_count(scores, len(rows), has_single_games)
        has_boards = not BOARD.isdisjoint(map(folded, table.headings))
        may_be_teams = has_boards or all(sum(points) > 3 for points in scores.values())
        if table.first_player == "home" or (has_single_games and may_be_teams):
            choices.append(_TEAMS)
        way = _way_to_count(games, rows, choices, table.headings) if choices else None
        if way == _TEAMS.id or (way == "" and _TEAMS in choices):
            games.context.assume("team-scores-skipped", Phrase("the scores of teams skipped"))
            return games.without(rows)
        if way is not None:
            _read_scores(games, rows, scores, way)
    return _with_second_games(games) if "second_game" in games.cells else games


def _ways_to_count(scores: _Scores, rows: int, has_single_games: bool) -> list[Choice]:
    """More than one if it has to be asked."""
    are_of_two = all(sum(points) == 2 for points in scores.values())
    if are_of_two and any(1.5 in points for points in scores.values()):
        return [_TWO_GAMES, _ONE_GAME] if has_single_games else [_TWO_GAMES]
    wins = {(max(points), min(points)) for points in scores.values() if points[0] != points[1]}
    draws = {points for points in scores.values() if points[0] == points[1]}
    if has_single_games or rows < 2 or len(wins) > 1 or len(draws) > 1:
        return []
    if are_of_two:
        return [_TWO_GAMES, _ONE_GAME]
    return [_ONE_GAME] if wins in ({(3, 0)}, {(3, 1)}) else []


def _way_to_count(games: GameCells, rows: list[int], choices: list[Choice], headings: list[str]) -> str:
    if choices == [_TWO_GAMES]:
        return _TWO_GAMES.id
    example = quoted(games.cell(rows[0], "result"))
    phrase = Phrase("what does a result such as {text} stand for?", text=example)
    # One club may count in both ways, so the answer is kept for the sheet that begins with these players.
    return games.ask("how-scored", (headings, games.identify(rows[:1])), phrase, choices, rows)


def _read_scores(games: GameCells, rows: list[int], scores: _Scores, way: str) -> None:
    results = games.cells["result"]
    if way != _TWO_GAMES.id:
        for row in rows:
            first, second = scores[results[row]]
            results[row] = _DRAW if first == second else _WIN if first > second else _LOSS
        return
    games.context.assume("two-game-results", Phrase("a result such as 2-0 is two games"))
    pairs = dict(_BY_FIRST_SCORE)
    level = [row for row in rows if scores[results[row]] == (1, 1)]
    if level and _ask_about_level(games, level) == _WIN_EACH.id:
        pairs[1] = (_WIN, _LOSS)
    second_games = games.own_column("second_game")
    for row in rows:
        first, _ = scores[results[row]]
        results[row], second_games[row] = pairs[first]


def _ask_about_level(games: GameCells, rows: list[int]) -> str:
    phrase = Plural(
        "{count:,} match of two games ended 1-1. How? The players' points are the same either way",
        "{count:,} matches of two games ended 1-1. How? The players' points are the same either way",
        count=len(rows),
    )
    return games.ask("level-match", games.identify(rows), phrase, [_WIN_EACH, _TWO_DRAWS], rows)


def _with_second_games(games: GameCells) -> GameCells:
    """The file does not say who had White in which game."""
    second_games = games.cells.pop("second_game")
    no_colours = games.own_column("no_colours")
    rows = []
    results = []
    for row, second in enumerate(second_games):
        rows.append(row)
        results.append(games.cell(row, "result"))
        if parse_result(second) != Result.NOT_YET:
            rows.append(row)
            results.append(second)
            no_colours[row] = "yes"
    games = games.take(rows)
    games.cells["result"] = results
    return games
