"""The lists from before the ledger began: the opening list, and the past lists before it."""

from dataclasses import replace

from tests.reference.model.dates import rating_list, waiting
from tests.reference.model.entries import Entry, imported
from tests.reference.model.facts import SPEEDS


def becomes_the_opening_list(facts, month):
    """Until a monthly list is published, the latest list loaded does. Then only the one just before the first can."""
    if facts.published == facts.opening:
        return month == max(facts.loaded)
    return facts.opening is None and month == facts.first - 1


def load(facts, month, ratings):
    facts.loaded[month] = ratings
    if not becomes_the_opening_list(facts, month):
        return
    for game in waiting(facts):
        game.missed = rating_list(facts, game) <= month
    facts.opening = month
    facts.first = month
    facts.published = max(facts.published or month, month)


def past_months(facts):
    return sorted(month for month in facts.loaded if month != facts.opening)


def past_peak(facts, card):
    """The highest rating or peak on any past list counts as published. Its K proves nothing."""
    peak = 0
    for month in past_months(facts):
        if given := facts.loaded[month].get(card):
            peak = max(peak, given.rating, given.peak or 0)
    return peak


def before_the_ledger(facts):
    """Everybody is unrated, and has the peak of the past lists."""
    cards = [(who, speed) for who in facts.players for speed in SPEEDS]
    return {card: Entry(peak=past_peak(facts, card)) for card in cards}


def opening_list(facts):
    entries = before_the_ledger(facts)
    for (who, speed), given in facts.loaded[facts.opening].items():
        entry = imported(facts.players[who], given, facts.opening)
        entries[who, speed] = replace(entry, peak=max(entry.peak, entries[who, speed].peak))
    return entries
