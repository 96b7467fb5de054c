"""Telling members from the strangers whom an event abroad brings. No answer of the user's counts here."""

from functools import cached_property

from ledger.services.identity.judging.candidates import Namesake, is_stand_in
from ledger.services.identity.judging.doubts import Cause, Conclusion, Doubt
from ledger.services.identity.lookup import Person, Register, typed_id
from ledger.services.identity.people import Description
from ledger.store.people.guests import home_federation
from ledger.store.people.players import Player

_OF_AN_ID = (Cause.ID_WITH_OTHER_NAME, Cause.ID_WITH_OTHER_YEAR)
# Something speaks against the name, or it is only like the player's.
_OF_A_NAME = (
    Cause.NAME_WITH_OTHER_ID,
    Cause.NAME_WITH_OTHER_YEAR,
    Cause.SPELT_OTHERWISE,
    Cause.REVERSED,
    Cause.ACCENTS,
    Cause.LIKE_NAME,
)


def has_id_of(person: Person, player: Player) -> bool:
    has_fide_id = bool(person.fide_id) and person.fide_id == player.fide_id
    return has_fide_id or person.name in (player.id, str(player.fide_id)) or bool(typed_id(person))


class Visitors:
    """A visitor is a guest with no fixed rating. Which visitor a name is changes no rating, so it is never asked."""

    def __init__(self, register: Register) -> None:
        self._register = register

    def without_far_namesakes(self, description: Description, namesakes: list[Namesake]) -> list[Namesake]:
        """At home, a member's name does not come into doubt because somebody abroad has it too."""
        federation = description.person.federation
        if description.is_members_only or not (federation or len(namesakes) > 1):
            return namesakes
        near = []
        for namesake in namesakes:
            player = namesake.player
            if player.federation in ("", federation) or not self._is_stored_visitor(player):
                near.append(namesake)
        return near if near or federation else namesakes

    def revised(self, description: Description, conclusion: Conclusion) -> Conclusion:
        """Where only members are rated, all that matters is whether a person is one."""
        if not description.is_members_only or conclusion is None:
            return conclusion
        person = description.person
        if isinstance(conclusion, Player):
            if self._may_be_stranger(person, conclusion):
                return Doubt(Cause.NAME_WITH_OTHER_FEDERATION, [conclusion])
            return conclusion

        known = [player for player in conclusion.candidates if not self._is_visitor(player)]
        if conclusion.cause in _OF_A_NAME:
            known = [player for player in known if not self._has_other_federation(person, player)]
            return conclusion._replace(candidates=known) if known else None
        if conclusion.cause is Cause.SHARED_NAME and not known:
            return None
        if conclusion.cause in _OF_AN_ID and not known:
            holder = conclusion.candidates[0]
            return None if any(description.others_who_are(holder.number)) else holder
        return conclusion

    def _may_be_stranger(self, person: Person, player: Player) -> bool:
        if has_id_of(person, player) or player.erased_from or self._is_visitor(player):
            return False
        return self._has_other_federation(person, player)

    def _has_other_federation(self, person: Person, player: Player) -> bool:
        return bool(person.federation) and (player.federation or self._home) not in ("", person.federation)

    def _is_visitor(self, player: Player) -> bool:
        return is_stand_in(player.number) or self._is_stored_visitor(player)

    def _is_stored_visitor(self, player: Player) -> bool:
        return self._register.kept(player.number) in self._stored_visitors

    @cached_property
    def _stored_visitors(self) -> set[int]:
        return self._register.state.visitors()

    @cached_property
    def _home(self) -> str:
        return home_federation(self._register.state.connection)
