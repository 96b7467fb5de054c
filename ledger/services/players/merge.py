"""Two records of one person: finding, merging and unmerging them."""

from dataclasses import dataclass

import numpy as np

from ledger.errors import LedgerError
from ledger.progress import announce, track
from ledger.records import Array
from ledger.rules.games import Mark, has, is_played
from ledger.services.changes import Change, Consent, record
from ledger.services.events.describe import describe
from ledger.services.identity.details import DETAILS
from ledger.services.identity.find import find_player
from ledger.services.lists.revise import first_list_of
from ledger.services.log.read import mention
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.views.records import Named, Outcome


@dataclass
class Suggestion:
    keep: Named
    drop: Named
    why: str


def merge_players(database: Database, keep: str, drop: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        kept, dropped = find_player(state, keep, exactly=True), find_player(state, drop, exactly=True)
        if kept.number == dropped.number:
            raise LedgerError(f'"{keep}" and "{drop}" are one player already: {kept.label}')
        if kept.erased_from or dropped.erased_from:
            raise LedgerError("An erased player cannot be merged. Erase the other record too")
        theirs = state.games_of([dropped.number])
        met = theirs[(theirs["white"] == kept.number) | (theirs["black"] == kept.number)]
        if len(met):
            game = f"{describe(state, met[:1])[0]}, game {met['event'][0]}.{met['number'][0]}"
            raise LedgerError(f"{kept.label} and {dropped.label} have met, so they are two people: {game}")
        kept, dropped = _lend(kept, dropped._replace(merged_into=kept.number))
        first = first_list_of(state, [dropped.number, *[kept.number] * _bears_on_kept(state, dropped)])
        players.update_players(connection, [kept, dropped])
        change = Change("player merge", f"{mention(dropped.number)} merged into {mention(kept.number)}", first)
        outcome = record(database, connection, change, consent)
        outcome.notes += _played_twice(LedgerState(connection), kept, theirs)
        if dropped.unlisted and not kept.unlisted:
            outcome.notes.append(f"{dropped.id} was unlisted and {kept.id} is not: `player edit {kept.id} --unlisted`")
        outcome.id = kept.id
        return outcome


def _played_twice(state: LedgerState, kept: Player, theirs: Array) -> list[str]:
    """One report under each spelling puts a game in twice, and only the merge shows it."""
    found = state.games_of([kept.number])
    found = found[is_played(found) & ~has(found, Mark.EXCLUDED | Mark.WITHDRAWN)]
    dropped = set(theirs[["event", "number"]].tolist())
    references = found[["event", "number"]].tolist()
    sittings = found[["white", "black", "start", "day", "round", "speed"]].tolist()
    own = {sitting: game for sitting, game in zip(sittings, references, strict=True) if game not in dropped}
    return [
        "Games {}.{} and {}.{} look like one game stored twice. If so, `elobook game exclude` one.".format(
            *own[sitting], *game
        )
        for sitting, game in zip(sittings, references, strict=True)
        if game in dropped and sitting in own
    ]


def _lend(kept: Player, dropped: Player) -> tuple[Player, Player]:
    """The kept record takes the details that it lacks, and the dropped one notes which."""
    lent = {key: getattr(dropped, key) for key in DETAILS if getattr(dropped, key) and not getattr(kept, key)}
    return kept._replace(**lent), dropped._replace(lent=" ".join(sorted({*dropped.lent.split(), *lent})))


def _split_off(records: dict[int, Player], number: int) -> None:
    """Takes back what a record lent, from each that it was passed on to, and lets the others lend instead."""
    lender, returned = records[number], set(records[number].lent.split())
    records[number] = lender._replace(merged_into=0, lent="")
    borrowers = []
    while lender.merged_into:
        holder = records[lender.merged_into]
        # What the officer has changed since is the holder's own.
        returned = {key for key in returned if getattr(holder, key) == getattr(lender, key)}
        still_lent = " ".join(key for key in holder.lent.split() if key not in returned)
        blanks = {key: type(getattr(holder, key))() for key in returned}
        records[holder.number] = holder._replace(lent=still_lent, **blanks)
        borrowers.append(holder.number)
        lender, returned = holder, returned & set(holder.lent.split())
    for borrower in borrowers:
        for other in sorted(each.number for each in records.values() if each.merged_into == borrower):
            records[borrower], records[other] = _lend(records[borrower], records[other])


def _bears_on_kept(state: LedgerState, dropped: Player) -> bool:
    """Whether the dropped record can alter lists from before its own first game."""
    return "birth_year" in dropped.lent or bool(len(state.starts([dropped.number])))


def unmerge_player(database: Database, who: str, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        dropped = find_player(state, who, follow_merge=False)
        holder = state.merges.get(dropped.number, dropped.number)
        records = players.players_by(connection, "number", state.with_dropped([holder]))
        if not dropped.merged_into:
            held = [each for each in records.values() if each.merged_into]
            if len(held) != 1:
                ids = ", ".join(each.id for each in held)
                advice = f"Give the id of the record to split off: {ids}" if held else "Nor was anyone merged into them"
                raise LedgerError(f"{dropped.label} was not merged into anyone. {advice}")
            dropped = held[0]
        if dropped.erased_from:
            raise LedgerError(f"{dropped.id} was erased, and stays as it is")
        first = first_list_of(state, [holder])
        _split_off(records, dropped.number)
        players.update_players(connection, list(records.values()))
        change = Change("player unmerge", f"{mention(dropped.number)} split from {mention(holder)}", first)
        outcome = record(database, connection, change, consent)
        outcome.id = dropped.id
        return outcome


def likely_duplicates(database: Database, limit: int = 200) -> list[Suggestion]:
    """Like names that nothing tells apart: no two birth years, no game against each other."""
    from ledger.services.identity.similar_names import NameIndex

    with database.reading() as connection:
        state = LedgerState(connection)
        announce("Reading names")
        filed = players.names_of(connection)
        facts = np.array(
            [(0, 0, 0), *players.player_columns(connection, ("number", "fide_id", "birth_year"))], np.int64
        )
        fide_id, born = facts[:, 1].tolist(), facts[:, 2].tolist()
        pairs: dict[tuple[int, int], str] = {}

        def suggest(one: int, other: int, why: str) -> None:
            one, other = sorted((state.merges.get(one, one), state.merges.get(other, other)))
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
            theirs = state.games_of([pair[1]])
            if pair[0] not in theirs["white"] and pair[0] not in theirs["black"]:
                found.append((pair, why))
            if len(found) >= limit:
                break
        names = state.named(number for pair, _ in found for number in pair)
        return [Suggestion(names[keep], names[drop], why) for (keep, drop), why in found]
