"""Birth years that a report gives, and those that it lacks."""

from collections.abc import Iterable

from ledger.messages import Blank, Note, Phrase, Plural, TakeAction
from ledger.rules.history import SPEEDS
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.storing.apply import Applied
from ledger.services.imports.storing.notes import some_names
from ledger.services.state import LedgerState
from ledger.store.people.players import Player
from ledger.store.ratings import lists

_GIVE_YEAR = TakeAction(Phrase("Give a birth year"), "player edit", Blank("WHO"), birth_year=Blank("YEAR"))


def fill_in_birth_years(state: LedgerState, applied: Applied, entrants: Entrants) -> list[Note]:
    """A missing birth year is taken from the report, unless that could alter a published K."""
    register = entrants.register
    offered: dict[int, int] = {}
    for report, numbers in zip(applied.both.rows.reports, entrants.numbers, strict=True):
        for entrant, number in zip(report.entrants, numbers, strict=True):
            # Those found by FIDE id, name and year have the report's year already, and were never loaded.
            player = register.by_number.get(number)
            if player and entrant.birth_year and not (player.birth_year or player.merged_into or player.erased_from):
                offered[number] = entrant.birth_year

    listed = set((lists.read_entries(state.connection, state.published, offered)["card"] // SPEEDS).tolist())
    first_year = state.published[0] // 12 if state.published else 0
    first_junior_year = first_year - max(rules.k_junior_age for _, rules in state.rulebook.rule_sets)
    juniors = []
    for number, year in offered.items():
        player = register.by_number[number]
        if number in listed and year >= first_junior_year:
            juniors.append(player.label)
        else:
            register.update(player._replace(birth_year=year))
    if not juniors:
        return []
    phrase = Phrase(
        "The report has a birth year, which may change K, for players rated without one: {names}",
        names=some_names(juniors),
    )
    return [Note("birth-year-not-taken", phrase, remedies=[_GIVE_YEAR])]


def note_missing_years(state: LedgerState, new_members: Iterable[Player], rated: set[int]) -> list[Note]:
    """`rated` are those to whom the report gave a starting rating."""
    rules = state.rulebook.on(state.coming)
    ageless = {player.number for player in new_members if not player.birth_year}
    if not ageless or not (rules.start_by_age or rules.k_junior != rules.k_other):
        return []
    phrase: Phrase = Plural(
        "{count:,} new player without a birth year, taken as an adult",
        "{count:,} new players without a birth year, taken as adults",
        count=len(ageless),
    )
    unrated = len(ageless - rated)
    if rules.start_rating and unrated:
        phrase = Phrase(
            "{players}; {count:,} with no rating in the report start from {rating}",
            players=phrase,
            count=unrated,
            rating=rules.start_rating,
        )
    return [Note("no-birth-year", phrase, remedies=[_GIVE_YEAR])]
