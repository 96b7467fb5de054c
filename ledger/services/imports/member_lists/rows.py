"""The rows of member lists, made into players: each is found or added, and brought up to date."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from ledger.dates import Month
from ledger.messages import Phrase, Problem, Remedy, SetOption, TakeAction
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers.members.batches import Batch
from ledger.records import Member
from ledger.rules.history import SPEEDS
from ledger.services.identity.details import DETAILS
from ledger.services.identity.lookup import Register, has_own_id, keys_of
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.identity.traces import Trace
from ledger.services.imports.member_lists.details import Age, DetailsByList
from ledger.services.imports.member_lists.files import MemberFile
from ledger.services.imports.member_lists.placed import PlacedRows
from ledger.services.state import LedgerState
from ledger.store.people.former_details import DATED_DETAILS
from ledger.store.people.players import Player, highest_number
from ledger.store.ratings.given import OPENINGS, given_players

_ERASED = 0  # In place of a player's number.
_details = attrgetter(*DETAILS)
_description = attrgetter("id", *DETAILS)


class MemberRows:
    """Stores players batch by batch, as FIDE's list has millions of rows, and keeps what the receipt needs."""

    def __init__(self, state: LedgerState, options: ImportOptions, questions: Questions, only_new: bool) -> None:
        self.first_new = highest_number(state.connection) + 1
        self.details = DetailsByList(state)
        self.updates: dict[int, tuple[Player, Player]] = {}  # Before and after.
        self.born_on_older_list: list[int] = []  # Those whose birth year came from an older list than their details.
        self.erased_rows = 0
        self.problems: list[Problem] = []
        self.traces: list[Trace] = []
        self._state = state
        self._options = options
        self._questions = questions
        self._only_new = only_new
        self._list = ("", 0)  # The file and the month that are being read.
        self._first_of_list = 0
        # Most rows of a list say just what a newer one did. By description: the player, and that newer list.
        self._met: dict[object, tuple[int, Month]] = {}

    def take(self, file: MemberFile, batch: Batch, more_lists_follow: bool) -> PlacedRows:
        """The rows of erased players are left out."""
        members = batch.members
        months = np.array([0 if member.guest else member.list or file.month for member in members])
        if newest := int(months.take(batch.rating_rows).max(initial=0)):
            self.details.note_list(newest)
        if self._list != (file.reading.file, newest):
            self._list = (file.reading.file, newest)
            self._first_of_list = 0
        numbers = self._numbers(file, members) if more_lists_follow else self._identify(file, members)
        if more_lists_follow and file.reading.is_fide_list:
            self._listed.update(numbers)
        if erased := numbers.count(_ERASED):
            self.erased_rows += erased
            batch = batch.take(np.flatnonzero(numbers))
            numbers = list(filter(None, numbers))
        rows = PlacedRows(file, batch, numbers)
        self.details.note_rows(rows)
        return rows

    def finish(self) -> None:
        """Saves the past lists' details, and frees for the ratings the memory that finding players took."""
        self.details.save()
        self._met = {}
        self._listed = set()

    def _numbers(self, file: MemberFile, members: list[Member]) -> list[int]:
        """Looks only for the people who have not been met in this import, and for their namesakes."""
        descriptions = list(map(_description, members))
        counts = Counter(descriptions)
        numbers = []
        new_names = set()
        for member, description in zip(members, descriptions, strict=True):
            number, month = self._met.get(description, (0, -1))
            numbers.append(number)
            if counts[description] > 1 or not 0 < (member.list or file.month) <= month:
                new_names.add(member.name)

        rows = [row for row, member in enumerate(members) if member.name in new_names]
        found = self._identify(file, [members[row] for row in rows]) if rows else []
        for row, number in zip(rows, found, strict=True):
            numbers[row] = number
            if counts[descriptions[row]] == 1:
                self._met[descriptions[row]] = number, members[row].list or file.month
        return numbers

    def _identify(self, file: MemberFile, members: list[Member]) -> list[int]:
        identifier = Identifier(self._state, self._options, self._questions, self._first_of_list, self._only_new)
        register = identifier.register
        self._first_of_list = self._first_of_list or register.first_new
        scope = f"player {self.first_new}" if self._only_new else "members"  # A typed-in player is never a repeat.
        roll = Roll(file.reading.file, members, are_distinct=True, scope=scope)
        if file.reading.is_fide_list and file.month and self.details.has_other_list_than(file.month):
            # Names and birth years change from one of FIDE's lists to another, but an id is never given twice.
            roll = replace(roll, known_by_fide_id=self._listed)
        (numbers,) = identifier.identify([roll])
        self._bring_up_to_date(register, numbers, members, file)
        _, month = self._list
        traces = register.save(self.details.first_to_show(month))
        self.traces += [trace for trace in traces if trace.player < self.first_new]
        self.problems += identifier.problems
        return numbers

    def _bring_up_to_date(
        self, register: Register, numbers: list[int], members: list[Member], file: MemberFile
    ) -> None:
        """Blanks the numbers of erased players."""
        added = set(register.new)
        register.load(set(numbers) - added)
        for row, (member, number) in enumerate(zip(members, numbers, strict=True)):
            if number in added:
                added.remove(number)  # The player was made from this row. Any other one updates them.
                self.details.note_taken(number, member.list or file.month)
            elif register.by_number[number].erased_from:
                numbers[row] = _ERASED
            else:
                self._update(register, number, member, file)

    @cached_property
    def _listed(self) -> set[int]:
        """The players on the ledger's given lists, to which this import adds its own."""
        state = self._state
        on_opening_list = state.kept(given_players(state.connection, OPENINGS))
        return set(np.append(on_opening_list, state.past_peaks()["card"] // SPEEDS).tolist())

    def _update(self, register: Register, number: int, member: Member, file: MemberFile) -> None:
        player = register.by_number[number]
        if self._only_new:
            self.problems.append(_exists_already(player, member))
        month = member.list or file.month
        age = self.details.age(number, month)
        if age is not Age.OLDER:
            self.details.note_taken(number, month)
        if _details(member) == _details(player) and member.id in ("", player.id):
            return
        values = self._values_by_age(register, player, member, file, age)
        holder = register.by_fide_id.get(member.fide_id) if "fide_id" in values else None
        if holder:
            del values["fide_id"]
            if register.kept(holder.number) != register.kept(number):
                phrase = Phrase("FIDE id {id} belongs to {player}", id=member.fide_id, player=holder.label)
                self.problems.append(Problem("fide-id-taken", phrase, file.reading.file, member.line))
        if not values:
            return

        changed = player._replace(**values)
        if "name" in values:
            register.rename(number, member.name)
        register.update(changed)
        register.add_keys(number, keys_of(changed))
        if number < self.first_new:
            before, _ = self.updates.get(number, (player, player))
            self.updates[number] = before, changed

    def _values_by_age(
        self, register: Register, player: Player, member: Member, file: MemberFile, age: Age
    ) -> dict[str, Any]:
        """What the row changes. An older list only fills in what never changes, such as a missing birth year."""
        values = _new_values(register, player, member)
        if age is Age.OLDER:
            if player.name and "name" in values:
                register.add_alias(player.number, member.name)
            is_lacking = {field: field == "id" or not getattr(player, field) for field in values}
            values = {field: values[field] for field in values if is_lacking[field] and field not in DATED_DETAILS}
            if "birth_year" in values:
                self.born_on_older_list.append(player.number)
            return values

        if age is Age.NEWER:  # It does not inherit the older list's club or title.
            for detail in file.reading.fields.intersection(DATED_DETAILS):
                if getattr(player, detail) and not getattr(member, detail):
                    values[detail] = ""
        return values


def _new_values(register: Register, player: Player, member: Member) -> dict[str, Any]:
    """An empty cell changes nothing. Nor does a name that the player was found by, however it is spelt."""
    values = {}
    for field in DETAILS:
        value = getattr(member, field)
        if value and value != getattr(player, field):
            values[field] = value
    has_same_id = member.id == player.id or (member.fide_id and member.fide_id == player.fide_id)
    if player.name and not has_same_id:
        values.pop("name", None)
    if member.id and not has_own_id(player) and not register.with_id(member.id):
        values["id"] = member.id
    return values


def _exists_already(player: Player, member: Member) -> Problem:
    remedies: list[Remedy] = [TakeAction(Phrase("Change their details"), "player edit", player.id)]
    if not member.id:
        remedies.append(SetOption(Phrase("Add another player of that name"), namesake=True))
    phrase = Phrase("{player} is in the ledger already", player=player.label)
    return Problem("player-exists", phrase, remedies=remedies)
