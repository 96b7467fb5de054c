"""Whether a person in a file is a known player, somebody new, or a doubt. No answer of the user's counts here."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from ledger.names import abbreviates, name_key
from ledger.records import LONG_LIST
from ledger.services.identity.judging.candidates import Candidates, Namesake, is_stand_in
from ledger.services.identity.judging.doubts import Cause, Conclusion, Doubt
from ledger.services.identity.judging.habits import Habit
from ledger.services.identity.judging.visitors import Visitors
from ledger.services.identity.lookup import Person, has_own_id, keys_of, name_or_id, typed_id
from ledger.services.identity.names.similar_names import closeness, is_slip_or_short_form
from ledger.services.identity.names.spellings import Fit, differs_in_having_accents, facts_of, fit_of
from ledger.services.identity.people import Description
from ledger.store.people import players
from ledger.store.people.players import Player

_LONGEST_ID = 12


def _differ(one: int, other: int) -> bool:
    return bool(one and other and one != other)


def _has_other_id(person: Person, player: Player) -> bool:
    return _differ(person.fide_id, player.fide_id) or bool(person.id and has_own_id(player))


def _has_other_year(person: Person, player: Player) -> bool:
    return _differ(person.birth_year, player.birth_year)


def agrees(person: Person, player: Player) -> bool:
    return not _has_other_id(person, player) and not _has_other_year(person, player)


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text.upper())


class IdentityRules:
    def __init__(
        self, known: Candidates, descriptions: Sequence[Description], habits: Mapping[str, Habit], first_of_import: int
    ) -> None:
        self._known = known
        self._register = known.register
        self._habits = habits
        self._visitors = Visitors(known.register)
        self._first_of_import = first_of_import
        self._by_key: dict[str, list[Description]] = defaultdict(list)
        for description in descriptions:
            self._by_key[description.spelling.key].append(description)

    def conclusion(self, description: Description, looks_for_like_names: bool = True) -> Conclusion:
        return self._visitors.revised(description, self._by_id_or_name(description, looks_for_like_names))

    def _by_id_or_name(self, description: Description, looks_for_like_names: bool) -> Conclusion:
        person = description.person
        if player := self._register.with_id_in_cell(person):
            return player
        by_id = self._known.with_id(person.id)
        by_fide_id = self._known.with_fide_id(person.fide_id)
        if by_id and by_fide_id and not self._register.are_one(by_id, by_fide_id):
            return Doubt(Cause.IDS_OF_TWO_PLAYERS, [by_id, by_fide_id])
        if player := by_fide_id or by_id:
            return self._by_id(description, player)
        if namesakes := self._possible_namesakes(description):
            return self._by_name(description, namesakes)
        return self._by_likeness(description) if looks_for_like_names else None

    def has_namesakes(self, description: Description) -> bool:
        """Among the import's own people."""
        return len(self._by_key[description.spelling.key]) > 1

    def _is_from_this_import(self, player: Player) -> bool:
        return is_stand_in(player.number) or player.number >= self._first_of_import

    # A known id.

    def _by_id(self, description: Description, player: Player) -> Conclusion:
        """Two swapped digits must not rate a stranger."""
        person = description.person
        namesakes = [namesake.player for namesake in self._known.namesakes(description)]
        name_fits = self._name_goes_with_id(description, player, namesakes)
        has_other_year = _has_other_year(person, player)
        if description.is_member and not self._is_from_this_import(player):
            # A member list may correct the year or a part of the name, but not both at once.
            if name_fits or (not has_other_year and not namesakes and self._is_renamed(description, player)):
                return player
        elif name_fits and not has_other_year and not _differ(person.fide_id, player.fide_id):
            return player

        if not name_fits:
            cause = Cause.ID_WITH_OTHER_NAME
        elif has_other_year:
            cause = Cause.ID_WITH_OTHER_YEAR
        else:
            cause = Cause.ID_WITH_OTHER_FIDE_ID
        others = [namesake for namesake in namesakes if not self._register.are_one(namesake, player)]
        return Doubt(cause, [player, *others], is_about_fide_id=not self._known.with_id(person.id))

    def _name_goes_with_id(self, description: Description, player: Player, namesakes: list[Player]) -> bool:
        stored_keys = keys_of(player)
        if not description.keys or not stored_keys or player.name == player.id:
            return True
        is_known_name = any(self._register.are_one(other, player) for other in namesakes)
        if is_known_name or set(description.keys) & set(stored_keys):
            return True
        # Relatives have like names and neighbouring ids, so a short form will not do if it is another's name.
        is_short_form = any(abbreviates(mine, theirs) for mine in description.keys for theirs in stored_keys)
        return is_short_form and all(_has_other_year(description.person, other) for other in namesakes)

    def _is_renamed(self, description: Description, player: Player) -> bool:
        """A new surname, or a number given to a new member? Where games are at stake, one word is not enough."""
        person = description.person
        pairs = [(mine, theirs) for mine in description.keys for theirs in keys_of(player)]
        if any(is_slip_or_short_form(mine, theirs) for mine, theirs in pairs):
            return True
        if not any(set(mine.split()) & set(theirs.split()) for mine, theirs in pairs):
            return False
        has_same_year = person.birth_year and player.birth_year
        has_both_ids = person.id and person.fide_id and person.fide_id == player.fide_id
        return bool(has_same_year or has_both_ids or not len(self._register.state.games_of([player.number])))

    # A known name.

    def _by_name(self, description: Description, namesakes: list[Namesake]) -> Conclusion:
        person = description.person
        agreeing = [namesake for namesake in namesakes if agrees(person, namesake.player)]
        if not agreeing:
            candidates = _players(namesakes)
            if _has_other_id(person, candidates[0]):
                return Doubt(Cause.NAME_WITH_OTHER_ID, candidates, is_about_fide_id=not person.id)
            return Doubt(Cause.NAME_WITH_OTHER_YEAR, candidates)

        fitting = [namesake for namesake in agreeing if namesake.fit is not Fit.CONTRADICTS]
        if not fitting:
            return Doubt(Cause.SPELT_OTHERWISE, _players(agreeing))
        exact = [namesake for namesake in fitting if namesake.fit is Fit.EXACT]
        if len(exact) == 1 and is_stand_in(exact[0].player.number):
            fitting = exact
        elif exact:
            fitting = [other for other in fitting if other in exact or not self._is_told_apart(description, other)]
        if len(fitting) > 1:
            causes = [self._against_habit(description, namesake) for namesake in fitting]
            cause = causes[0] if all(causes) else None
            return Doubt(cause or Cause.SHARED_NAME, _players(fitting))
        cause = self._cause_for_doubt(description, fitting[0])
        return Doubt(cause, _players(fitting)) if cause else fitting[0].player

    def _is_told_apart(self, description: Description, namesake: Namesake) -> bool:
        """Whether a name that is exactly one player's cannot be this file's way of writing another's."""
        if self._against_habit(description, namesake):
            return True
        knows = self._known.knows(namesake.player.number)
        others = self._by_key[description.spelling.key]
        return any(fit_of(other.spelling, knows) is Fit.EXACT and description.is_apart_from(other) for other in others)

    def _against_habit(self, description: Description, namesake: Namesake) -> Cause | None:
        habit = self._habits[description.roll.file]
        if not habit.allows(namesake.fit, bool(description.spelling.comma)):
            return Cause.REVERSED
        if habit.is_vietnamese and namesake.fit is not Fit.EXACT:
            knows = self._known.knows(namesake.player.number)
            return Cause.ACCENTS if differs_in_having_accents(description.spelling, knows) else None
        return None

    def _possible_namesakes(self, description: Description) -> list[Namesake]:
        namesakes = self._visitors.without_far_namesakes(description, self._known.namesakes(description))
        return [namesake for namesake in namesakes if not self._is_someone_else(description, namesake)]

    def _is_someone_else(self, description: Description, namesake: Namesake) -> bool:
        """Whether the files leave no doubt of it."""
        person = description.person
        player = namesake.player
        if description.is_member and description.has_id:
            return self._is_another_member(person, player)
        others = self._others_who_are(description, player)
        differences = [
            _has_other_id(person, player),
            _has_other_year(person, player),
            namesake.fit is Fit.CONTRADICTS,
            bool(others),
        ]
        if sum(differences) > 1:  # A single one may be a slip.
            return True
        if not others:
            return False
        if namesake.fit is Fit.EXACT:
            # Only the rows of a report are sure to be no repeats. Nothing says which of them is a stored player.
            return is_stand_in(player.number) and not description.is_member
        return any(name_key(other.name) == description.spelling.key for other in others)

    def _is_another_member(self, person: Person, player: Player) -> bool:
        """In a member list, different ids are different people."""
        if self._is_from_this_import(player):
            return True
        lost_its_zeros = person.id and person.id.lstrip("0") == player.id.lstrip("0")  # As a spreadsheet does.
        return _has_other_id(person, player) and not lost_its_zeros

    def _others_who_are(self, description: Description, player: Player) -> list[Person]:
        numbers = {player.number, self._register.kept(player.number)}
        return [other for number in numbers for other in description.others_who_are(number)]

    def _cause_for_doubt(self, description: Description, namesake: Namesake) -> Cause | None:
        """Where a name fits one player only, the rest of the file may still speak against it."""
        player, fit = namesake
        # A name against its own id is a faulty row, which the import refuses as such.
        if self._others_who_are(description, player) and not description.meets_id_of(player):
            return Cause.SHARED_NAME
        habit = self._habits[description.roll.file]
        for rival in self._rivals(description, namesake):
            between = fit_of(description.spelling, facts_of(rival.spelling).__contains__)
            if description.is_apart_from(rival):
                return Cause.SHARED_NAME
            if between is Fit.CONTRADICTS and fit is not Fit.EXACT:
                return Cause.SPELT_OTHERWISE
            if between is Fit.TURNED and fit not in (Fit.EXACT, habit.usual_end):
                return Cause.REVERSED
        return self._against_habit(description, namesake)

    def _rivals(self, description: Description, namesake: Namesake) -> list[Description]:
        """The import's other people who have as good a claim to be this player."""
        person = description.person
        player = namesake.player
        has_same_year = person.birth_year and person.birth_year == player.birth_year
        rivals = []
        for other in self._by_key[description.spelling.key]:
            if (other.name, other.identity, other.twin) == (description.name, description.identity, description.twin):
                continue
            if self._known.with_id(other.person.id) or self._known.with_fide_id(other.person.fide_id):
                continue
            if not agrees(other.person, player) or (has_same_year and not other.person.birth_year):
                continue
            fit = fit_of(other.spelling, self._known.knows(player.number))
            is_weaker = fit is Fit.CONTRADICTS or (namesake.fit is Fit.EXACT and fit is not Fit.EXACT)
            if not is_weaker and not self._is_someone_else(other, Namesake(player, fit)):
                rivals.append(other)
        return rivals

    # Neither.

    def _by_likeness(self, description: Description) -> Doubt | None:
        person = description.person
        is_in_long_list = description.is_member and len(description.roll.people) > LONG_LIST
        if not description.keys or (description.has_id and is_in_long_list):
            return None
        cell = name_or_id(person)
        if cell and typed_id(person) == cell and _shape(cell) in self._id_shapes:
            return Doubt(Cause.UNKNOWN_ID, self._with_other_zeros(cell))
        alike = [player for player in self._known.with_like_names(description) if self._may_be(description, player)]
        alike.sort(key=lambda player: -closeness(description.name, player.name))
        return Doubt(Cause.LIKE_NAME, alike) if alike else None

    def _may_be(self, description: Description, player: Player) -> bool:
        """Whether nothing but the name speaks against it."""
        if description.is_member and description.has_id and self._is_from_this_import(player):
            return False
        return agrees(description.person, player) and not self._others_who_are(description, player)

    def _with_other_zeros(self, text: str) -> list[Player]:
        padded = [text.lstrip("0").zfill(length) for length in range(_LONGEST_ID)]
        return list(players.players_by(self._register.state.connection, "id", padded).values())

    @cached_property
    def _id_shapes(self) -> set[str]:
        return set(map(_shape, players.some_ids(self._register.state.connection)))


def _players(namesakes: list[Namesake]) -> list[Player]:
    return [namesake.player for namesake in namesakes]
