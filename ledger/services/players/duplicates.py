"""Suggesting pairs of records that may be one person."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product

from ledger.messages import Phrase
from ledger.progress import announce, track
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people import players
from ledger.store.people.namesakes import namesakes
from ledger.views.records import Named

_SAME_NAME_AND_YEAR = Phrase("the same name and birth year")
_SAME_NAME = Phrase("the same name")
_LIKE_NAMES = Phrase("like names")

Holders = dict[str, list[int]]  # By name key, the players who share it.
Likeness = tuple[int, int, Phrase]  # Two players, and why they may be one.


@dataclass
class Suggestion:
    keep: Named
    drop: Named
    why: Phrase


def likely_duplicates(database: Database, limit: int = 200) -> list[Suggestion]:
    """Like names that nothing tells apart: no two birth years, no game against each other."""
    with database.reading() as connection:
        state = LedgerState(connection)
        pairs = []
        for keep, drop, why in _candidates(state):
            games = state.games_of([drop])
            if keep not in games["white"] and keep not in games["black"]:
                pairs.append((keep, drop, why))
            if len(pairs) >= limit:
                break
        names = state.named(number for keep, drop, _ in pairs for number in (keep, drop))
        return [Suggestion(names[keep], names[drop], why) for keep, drop, why in pairs]


def _candidates(state: LedgerState) -> Iterator[Likeness]:
    """Each pair once, with the older record first. The likeliest come first, and the rest are sought only if wanted."""
    announce(Phrase("Reading names"))
    born = players.birth_years(state.connection).tolist()
    holders = namesakes(state.connection)
    # Two FIDE ids are two people, unless name and year both agree.
    without_id = {number for number, _, _ in players.without_fide_id(state.connection)}
    likenesses = chain(
        _same_name_and_year(holders, born), _same_name(holders, without_id), _like_names(state, without_id)
    )

    visitors = state.visitors()
    seen = set()
    for one, other, why in likenesses:
        keep, drop = sorted([state.holder(one), state.holder(other)])
        years_differ = born[keep] and born[drop] and born[keep] != born[drop]
        # An event abroad brings hundreds of names. Only one with a member's name and year is worth a look.
        visiting = len(visitors & {keep, drop})
        is_idle = visiting == 2 or (visiting == 1 and why is not _SAME_NAME_AND_YEAR)
        if keep != drop and not years_differ and not is_idle and (keep, drop) not in seen:
            seen.add((keep, drop))
            yield keep, drop, why


def _same_name_and_year(holders: Holders, born: list[int]) -> Iterator[Likeness]:
    for numbers in holders.values():
        first_of_year: dict[int, int] = {}
        for number in numbers:
            first = first_of_year.setdefault(born[number], number)
            if born[number] and first != number:
                yield first, number, _SAME_NAME_AND_YEAR


def _same_name(holders: Holders, without_id: set[int]) -> Iterator[Likeness]:
    for numbers in holders.values():
        for number, other in product(sorted(without_id.intersection(numbers)), numbers):
            yield number, other, _SAME_NAME


def _like_names(state: LedgerState, without_id: set[int]) -> Iterator[Likeness]:
    from ledger.services.identity.names.similar_names import NameIndex

    if not without_id:
        return
    filed = players.names_of(state.connection)
    index = NameIndex(filed)
    # A name is filed with each of its words in front. One of those is enough.
    wanted = [(key, number) for key, number in filed if number in without_id and key.split() == sorted(key.split())]
    for key, number in track(wanted, Phrase("Comparing names")):
        for other in index.alike(key):
            yield number, other, _LIKE_NAMES
