"""An event's report arranged for reading: a column a round, and a line a game."""

from typing import NamedTuple

from ledger.messages import Phrase
from ledger.results import Result
from ledger.views.records import EventResults, GameLine, Named

_MOST_COLUMNS = 20
_PLAYED = {each.text for each in Result if each.is_played}


class Pairing(NamedTuple):
    line: GameLine  # From the side of the player named first.
    first: Named
    not_rated: Phrase | None


def is_played(line: GameLine) -> bool:
    return line.result in _PLAYED


def round_cells(report: EventResults) -> tuple[list[int], list[list[str]]]:
    """The rounds, and each player's cell for each: "5w1" is a win with White against the fifth. None if too many."""
    ranks = {row.player.id: row.rank for row in report.players}
    has_rounds = all(line.round for row in report.players for line in row.games)
    placed = [
        [((has_rounds and line.round) or at, _cell(line, ranks)) for at, line in enumerate(row.games, 1)]
        for row in report.players
    ]
    rounds = sorted({number for cells in placed for number, _ in cells})
    rounds = rounds * (len(rounds) <= _MOST_COLUMNS)
    return rounds, [[" ".join(text for number, text in cells if number == each) for each in rounds] for cells in placed]


def _cell(line: GameLine, ranks: dict[str, int]) -> str:
    points = int(line.score * 2)
    if not line.opponent:
        return f"-{'0½1'[points]}"
    score = "?" if line.result == "*" else ("0½1" if is_played(line) else "-=+")[points]
    return f"{ranks[line.opponent.id]}{line.colour[:1] or ':'}{score}"


def pairings(report: EventResults) -> list[Pairing]:
    sides = [(row.player, line) for row in report.players for line in row.games]
    rated = {line.game for _, line in sides if line.verdict in ("counted", "pooled")}
    found = [Pairing(line, who, None if line.game in rated else line.reason) for who, line in sides if line.is_first]
    return sorted(found, key=lambda each: int(each.line.game.partition(".")[2]))
