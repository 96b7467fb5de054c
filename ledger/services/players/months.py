"""A player's lists, month by month."""

from collections import defaultdict

from ledger.array_types import Games
from ledger.dates import month_name
from ledger.records import Speed
from ledger.views.players import HistoryLine, MonthLine


def month_by_month(history: list[HistoryLine], games: Games, published: range) -> dict[str, list[MonthLine]]:
    """By speed, the history and the published lists on which the player had games but no rating, the latest first."""
    played = set()
    for month, speed in set(games[["list", "speed"]].tolist()):
        if month in published:
            played.add((month_name(month), Speed(speed).text))
    by_speed = defaultdict(list)
    for line in history:
        was_played = (line.list, line.speed) in played
        played.discard((line.list, line.speed))
        shown = MonthLine(line.list, line.rating, line.change, line.shown_games, line.k, was_played)
        by_speed[line.speed].append(shown)
    for name, speed_name in played:
        by_speed[speed_name].append(MonthLine(name, rating=None, change=None, games=0, k=None, was_played=True))
    return {speed_name: sorted(lines, reverse=True) for speed_name, lines in by_speed.items()}
