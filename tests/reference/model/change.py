"""What a step's games do to a rating."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

from tests.reference.model.dates import basis_list
from tests.reference.model.entries import Entry
from tests.reference.model.months import month_of
from tests.reference.model.tables import expected_percent, half_away_from_zero

UNCAPPED_FROM = month_of(date(2025, 10, 1))


def rating_difference(facts, side):
    """8.3.1."""
    own = side.own.entry.rating
    is_exempt = own >= 2650 and side.game.event.speed == "standard" and basis_list(facts, side.game) >= UNCAPPED_FROM
    if is_exempt or not facts.fide:
        return own - side.opponent
    return max(-400, min(400, own - side.opponent))


def expected_score(facts, difference):
    if facts.logistic or facts.classic:
        millionths = round(10**6 / (1 + 10 ** (Decimal(-difference) / 400)))
        return Fraction(millionths, 10**6)
    return Fraction(expected_percent(difference), 100)


def change(facts, sides):
    """One sum, with K held by the 700 rule (8.3.3), and one rounding (8.3.4)."""
    total = 0
    for side in sides:
        k = min(side.own.k, 700 // len(sides))
        total += k * (Fraction(side.score, 2) - expected_score(facts, rating_difference(facts, side)))
    return half_away_from_zero(total)


def starts_from(facts, sides):
    """What a player with no rating on the list before begins with: the own rating of their earliest game."""
    if facts.daily:
        return sides[0].own.entry
    return min(sides, key=lambda side: basis_list(facts, side.game)).own.entry


def with_floor(facts, rating):
    """FIDE's floor removes a rating (7.2.1), and a club's holds it."""
    if facts.fide:
        return rating if rating >= 1400 else None
    return max(rating, 100)


def after_games(step, previous, sides):
    """The new rating is not yet in the peak: only a list puts it there."""
    base = previous if previous.rating else starts_from(step.facts, sides)
    return Entry(
        rating=with_floor(step.facts, base.rating + change(step.facts, sides)),
        peak=max(previous.peak, base.peak),
        reached=max(previous.reached, base.reached),
        career=base.career + len(sides),
        last=step.month,
        games=previous.games + len(sides),
        seen=True,
    )
