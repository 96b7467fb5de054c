"""A player's page: their standing, history and games."""

import numpy as np

from ledger.dates import month_name
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.rules.games import is_played
from ledger.rules.given import in_force
from ledger.rules.history import SPEEDS, History
from ledger.services.explain.games import GameWorkings
from ledger.services.identity.find import find_player
from ledger.services.lists.revisions import alterations
from ledger.services.players.history import history_rows
from ledger.services.players.standing import Career, standing
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.games import lists_spanned
from ledger.store.lists import read_entries
from ledger.store.players import Player
from ledger.views.records import GameLine, HeadToHead, HistoryLine, Named, OfficersProfile, Profile


def show_player(database: Database, who: str) -> OfficersProfile:
    with database.reading() as connection:
        state = LedgerState(connection)
        player = find_player(state, who)
        member_until = "" if player.erased_from else player.member_until
        return OfficersProfile(**vars(profile(state, player)), member_until=member_until)


def profile(state: LedgerState, player: Player) -> Profile:
    career = _career(state, player)
    standings = []
    for speed in Speed:
        if view := standing(state, career, speed):
            standings.append(view)
    is_waiting = is_played(career.recent_games) & (career.recent_games["list"] > state.last)
    return Profile(
        id=player.id,
        name=player.name,
        native_name=player.native_name,
        fide_id=player.fide_id or None,
        title=player.title,
        federation=player.federation,
        club=player.club,
        is_public=player.is_public,
        is_guest=bool(career.starts["guest"].any()),
        list=month_name(state.last) if state.last else "",
        standings=standings,
        history=_history(state, player),
        waiting_games=int(is_waiting.sum()),
        revisions=alterations(state, player.number),
    )


def _career(state: LedgerState, player: Player) -> Career:
    entries = read_entries(state.connection, state.published, [player.number])
    earliest = state.coming - state.rulebook.on(state.coming).first_lists
    recent_lists = range(earliest, lists_spanned(state.connection).stop)
    return Career(
        player=player,
        history=History.of(entries, player.number),
        recent_games=state.games_of([player.number], recent_lists),
        starts=in_force(state.starts([player.number])),
        past_peaks=state.past_peaks([player.number]),
    )


def _history(state: LedgerState, player: Player) -> list[HistoryLine]:
    """By list, then speed."""
    rows = history_rows(state, [player.number])
    lines = []
    for card, month, rating, games, k, before in rows[["card", "list", "rating", "games", "k", "before"]].tolist():
        change = rating - before if rating and before else None
        lines.append(
            HistoryLine(month_name(month), Speed(card % SPEEDS).text, rating or None, games, k or None, change)
        )
    return sorted(lines, key=lambda line: line.list)


def player_games(database: Database, who: str) -> list[GameLine]:
    with database.reading() as connection:
        state = LedgerState(connection)
        number = find_player(state, who).number
        workings = GameWorkings(state, [number], state.games_of([number]))
        return [line for _, line in workings.all_lines([number])]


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
    for _, line in workings.all_lines([player.number]):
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
