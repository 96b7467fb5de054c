"""Erasing a person, while every rating stays as it is."""

import re
from collections.abc import Mapping
from enum import IntEnum
from itertools import count
from typing import Any

from ledger.dates import FOR_EVER
from ledger.errors import NotFound
from ledger.messages import Verbatim
from ledger.names import is_ideographic, name_key, name_keys, words
from ledger.services.changes import Change, Consent, record
from ledger.services.desk.submissions import return_those_naming
from ledger.services.identity.find import find_player, identity_hashes
from ledger.services.log.read import MENTION, mention
from ledger.services.state import LedgerState
from ledger.store import copying, players
from ledger.store.database import Database, Unusable
from ledger.store.players import Player
from ledger.store.scrubbing import scrub
from ledger.views.records import Outcome, Status

NAME, BLANK = "Erased player", "(erased)"
_WORDS = re.compile(r"⟦player:[0-9]+⟧|[^\W_]+(?:['’][^\W\d_]{2,})?")


def erase_player(database: Database, who: str, consent: Consent) -> Outcome:
    """Asked again, it only clears the free space, which finishes a run that was cut short."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        person = _find(state, who)
        if person.erased_from:
            outcome = Outcome(
                "unworded",
                Verbatim(f"Nothing more to erase: that is the nameless record {person.id}"),
                Status.UNCHANGED,
            )
        else:
            records = players.players_by(connection, "number", state.with_dropped([person.number]))
            outcome = _erase(database, state, list(records.values()), consent)
            outcome.id = state.named([person.number])[person.number].id
            outcome.summary = f"{person.label} becomes the nameless record {outcome.id}"
            outcome.notes.append(
                "Backups, the -before-restore and -before-upgrade copies, exported files and the original reports "
                "still hold the name: replace those yourself."
            )
    try:
        if not consent.dry_run:
            copying.wipe_free_space(database)
    except Unusable as error:
        raise Unusable(f"The player is erased, but the free space may still hold the name. {error}") from None
    return outcome


def _find(state: LedgerState, who: str) -> Player:
    try:
        return find_player(state, who, exactly=True)
    except NotFound:
        hashes = identity_hashes(state, who, int(who) if re.fullmatch("[0-9]{1,12}", who) else 0, name_keys(who))
        known = [number for _, number in players.recognised(state.connection, hashes)]
        if not known:
            raise
        return players.players_by(state.connection, "number", known)[known[0]]


def _free_id(state: LedgerState, player: Player) -> str:
    """An opening list from another ledger can bring such ids with it."""
    ids = (f"erased-{player.number}" + f"-{attempt}" * (attempt > 1) for attempt in count(1))
    return next(each for each in ids if not players.players_by(state.connection, "id", [each]))


def _identities(state: LedgerState, records: list[Player]) -> tuple[dict[int, list[str]], list[tuple[str, int]]]:
    """Each record's name keys, and the hashes that recognise the records."""
    filed = players.names_of(state.connection, [each.number for each in records])
    keys = {
        each.number: sorted({" ".join(sorted(key.split())) for key, number in filed if number == each.number})
        for each in records
    }
    hashes = [
        (hashed, each.number)
        for each in records
        for hashed in identity_hashes(state, each.id, each.fide_id, keys[each.number])
    ]
    return keys, hashes


def _erase(database: Database, state: LedgerState, records: list[Player], consent: Consent) -> Outcome:
    """`records` are one person's."""
    connection = state.connection
    keys, hashes = _identities(state, records)
    players.remember(connection, hashes, replace=False)
    for number, theirs in keys.items():
        players.drop_names(connection, number, theirs)
    # The birth year stays, as K depends on it.
    nameless = [
        Player(each.number, _free_id(state, each), NAME, birth_year=each.birth_year, unlisted=each.unlisted,
               erased_from=state.last + 1, merged_into=each.merged_into)
        for each in records
    ]  # fmt: skip
    players.update_players(connection, nameless)
    all_keys = {key for theirs in keys.values() for key in theirs}
    traces = _Traces(state, records, all_keys)
    return_those_naming(connection, records, all_keys, traces.cleaned)
    scrub(connection, traces.rewritten)
    change = Change("player erase", f"{' and '.join(mention(each.number) for each in records)} erased")
    return record(database, connection, change, Consent(traces.cleaned(consent.reason, _About.THEM), consent.dry_run))


def repeat_erasures(ledger: Database, backup: Database) -> int:
    """Erases from a backup's working copy those whom the ledger has erased since, and says how many records."""
    with ledger.reading() as now, backup.writing() as then:
        state = LedgerState(then)
        hidden = players.players_by(now, "number", players.left_off(now, FOR_EVER).tolist()).values()
        records = players.players_by(then, "number", [each.number for each in hidden if each.erased_from])
        # The number alone will not do, as the backup may be of another ledger.
        hashes = _identities(state, [each for each in records.values() if not each.erased_from])[1]
        due = {number for _, number in {*hashes} & {*players.recognised(now, [each for each, _ in hashes])}}
        for number in sorted(due):
            _erase(backup, state, [records[number]], Consent("erased since this backup was made"))
    if due:
        copying.wipe_free_space(backup)
    return len(due)


class _About(IntEnum):
    """Whom a text is about, which decides how little is enough to give the person away."""

    ANYONE = 0  # A single word of the name counts, if it is no other player's.
    OTHERS = 1  # Only the name, two of its words side by side, or an id that could be nothing else.
    THEM = 2  # Any word of the name, and any id.


def _either(patterns: list[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(sorted(patterns, key=len, reverse=True)) or "(?!)", flags)


class _Traces:
    """A person's names and ids in free text. Make it once their names are dropped."""

    def __init__(self, state: LedgerState, records: list[Player], keys: set[str]) -> None:
        connection = state.connection
        self._numbers = {each.number for each in records}
        theirs = state.games_of(state.merges.get(number, number) for number in self._numbers)
        self._events = set(theirs["event"].tolist())
        self._games = {*theirs[["event", "number"]].tolist()}
        self._words = {word for key in keys for word in key.split()}
        own = {
            word
            for word in self._words
            if not players.named(connection, [word]) and not players.names_beginning(connection, f"{word} ", 1)
        }
        self._alone = {
            _About.OTHERS: set(),
            _About.ANYONE: {word for word in own if len(word) > 2},
            _About.THEM: {word for word in self._words if len(word) > 1},
        }
        ids = {
            text: rf"(?<![A-Za-z0-9])(?<!⟦player:){re.escape(text)}(?![A-Za-z0-9])"
            for each in records
            for text in (each.id, str(each.fide_id or each.id))
        }
        # "A" is also a section, and "2026" a year.
        self._short_ids = _either(list(ids.values()))
        literals = [ids[text] for text in ids if len(text) > (4 if text.isdecimal() or text.isalpha() else 2)]
        typed = {text for each in records for text in (each.name, each.native_name) if name_key(text)}
        literals += [rf"(?<![A-Za-z]){re.escape(text)}(?![A-Za-z])" for text in typed if len(text.split()) > 1]
        # Japanese has no spaces to find words by.
        parts = {word for text in typed for word in (*text.split(), "".join(text.split()))} | self._words
        native = {word for word in parts if is_ideographic(word)}
        shared = self._words - own
        literals += [re.escape(word) for word in native if len(word) > 1 and name_key(word) not in shared]
        self._literals = _either(literals, re.IGNORECASE)
        self._native_words = _either([re.escape(word) for word in native])

    def cleaned(self, text: str, about: int) -> str:
        text = self._literals.sub(BLANK, text)
        if about == _About.THEM:
            text = self._native_words.sub(BLANK, self._short_ids.sub(BLANK, text))
        found = list(_WORDS.finditer(text))
        folded = ["".join(words(each[0])) for each in found]
        for at in reversed(range(len(found))):
            beside = {*folded[max(at - 1, 0) : at], *folded[at + 1 : at + 2]} - {folded[at]}
            if folded[at] in self._alone[_About(about)] or (folded[at] in self._words and beside & self._words):
                text = text[: found[at].start()] + BLANK + text[found[at].end() :]
        return text

    def rewritten(self, table: str, column: str, row: Mapping[Any, Any]) -> str:
        about = _About.ANYONE
        if table == "events" and row["number"] not in self._events:
            about = _About.OTHERS
        elif table == "exclusions" and (row["event"], row["game"]) in self._games:
            about = _About.THEM
        elif table == "log" and row["player"] in self._numbers:
            return f"{mention(row['player'])}: {BLANK}" if column == "detail" else BLANK
        elif table == "log" and column == "detail" and row["action"] == "publish":
            return str(row[column])  # A digest must stay, whatever it happens to spell.
        elif table == "log" and column == "reason" and self._numbers & {*map(int, MENTION.findall(row["detail"]))}:
            about = _About.THEM
        return self.cleaned(row[column], about)
