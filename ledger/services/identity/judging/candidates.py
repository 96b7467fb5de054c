"""Whom a name may mean: a stored player, or somebody whom the same import has named already.

The second kind has a stand-in: a Player with a negative number. Whether that is a new player is settled later, by the
user's answers, so that no answer changes what the other questions are.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ledger.names import name_keys, rotations
from ledger.services.identity.lookup import Register, as_player, can_take_fide_id, id_spellings, typed_id
from ledger.services.identity.names.similar_names import NameIndex, beginnings
from ledger.services.identity.names.spellings import Fit, Knows, facts_of, fit_of, spelling_of
from ledger.services.identity.people import Description
from ledger.store.people import players
from ledger.store.people.players import Player


class Namesake(NamedTuple):
    """A player whose name, or an alias, has the same words."""

    player: Player
    fit: Fit


def is_stand_in(number: int) -> bool:
    return number < 0


class Candidates:
    def __init__(self, register: Register, descriptions: Sequence[Description]) -> None:
        self.register = register
        self._descriptions = descriptions
        self._players: dict[int, Player] = {}  # Stand-ins, and stored players with what the files have added.
        self._by_id: dict[str, int] = {}
        self._by_fide_id: dict[int, int] = {}
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._facts: dict[int, set[str]] = {}
        self._stand_ins = 0

    def player(self, number: int) -> Player:
        return self._players.get(number) or self.register.player(number)

    def with_id(self, text: str) -> Player | None:
        if stored := self.register.with_id(text):
            return self._players.get(stored.number, stored)
        for spelling in id_spellings(text):
            if spelling in self._by_id:
                return self._players[self._by_id[spelling]]
        return None

    def with_fide_id(self, fide_id: int) -> Player | None:
        if stored := self.register.by_fide_id.get(fide_id):
            return self._players.get(stored.number, stored)
        return self._players[self._by_fide_id[fide_id]] if fide_id in self._by_fide_id else None

    def add_stand_in(self, description: Description) -> int:
        self._stand_ins += 1
        number = -self._stand_ins
        person = description.person
        own_id = typed_id(person)
        if own_id and self.with_id(own_id):
            own_id = ""
        fide_id = 0 if self.with_fide_id(person.fide_id) else person.fide_id
        self._players[number] = as_player(person, number, own_id or str(fide_id or f"EB{-number}"), fide_id)
        if own_id:
            self._by_id[own_id] = number
        if fide_id:
            self._by_fide_id[fide_id] = number
        for key in description.keys:
            self._by_key[key].append(number)
        return number

    def note_details(self, number: int, description: Description) -> None:
        """Once a file has given a player's FIDE id or birth year, another one contradicts it."""
        person = description.person
        player = self.player(number)
        if person.fide_id and can_take_fide_id(player, person.fide_id) and not self.with_fide_id(person.fide_id):
            player = player._replace(fide_id=person.fide_id)
            self._by_fide_id[person.fide_id] = number
        self._players[number] = player._replace(birth_year=player.birth_year or person.birth_year)

    def note_spelling(self, number: int, description: Description) -> None:
        self._plain_facts(number).update(facts_of(description.spelling))

    def knows(self, number: int) -> Knows:
        plain = self._plain_facts(number)
        hashes = self._hashed_facts.get(number)
        if not hashes:
            return plain.__contains__
        return lambda fact: fact in plain or self.register.state.hashed(fact) in hashes

    def _plain_facts(self, number: int) -> set[str]:
        if number not in self._facts:
            player = self.player(number)
            names = filter(None, (player.name, player.native_name))
            self._facts[number] = {fact for name in names for fact in facts_of(spelling_of(name))}
        return self._facts[number]

    @cached_property
    def _hashed_facts(self) -> dict[int, set[str]]:
        keys = [key for description in self._descriptions for key in description.keys]
        numbers = [player.number for player in self.register.named(keys)]
        hashes = defaultdict(set)
        for hashed, number in players.recognitions_of(self.register.state.connection, numbers):
            hashes[number].add(hashed)
        return hashes

    def namesakes(self, description: Description) -> list[Namesake]:
        """One for each person: of two records that were merged, the one that fits better."""
        person = description.person
        best: dict[int, Namesake] = {}
        for name in filter(None, (person.name, getattr(person, "native_name", ""))):
            for number in self._filed_under(name_keys(name)):
                namesake = Namesake(self.player(number), fit_of(spelling_of(name), self.knows(number)))
                kept = self.register.kept(number)
                if kept not in best or namesake.fit < best[kept].fit:
                    best[kept] = namesake
        return list(best.values())

    def _filed_under(self, keys: list[str]) -> list[int]:
        stored = [player.number for player in self.register.named(keys)]
        return stored + [number for key in keys for number in self._by_key.get(key, ())]

    def with_like_names(self, description: Description) -> list[Player]:
        """One for each person."""
        numbers = []
        for key in description.keys:
            numbers += self._stored_index.alike(key)
            for position in self._own_index.alike(key):
                numbers += self._by_key.get(self._own_keys[position], ())
        self.register.load(number for number in numbers if not is_stand_in(number))
        alike = self.register.once_each(map(self.player, numbers))
        return [player for player in alike if not player.erased_from]

    @cached_property
    def _unknown(self) -> list[Description]:
        """Those who have no stored id."""
        return [
            description
            for description in self._descriptions
            if not self.register.with_id(description.person.id or description.person.name)
        ]

    @cached_property
    def _all_have_fide_ids(self) -> bool:
        """Then only a stored player with no FIDE id can be one of them under another name."""
        return all(description.person.fide_id for description in self._unknown)

    @cached_property
    def _stored_index(self) -> NameIndex:
        connection = self.register.state.connection
        filed = []
        if self._all_have_fide_ids:
            for number, name, native_name in players.without_fide_id(connection):
                for key in (*name_keys(name), *name_keys(native_name)):
                    filed += [(rotation, number) for rotation in rotations(key)]
            return NameIndex(filed)
        keys = {key for description in self._unknown for key in description.keys}
        for beginning in {beginning for key in keys for beginning in beginnings(key)}:
            filed += players.names_beginning(connection, beginning)
        return NameIndex(filed)

    @cached_property
    def _own_keys(self) -> list[str]:
        if self._all_have_fide_ids:
            return []
        return sorted({key for description in self._unknown for key in description.keys})

    @cached_property
    def _own_index(self) -> NameIndex:
        """The import's own names, by their position among its keys."""
        return NameIndex((rotation, at) for at, key in enumerate(self._own_keys) for rotation in rotations(key))
