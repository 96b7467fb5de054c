"""Doubts about people, put as questions."""

import hashlib
from collections.abc import Sequence

from ledger.messages import SEMICOLON, Blank, Phrase, Plural, Series, SetOption
from ledger.questions import Choice, Question
from ledger.services.identity.judging.candidates import is_stand_in
from ledger.services.identity.judging.doubts import MOST_CANDIDATES, Cause, Doubt, Finding
from ledger.services.identity.judging.findings import Findings
from ledger.services.identity.lookup import Person
from ledger.services.identity.names.similar_names import closeness
from ledger.services.identity.people import Description, called
from ledger.store.people.players import Player

# Choices. The others name a player.
NEW = "new"
SAME = "same"
EACH = "each"
BY_NAME = "names"

_ONE = {
    Cause.IDS_OF_TWO_PLAYERS: Phrase('"{name}" has the id {id} of one player and the FIDE id {fide_id} of another'),
    Cause.ID_WITH_OTHER_NAME: Phrase('"{name}" has the {given}, which belongs to {player}, whose name is different'),
    Cause.ID_WITH_OTHER_YEAR: Phrase(
        '"{name}" has the {given}, which belongs to {player}, whose birth year is different'
    ),
    Cause.ID_WITH_OTHER_FIDE_ID: Phrase(
        '"{name}" has the {given}, which belongs to {player}, whose FIDE id is different'
    ),
    Cause.NAME_WITH_OTHER_ID: Phrase('"{name}" is a known name, but with another id'),
    Cause.NAME_WITH_OTHER_YEAR: Phrase('"{name}" is a known name, but with another birth year'),
    Cause.NAME_WITH_OTHER_FEDERATION: Phrase('"{name}" is a known name, but with another federation'),
    Cause.SPELT_OTHERWISE: Phrase('"{name}" has the words of another name, but in another order or with other accents'),
    Cause.REVERSED: Phrase('"{name}" is another name in reverse, and the other names are not written so'),
    Cause.ACCENTS: Phrase('"{name}" differs from another name only in having accents or none'),
    Cause.SHARED_NAME: Phrase('"{name}" is the name of more than one person'),
    Cause.SAID_TO_BE_NEW: Phrase('"{name}" is said to be a new player, but the ledger has a player of that name'),
    Cause.ERASED: Phrase('"{name}" is the name or id of a player who was erased'),
    Cause.UNKNOWN_ID: Phrase('no player has the id "{name}"'),
    Cause.LIKE_NAME: Phrase('"{name}" is close to another name'),
    Cause.BUSY_IN_ROUND: Phrase('"{name}" would be {player}, who has another opponent in the same round of this event'),
    Cause.SAME_GAMES: Phrase('"{name}" is a new name, but seems to have the games of another player of this event'),
}

# Each stands for several doubts, so none needs a singular.
_MANY = {
    Cause.ID_WITH_OTHER_NAME: Phrase("{count:,} people have the id of a player whose name is different"),
    Cause.ID_WITH_OTHER_YEAR: Phrase("{count:,} people have the id of a player whose birth year is different"),
    Cause.ID_WITH_OTHER_FIDE_ID: Phrase("{count:,} people have the id of a player whose FIDE id is different"),
    Cause.NAME_WITH_OTHER_ID: Phrase("{count:,} names are known, but with other ids"),
    Cause.NAME_WITH_OTHER_YEAR: Phrase("{count:,} names are known, but with other birth years"),
    Cause.NAME_WITH_OTHER_FEDERATION: Phrase("{count:,} names are known, but with other federations"),
    Cause.SPELT_OTHERWISE: Phrase(
        "{count:,} names have the words of other names, but in another order or with other accents"
    ),
    Cause.REVERSED: Phrase("{count:,} names are other names in reverse"),
    Cause.ACCENTS: Phrase("{count:,} names differ from other names only in having accents or none"),
    Cause.UNKNOWN_ID: Phrase("{count:,} ids belong to no player"),
    Cause.LIKE_NAME: Phrase("{count:,} names are close to other names"),
    Cause.BUSY_IN_ROUND: Phrase("{count:,} names would be players who have other opponents in the same round"),
    Cause.SAME_GAMES: Phrase("{count:,} new names seem to have the games of other players of this event"),
}

Doubted = tuple[Finding, Doubt]


def can_be_asked_together(cause: Cause) -> bool:
    return cause in _MANY


class Wording:
    """Makes the questions. Their ids and their choices' ids depend on no answer."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    def choice_id(self, player: Player) -> str:
        if not is_stand_in(player.number):
            return f"p{player.number}"
        about = _person(self._findings.of_stand_in[player.number].description)
        return "n" + hashlib.blake2b(repr(about).encode(), digest_size=4).hexdigest()

    def about_one(self, finding: Finding, doubt: Doubt) -> Question:
        description = finding.description
        person = description.person
        candidates = doubt.candidates[:MOST_CANDIDATES]
        choices = [Choice(self.choice_id(player), self._it_is(player)) for player in candidates]
        somebody_new = Phrase("It is a guest") if description.is_members_only else Phrase("It is a new player")
        choices.append(Choice(NEW, somebody_new))
        rows = [Phrase("In the file: {person}", person=_shown(person))]
        rows += map(self._row, candidates)

        given = Phrase("id {id}", id=person.id)
        if doubt.is_about_fide_id:
            given = Phrase("FIDE id {id}", id=person.fide_id)
        holder = self._label(candidates[0]) if candidates else ""
        values = {"name": description.name, "id": person.id, "fide_id": person.fide_id}
        phrase = _ONE[doubt.cause].filled(given=given, player=holder, **values)

        file, line = _place(description)
        name = f"{description.name}@{line}" if description.twin else description.name
        other_player = SetOption(Phrase("It is another player"), match={name: Blank("ID")})
        return Question("who", self._about(finding, doubt), phrase, choices, rows, file, line, [other_player])

    def about_many(self, group: Sequence[Doubted], unanswered: Sequence[Doubted]) -> Question:
        """The doubts have one cause. Those that the user has settled by name are not shown."""
        cause = group[0][1].cause
        are_newcomers = is_among_newcomers(group[0][1])
        phrase = _MANY[cause].filled(count=len(unanswered))
        all_new = Phrase("They are all new players")
        if all(finding.description.is_members_only for finding, _ in group):
            all_new = Phrase("They are all guests")
        choices = [Choice(NEW, all_new), Choice(EACH, Phrase("Ask about each of them"))]
        if are_newcomers and cause is Cause.LIKE_NAME:
            phrase = Phrase("{count:,} new names are close to other new names", count=len(unanswered))
        elif any(len(doubt.candidates) == 1 for _, doubt in group):
            choices.insert(0, Choice(SAME, Phrase("Each is the player beside it, where there is only one")))
        about = sorted(repr(self._about(finding, doubt)) for finding, doubt in group)
        files = {finding.description.roll.file for finding, _ in unanswered}
        file = files.pop() if len(files) == 1 else ""
        return Question("who-many", about, phrase, choices, self._pairs(unanswered), file)

    def about_fide_ids(self, file: str, doubts: Sequence[Doubted]) -> Question:
        phrase = Plural(
            "{count:,} FIDE id does not go with its name, so the file's ids may not be FIDE ids",
            "{count:,} FIDE ids do not go with their names, so the file's ids may not be FIDE ids",
            count=len(doubts),
        )
        choices = [
            Choice(BY_NAME, Phrase("They are not FIDE ids, so go by the names")),
            Choice(EACH, Phrase("They are FIDE ids, so ask about these players")),
        ]
        scopes = sorted({finding.description.roll.scope for finding, _ in doubts})
        own_ids = SetOption(Phrase("They are our own ids"), ids="own")
        return Question("not-fide-ids", scopes, phrase, choices, self._pairs(doubts), file, other_remedies=[own_ids])

    def _about(self, finding: Finding, doubt: Doubt) -> object:
        """With the stored namesakes, so that an answer lapses if another one joins the ledger meanwhile."""
        description = finding.description
        scope = description.roll.scope if doubt.cause.is_for_one_roll else ""
        namesakes = [player.number for player in self._findings.register.named(description.keys)]
        return _person(description), scope, namesakes

    def _pairs(self, doubts: Sequence[Doubted]) -> list[Phrase]:
        """The closest first, as only the first few are shown."""
        rows: list[Phrase] = []
        for finding, doubt in sorted(doubts, key=_closeness, reverse=True):
            person = _shown(finding.description.person)
            if doubt.candidates:
                others = Series(map(self._shown_player, doubt.candidates), SEMICOLON, 3)
                rows.append(Phrase("{person} may be {others}", person=person, others=others))
            else:
                rows.append(person)
        return rows

    def _it_is(self, player: Player) -> Phrase:
        if not is_stand_in(player.number):
            return Phrase("It is {player}", player=player.label)
        description = self._findings.of_stand_in[player.number].description
        file, line = _place(description)
        place = Phrase("{file}, line {line}", file=file, line=line) if file else Phrase("game {number}", number=line)
        return Phrase('It is the same person as "{name}" ({place})', name=description.name, place=place)

    def _label(self, player: Player) -> str:
        return f'"{player.name}"' if is_stand_in(player.number) else player.label

    def _row(self, player: Player) -> Phrase:
        if is_stand_in(player.number):
            return Phrase("Also in this import: {person}", person=self._shown_player(player))
        return Phrase("In the ledger: {person}", person=self._shown_player(player))

    def _shown_player(self, player: Player) -> Phrase:
        if is_stand_in(player.number):
            return _shown(self._findings.of_stand_in[player.number].description.person)
        return _shown(self._findings.register.player(player.number))


def is_among_newcomers(doubt: Doubt) -> bool:
    return bool(doubt.candidates) and all(is_stand_in(player.number) for player in doubt.candidates)


def _person(description: Description) -> tuple[str, str, int, str]:
    scope = description.roll.scope if description.twin else ""
    return description.name, description.identity, description.twin, scope


def _place(description: Description) -> tuple[str, int]:
    appearance = next(appearance for appearance in description.appearances if appearance.is_needed)
    return appearance.roll.file, appearance.line


def _closeness(doubted: Doubted) -> float:
    finding, doubt = doubted
    return closeness(finding.description.name, doubt.candidates[0].name) if doubt.candidates else 0


def _shown(person: Person | Player) -> Phrase:
    """Never with the birth year, as an arbiter may be reading."""
    details: list[object] = []
    if person.id and person.id != str(person.fide_id):
        details.append(Phrase("id {id}", id=person.id))
    if person.fide_id:
        details.append(Phrase("FIDE id {id}", id=person.fide_id))
    details += filter(None, (getattr(person, "native_name", ""), getattr(person, "club", ""), person.federation))
    name = person.name if isinstance(person, Player) else called(person)
    if not details:
        return Series([name])
    return Phrase("{name} ({details})", name=name, details=Series(details))
