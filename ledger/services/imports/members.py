"""Importing a member list or a rating list: players are added and updated, all or none."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ledger import clock
from ledger.dates import month_name, month_of
from ledger.errors import LedgerError, Refused
from ledger.messages import Message, Note, Phrase, Plural, Problem, Remedy, SetOption, TakeAction
from ledger.options import ImportOptions
from ledger.progress import announce, track
from ledger.questions import Questions
from ledger.readers import read_members
from ledger.records import Member, Reading
from ledger.services.changes import Change, Consent, record
from ledger.services.identity.details import DETAILS, differences
from ledger.services.identity.lookup import Register, has_own_id, keys_of
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.identity.traces import Trace
from ledger.services.imports.member_guests import MemberGuests
from ledger.services.imports.member_ratings import MemberRatings, StoredRatings
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.lists.revise import first_list_of
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.given import OPENINGS, STARTS
from ledger.store.imports import note_empty_import, remember_answers, remembered_answers
from ledger.store.log_text import LogText, Mention
from ledger.store.players import Player
from ledger.views.receipts import FileRead, MemberReceipt, nothing_new
from ledger.views.records import Named

_MOST_NAMED = 200  # On the receipt.


def import_members(database: Database, path: Path, options: ImportOptions, consent: Consent) -> MemberReceipt:
    with database.reading() as connection:
        questions = Questions(options.answers, remembered_answers(connection))
    reading, batches = read_members(path, options, questions)
    return store_members(database, reading, batches, options, consent, questions)


def store_members(
    database: Database,
    reading: Reading,
    batches: Iterable[list[Member]],
    options: ImportOptions,
    consent: Consent,
    questions: Questions,
    only_new: bool = False,
) -> MemberReceipt:
    """With `only_new`, a member who is in the ledger already is a problem, unless said to be a namesake."""
    if options.list > month_of(clock.today()) + 1:
        month = month_name(options.list)
        phrase = Phrase("List {month} lies in the future, so it cannot be the opening list", month=month)
        raise LedgerError(Problem("opening-list-in-future", phrase))
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        members = _MemberImport(state, reading.file, options, questions, only_new)
        for batch in track(batches, Phrase("Reading players")):
            members.take(batch)
        problems = [*members.problems, *members.ratings.check(), *questions.open]
        if reading.problems or problems:
            raise Refused(reading.problems + problems)

        announce(Phrase("Storing ratings"))
        stored = members.ratings.store(members.first_new)
        stored.notes += members.guests.store(members.first_new)
        receipt = MemberReceipt(
            players_added=members.added,
            players_updated=len(members.updates),
            ratings=stored.count,
            warnings=[*reading.warnings, *stored.notes, *members.notes(), *questions.unused_answers()],
            file=FileRead(reading.file, reading.format, reading.encoding, reading.assumptions),
            new_players=members.named_new,
            updates=members.worded_updates() + stored.worded_changes(state, _MOST_NAMED),
            outcome=nothing_new(),
        )
        if members.added or members.updates or stored.count or members.guests.has_changes or questions.answered:
            number = log.next_line(connection)
            receipt.outcome = record(database, connection, members.as_change(stored), consent)
            remember_answers(connection, number, questions.to_remember)
            if not only_new:
                receipt.outcome.id = str(number)
                members.as_undo_record(stored).save(connection, number, members.traces)
        elif not only_new:
            note_empty_import(connection)
        return receipt


class _MemberImport:
    """Stores a list batch by batch, as FIDE's has millions of rows, and keeps what the receipt needs."""

    def __init__(
        self, state: LedgerState, file: str, options: ImportOptions, questions: Questions, only_new: bool
    ) -> None:
        self._state = state
        self._file = file
        self._options = options
        self._questions = questions
        self._only_new = only_new
        self._erased_rows = 0
        self._with_new_birth_year: list[int] = []
        self.first_new = 0
        self.added = 0
        self.named_new: list[Named] = []
        self.updates: dict[int, tuple[Player, Player]] = {}  # Before and after.
        self.ratings = MemberRatings(state, file, options)
        self.guests = MemberGuests(state)
        self.problems: list[Problem] = []
        self.traces: list[Trace] = []

    def take(self, batch: list[Member]) -> None:
        identifier = Identifier(self._state, self._options, self._questions, self.first_new, self._only_new)
        register = identifier.register
        self.first_new = self.first_new or register.first_new
        scope = f"player {self.first_new}" if self._only_new else "members"  # A typed-in player is never a repeat.
        (numbers,) = identifier.identify([Roll(self._file, batch, are_distinct=True, scope=scope)])
        register.load(numbers)

        seen = set()
        living = []
        for member, number in zip(batch, numbers, strict=True):
            player = register.by_number[number]
            if player.erased_from:
                self._erased_rows += 1
                continue
            if number < register.first_new or number in seen:
                self._update(register, player, member)
            seen.add(number)
            living.append((player, member))
        self.ratings.collect(living)
        self.guests.collect(living)
        self.traces += identifier.save()

        self.added += len(register.new)
        for number in register.new[: _MOST_NAMED - len(self.named_new)]:
            player = register.by_number[number]
            self.named_new.append(Named(player.id, player.name))
        self.problems += identifier.problems

    def _update(self, register: Register, player: Player, member: Member) -> None:
        if self._only_new:
            self.problems.append(_exists_already(player, member))
        values = _new_values(register, player, member)
        holder = register.by_fide_id.get(member.fide_id) if "fide_id" in values else None
        if holder:
            del values["fide_id"]
            if register.kept(holder.number) != register.kept(player.number):
                phrase = Phrase("FIDE id {id} belongs to {player}", id=member.fide_id, player=holder.label)
                self.problems.append(Problem("fide-id-taken", phrase, self._file, member.line))
        if not values:
            return

        changed = player._replace(**values)
        if "name" in values:
            register.rename(player.number, member.name)
        register.update(changed)
        register.add_keys(player.number, keys_of(changed))
        if player.number < self.first_new:
            self.updates[player.number] = player, changed
            if "birth_year" in values:
                self._with_new_birth_year.append(player.number)

    def notes(self) -> list[Message]:
        if not self._erased_rows:
            return []
        phrase = Plural(
            "{count:,} row left out, as the player was erased",
            "{count:,} rows left out, as the player was erased",
            count=self._erased_rows,
        )
        return [Note("erased-members", phrase)]

    def worded_updates(self) -> list[Phrase]:
        shown = list(self.updates.values())[:_MOST_NAMED]
        texts = [text for before, after in shown if (text := differences(before, after))]
        return [
            Phrase("{player}: {changes}", player=after.label, changes=changes)
            for (_, after), changes in zip(shown, worded(self._state, texts), strict=True)
        ]

    def as_undo_record(self, stored: StoredRatings) -> UndoRecord:
        undo = UndoRecord()
        undo.note_players(self.first_new, self.added)
        undo.note_ratings(OPENINGS, stored.openings)
        for starts in (stored.starts, *self.guests.stored):
            undo.note_ratings(STARTS, starts)
        return undo

    def as_change(self, stored: StoredRatings) -> Change:
        added = LogText("members-added", count=self.added)
        if self.added == 1:
            added = LogText("member-added", player=Mention(self.first_new))
        ratings = LogText("member-ratings-stored", count=stored.count)
        detail = LogText("members-imported", added=added, updated=len(self.updates), ratings=ratings)

        affected_lists = [stored.first]
        if self._with_new_birth_year:
            affected_lists.append(first_list_of(self._state, self._with_new_birth_year))
        first = min(filter(None, affected_lists), default=0)
        return Change("player add" if self._only_new else "player import", detail, first)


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
