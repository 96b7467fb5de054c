"""Two records of one person: finding, merging and unmerging them."""

from dataclasses import dataclass

import numpy as np

from ledger.errors import LedgerError
from ledger.progress import announce, track
from ledger.reports.records import Named, Outcome
from ledger.services.books import Books
from ledger.services.finding import find_player
from ledger.services.members import DETAILS, first_list_of
from ledger.services.reconciling import describe
from ledger.services.revising import Change, Consent, mention, record
from ledger.store import players
from ledger.store.database import Database
from ledger.store.players import Player


@dataclass
class Suggestion:
    keep: Named
    drop: Named
    why: str


def merge_players(database: Database, keep: str, drop: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        books = Books(connection)
        kept, dropped = find_player(books, keep, exactly=True), find_player(books, drop, exactly=True)
        if kept.number == dropped.number:
            raise LedgerError(f'"{keep}" and "{drop}" are one player already: {kept.label}')
        if kept.erased_from or dropped.erased_from:
            raise LedgerError("An erased player cannot be merged. Erase the other record too")
        theirs = books.games_of([dropped.number])
        met = theirs[(theirs["white"] == kept.number) | (theirs["black"] == kept.number)]
        if len(met):
            game = f"{describe(books, met[:1])[0]}, game {met['event'][0]}.{met['number'][0]}"
            raise LedgerError(f"{kept.label} and {dropped.label} have met, so they are two people: {game}")
        lent = [key for key in DETAILS if getattr(dropped, key) and not getattr(kept, key)]
        first = first_list_of(books, [dropped.number, *[kept.number] * _bears_on_kept(books, dropped, lent)])
        kept = kept._replace(**{key: getattr(dropped, key) for key in lent})
        players.update_players(connection, [kept, dropped._replace(merged_into=kept.number, lent=" ".join(lent))])
        change = Change("player merge", f"{mention(dropped.number)} merged into {mention(kept.number)}", first)
        outcome = record(database, connection, change, consent)
        if dropped.unlisted and not kept.unlisted:
            outcome.notes.append(f"{dropped.id} was unlisted and {kept.id} is not: `player edit {kept.id} --unlisted`")
        outcome.id = kept.id
        return outcome


def _bears_on_kept(books: Books, dropped: Player, lent: list[str]) -> bool:
    """Whether the dropped record can alter lists from before its own first game."""
    return "birth_year" in lent or bool(len(books.starts([dropped.number])))


def unmerge_player(database: Database, who: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        books = Books(connection)
        dropped = find_player(books, who, follow_merge=False)
        if not dropped.merged_into:
            records = players.players_by(connection, "number", books.with_dropped([dropped.number])).values()
            held = [each for each in records if each.merged_into]
            if len(held) != 1:
                ids = ", ".join(each.id for each in held)
                advice = f"Give the id of the record to split off: {ids}" if held else "Nor was anyone merged into them"
                raise LedgerError(f"{dropped.label} was not merged into anyone. {advice}")
            dropped = held[0]
        if dropped.erased_from:
            raise LedgerError(f"{dropped.id} was erased, and stays as it is")
        kept = players.players_by(connection, "number", [dropped.merged_into])[dropped.merged_into]
        first = first_list_of(books, [kept.number])
        returned = [key for key in dropped.lent.split() if getattr(kept, key) == getattr(dropped, key)]
        kept = kept._replace(**{key: type(getattr(kept, key))() for key in returned})
        players.update_players(connection, [kept, dropped._replace(merged_into=0, lent="")])
        change = Change("player unmerge", f"{mention(dropped.number)} split from {mention(kept.number)}", first)
        outcome = record(database, connection, change, consent)
        outcome.id = dropped.id
        return outcome


def likely_duplicates(database: Database, limit: int = 200) -> list[Suggestion]:
    """Like names that nothing tells apart: no two birth years, no game against each other."""
    from ledger.services.likeness import NameIndex

    with database.reading() as connection:
        books = Books(connection)
        announce("Reading names")
        filed = players.names_of(connection)
        facts = np.array(
            [(0, 0, 0), *players.player_columns(connection, ("number", "fide_id", "birth_year"))], np.int64
        )
        fide_id, born = facts[:, 1].tolist(), facts[:, 2].tolist()
        pairs: dict[tuple[int, int], str] = {}

        def suggest(one: int, other: int, why: str) -> None:
            one, other = sorted((books.merges.get(one, one), books.merges.get(other, other)))
            if one != other and (born[one] == born[other] or not (born[one] and born[other])):
                pairs.setdefault((one, other), why)

        holders: dict[tuple[str, int], int] = {}
        for key, number in filed:
            if born[number] and holders.setdefault((key, born[number]), number) != number:
                suggest(holders[key, born[number]], number, "the same name and birth year")
        # Two FIDE ids are two people, unless name and year both agree.
        seeds = [(key, number) for key, number in filed if not fide_id[number] and key.split() == sorted(key.split())]
        index = NameIndex(filed if seeds else [])
        for key, number in track(seeds, "Comparing names"):
            same = index.exactly(key)
            for other in index.alike(key):
                suggest(number, other, "the same name" if other in same else "like names")
        found: list[tuple[tuple[int, int], str]] = []
        for pair, why in sorted(pairs.items(), key=lambda item: -len(item[1])):
            theirs = books.games_of([pair[1]])
            if pair[0] not in theirs["white"] and pair[0] not in theirs["black"]:
                found.append((pair, why))
            if len(found) >= limit:
                break
        names = books.named(number for pair, _ in found for number in pair)
        return [Suggestion(names[keep], names[drop], why) for (keep, drop), why in found]
