"""The games that count, and for whom."""

from collections import Counter
from datetime import date

from tests.reference.model.dates import basis_list
from tests.reference.model.facts import FORFEITS, SCORES
from tests.reference.model.months import month_of
from tests.reference.model.ratings_used import as_opponent, own_rating
from tests.reference.model.steps import Side

GAP_FROM = month_of(date(2024, 12, 1))


def is_after_the_decision(game):
    """One player had more than half of the match's points before this game."""
    points = Counter()
    for other in game.event.games:
        if other.round < game.round:
            white, black = (SCORES | FORFEITS)[other.result]
            points[other.white] += white
            points[other.black] += black
    return max(points.values(), default=0) > game.event.match_games


def breaks_match_rules(game, ratings):
    """Clause 6."""
    if not game.event.match_games:
        return False
    return None in ratings or (is_after_the_decision(game) and not game.event.waive_match)


def is_too_fast_for_standard(facts, game, ratings):
    """Clause 1."""
    if not game.clock or not facts.fide or game.event.waive_time:
        return False
    highest = max(rating or 0 for rating in ratings)
    minutes = 120 if highest >= 2400 else 90 if highest >= 1800 else 60
    return game.clock.minutes < minutes or game.clock.first_period < 30


def has_too_wide_a_gap(facts, game, ratings):
    """RB 7.3.1."""
    if facts.classic or basis_list(facts, game) < GAP_FROM or None in ratings:
        return False
    return max(ratings) > 2600 and max(ratings) - min(ratings) >= 600


def counts(facts, game, ratings):
    if game.result not in SCORES or game.excluded or game.event.withdrawn:
        return False
    if breaks_match_rules(game, ratings):
        return False
    if game.event.speed == "standard":
        return not is_too_fast_for_standard(facts, game, ratings)
    if game.clock and (game.clock.minutes <= 3 or not game.clock.equal):  # RB 1.1, RB 1.2
        return False
    return not has_too_wide_a_gap(facts, game, ratings)


def counted_sides(step):
    """A game counts for each member whose opponent has a rating."""
    sides = []
    for game in step.games:
        ratings = [as_opponent(step, who, game) for who in game.players]
        if not counts(step.facts, game, ratings):
            continue
        for who, opponent, score in zip(game.players, reversed(ratings), SCORES[game.result], strict=True):
            if opponent is not None and not step.facts.players[who].guest:
                sides.append(Side(game, who, own_rating(step, who, game), opponent, score))
    return sides
