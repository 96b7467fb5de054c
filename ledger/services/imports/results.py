"""Importing results: all the files or none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ledger import clock
from ledger.dates import Month, day_name, month_name, month_of
from ledger.errors import Problem, Refused
from ledger.options import ImportOptions, Use
from ledger.progress import announce, track
from ledger.questions import Questions
from ledger.readers import named_speed, read_results
from ledger.records import Array, Reading, Report, Speed
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import EventEdit, event_hash, load_events, save_events
from ledger.services.identity.people import Roll
from ledger.services.identity.resolve import Identifier
from ledger.services.imports import newcomers
from ledger.services.imports.forecast import add_forecast
from ledger.services.imports.incoming import to_games
from ledger.services.imports.kinship import Incoming, is_worth_comparing
from ledger.services.imports.reconciling import Permissions, Reconciler, Tally
from ledger.services.imports.repeats import find_repeats
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store.database import Connection, Database
from ledger.store.games import Event
from ledger.views.figures import plural
from ledger.views.receipts import FileRead, ImportedEvent, Receipt, nothing_new
from ledger.views.records import Named


def import_results(
    database: Database,
    files: Iterable[tuple[str, bytes]],
    options: ImportOptions,
    consent: Consent,
    then: Callable[[Connection, Receipt], None] | None = None,
    use: Use = Use.RESULTS,
) -> Receipt:
    """`files` are names and contents. `then` runs in the same transaction."""
    with database.reading() as connection:
        state = LedgerState(connection)
        moves = state.rulebook.on(state.coming or month_of(clock.today())).thinking_moves
    questions = Questions(options.answers)
    how = replace(options, thinking_moves=moves)
    read = [read_results(name, data, how, questions) for name, data in track(files, "Reading files")]
    return import_reports(
        database,
        [each for each, _ in read],
        [r for _, found in read for r in found],
        options,
        consent,
        then,
        questions,
        use,
    )


def import_reports(
    database: Database,
    readings: list[Reading],
    reports: list[Report],
    options: ImportOptions,
    consent: Consent,
    then: Callable[[Connection, Receipt], None] | None = None,
    questions: Questions | None = None,
    use: Use = Use.RESULTS,
) -> Receipt:
    questions = questions or Questions(options.answers)
    problems = [problem for reading in readings for problem in reading.problems]
    warnings = [warning for reading in readings for warning in reading.warnings]
    reports = [report for report in reports if len(report.pairings)]
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        announce("Matching players")
        hashes = [event_hash(state, report.name) for report in reports]
        identifier = Identifier(state, options, questions)
        numbers = identifier.identify(list(map(_roll, reports, hashes)))
        incoming, faults, assumed = to_games(state, reports, numbers, options.speed, options.list)
        problems += identifier.problems + faults
        problems += questions.open
        if problems:
            raise Refused(problems)
        warnings += _named_otherwise(incoming)
        warnings += identifier.remarks() + newcomers.fill_in_details(state, identifier.register, reports, numbers)
        identifier.save()

        announce("Storing games")
        reconciler = Reconciler(
            state,
            Permissions(
                options.replace, options.remove_missing, options.not_duplicate, options.list, use is Use.TYPED_GAMES
            ),
        )
        edits, sizes = _draft(state, reconciler, incoming, hashes, options)
        is_added = _added(edits, reconciler.tallies)
        faults, doubts = find_repeats(state, edits, is_added, sizes, options.not_duplicate)
        if reconciler.problems or faults:
            raise Refused(reconciler.problems + faults)
        saved = save_events(state, edits)
        warnings += reconciler.warnings + doubts + _too_old(state, edits, saved.games, is_added)
        warnings += _moved(edits, saved.games)
        starts, remarks = newcomers.give_ratings(
            state, identifier.register, incoming, numbers, options.ratings, bool(is_added.any())
        )

        new = [identifier.register.by_number[number] for number in identifier.register.new]
        receipt = Receipt(
            games=int(is_added.sum()),
            players_added=len(new),
            events=_events(edits, reconciler.tallies, saved.games, is_added),
            warnings=[*warnings, *remarks],
            files=[FileRead(r.file, r.format, r.encoding, r.assumptions + assumed.get(r.file, [])) for r in readings],
            new_players=[Named(player.id, player.name) for player in new],
            outcome=nothing_new(),
        )
        if new or starts or not np.array_equal(saved.games, joined([edit.stored for edit in edits], GAME)):
            change = Change("import", _detail(receipt), saved.first, alters_games=bool(saved.first))
            receipt.outcome = record(database, connection, change, consent)
        announce("Working out the changes")
        add_forecast(LedgerState(connection), receipt, saved.games, is_added, None)
        if then:
            then(connection, receipt)
        return receipt


def _named_otherwise(incoming: list[Incoming]) -> list[Problem]:
    warnings = []
    for report in (each.report for each in incoming if not each.has_speed):
        if (speed := named_speed(report.name)) > Speed.STANDARD:
            text = f'"{report.name}" gives no speed, and is taken as standard despite its name'
            warnings.append(Problem(f"{text}. If it is not, add --speed {Speed(speed).text} --replace", report.file))
    return warnings


def _roll(report: Report, name_hash: int) -> Roll:
    days = report.start, report.end
    return Roll(
        report.file, report.entrants, report.is_crosstable, f"{name_hash} {report.start}", days, report.pairings
    )


def _draft(
    state: LedgerState, reconciler: Reconciler, incoming: Sequence[Incoming], hashes: list[int], options: ImportOptions
) -> tuple[list[EventEdit], dict[int, int]]:
    """The events as they will be, and how many played games the files hold for each."""
    spans: dict[int, list[Report]] = defaultdict(list)
    for each, name_hash in zip(incoming, hashes, strict=True):
        spans[name_hash].append(each.report)
    stored = {
        number: event
        for number, event in stored_games.events_by(state.connection, "name_hash", spans).items()
        if any(is_worth_comparing(event, report) for report in spans[event.name_hash])
    }
    namesakes: dict[int, list[EventEdit]] = defaultdict(list)
    for edit in load_events(state, stored).values():
        namesakes[edit.event.name_hash].append(edit)

    touched: dict[int, EventEdit] = {}
    sizes: Counter[int] = Counter()
    number = stored_games.next_event_number(state.connection)
    for each, name_hash in sorted(zip(incoming, hashes, strict=True), key=lambda pair: pair[0].report.start):
        report = each.report
        edits = reconciler.merge(each, namesakes[name_hash])
        if not edits:
            edits = [EventEdit(Event(number, report.name, name_hash, report.start, report.end), each.games[:0])]
            reconciler.add(edits[0], each.games)
            namesakes[name_hash] += edits
            number += 1
        for edit in edits:
            event = edit.event
            edit.file, edit.event = (
                report.file,
                event._replace(
                    time_control=report.time_control or event.time_control,
                    place=event.place if len(edit.stored) else report.place,
                    season=event.season or options.season,
                    waive_time=event.waive_time or options.waive_time,
                    match_games=options.match_games or event.match_games,
                    waive_match=event.waive_match or options.waive_match,
                ),
            )
            touched[event.number] = edit
            sizes[event.number] += int(np.count_nonzero(is_played(each.games)))
    return [touched[number] for number in sorted(touched)], sizes


def _added(edits: list[EventEdit], tallies: dict[int, Tally]) -> Array:
    """By game of the edits: the played games that this import adds."""
    parts = [np.zeros(0, bool)]
    for edit in edits:
        is_added = is_played(edit.games)
        if len(edit.stored):
            is_added &= np.isin(edit.games["number"], np.concatenate(tallies[edit.event.number].added))
        parts.append(is_added)
    return np.concatenate(parts)


def _moved(edits: list[EventEdit], games: Array) -> list[Problem]:
    """An event that has grown ends later, which can carry its earlier games to a later list."""
    warnings, end = [], 0
    for edit in edits:
        now, end = games[end : end + len(edit.games)], end + len(edit.games)
        if len(edit.stored):
            _, ours, theirs = np.intersect1d(edit.stored["number"], now["number"], True, return_indices=True)
            was, now = edit.stored[ours], now[theirs]
            later = now[
                is_played(was) & (now["list"] > was["list"]) & (now["day"] == was["day"]) & ~has(now, Mark.LIST_NAMED)
            ]
            if len(later):
                text = f'"{edit.event.title}" now ends later, so {plural(len(later), "stored game")} will be rated'
                advice = "To rate its games month by month, import it again with --season"
                warnings.append(Problem(f"{text} on list {month_name(int(later['list'].max()))}. {advice}", edit.file))
    return warnings


def _too_old(state: LedgerState, edits: list[EventEdit], games: Array, is_added: Array) -> list[Problem]:
    """Warns of games that are kept but not rated, and refuses a file with nothing else."""
    is_late, is_held = has(games, Mark.LATE) & is_added, (games["list"] <= state.opening) & is_added
    if not (is_late | is_held).any():
        return []
    files = np.array([edit.file for edit in edits], object).repeat([len(edit.games) for edit in edits])
    warnings: list[Problem] = []
    problems: list[Problem] = []
    for file in dict.fromkeys(files[is_late | is_held]):
        mine, found = files == file, []
        if count := int((mine & is_late).sum()):
            text = "reported too late to be rated (rule 9.1). To rate them, add --list YYYY-MM, or --list own"
            found.append(Problem(f"{plural(count, 'game')} {text} for the list that they missed", file))
        if count := int((mine & is_held).sum()):
            opening = month_name(state.opening)
            text = f"{plural(count, 'game')} not rated, as the opening list, {opening}, already holds them"
            found.append(Problem(f"{text}. If it does not, add --list with a later month", file))
        has_more = (mine & is_played(games) & ~is_late & ~is_held).any()
        (warnings if has_more else problems).extend(found)
    if problems:
        raise Refused(problems)
    return warnings


def _events(edits: list[EventEdit], tallies: dict[int, Tally], games: Array, is_added: Array) -> list[ImportedEvent]:
    keys, counts = np.unique(
        games["event"][is_added].astype(np.int64) << 16 | games["list"][is_added], return_counts=True
    )
    lists: dict[int, dict[Month, int]] = defaultdict(dict)
    for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
        lists[key >> 16][key & 0xFFFF] = count
    found = []
    for edit in edits:
        event, tally = edit.event, tallies[edit.event.number]
        found.append(
            ImportedEvent(
                id=event.number,
                name=event.title,
                speed=Speed(event.speed).text,
                start=day_name(event.first_day),
                end=day_name(event.last_day),
                games=sum(lists[event.number].values()),
                is_new=not len(edit.stored),
                already_stored=tally.already_stored,
                changed=tally.changed,
                removed=tally.removed,
                lists=list(map(month_name, lists[event.number])),
            )
        )
    return found


def _detail(receipt: Receipt) -> str:
    changed, removed = (sum(len(getattr(event, key)) for event in receipt.events) for key in ("changed", "removed"))
    parts = [f"{plural(receipt.games, 'game')} added", plural(receipt.players_added, "new player")]
    parts += [plural(changed, "change")] * bool(changed) + [f"{plural(removed, 'game')} removed"] * bool(removed)
    events = [f"{event.name} (event {event.id})" for event in receipt.events[:3]]
    more = f" and {len(receipt.events) - 3:,} more" * (len(receipt.events) > 3)
    return f"{', '.join(parts)}: {', '.join(events)}{more}"
