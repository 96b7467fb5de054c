"""Suggesting pairs of records that may be one person."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ledger.messages import Phrase
from ledger.progress import announce, track
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.database import Database
from ledger.views.records import Named

_SAME_NAME_AND_YEAR = Phrase("the same name and birth year")
_SAME_NAME = Phrase("the same name")
_LIKE_NAMES = Phrase("like names")
_LIKELIEST_FIRST = [_SAME_NAME_AND_YEAR, _SAME_NAME, _LIKE_NAMES]

FiledNames = list[tuple[str, int]]  # A name key and its player.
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


def _candidates(state: LedgerState) -> list[Likeness]:
    """Each pair once, with the older record first, and the likeliest pairs first."""
    announce(Phrase("Reading names"))
    filed = players.names_of(state.connection)
    rows = players.player_columns(state.connection, ("fide_id", "birth_year"))
    # By player number, which counts from 1.
    fide_ids = [0, *(fide_id for fide_id, _ in rows)]
    born = [0, *(year for _, year in rows)]

    visitors = state.visitors()
    pairs: dict[tuple[int, int], Phrase] = {}
    for one, other, why in chain(_same_name_and_year(filed, born), _like_names(filed, fide_ids)):
        keep, drop = sorted(state.merges.get(number, number) for number in (one, other))
        years_differ = born[keep] and born[drop] and born[keep] != born[drop]
        # An event abroad brings hundreds of names. Only one with a member's name and year is worth a look.
        visiting = len(visitors & {keep, drop})
        is_idle = visiting == 2 or (visiting == 1 and why is not _SAME_NAME_AND_YEAR)
        if keep != drop and not years_differ and not is_idle:
            pairs.setdefault((keep, drop), why)
    candidates = [(keep, drop, why) for (keep, drop), why in pairs.items()]
    return sorted(candidates, key=lambda candidate: _LIKELIEST_FIRST.index(candidate[2]))


def _same_name_and_year(filed: FiledNames, born: list[int]) -> Iterator[Likeness]:
    first_holders: dict[tuple[str, int], int] = {}
    for key, number in filed:
        if born[number]:
            first = first_holders.setdefault((key, born[number]), number)
            if first != number:
                yield first, number, _SAME_NAME_AND_YEAR


def _like_names(filed: FiledNames, fide_ids: list[int]) -> Iterator[Likeness]:
    """Only for players without a FIDE id, as two such ids are two people unless name and year both agree."""
    from ledger.services.identity.names.similar_names import NameIndex

    # A name is filed with each of its words in front. One of those is enough.
    wanted = [(key, number) for key, number in filed if not fide_ids[number] and key.split() == sorted(key.split())]
    if not wanted:
        return
    index = NameIndex(filed)
    for key, number in track(wanted, Phrase("Comparing names")):
        same = index.exactly(key)
        for other in index.alike(key):
            yield number, other, _SAME_NAME if other in same else _LIKE_NAMES
