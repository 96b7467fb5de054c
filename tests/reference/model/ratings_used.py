"""Which rating a game uses."""

from tests.reference.model.entries import Entry, k_factor
from tests.reference.model.guests import guest_rating
from tests.reference.model.starting import starting_entry
from tests.reference.model.steps import Own


def standard_stands_in(facts, speed):
    """RB 7.2.1."""
    return speed != "standard" and not facts.classic


def as_opponent(step, who, game):
    speed = game.event.speed
    speeds = [speed, "standard"] if standard_stands_in(step.facts, speed) else [speed]
    player = step.facts.players[who]
    if player.guest:
        return guest_rating(player, game, speeds)
    basis = step.basis(game)
    for source in speeds:
        if basis[who, source].rating:
            return basis[who, source].rating
    if basis[who, speed].seen:
        return None
    start = starting_entry(step, who, game)
    return start.rating if start else None


def own_rating(step, who, game):
    facts = step.facts
    speed = game.event.speed
    month = step.k_month(game)
    on_basis = step.basis(game)[who, speed]
    standard = step.basis(game)[who, "standard"]
    previous = step.previous[who, speed]
    if on_basis.rating and previous.rating:
        return Own(on_basis, k_factor(facts, who, on_basis, month))
    if standard_stands_in(facts, speed) and standard.rating:
        without_peak = Entry(standard.rating, career=standard.career)
        return Own(without_peak, k_factor(facts, who, standard, month))
    if previous.rating:  # 8.2.4
        return Own(previous, k_factor(facts, who, previous, step.month - 1))
    if not previous.seen and (start := starting_entry(step, who, game)):
        return Own(start, k_factor(facts, who, start, month))
    return None
