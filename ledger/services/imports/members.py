"""Importing member lists and rating lists: players are added and updated, all or none."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ledger.dates import Month, month_name
from ledger.errors import Refused
from ledger.messages import Blank, Message, Note, Phrase, Plural, TakeAction
from ledger.options import ImportOptions
from ledger.progress import announce
from ledger.questions import Questions
from ledger.records import HeldFile, Reading
from ledger.services.changes import Change, Consent, record
from ledger.services.identity.details import differences
from ledger.services.imports.member_lists.files import MemberFile, member_files
from ledger.services.imports.member_lists.guests import MemberGuests
from ledger.services.imports.member_lists.ratings import MemberRatings, StoredRatings
from ledger.services.imports.member_lists.rows import MemberRows
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.lists.revise import first_list_of
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText, Mention
from ledger.store.people.players import highest_number
from ledger.store.ratings.given import OPENINGS, STARTS
from ledger.store.results.imports import note_empty_import, remember_answers, remembered_answers
from ledger.views.receipts import FileRead, MemberReceipt, nothing_new

_MOST_NAMED = 200  # On the receipt.
_PEAKS_COUNT = Note(
    "past-peaks", Phrase("Past lists count towards the peaks on published lists, and a peak can decide K.")
)


def import_members(
    database: Database, paths: Path | Sequence[Path | HeldFile], options: ImportOptions, consent: Consent
) -> MemberReceipt:
    """One file, or several, which may be the lists of different months."""
    paths = [paths] if isinstance(paths, Path) else list(dict.fromkeys(paths))
    announce(Phrase("Reading players"))
    with database.reading() as connection:
        questions = Questions(options.answers, remembered_answers(connection))
    files = member_files(paths, options, questions)
    return store_members(database, files, options, consent, questions, are_several=len(paths) > 1)


def store_members(
    database: Database,
    files: Iterable[MemberFile],
    options: ImportOptions,
    consent: Consent,
    questions: Questions,
    *,
    are_several: bool = False,
    only_new: bool = False,
) -> MemberReceipt:
    """With `only_new`, a member who is in the ledger already is a problem, unless said to be a namesake."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        rows = MemberRows(state, options, questions, only_new)
        ratings = MemberRatings(state, options)
        guests = MemberGuests(state)
        readings = _read(files, rows, ratings, guests, are_several)
        problems = [problem for reading in readings for problem in reading.problems]
        problems += [*rows.problems, *ratings.check(), *questions.open]
        if problems:
            raise Refused(problems)

        announce(Phrase("Storing ratings"))
        rows.finish()
        stored = ratings.store(rows.first_new, rows.born_on_older_list)
        stored.notes += guests.store(rows.first_new)
        state = LedgerState(connection)
        receipt = _receipt(state, readings, rows, stored)
        receipt.warnings += questions.unused_answers()
        has_changes = rows.updates or rows.details.has_written or stored.count or guests.has_changes
        if receipt.players_added or has_changes or questions.answered:
            number = log.next_line(connection)
            action = "player add" if only_new else "player import"
            first = _first_list_affected(state, rows, stored)
            notes = (_PEAKS_COUNT,) if stored.has_past_list else ()
            change = Change(action, _log_text(receipt, rows, stored), first, if_revising=notes)
            receipt.outcome = record(database, connection, change, consent)
            LedgerState(connection).past_peaks()  # Packs them, now that the first list is there to hold the pack.
            remember_answers(connection, number, questions.to_remember)
            if not only_new:
                receipt.outcome.id = str(number)
                undo = _undo_record(rows.first_new, receipt.players_added, stored, guests)
                undo.save(connection, number, rows.traces + rows.details.traces)
        elif not only_new:
            note_empty_import(connection)
        return receipt


def _read(
    files: Iterable[MemberFile], rows: MemberRows, ratings: MemberRatings, guests: MemberGuests, are_several: bool
) -> list[Reading]:
    """Stores the players, and collects their ratings."""
    readings = []
    count = 0
    for file in files:
        readings.append(file.reading)
        for batch in file.batches:
            more_lists_follow = are_several or "list" in file.reading.fields
            placed = rows.take(file, batch, more_lists_follow)
            ratings.collect(placed)
            guests.collect(placed, rows.details.is_past)
            count += len(batch.members)
            announce(Phrase("Reading players: {count:,} so far", count=count))
    return readings


def _receipt(state: LedgerState, readings: list[Reading], rows: MemberRows, stored: StoredRatings) -> MemberReceipt:
    added = range(rows.first_new, highest_number(state.connection) + 1)
    files = [FileRead(reading.file, reading.format, reading.encoding, reading.assumptions) for reading in readings]
    warnings: list[Message] = [warning for reading in readings for warning in reading.warnings]
    return MemberReceipt(
        players_added=len(added),
        players_updated=len(rows.updates),
        ratings=stored.count,
        warnings=warnings + stored.notes + _erased_rows(rows.erased_rows) + _lists_keep_details(state, rows),
        file=files[0],
        new_players=list(state.named(added[:_MOST_NAMED]).values()),
        updates=_worded_updates(state, rows) + stored.worded_changes(state, _MOST_NAMED),
        outcome=nothing_new(),
        files=files,
        lists=[month_name(month) for month in stored.lists],
    )


def _erased_rows(count: int) -> list[Note]:
    if not count:
        return []
    phrase = Plural(
        "{count:,} row left out, as the player was erased",
        "{count:,} rows left out, as the player was erased",
        count=count,
    )
    return [Note("erased-members", phrase)]


def _lists_keep_details(state: LedgerState, rows: MemberRows) -> list[Note]:
    """Somebody who sends a file to mend a club's spelling would look for it on the last list."""
    has_transfers = any(old.club and old.club != new.club for old, new in rows.updates.values())
    if not has_transfers or state.last == state.opening or not state.last:
        return []
    phrase = Phrase(
        "New clubs hold from list {list}. The published lists keep the old ones.", list=month_name(state.coming)
    )
    remedy = TakeAction(
        Phrase("If one was misspelt, correct them too"), "player rename-club", Blank("OLD"), Blank("NEW")
    )
    return [Note("lists-keep-detail", phrase, remedies=[remedy])]


def _worded_updates(state: LedgerState, rows: MemberRows) -> list[Phrase]:
    shown = list(rows.updates.values())[:_MOST_NAMED]
    texts = {after.label: text for before, after in shown if (text := differences(before, after))}
    return [
        Phrase("{player}: {changes}", player=label, changes=changes)
        for label, changes in zip(texts, worded(state, list(texts.values())), strict=True)
    ]


def _undo_record(first_new: int, added: int, stored: StoredRatings, guests: MemberGuests) -> UndoRecord:
    undo = UndoRecord()
    undo.note_players(first_new, added)
    undo.note_lists(stored.changed_lists)
    undo.note_ratings(OPENINGS, stored.on_lists)
    for starts in (stored.starts, *guests.stored):
        undo.note_ratings(STARTS, starts)
    return undo


def _log_text(receipt: MemberReceipt, rows: MemberRows, stored: StoredRatings) -> LogText:
    added = LogText("members-added", count=receipt.players_added)
    if receipt.players_added == 1:
        added = LogText("member-added", player=Mention(rows.first_new))
    ratings = LogText("member-ratings-stored", count=stored.count)
    lists = receipt.lists
    if len(lists) > 1:
        ratings = LogText("ratings-on-lists", ratings=ratings, count=len(lists), first=lists[0], last=lists[-1])
    elif stored.has_past_list:
        ratings = LogText("ratings-on-past-list", ratings=ratings, month=lists[0])
    return LogText("members-imported", added=added, updated=len(rows.updates), ratings=ratings)


def _first_list_affected(state: LedgerState, rows: MemberRows, stored: StoredRatings) -> Month:
    months = [stored.on_lists.first]
    if numbers := [number for number, (old, new) in rows.updates.items() if old.birth_year != new.birth_year]:
        months.append(first_list_of(state, numbers))
    return min(filter(None, months), default=0)
