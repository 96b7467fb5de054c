"""A key for each closed list, which changes with anything that its pages could show.

A list is closed once a later one is published. Its key covers every stored fact up to that list, and is made with the
ledger's salt, so that nobody can test a guess at a name or a birth year against it.
"""

from dataclasses import replace
from itertools import pairwise

from ledger import clock
from ledger.dates import Month, first_day
from ledger.language import speaking
from ledger.services.site.contents import SiteContents
from ledger.store.facts_by_list import facts_by_list
from ledger.store.people import players


def closed_list_keys(contents: SiteContents, program: str) -> dict[Month, str]:
    """`program` stands for all that draws the pages."""
    state = contents.state
    front = contents.front
    unchanging_front = replace(front, months=[], coming="", version=0, rated_lists=front.rated_lists[:1])
    erased = sorted(players.erased_by(state.connection, state.last + 1).tolist())
    key = state.hashed(repr((program, unchanging_front, state.opening, erased)))

    facts = facts_by_list(state.connection, state.merges)
    # A later event can change what an earlier namesake is called.
    with speaking("en"):
        for month, event in contents.events_on_lists:
            facts[month].append(str(contents.event_lines[event].name))

    unhashed = sorted(facts, reverse=True)
    keys = {}
    for month, following in pairwise(state.all_lists):
        while unhashed and unhashed[-1] <= month:
            key = state.hashed(repr((key, facts[unhashed.pop()])))
        paid_on = min(first_day(month), clock.today())  # Who counts as paid up on a list that was published early.
        keys[month] = state.hashed(repr((key, month, following, paid_on)))
    return keys
