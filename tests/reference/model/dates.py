"""Which list rates a game, and which supplies its ratings."""

from datetime import timedelta

from tests.reference.model.facts import SCORES
from tests.reference.model.months import first_day, month_of


def start_and_end(facts, game):
    event = game.event
    if event.name:
        first = min(event.days)
        last = max(event.days)
        is_longer = event.season or not facts.fide or (last - first).days + 1 > 30
        if game.day is None or not is_longer:
            return first, last
    return game.day.replace(day=1), game.day


def own_list(facts, game):
    """The list that rates a game which is reported in time (7.1.3)."""
    _, end = start_and_end(facts, game)
    earliest = end + timedelta(3 if facts.fide else 1)
    month = month_of(end)
    while first_day(month) < earliest:
        month += 1
    return month


def rating_list(facts, game):
    if game.named is not None:
        return game.named
    if facts.published is None:
        return own_list(facts, game)
    return max(own_list(facts, game), facts.published + 1)


def basis_list(facts, game):
    return max(month_of(game.start), facts.opening or 0)


def is_too_late(facts, game):
    """It would land after the third list (9.1)."""
    last_day = max(game.event.days) if game.event.name else game.day
    return facts.fide and rating_list(facts, game) > month_of(last_day) + 3


def is_in_opening_ratings(facts, game):
    return facts.opening is not None and own_list(facts, game) <= facts.opening


def report(facts, games, days=()):
    """Take in new games of one event. `days` are its other dates, such as those of unplayed games."""
    event = games[0].event
    if any(game.list is not None and game.result in SCORES for game in event.games):
        event.season = True
    event.days += days
    event.days += [game.day for game in games if game.day]
    for game in games:
        if game.named is None:
            game.missed = is_too_late(facts, game) or is_in_opening_ratings(facts, game)
    event.games += games
    facts.games += games


def waiting(facts):
    return [game for game in facts.games if game.list is None and not game.missed]


def publish(facts, month):
    """Fix the dates and the list of every game that this list or an earlier one rates."""
    for game in waiting(facts):
        if rating_list(facts, game) <= month:
            game.start, game.end = start_and_end(facts, game)
            game.list = rating_list(facts, game)
    if facts.first is None:
        facts.first = min(game.list for game in facts.games if game.list is not None)
    facts.published = month
