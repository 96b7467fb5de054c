"""The rating that a player begins with."""

from dataclasses import replace

from tests.reference.model.entries import Entry, imported


def year_of_first_game(step, who):
    """A game of an earlier step is their first only if it counted."""
    counted = [side.game for side in step.record.sides if side.who == who]
    playing = [game for game in step.games if who in game.players]
    return min(step.year_played(game) for game in counted + playing)


def rating_for_age(step, player):
    if step.facts.classic or player.born is None:
        return 1500
    age = year_of_first_game(step, player.id) - player.born
    if age <= 11:
        return 800
    return 1100 if age <= 17 else 1500


def from_the_officer(player, given, month):
    """A rating from elsewhere is read as of the game that uses it."""
    is_estimate = given.k is None and given.games is None and given.peak is None
    return Entry(given.rating) if is_estimate else imported(player, given, month)


def first_that_exists(step, player, game):
    given = player.starting.get(game.event.speed)
    if given and given.since <= step.month:
        return from_the_officer(player, given, step.k_month(game))
    if step.facts.fide:
        return None
    if player.reported and player.reported.since <= step.month:
        return Entry(player.reported.rating)
    return Entry(rating_for_age(step, player))


def starting_entry(step, who, game):
    """Their starting rating if they have one, with any peak from the past lists."""
    entry = first_that_exists(step, step.facts.players[who], game)
    if entry is None:
        return None
    return replace(entry, peak=max(entry.peak, step.record.unrated[who, game.event.speed].peak))
