"""What an import taught the ledger about its players, and taking that back."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from ledger.dates import Month
from ledger.messages import SEMICOLON, Note, Plural, Series
from ledger.names import name_keys
from ledger.rules.history import SPEEDS
from ledger.services.state import LedgerState
from ledger.store.people import players
from ledger.store.people.former_details import DATED_DETAILS, read_timelines, write_timelines
from ledger.store.people.players import RETIRED, FirstLists, Player
from ledger.store.ratings import lists
from ledger.store.ratings.given import OPENINGS, STARTS, read_given
from ledger.store.ratings.past_lists import read_past_ratings
from ledger.store.results import games

# The kinds of trace. Any other kind is a field of Player, and its value is the old and the new one as JSON.
# For a detail that lists keep, the first list to show the new one comes third.
ALIAS = "alias"  # The value is a name key.
REMEMBERED = "remembered"  # The value is a hash that now stands for the player.
FORGOTTEN = "forgotten"  # The value is a hash that stood for the player until another answer replaced it.

_MOST_NAMED = 10


class Trace(NamedTuple):
    """One change to a player who was there before the import. It can hold a name, so erasure must drop it."""

    player: int
    kind: str
    value: str


def detail_traces(old: Player, new: Player, first_lists: FirstLists) -> list[Trace]:
    traces = []
    for field, before, after in zip(Player._fields, old, new, strict=True):
        if before == after:
            continue
        change = [before, after]
        if field in DATED_DETAILS:
            change.append(first_lists[old.number, field])
        traces.append(Trace(old.number, field, json.dumps(change, ensure_ascii=False)))
    return traces


def redated(trace: Trace, old: Month, new: Month) -> Trace:
    """For a detail that list `old` was the first to show, and now `new` is."""
    if trace.kind not in DATED_DETAILS:
        return trace
    before, after, *since = json.loads(trace.value)
    if since != [old]:
        return trace
    return trace._replace(value=json.dumps([before, after, new], ensure_ascii=False))


def take_back(state: LedgerState, traces: Iterable[Trace], new_players: range) -> list[Note]:
    """Reverts an import's traces and retires its new players. Call it once its games and ratings are gone."""
    by_player: dict[int, list[Trace]] = defaultdict(list)
    for trace in traces:
        by_player[trace.player].append(trace)
    notes = _retire_unused(state, new_players)
    forgotten = []
    for player in players.players_by(state.connection, "number", sorted(by_player)).values():
        if not player.erased_from:
            theirs = by_player[player.number]
            _revert(state, player, theirs)
            forgotten += [(hashed, player.number) for hashed in _values(theirs, FORGOTTEN)]
    _remember_again(state, forgotten, new_players)
    return notes


def _values(traces: list[Trace], kind: str) -> set[str]:
    return {trace.value for trace in traces if trace.kind == kind}


def _remember_again(state: LedgerState, answers: list[tuple[str, int]], new_players: range) -> None:
    """Unless a later import has given another answer."""
    current = players.recognised(state.connection, [hashed for hashed, _ in answers])
    answered_since = {hashed for hashed, number in current if number not in new_players}
    players.remember(state.connection, [(hashed, number) for hashed, number in answers if hashed not in answered_since])


def _revert(state: LedgerState, player: Player, traces: list[Trace]) -> None:
    connection = state.connection
    reverted = _with_old_details(player, traces)
    if reverted != player:
        players.update_players(connection, [reverted])
    _revert_on_lists(state, player, traces)
    own_keys = {*name_keys(reverted.name), *name_keys(reverted.native_name)}
    players.drop_names(connection, player.number, _values(traces, ALIAS) - own_keys)
    players.forget(connection, player.number, _values(traces, REMEMBERED))


def _with_old_details(player: Player, traces: list[Trace]) -> Player:
    """A detail that was changed again since stays."""
    for trace in traces:
        if trace.kind in Player._fields and trace.kind not in DATED_DETAILS:
            old, new = json.loads(trace.value)
            if getattr(player, trace.kind) == new:
                player = player._replace(**{trace.kind: old})
    return player


def _revert_on_lists(state: LedgerState, player: Player, traces: list[Trace]) -> None:
    """A club or the like that the import gave also goes from the lists that were published with it."""
    for trace in traces:
        if trace.kind in DATED_DETAILS:
            old, new, *since = json.loads(trace.value)  # Format 0002 noted no list, as a change reached them all.
            timelines = read_timelines(state.connection, trace.kind, [player.number])
            timelines[player.number].replace(new, old, *since)
            write_timelines(state.connection, trace.kind, timelines)


def _retire_unused(state: LedgerState, new_players: range) -> list[Note]:
    """Numbers are never used again, so a retired player's row stays, blank."""
    records = players.players_by(state.connection, "number", new_players)
    living = sorted(number for number, player in records.items() if not player.erased_from)
    if not living:
        return []
    in_use = _in_use(state, living)
    unused = [number for number in living if number not in in_use]
    players.update_players(state.connection, _blank_records(state, unused))
    players.drop_names_and_recognitions(state.connection, unused)

    staying = [records[number].label for number in living if number in in_use]
    if not staying:
        return []
    phrase = Plural(
        "{count:,} player whom the import added stays, as other records refer to them: {names}",
        "{count:,} players whom the import added stay, as other records refer to them: {names}",
        count=len(staying),
        names=Series(staying, SEMICOLON, _MOST_NAMED),
    )
    return [Note("new-players-stay", phrase)]


def _in_use(state: LedgerState, numbers: Sequence[int]) -> set[int]:
    """Among others, each of these players that anything refers to."""
    connection = state.connection
    their_games = games.games_of_players(connection, numbers)
    in_use = {*their_games["white"].tolist(), *their_games["black"].tolist()}
    for ratings in (
        lists.read_entries(connection, state.published, numbers),
        lists.read_superseded(connection, state.published, numbers),
        read_given(connection, OPENINGS, numbers),
        read_given(connection, STARTS, numbers),
        read_past_ratings(connection, state.past_lists, numbers),
    ):
        in_use.update((ratings["card"] // SPEEDS).tolist())
    in_use.update(state.merges.keys(), state.merges.values())
    in_use.update(players.with_log_lines(connection, numbers))
    return in_use


def _blank_records(state: LedgerState, numbers: list[int]) -> list[Player]:
    ids = {number: f"undone-{number}" for number in numbers}
    taken = players.players_by(state.connection, "id", ids.values())
    for number in numbers:
        if ids[number] in taken:
            others = (f"undone-{number}-{attempt}" for attempt in count(2))
            ids[number] = next(other for other in others if not players.players_by(state.connection, "id", [other]))
    return [Player(number, ids[number], "", unlisted=True, erased_from=RETIRED) for number in numbers]
