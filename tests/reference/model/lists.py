"""Every list, from the facts."""

from copy import deepcopy
from dataclasses import replace

from tests.reference.model import dates
from tests.reference.model.change import after_games, with_floor
from tests.reference.model.counting import counted_sides
from tests.reference.model.first_ratings import after_pool
from tests.reference.model.past_lists import before_the_ledger, opening_list
from tests.reference.model.steps import Record, Step, days_of_play


def take(step):
    """The entries that a step leaves."""
    sides = counted_sides(step)
    step.record.sides += sides
    entries = dict(step.previous)
    for card in {side.card for side in sides}:
        rated = [side for side in sides if side.card == card and side.own]
        entries[card] = after_games(step, step.previous[card], rated) if rated else after_pool(step, card)
    return entries


def adjusted(facts, entry, rating):
    """The officer's figure comes after the list's games, and before the floor."""
    return replace(entry, rating=with_floor(facts, rating), seen=True)


def with_peak(entry):
    return replace(entry, peak=max(entry.peak, entry.rating or 0))


def monthly_list(record, month):
    facts = record.facts
    games = [game for game in facts.games if game.list == month]
    entries = {card: replace(entry, games=0) for card, entry in record.entries(month - 1).items()}
    if facts.daily:
        for day, days_games in days_of_play(games):
            entries = take(Step(record, month, days_games, entries, day))
    else:
        entries = take(Step(record, month, games, entries))
    for card, rating in facts.adjustments.get(month, {}).items():
        entries[card] = adjusted(facts, entries[card], rating)
    return {card: with_peak(entry) for card, entry in entries.items()}


def replay(facts):
    """The record up to the last published list."""
    record = Record(facts, before_the_ledger(facts))
    if facts.published is not None:
        for month in range(facts.first, facts.published + 1):
            record.lists[month] = opening_list(facts) if month == facts.opening else monthly_list(record, month)
    return record


def look_ahead(facts):
    """The record as it would be if the coming list, and every later one that has a game, were published."""
    ahead = deepcopy(facts)
    months = [dates.rating_list(ahead, game) for game in dates.waiting(ahead)]
    dates.publish(ahead, max([facts.published + 1, *months]))
    return replay(ahead)
