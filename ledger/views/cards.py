"""A player's history, arranged as their page shows it: a card for each speed."""

from itertools import pairwise
from typing import NamedTuple

from ledger.views.charts import Chart, rating_chart
from ledger.views.players import MonthLine, Profile, Standing


class SpeedCard(NamedTuple):
    standing: Standing
    change: int | None  # On the last list.
    chart: Chart | None
    months: list[MonthLine]  # The latest first.


def speed_cards(profile: Profile, month_lines: dict[str, list[MonthLine]], only_eventful: bool) -> list[SpeedCard]:
    cards = []
    for standing in profile.standings:
        months = month_lines.get(standing.speed, [])
        change = months[0].change if months and months[0].list == profile.list else None
        chart = rating_chart(months[::-1])
        cards.append(SpeedCard(standing, change, chart, _eventful(months) if only_eventful else months))
    return cards


def _eventful(months: list[MonthLine]) -> list[MonthLine]:
    """Without the lines that only repeat the month before."""
    kept = []
    for line, before in pairwise(months):
        if line.was_played or line.change != 0 or line.k != before.k:
            kept.append(line)
    return kept + months[-1:]
