"""Erasing a person, while every rating stays as it is."""

import re
from collections.abc import Callable

from ledger.errors import LedgerError
from ledger.names import is_ideographic, words
from ledger.reports.records import Outcome
from ledger.services.books import Books
from ledger.services.finding import find_player, identity_hashes
from ledger.services.revising import Change, Consent, mention, record
from ledger.services.submissions import return_those_naming
from ledger.store import copying, players
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.store.scrubbing import scrub

NAME, BLANK = "Erased player", "(erased)"
_WORDS = re.compile(r"\{player:[0-9]+\}|[^\W_]+(?:['’][^\W\d_]{2,})?")


def erase_player(database: Database, who: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        books = Books(connection)
        person = find_player(books, who, exactly=True)
        if person.erased_from:
            raise LedgerError(f"{person.id} is erased already")
        records = players.players_by(connection, "number", books.with_dropped([person.number]))
        filed = players.names_of(connection, records)
        for player in records.values():
            keys = sorted({" ".join(sorted(key.split())) for key, number in filed if number == player.number})
            players.drop_names(connection, player.number, keys)
            hashes = identity_hashes(books, player.id, player.fide_id, keys)
            players.remember(connection, [(each, player.number) for each in hashes], replace=False)
        # The birth year stays, as K depends on it.
        kept = [
            Player(each.number, f"erased-{each.number}", NAME, birth_year=each.birth_year, unlisted=each.unlisted,
                   erased_from=books.last + 1, merged_into=each.merged_into)
            for each in records.values()
        ]  # fmt: skip
        players.update_players(connection, kept)
        cleaned = _cleaner(books, list(records.values()), {word for key, _ in filed for word in key.split()})
        return_those_naming(connection, list(records.values()), {key for key, _ in filed}, cleaned)
        scrub(connection, records, cleaned)
        change = Change("player erase", f"{mention(person.number)} erased")
        outcome = record(database, connection, change, Consent(cleaned(consent.reason, 0), consent.dry_run))
    if not consent.dry_run:
        copying.wipe_free_space(database)
    outcome.summary = f"{person.label} becomes the nameless record erased-{person.number}"
    outcome.notes.append(
        "Backups, exported files and the original reports still hold the name: replace those yourself."
    )
    return outcome


def _cleaner(books: Books, records: list[Player], name_words: set[str]) -> Callable[[str, int], str]:
    """Takes out ids, two words of the name side by side, and a single word that is no other player's."""
    connection = books.connection
    shared = {
        word
        for word in name_words
        if players.named(connection, [word]) or players.names_beginning(connection, f"{word} ", 1)
    }
    telling = {word for word in name_words - shared if len(word) > 2}
    events = set(books.games_of([each.number for each in records])["event"].tolist())
    ids = [text for each in records for text in (each.id, str(each.fide_id)) if len(text) > 3 or not text.isdecimal()]
    literals = [rf"(?<![A-Za-z0-9:]){re.escape(text)}(?![A-Za-z0-9])" for text in ids]
    typed = {text for each in records for text in (each.name, each.native_name) if len(text) > 2}
    literals += [rf"(?<![A-Za-z]){re.escape(text)}(?![A-Za-z])" for text in typed]
    # Japanese has no spaces to find words by.
    native = {word for text in typed for word in (*text.split(), "".join(text.split()))} | name_words - shared
    literals += [re.escape(word) for word in native - shared if is_ideographic(word) and len(word) > 1]
    literal = re.compile("|".join(sorted(literals, key=len, reverse=True)) or "(?!)", re.IGNORECASE)

    def cleaned(text: str, event: int) -> str:
        text = literal.sub(BLANK, text)
        found = list(_WORDS.finditer(text))
        folded = ["".join(words(each[0])) for each in found]
        for at in reversed(range(len(found))):
            beside = {*folded[max(at - 1, 0) : at], *folded[at + 1 : at + 2]} - {folded[at]}
            is_alone = folded[at] in telling and (not event or event in events)
            if is_alone or (folded[at] in name_words and beside & name_words):
                text = text[: found[at].start()] + BLANK + text[found[at].end() :]
        return text

    return cleaned
