"""Erasing a person, while every rating stays as it is."""

import re
from collections.abc import Iterable

from ledger.dates import FOR_EVER
from ledger.errors import NotFound
from ledger.messages import Note, Phrase, Problem
from ledger.names import name_keys
from ledger.services.changes import Change, Consent, record
from ledger.services.desk.erasing import forget_in_submissions
from ledger.services.identity.find import find_player, identity_hashes
from ledger.services.players.traces import About, Traces
from ledger.services.state import LedgerState
from ledger.store.database import Database, Unusable
from ledger.store.keeping import copying
from ledger.store.log_text import LogText, Mention
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.store.results.imports import drop_traces
from ledger.store.scrubbing import scrub_log, scrub_tables
from ledger.views.records import Outcome, Status

NAME = "Erased player"


def erase_player(database: Database, who: str, consent: Consent) -> Outcome:
    """Asked again, it only clears the free space, which finishes a run that was cut short."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        person = _find(state, who)
        if person.erased_from:
            phrase = Phrase("Nothing more to erase: that is the nameless record {id}", id=person.id)
            outcome = Outcome("erased-already", phrase, Status.UNCHANGED)
        else:
            records = players.players_by(connection, "number", state.with_dropped([person.number]))
            detail = LogText("player-erased", players=[Mention(number) for number in records])
            outcome = _erase(database, state, list(records.values()), detail, consent)
            outcome.id = state.named([person.number])[person.number].id
            outcome.summary = Phrase("{player} becomes the nameless record {id}", player=person.label, id=outcome.id)
            phrase = Phrase(
                "Backups, the copies made before a restore or an upgrade, exported files and the original reports "
                "still hold the name: replace those yourself."
            )
            outcome.notes.append(Note("copies-hold-the-name", phrase))
    if not consent.dry_run:
        _wipe_free_space(database)
    return outcome


def _wipe_free_space(database: Database) -> None:
    phrase = Phrase("The player is erased, but the free space may still hold the name.")
    try:
        copying.wipe_free_space(database)
    except KeyboardInterrupt as interruption:
        interruption.add_note(str(phrase))
        raise
    except Unusable as error:
        raise Unusable(Problem("free-space-not-wiped", phrase), *error.problems) from None


def _find(state: LedgerState, who: str) -> Player:
    """Also by the name or id that an erased player had."""
    try:
        return find_player(state, who, exactly=True)
    except NotFound:
        fide_id = int(who) if re.fullmatch("[0-9]{1,12}", who) else 0
        recognised = players.recognised(state.connection, identity_hashes(state, who, fide_id, name_keys(who)))
        if not recognised:
            raise
        _, number = recognised[0]
        return players.players_by(state.connection, "number", [number])[number]


def _erase(database: Database, state: LedgerState, records: list[Player], detail: LogText, consent: Consent) -> Outcome:
    """`records` are one person's."""
    connection = state.connection
    keys = _name_keys(state, records)
    players.remember(connection, _hashes(state, records, keys), replace=False)
    for player in records:
        players.drop_names(connection, player.number, keys[player.number])
    drop_traces(connection, [player.number for player in records])
    players.update_players(connection, [_nameless(state, player) for player in records])

    all_keys: set[str] = set().union(*keys.values())
    traces = Traces(state, records, all_keys)
    forget_in_submissions(connection, records, all_keys, traces.cleaned)
    scrub_tables(connection, traces.cleaned_cell)
    scrub_log(connection, traces.cleaned_line)

    reason = traces.cleaned(consent.reason, About.THEM)
    return record(database, connection, Change("player erase", detail), Consent(reason, consent.dry_run))


def _name_keys(state: LedgerState, records: list[Player]) -> dict[int, set[str]]:
    """By record: its names and aliases, each with its words in order."""
    keys: dict[int, set[str]] = {player.number: set() for player in records}
    for key, number in players.names_of(state.connection, list(keys)):
        keys[number].add(" ".join(sorted(key.split())))
    return keys


def _hashes(state: LedgerState, records: Iterable[Player], keys: dict[int, set[str]]) -> set[tuple[str, int]]:
    """What recognises each record once it is erased, with its number."""
    hashes = set()
    for player in records:
        for hashed in identity_hashes(state, player.id, player.fide_id, sorted(keys[player.number])):
            hashes.add((hashed, player.number))
    return hashes


def _nameless(state: LedgerState, player: Player) -> Player:
    return Player(
        number=player.number,
        id=_free_id(state, player),
        name=NAME,
        birth_year=player.birth_year,  # K depends on it.
        member_until=player.member_until,  # It decides which of the members' lists have a row for them.
        unlisted=player.unlisted,
        erased_from=state.last + 1,
        merged_into=player.merged_into,
    )


def _free_id(state: LedgerState, player: Player) -> str:
    """An opening list from another ledger can bring such ids with it."""
    new_id = f"erased-{player.number}"
    attempt = 1
    while players.players_by(state.connection, "id", [new_id]):
        attempt += 1
        new_id = f"erased-{player.number}-{attempt}"
    return new_id


def repeat_erasures(ledger: Database, backup: Database) -> int:
    """Erases from a backup's working copy those whom the ledger has erased since, and says how many records."""
    with ledger.reading() as now, backup.writing() as then:
        state = LedgerState(then)
        due = _erased_since(LedgerState(now), state)
        for player in due:
            _erase(backup, state, [player], LogText("player-erased-again", player=Mention(player.number)), Consent())
    if due:
        copying.wipe_free_space(backup)
    return len(due)


def _erased_since(now: LedgerState, then: LedgerState) -> list[Player]:
    """The records that are whole in the backup, and erased in the ledger."""
    erased = players.erased_by(now.connection, FOR_EVER).tolist()
    records = players.players_by(then.connection, "number", erased)
    whole = [player for player in records.values() if not player.erased_from]
    # The number alone will not do, as the backup may be of another ledger.
    hashes = _hashes(then, whole, _name_keys(then, whole))
    recognised = players.recognised(now.connection, [hashed for hashed, _ in hashes])
    numbers = {number for _, number in hashes.intersection(recognised)}
    return [records[number] for number in sorted(numbers)]
