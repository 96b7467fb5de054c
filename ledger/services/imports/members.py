"""Importing a member list or a rating list: players are added and updated, all or none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ledger import clock
from ledger.dates import month_name, month_of
from ledger.errors import LedgerError, Problem, Refused
from ledger.options import ImportOptions
from ledger.progress import announce, track
from ledger.questions import Questions
from ledger.readers import read_members
from ledger.records import Array, Member, Reading, Speed
from ledger.rules.arrays import distinct, joined
from ledger.rules.given import GIVEN, UNKNOWN
from ledger.rules.history import SPEEDS
from ledger.services.changes import Change, Consent, record
from ledger.services.identity.details import DETAILS, differences
from ledger.services.identity.lookup import Register, has_own_id, keys_of
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.initial_ratings import Stored, as_given, set_opening_month, store_openings, store_starts
from ledger.services.lists.revise import first_list_of
from ledger.services.log.read import mention
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.views.figures import plural
from ledger.views.receipts import FileRead, MemberReceipt, nothing_new
from ledger.views.records import Named

_NAMED = 200  # On the receipt.


@dataclass
class _Progress:
    questions: Questions
    only_new: bool
    first_new: int = 0
    added: int = 0
    erased: int = 0
    ageless: int = 0
    new: list[Named] = field(default_factory=list)
    updates: dict[int, str] = field(default_factory=dict)
    reborn: list[int] = field(default_factory=list)  # Whose birth year changed.
    given: list[Array] = field(default_factory=list)
    lines: list[Array] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def import_members(database: Database, path: Path, options: ImportOptions, consent: Consent) -> MemberReceipt:
    questions = Questions(options.answers)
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
    if options.list > month_of(clock.today()) + 1:
        raise LedgerError(f"List {month_name(options.list)} lies in the future, so it cannot be the opening list")
    with database.writing(consent.dry_run) as connection:
        state, done = LedgerState(connection), _Progress(questions, only_new)
        for batch in track(batches, "Reading players"):
            _take(state, reading.file, batch, options, done)
        given = _ratings(state, reading.file, options, done)
        done.problems += questions.open
        if reading.problems or done.problems:
            raise Refused(reading.problems + done.problems)

        announce("Storing ratings")
        opens = ~given["guest"] & bool(options.list)
        if opens.any():
            set_opening_month(state, options.list)
        openings = store_openings(state, given[opens], options.list) if opens.any() else Stored()
        starts = store_starts(state, given[~opens], done.first_new) if not opens.all() else Stored()
        warnings = [*map(str, reading.warnings), *_remarks(state, given[opens], options, starts, done)]
        names = state.named(
            [
                *list(done.updates)[:_NAMED],
                *(card // SPEEDS for card, _, _ in (openings.replaced + starts.replaced)[:_NAMED]),
            ]
        )
        updates = [
            f"{names[number].name} ({names[number].id}): {text}" for number, text in list(done.updates.items())[:_NAMED]
        ]
        for card, old, new in (openings.replaced + starts.replaced)[:_NAMED]:
            what = f"rating {old} to {new}" if old != new else "K, peak, games or activity"
            updates.append(
                f"{names[card // SPEEDS].name} ({names[card // SPEEDS].id}): {Speed(card % SPEEDS).text} {what}"
            )

        ratings, outcome = openings.count + starts.count, nothing_new()
        if done.added or done.updates or ratings:
            added = mention(done.first_new) if done.added == 1 else plural(done.added, "player")
            detail = f"{added} added, {len(done.updates):,} updated, {plural(ratings, 'rating')} stored"
            first = min(
                filter(None, (openings.first, first_list_of(state, done.reborn) if done.reborn else 0)), default=0
            )
            del given, done.given[:]
            change = Change("player add" if done.only_new else "player import", detail, first)
            outcome = record(database, connection, change, consent)
        file = FileRead(reading.file, reading.format, reading.encoding, reading.assumptions)
        return MemberReceipt(done.added, len(done.updates), ratings, warnings, file, done.new, updates, outcome)


def _take(state: LedgerState, file: str, batch: list[Member], options: ImportOptions, done: _Progress) -> None:
    identifier = Identifier(state, options, done.questions, done.first_new)
    register = identifier.register
    done.first_new = done.first_new or register.first_new
    scope = f"player {done.first_new}" if done.only_new else "members"  # A typed-in player is never a repeat.
    (numbers,) = identifier.identify([Roll(file, batch, are_distinct=True, scope=scope)])
    register.load(numbers)
    rated, seen = [], set()
    for member, number in zip(batch, numbers, strict=True):
        player = register.by_number[number]
        if player.erased_from:
            done.erased += 1
            continue
        if number < register.first_new or number in seen:
            if done.only_new:
                advice = "Change them with `elobook player edit`" + ", or add --namesake" * (not member.id)
                done.problems.append(Problem(f"{player.label} is in the ledger already. {advice}"))
            _update(register, player, member, file, done)
        seen.add(number)
        rated += [(number, rating, member) for rating in member.ratings]
        done.ageless += bool(member.ratings) and not (member.birth_year or player.birth_year)
        if member.guest and not member.ratings:
            done.problems.append(Problem(f'the guest "{member.name}" needs the rating to play on', file, member.line))
    identifier.save()
    done.given.append(as_given((number, rating, member.guest) for number, rating, member in rated))
    done.lines.append(np.array([member.line for _, _, member in rated], np.int32))
    done.added += len(register.new)
    done.new += [Named(*register.by_number[number][1:3]) for number in register.new[: _NAMED - len(done.new)]]
    done.problems += identifier.problems


def _update(register: Register, player: Player, member: Member, file: str, done: _Progress) -> None:
    """An empty cell changes nothing. Nor does a name that the player was found by, however it is spelt."""
    values = {key: value for key in DETAILS if (value := getattr(member, key)) and value != getattr(player, key)}
    if player.name and member.id != player.id and member.fide_id != (player.fide_id or None):
        values.pop("name", None)
    if member.id and not has_own_id(player) and not register.with_id(member.id):
        values["id"] = member.id
    if "fide_id" in values and member.fide_id in register.by_fide_id:
        holder = register.by_fide_id[member.fide_id]
        if register.kept(holder.number) != register.kept(player.number):
            done.problems.append(Problem(f"FIDE id {member.fide_id} belongs to {holder.label}", file, member.line))
        del values["fide_id"]
    if values:
        changed = player._replace(**values)
        register.update(changed)
        register.add_alias(player.number, keys_of(changed))
        if player.number < done.first_new:
            done.updates[player.number] = differences(player, changed)
            done.reborn += [player.number] * ("birth_year" in values)


def _ratings(state: LedgerState, file: str, options: ImportOptions, done: _Progress) -> Array:
    """The file's ratings by card, each once."""
    given, lines = joined(done.given, GIVEN), np.concatenate([np.zeros(0, np.int32), *done.lines])
    order = np.argsort(given["card"], kind="stable")
    given, lines = given.take(order), lines.take(order)
    if len(given) and not options.list and not options.starting:
        advice = "Add --list YYYY-MM if they are the opening list, or --starting if they are starting ratings"
        done.problems.append(Problem(f"this file has ratings. {advice}", file))
    again = np.flatnonzero(np.diff(given["card"]) == 0) + 1
    for at in again[given[again] != given[again - 1]].tolist():
        there, here = given["rating"][at - 1 : at + 1]
        message = f"this player is also on line {lines[at - 1]}, rated {there} there and {here} here. Keep one row"
        done.problems.append(Problem(message, file, int(lines[at])))
    floor = state.rulebook.on(state.coming).floor
    for at in np.flatnonzero((given["rating"] < floor) & ~given["guest"] & options.starting).tolist():
        message = (
            f"the starting rating {given['rating'][at]} is below the floor of {floor}. Raise it, or leave it empty"
        )
        done.problems.append(Problem(message, file, int(lines[at])))
    return np.delete(given, again)


def _remarks(state: LedgerState, opening: Array, options: ImportOptions, starts: Stored, done: _Progress) -> list[str]:
    rules = state.rulebook.on(options.list)
    remarks = []
    peak, rating = opening["peak"], opening["rating"]
    games = f"{rules.assumed_games}, or {rules.assumed_games_new} for an adult with K {rules.k_new}"
    floor = f"the floor of {rules.floor}, which applies once a game counts. The club rules have a floor of 100"
    is_undated = (opening["last_played"] == 0) & ~opening["inactive"]
    for lacking, text in (
        (peak == 0, "no peak, so the rating is taken as the peak"),
        ((peak > 0) & (peak < rating), "a peak under the rating, so the rating is the peak"),
        (opening["career"] == UNKNOWN, f"no career games: taken as {games}"),
        (is_undated, "no date of last play: taken as active on the opening list"),
        (rating < rules.floor, f"a rating below {floor}"),
    ):
        if count := len(distinct(opening["card"][lacking] // SPEEDS)):
            remarks.append(f"{plural(count, 'player')} with {text}")
    if done.ageless and rules.k_junior != rules.k_other:
        remarks.append(f"{plural(done.ageless, 'rated player')} without a birth year, taken as adults")
    if done.erased:
        remarks.append(f"{plural(done.erased, 'row')} left out, as the player was erased")
    if starts.already_rated:
        names = state.named(card // SPEEDS for card in starts.already_rated[:5]).values()
        unused = plural(len(starts.already_rated), "rating")
        remarks.append(
            f"{unused} not used, as the player has been rated here: {'; '.join(each.name for each in names)}"
        )
    return remarks
