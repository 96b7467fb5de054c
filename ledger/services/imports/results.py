"""Importing results: all the files or none. Read, recognise, identify, plan, apply, store."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ledger import clock
from ledger.array_types import Mask, Records
from ledger.dates import month_of
from ledger.errors import Refused
from ledger.messages import Phrase, Problem
from ledger.options import ImportOptions, Use
from ledger.progress import announce, track
from ledger.questions import KnownPlayers, Questions
from ledger.readers import read_results
from ledger.records import Reading, Report
from ledger.rules.schedule import SPAN
from ledger.services.changes import Consent
from ledger.services.events.valid import invalid_games
from ledger.services.identity.find import known_players
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.loading.nearby import Nearby, candidate_sources, load_nearby
from ledger.services.imports.loading.rows import Rows
from ledger.services.imports.loading.side_by_side import SideBySide
from ledger.services.imports.matching.plan import Plan, make_plan
from ledger.services.imports.matching.sources import TypedRows, Version, recognise
from ledger.services.imports.questions.dates import rows_to_skip
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.questions.games import GameQuestions, swapped_players
from ledger.services.imports.questions.strangers import MEMBERS_ONLY, Strangers
from ledger.services.imports.storing.apply import DECLARED, Applied
from ledger.services.imports.storing.save import store_import
from ledger.services.state import LedgerState
from ledger.store.database import Connection, Database
from ledger.store.people.guests import has_guests
from ledger.store.results.imports import remembered_answers
from ledger.store.results.sources import SOURCE_ROW, Source, SourceKind, next_source_number
from ledger.views.receipts import Receipt

ReadFile = tuple[Reading, list[Report]]


def import_results(
    database: Database,
    files: Iterable[tuple[str, bytes]],
    options: ImportOptions,
    consent: Consent,
    use: Use = Use.RESULTS,
    limit: int | None = None,
) -> Receipt:
    """`files` are names and contents. `limit` is of players on the receipt."""

    def look_up(texts: Collection[str]) -> set[str]:
        with database.reading() as connection:  # Briefly, as reading the files must not keep a writer waiting.
            return known_players(connection, texts)

    with database.reading() as connection:
        options, questions = for_reading(LedgerState(connection), options, look_up)
    read = [read_results(name, data, options, questions) for name, data in track(files, Phrase("Reading files"))]
    with database.writing(consent.dry_run) as connection:
        return import_reports(database, connection, read, options, consent, questions, use, limit)


def for_reading(state: LedgerState, options: ImportOptions, look_up: KnownPlayers) -> tuple[ImportOptions, Questions]:
    """The options with what the rules add to them, and the questions with what the ledger already knows."""
    rules = state.rulebook.on(state.coming or month_of(clock.today()))
    questions = Questions(options.answers, remembered_answers(state.connection), look_up)
    return replace(options, thinking_moves=rules.thinking_moves), questions


def import_reports(
    database: Database,
    connection: Connection,
    read: Sequence[ReadFile],
    options: ImportOptions,
    consent: Consent,
    questions: Questions,
    use: Use = Use.RESULTS,
    limit: int | None = None,
    typed: TypedRows | None = None,
) -> Receipt:
    state = LedgerState(connection)
    readings = [reading for reading, _ in read]
    files = [reports for _, reports in read if reports]
    rows = Rows(state, files, options)
    asking = FileQuestions(rows, options, questions)

    announce(Phrase("Comparing with the ledger"))
    versions = _as_new_sources(state, read, rows, use, typed)
    last_read = recognise(versions, rows, candidate_sources(state, rows), asking)
    skipped = rows_to_skip(state, asking, last_read["day"] == 0, rows.are_restated(last_read))
    last_read[skipped] = rows.as_read[skipped]
    is_new = last_read["day"] == 0

    announce(Phrase("Matching players"))
    entrants = _entrants(state, asking, is_new)
    problems = [problem for reading in readings for problem in reading.problems]
    _refuse_if_any(problems + entrants.problems + _invalid_rows(state, rows, entrants, is_new), questions)

    nearby = _nearby(state, asking, versions, last_read)
    entrants, both, plan = _planned(state, asking, versions, last_read, nearby, entrants)
    applied = Applied(both, plan, asking)
    _refuse_if_any([], questions)

    announce(Phrase("Storing games"))
    return store_import(database, applied, versions, entrants, readings, asking, consent, limit)


def _entrants(state: LedgerState, asking: FileQuestions, is_new: Mask) -> Entrants:
    """Whether a report's strangers are guests is settled first, as most questions about their names then fall away."""
    questions = asking.questions
    if asking.options.members_only:
        asking.members_only = set(range(len(asking.rows.reports)))
    earlier = questions.open
    entrants = Entrants(state, asking, is_new)
    open_before = len(questions.open)
    answers = Strangers(state, asking, entrants.register.first_new).ask(entrants.numbers)
    members_only = {report for report, answer in enumerate(answers) if answer == MEMBERS_ONLY}
    if "" in answers:
        questions.withdraw_all_but(earlier + questions.open[open_before:])
    elif members_only - asking.members_only:
        questions.withdraw_all_but(earlier)
        asking.members_only |= members_only
        entrants = Entrants(state, asking, is_new)
    return entrants


def _refuse_if_any(problems: list[Problem], questions: Questions) -> None:
    if problems or questions.open:
        raise Refused(problems + questions.open)


def _as_new_sources(
    state: LedgerState, read: Sequence[ReadFile], rows: Rows, use: Use, typed: TypedRows | None
) -> list[Version]:
    """Until it is recognised, each file is the first version of a source of its own."""
    versions = []
    first_number = next_source_number(state.connection)
    files = [(reading, reports) for reading, reports in read if reports]
    for number, ((reading, reports), part) in enumerate(zip(files, rows.of_file, strict=True), first_number):
        kind = SourceKind.DATED if any(report.has_own_dates for report in reports) else SourceKind.UNDATED
        if use is Use.TYPED_GAMES:
            kind = SourceKind.TYPED
        source = Source(number, kind, np.zeros(0, SOURCE_ROW))
        versions.append(Version(reports[0].file, part, source, has_rows_left_out=reading.left_out > 0, typed=typed))
    return versions


def _invalid_rows(state: LedgerState, rows: Rows, entrants: Entrants, is_new: Mask) -> list[Problem]:
    """Checked before anything is compared, so that each problem has its line."""
    is_identified = (entrants.players[0] > 0) & ((entrants.players[1] > 0) | (rows.pairings["black"] < 0))
    positions = np.flatnonzero(is_new & is_identified)
    games = rows.games.take(positions)
    games["white"], games["black"] = entrants.players.take(positions, axis=1)
    spans = np.zeros(len(positions), SPAN)
    spans["start"] = rows.start.take(positions)
    spans["end"] = rows.end.take(positions)
    spans["season"] = True  # Its event is not settled yet. Saving checks again.

    problems: dict[object, Problem] = {}
    for index, problem in invalid_games(state, games, spans):
        file, line = rows.place(positions[index])
        is_about_every_row = problem.code.startswith("list") and not rows.pairings["list"][positions[index]]
        problems.setdefault((problem, file, 0 if is_about_every_row else line), replace(problem, file=file, line=line))
    return list(problems.values())


def _nearby(state: LedgerState, asking: FileQuestions, versions: list[Version], last_read: Records) -> Nearby:
    """A file that is just as it was last read needs none of its games loaded."""
    rows = asking.rows
    is_new = last_read["day"] == 0
    is_news = is_new | rows.are_restated(last_read)
    gives_ratings = bool(state.rulebook.on(state.coming).start_rating)
    if asking.options.ratings == "guest" or has_guests(state.connection):
        gives_ratings = gives_ratings or bool(rows.ratings.any())
    declares = asking.options.replace or any(getattr(asking.options, name) for name in DECLARED)
    linked = [np.zeros(0, np.int64)]
    for version in versions:
        if declares or gives_ratings or is_news[version.rows].any() or not version.absent["has_left"].all():
            linked += [last_read["game"][version.rows], version.absent["game"]]
        if version.typed:
            linked.append(np.array([*version.typed.games.values(), *version.typed.removed], np.int64))
    return load_nearby(state, rows, is_new, np.concatenate(linked))


def _planned(
    state: LedgerState,
    asking: FileQuestions,
    versions: list[Version],
    last_read: Records,
    nearby: Nearby,
    entrants: Entrants,
) -> tuple[Entrants, SideBySide, Plan]:
    """The plan can show that a newcomer is a renamed member, or is not needed. The entrants are then found again."""

    def side_by_side(entrants: Entrants) -> SideBySide:
        both = SideBySide(state, asking.rows, last_read, nearby, entrants.players)
        for version in versions:
            both.belongs_to(version.rows, version.source)
        return both

    both = side_by_side(entrants)
    plan = make_plan(both, versions, GameQuestions(asking, both, entrants.register))
    if plan.renames and not asking.questions.open:
        entrants = entrants.with_renames({swapped_players(match) for match in plan.renames})
        both = side_by_side(entrants)
        plan = make_plan(both, versions, GameQuestions(asking, both, entrants.register))
    if asking.questions.open:
        return entrants, both, plan

    is_stored = np.zeros(len(asking.rows), bool)
    is_stored[plan.added] = True
    is_stored[[match.row.position for match in plan.changes]] = True
    needed = entrants.only_for(is_stored)
    return needed, both if needed is entrants else side_by_side(needed), plan
