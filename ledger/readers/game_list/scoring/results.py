"""A game's result, where the rest of its row has a say in it."""

import re
from collections.abc import Mapping

from ledger.messages import Phrase, Plural, Remedy
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.scores import parse_points, parse_result, unplayed
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.scoring.ticks import NOT_PLAYED, ticked_results
from ledger.results import SWAPPED, Result

RATE = Choice("rate", Phrase("Rate them as ordinary games"))
LEAVE_OUT = Choice("leave-out", Phrase("Leave them out"))
_PLAYED = Choice("played", Phrase("Rate them as played"))
_FORFEIT = Choice("forfeit", Phrase("Store them as forfeits, which are not rated"))
_BOTH_LOST = Choice("both-lost", Phrase("Rate them as a loss for both"))

_OWN_SCORE = re.compile(r"[01](?:[.,]0+|ff?)?|[+wl○〇◯●×]|win|won|loss|lost|勝ち?|負け?|不戦[勝敗]")


def results_of(games: GameCells) -> list[str]:
    """Each row's result as one cell would have it."""
    if "result" not in games.cells:
        return _results_by_side(games)
    if "result_2" in games.cells:
        return list(map(_joined, games.column("result"), games.column("result_2"), games.column("result_3")))
    return games.column("result")


def _results_by_side(games: GameCells) -> list[str]:
    if "white_points" in games.cells:
        return list(map(_both_scores, games.column("white_points"), games.column("black_points")))
    if "black_points" in games.cells:
        return list(map(_from_blacks_score, games.cells["black_points"]))
    if "white_won" in games.cells or "black_won" in games.cells:
        return ticked_results(games)
    return games.column("result")


def _from_blacks_score(text: str) -> str:
    """Anything but one player's score gets its heading before it, and so its meaning is asked."""
    result = parse_result(text)
    if result is not None and result >= Result.NOT_YET:
        return text
    if result is not None and _OWN_SCORE.fullmatch(plain(text)):
        return Result(SWAPPED[result]).text
    return text if result == Result.DRAW else f"Black: {text.strip()}"


def _both_scores(white: str, black: str) -> str:
    return f"{white}:{black}" if black.strip() else white


def _joined(first: str, second: str, third: str) -> str:
    whole = f"{first}{second}{third}" if third.strip() and second.strip() else _both_scores(first, second + third)
    return first if parse_result(whole) is None and not parse_points(whole) else whole


def is_played(text: str) -> bool:
    result = parse_result(text)
    return result is not None and result.is_played


def ask_about_noughts(games: GameCells) -> None:
    """Where each side's score has a column, both may show 0 until the game is played."""
    if "white_points" not in games.cells or "black_points" not in games.cells:
        return
    results = games.cells["result"]
    noughts = {text for text in set(results) if parse_result(text) == Result.BOTH_LOST}
    rows = [row for row, text in enumerate(results) if text in noughts and games.has_two_players(row)]
    if not rows:
        return
    phrase = Phrase("what does the result {text} mean?", text=quoted(Result.BOTH_LOST.text))
    if games.ask("two-noughts", games.identify(rows), phrase, [NOT_PLAYED, _BOTH_LOST], rows) != _BOTH_LOST.id:
        for row in rows:
            results[row] = ""


def ask_if_forfeits(games: GameCells, rows_by_remark: Mapping[str, list[int]]) -> None:
    """For games that look played, but have a remark that speaks of a forfeit."""
    if_mixed = Remedy(Phrase("If only some were played, write +/- or -/+ for the others"), {})
    for remark, rows in rows_by_remark.items():
        phrase = Plural(
            "{count:,} game looks played, but is marked {remark}. Was it played?",
            "{count:,} games look played, but are marked {remark}. Were they played?",
            count=len(rows),
            remark=quoted(remark),
        )
        about = (plain(remark), games.identify(rows))
        remedies = [if_mixed] if len(rows) > 1 else []
        if games.ask("played-or-forfeit", about, phrase, [_PLAYED, _FORFEIT], rows, remedies) == _FORFEIT.id:
            for row in rows:
                make_forfeit(games, row)


def make_forfeit(games: GameCells, row: int) -> None:
    result = parse_result(games.cell(row, "result"))
    assert result is not None
    games.cells["result"][row] = unplayed(result).text
