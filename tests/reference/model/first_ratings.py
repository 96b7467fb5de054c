"""An unrated player's pool, and the first rating that it earns."""

from dataclasses import replace
from fractions import Fraction

from tests.reference.model.tables import difference_for, half_up


def pool(record, card, month):
    """Their games as an unrated player on the last 26 lists (7.1.4), since a list last showed them rated."""
    last_rated = max((earlier for earlier, entries in record.lists.items() if entries[card].rating), default=0)
    after = max(last_rated, month - 26)
    return [side for side in record.sides if side.card == card and side.own is None and side.game.list > after]


def group(side):
    """Games that share these stand or fall together."""
    return side.game.list, side.game.start


def from_first_score(sides):
    """8.2.1."""
    scored = [group(side) for side in sides if side.score]
    if not scored:
        return []
    return [side for side in sides if group(side) >= min(scored)]


def performance(sides):
    """With two draws against 1800 added (8.2.2), and at most 2200 (8.2.3)."""
    games = len(sides) + 2
    average = Fraction(sum(side.opponent for side in sides) + 2 * 1800, games)
    points = Fraction(sum(side.score for side in sides), 2) + 1
    return min(2200, half_up(average + difference_for(half_up(100 * points / games))))


def after_pool(step, card):
    previous = step.previous[card]
    sides = from_first_score(pool(step.record, card, step.month))
    if len(sides) < 5 or performance(sides) < 1400:
        return previous
    return replace(previous, rating=performance(sides), career=len(sides), games=len(sides), last=step.month, seen=True)
