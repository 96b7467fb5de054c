"""A player's lists, month by month."""

from ledger.dates import month_name
from ledger.records import Speed
from ledger.services.state import LedgerState
from ledger.views.records import HistoryLine


def month_by_month(state: LedgerState, player: int, history: list[HistoryLine]) -> list[HistoryLine]:
    """The history, and the published lists on which the player had games but no rating. The latest comes first."""
    lines = {(line.list, line.speed): line for line in history}
    games = state.games_of([player], state.published)
    for month, speed in set(games[["list", "speed"]].tolist()):
        unrated = HistoryLine(month_name(month), Speed(speed).text, rating=None, games=0, k=None, change=None)
        lines.setdefault((unrated.list, unrated.speed), unrated)
    return sorted(lines.values(), key=lambda line: line.list, reverse=True)
