"""Proof that every list follows from the stored facts, and that nothing was changed behind the ledger's back."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ledger.dates import Month, first_day, month_name
from ledger.progress import track
from ledger.records import MAX_RATING, Array, Speed
from ledger.results import Result
from ledger.rules.history import SPEEDS
from ledger.services.lists.replay import Computed, Replay, digest
from ledger.services.state import LedgerState
from ledger.store import copying, games, lists, log, players
from ledger.store.checksums import entry_seals, game_seals
from ledger.store.database import CannotOpen, Connection, Database


@dataclass
class Verification:
    ok: bool
    lists: int
    games: int
    digest: str | None  # Of the last list.
    differences: list[str]  # The first of each kind.


def verify(database: Database) -> Verification:
    def damage() -> list[str]:
        with database.transaction(write=False) as connection:
            return list(copying.damage(connection))

    # The database checks its file on another core. It is waited for only after our own read has let writers in.
    with ThreadPoolExecutor(1) as other:
        found = None
        try:
            with database.reading() as connection:
                found = other.submit(damage)
                verification = _recompute(connection)
        except Exception:
            if not (found and found.result()):
                raise
    return _damaged(found.result()) if found.result() else verification


def verify_connection(connection: Connection) -> Verification:
    damage = list(copying.damage(connection))
    return _damaged(damage) if damage else _recompute(connection)


def _damaged(damage: list[str]) -> Verification:
    return Verification(False, 0, 0, None, damage)


def _recompute(connection: Connection) -> Verification:
    state = LedgerState(connection)
    check = _Check(state)
    differences = list(check.facts()) or check.lists_and_games()
    differences += islice(_revisions(state), 1)
    last = lists.published_list(connection, state.last)
    return Verification(not differences, len(state.published), check.games, last and last.digest, differences)


class _Check:
    def __init__(self, state: LedgerState) -> None:
        self.state, self.games = state, 0
        self.players = players.highest_number(state.connection)
        self.events = games.events_between(state.connection)
        self.seals = np.zeros(max(self.events, default=0) + 1, np.int64)

    def facts(self) -> Iterator[str]:
        """What must hold before the engine can run at all."""
        state, connection = self.state, self.state.connection
        if players.count_players(connection) != self.players:
            yield "A player's row has been deleted"
        if not log.is_intact(connection):
            yield "The log was changed outside elobook"
        for given in (state.openings(), state.starts()):
            if (
                (given["card"] // SPEEDS > self.players) | (given["rating"] < 1) | (given["rating"] > MAX_RATING)
            ).any():
                yield "An opening or starting rating is out of range, or belongs to no player"

    def lists_and_games(self) -> list[str]:
        state, connection = self.state, self.state.connection
        replay = Replay(state, state.published[0], state.last, None) if state.published else None
        checkpoints = lists.pack_sizes(connection, lists.CHECKPOINT)
        of_lists: list[str] = []
        of_games: list[str] = []
        for month in track(sorted({*state.published, *games.lists_spanned(connection)}), "Verifying lists"):
            found = replay.stored_games(month) if replay else games.games_on(connection, month)
            if senseless := self._senseless(month, found):
                return [senseless]
            self.games += len(found)
            np.add.at(self.seals, found["event"], game_seals(found))
            if not of_games and not np.array_equal(
                games.appearance_keys(found), games.stored_appearances(connection, month)
            ):
                of_games.append(
                    f"The index from players to the games of list {month_name(month)} does not fit those games"
                )
            if replay and month in state.published and not of_lists:
                computed = replay.advance(month, found)
                of_lists += islice(self._list(computed, replay.history.whole(month), month in checkpoints), 1)
        for number, event in self.events.items():
            if event.seal != self.seals[number]:
                of_games = [f'The games of "{event.title}" (event {number}) were changed outside elobook']
                break
        return of_lists + of_games

    def _senseless(self, month: Month, found: Array) -> str:
        limits = {"event": len(self.seals), "white": self.players + 1, "black": self.players + 1}
        for key, limit in (limits | {"result": len(Result), "speed": SPEEDS}).items():
            for game in found[(found[key] < 0) | (found[key] >= limit)][:1]:
                return f"Game {game['event']}.{game['number']} on list {month_name(month)} has an impossible {key}"
        for game in found[(found["start"] < 1) | (found["start"] >= first_day(month).toordinal())][:1]:
            return f"Game {game['event']}.{game['number']} does not begin before its list, {month_name(month)}"
        return ""

    def _list(self, computed: Computed, whole: Array, has_checkpoint: bool) -> Iterator[str]:
        state, connection, month = self.state, self.state.connection, computed.month
        name, stored = f"List {month_name(month)}", lists.read_entries(connection, [month])
        for card in lists.differing_cards(stored, computed.entries)[:1].tolist():
            was, due = (each[each["card"] == card] for each in (stored, computed.entries))
            who = state.named([card // SPEEDS]).get(card // SPEEDS)
            label = f"{name}, {Speed(card % SPEEDS).text}, {f'{who.name} ({who.id})' if who else 'no player'}"
            if len(was) and len(due):
                key = next(key for key in ("rating", *(was.dtype.names or ())) if was[key] != due[key])
                yield f"{label}: {key.replace('_', ' ')} is stored as {was[key][0]}, but the games give {due[key][0]}"
            else:
                fault = "the games give no reason for the stored entry" if len(was) else "the entry is missing"
                yield f"{label}: {fault}"
        packs = {lists.CHANGES: computed.entries, lists.POOLS: computed.groups} | (
            {lists.CHECKPOINT: whole} if has_checkpoint else {}
        )
        for kind, due in packs.items():
            try:
                if lists.read_pack(connection, kind, month).tobytes() != due.tobytes():
                    yield f"{name}: its packed {kind} differ from what the games give"
            except CannotOpen as error:
                yield error.fault
        published = lists.published_list(connection, month)
        if not published or published.digest != digest(state, month, whole):
            yield f"{name}: its digest is not the one that was published"


def _revisions(state: LedgerState) -> Iterator[str]:
    revisions = lists.list_revisions(state.connection)
    for month in sorted({month for _, month, _ in revisions}):
        replaced = lists.read_superseded(state.connection, [month])
        for revision, _, seal in (each for each in revisions if each[1] == month):
            if entry_seals(lists.as_entries(replaced[replaced["revision"] == revision])).sum() != seal:
                yield f"List {month_name(month)}: what revision {revision} superseded was changed outside elobook"
