"""A chart's line, ticks and callouts as coordinates. The pages draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.dates import month_name, parse_month
from ledger.views.players import MonthLine

WIDTH = 420
HEIGHT = 200
LEFT = 44
RIGHT = 396
TOP = 22
BOTTOM = 174


@dataclass
class Chart:
    path: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    callouts: list[tuple[float, float, str]]
    dots: list[tuple[float, float, str]] = field(default_factory=list)  # With a text for the pointer to reveal.


def _scale(value: float, low: float, high: float, start: float, end: float) -> float:
    return round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5), 1)


def rating_chart(history: Sequence[MonthLine]) -> Chart | None:
    """One speed's ratings, with a gap where the player was unrated, and the highest marked."""
    rated = [(parse_month(line.list), line.rating) for line in history if line.rating]
    if len(rated) < 2:
        return None
    lowest = min(rating for _, rating in rated)
    best_month, highest = max(rated, key=lambda point: point[1])
    step = next(size for size in (25, 50, 100, 200, 500, 1000, 5000) if (highest - lowest) / size <= 4)
    low = (lowest - 1) // step * step
    high = (highest // step + 1) * step
    first = rated[0][0]
    last = rated[-1][0]

    def place(month: int, rating: int) -> tuple[float, float]:
        return _scale(month, first, last, LEFT, RIGHT), _scale(rating, low, high, BOTTOM, TOP)

    ratings = dict(rated)
    strokes = []
    for month, rating in rated:
        if ratings.get(month - 1) == rating == ratings.get(month + 1):  # The middle of a level stretch.
            continue
        x, y = place(month, rating)
        strokes.append(f"L{x},{y}" if month - 1 in ratings else f"M{x},{y}h0")
    every = next(size for size in (1, 3, 6, 12, 24, 60, 120, 1200) if (last - first) / size <= 5)
    ticks = [month for month in range(first, last + 1) if month % every == 0]
    x_ticks = [(place(month, low)[0], month_name(month) if every < 12 else str(month // 12)) for month in ticks]
    y_ticks = [(place(first, rating)[1], str(rating)) for rating in range(low, high + 1, step)]
    dots = [
        (*place(parse_month(line.list), line.rating), f"{line.list}: {line.rating}")
        for line in history
        if line.rating and (line.games or line.change != 0)
    ]
    return Chart("".join(strokes), x_ticks, y_ticks, [(*place(best_month, highest), str(highest))], dots)


def score_chart(curve: Sequence[tuple[int, float]], pairings: Sequence[tuple[int, float, str]]) -> Chart:
    """The expected score by rating difference, with these pairings on it."""
    reach = -curve[0][0]

    def place(difference: float, score: float) -> tuple[float, float]:
        return _scale(difference, -reach, reach, LEFT, RIGHT), _scale(score, 0, 1, BOTTOM, TOP)

    path = "M" + " L".join("{},{}".format(*place(*point)) for point in curve)
    x_ticks = [(place(tick, 0)[0], f"{tick:+}" if tick else "0") for tick in range(-reach, reach + 1, reach // 2)]
    y_ticks = [(place(0, score)[1], f"{score:.2f}") for score in (0, 0.25, 0.5, 0.75, 1)]
    return Chart(path, x_ticks, y_ticks, [(*place(difference, score), label) for difference, score, label in pairings])
