"""A player's page: their standing, history and games."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ledger.array_types import Records
from ledger.dates import month_name
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.rules.games import is_played
from ledger.rules.history import SPEEDS
from ledger.services.explain.games import GameWorkings
from ledger.services.identity.find import find_player
from ledger.services.lists.revisions import alterations
from ledger.services.players.history import history_rows
from ledger.services.players.standing import Careers, standings
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player
from ledger.views.players import HeadToHead, HistoryLine, OfficersProfile, Profile
from ledger.views.records import GameLine, Named


def show_player(database: Database, who: str) -> OfficersProfile:
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, who)
        member_until = "" if player.erased_from else player.member_until
        return OfficersProfile(**vars(profile(state, player)), member_until=member_until)


def profile(state: LedgerState, player: Player) -> Profile:
    return next(profiles(state, [player]))


def profiles(state: LedgerState, players: list[Player], workings: GameWorkings | None = None) -> Iterator[Profile]:
    """`workings` are these players', if they are at hand."""
    numbers = [player.number for player in players]
    careers = Careers(state, numbers, workings)
    rows = history_rows(state, numbers)
    holders = rows["card"] // SPEEDS
    revisions = defaultdict(list)
    for alteration in alterations(state, numbers):
        revisions[alteration.move.id].append(alteration)
    for player in players:
        games = careers.recent_games(player.number)
        is_waiting = is_played(games) & (games["list"] > state.last)
        start, stop = holders.searchsorted([player.number, player.number + 1])
        yield Profile(
            id=player.id,
            name=player.name,
            native_name=player.native_name,
            fide_id=player.fide_id or None,
            title=player.title,
            federation=player.federation,
            club=player.club,
            is_public=player.is_public,
            is_guest=bool(careers.starts_of(player.number)["guest"].any()),
            list=month_name(state.last) if state.last else "",
            standings=standings(careers, player),
            history=_history(rows[start:stop]),
            waiting_games=int(is_waiting.sum()),
            revisions=revisions[player.id],
        )


def _history(rows: Records) -> list[HistoryLine]:
    """One player's, by list, then speed."""
    rows = rows.take(np.argsort(rows["list"], kind="stable"))
    speeds = [speed.text for speed in Speed]
    lines = []
    for card, month, rating, games, k, before in rows[["card", "list", "rating", "games", "k", "before"]].tolist():
        change = rating - before if rating and before else None
        lines.append(HistoryLine(month_name(month), speeds[card % SPEEDS], rating or None, games, k or None, change))
    return lines


def player_games(database: Database, who: str) -> list[GameLine]:
    with database.reading() as connection:
        state = LedgerState(connection)
        number = find_player(state, who).number
        workings = GameWorkings(state, [number], state.games_of([number]))
        return workings.lines_of(number, workings.months)


def versus(database: Database, who: str, other: str) -> HeadToHead:
    with database.reading() as connection:
        state = LedgerState(connection)
        return head_to_head(state, find_player(state, who), find_player(state, other))


def head_to_head(state: LedgerState, player: Player, opponent: Player) -> HeadToHead:
    if player.number == opponent.number:
        raise LedgerError(Problem("same-player", Phrase("Both are the same player, {player}", player=player.label)))
    games = state.games_of([player.number])
    met = games[(games["white"] == opponent.number) | (games["black"] == opponent.number)]
    # A game's K depends on the player's other games on its list.
    workings = GameWorkings(state, [player.number], games[np.isin(games["list"], met["list"])])
    lines = []
    for line in workings.lines_of(player.number, workings.months):
        if line.opponent and line.opponent.id == opponent.id:
            lines.append(line)
    scores = [line.score for line in lines if not line.is_void]
    return HeadToHead(
        player=Named(player.id, player.name, player.is_public, player.native_name),
        opponent=Named(opponent.id, opponent.name, opponent.is_public, opponent.native_name),
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        games=lines,
    )
