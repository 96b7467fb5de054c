"""A player's standing, history and games."""

import numpy as np

from ledger.dates import month_name
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.records import Array, Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.games import is_played
from ledger.rules.given import in_force, look_up
from ledger.rules.history import History, cards_of
from ledger.services.explain.first_rating import first_rating, pool_of
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.statement import k_reason
from ledger.services.identity.find import find_player
from ledger.services.lists.revisions import alterations
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store import lists
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.views.records import GameLine, HeadToHead, HistoryLine, Named, Profile, Standing


def show_player(database: Database, who: str) -> Profile:
    with database.reading() as connection:
        state = LedgerState(connection)
        return profile(state, find_player(state, who))


def profile(state: LedgerState, player: Player) -> Profile:
    history = History.of(lists.read_entries(state.connection, state.published, [player.number]), player.number)
    spanned = stored_games.lists_spanned(state.connection)
    recent = state.games_of(
        [player.number], range(state.coming - state.rulebook.on(state.coming).first_lists, spanned.stop)
    )
    starts = in_force(state.starts([player.number]))
    standings = [_standing(state, player, speed, history, recent, starts) for speed in Speed]
    return Profile(
        id=player.id,
        name=player.name,
        native_name=player.native_name,
        fide_id=player.fide_id or None,
        title=player.title,
        federation=player.federation,
        club=player.club,
        is_public=player.is_public,
        is_guest=bool(starts["guest"].any()),
        list=month_name(state.last) if state.last else "",
        standings=[each for each in standings if each],
        history=sorted(
            (line for speed in Speed for line in _history(state, player, speed, history)), key=lambda line: line.list
        ),
        waiting_games=int((is_played(recent) & (recent["list"] > state.last)).sum()),
        revisions=alterations(state, player.number),
    )


def _history(state: LedgerState, player: Player, speed: Speed, history: History) -> list[HistoryLine]:
    """Every list that rated the player, and any that counted their games without."""
    months = np.array(state.published, int)
    entries = history.on(months, cards_of(np.full(len(months), player.number), int(speed)))
    lines, before = [], 0
    for month, (since, rating, games, k) in zip(
        state.published, entries[["list", "rating", "games", "k"]].tolist(), strict=True
    ):
        if rating or since == month:
            change = rating - before if rating and before else None
            lines.append(
                HistoryLine(
                    month_name(month),
                    speed.text,
                    rating or None,
                    games * (since == month),
                    k if rating else None,
                    change,
                )
            )
        before = rating
    return lines


def _standing(
    state: LedgerState, player: Player, speed: Speed, history: History, recent: Array, starts: Array
) -> Standing | None:
    card, rules = cards_of(np.array([player.number]), int(speed)), state.rulebook.on(state.last)
    entry, start = history.on(state.last, card), look_up(starts, card)
    since, rating, peak, k, career, last = entry[["list", "rating", "peak", "k", "career", "last_counted"]][0].tolist()
    standing = Standing(
        speed.text,
        rating or None,
        peak or None,
        None,
        None,
        career,
        month_name(last) if last else "",
        False,
        False,
        None,
    )
    if rating:
        standing.k, standing.k_reason = k, k_reason(entry, player, state.last, rules)
        standing.inactive = bool(is_inactive(entry["last_counted"], state.last, rules.inactive_lists)[0])
        standing.provisional = career < rules.provisional_games
        return standing
    if not (
        since
        or start["rating"][0]
        or speed in recent["speed"]
        or (speed == Speed.STANDARD and not len(history.entries))
    ):
        return None
    coming = state.rulebook.on(state.coming)
    standard = history.on(state.last, card - int(speed))["rating"][0] if coming.standard_stands_in else 0
    if starts["guest"].any():
        standing.progress = Phrase(
            "a guest, on a fixed rating of {rating}", rating=int(start["rating"][0] or starts["rating"][0])
        )
    elif standard:
        standing.progress = Phrase("starts from the standard rating, and is listed once a game counts")
    elif start["rating"][0] and not since:
        standing.progress = Phrase(
            "starts from {rating}, and is listed once a game counts", rating=int(start["rating"][0])
        )
    elif coming.start_rating and not since:
        standing.progress = Phrase("listed once a game counts")
    else:
        # Games that wait for later lists count too, until they are enough.
        waiting = recent["list"][(recent["speed"] == speed) & (recent["list"] > state.coming)]
        for month in sorted({state.coming, *waiting.tolist()}):
            pool = pool_of(state, player.number, speed, month, recent)
            first, steps = first_rating(pool.games, pool.half_points, pool.opposition, coming)
            if first:
                break
        standing.progress = steps[0]
        if first:
            standing.progress = Phrase("{progress}: on course for {rating}", progress=steps[0], rating=first)
        elif pool.games >= coming.first_games:
            standing.progress = Phrase("{progress}: not yet enough for {floor}", progress=steps[0], floor=coming.floor)
        elif pool.disregarded and not pool.games:
            standing.progress = Phrase("{progress}: games count from the first event with a score", progress=steps[0])
    return standing


def player_games(database: Database, who: str) -> list[GameLine]:
    with database.reading() as connection:
        state = LedgerState(connection)
        number = find_player(state, who).number
        return [line for _, line in GameWorkings(state, [number], state.games_of([number])).all_lines([number])]


def versus(database: Database, who: str, other: str) -> HeadToHead:
    with database.reading() as connection:
        state = LedgerState(connection)
        return head_to_head(state, find_player(state, who), find_player(state, other))


def head_to_head(state: LedgerState, player: Player, opponent: Player) -> HeadToHead:
    if player.number == opponent.number:
        raise LedgerError(f"Both are the same player, {player.label}")
    games = state.games_of([player.number])
    met = games["list"][(games["white"] == opponent.number) | (games["black"] == opponent.number)]
    game_workings = GameWorkings(state, [player.number], games[np.isin(games["list"], met)])
    lines = [
        line
        for _, line in game_workings.all_lines([player.number])
        if line.opponent and line.opponent.id == opponent.id
    ]
    scores = [line.score for line in lines if not line.is_void]
    named = [Named(each.id, each.name, each.is_public) for each in (player, opponent)]
    return HeadToHead(named[0], named[1], scores.count(1), scores.count(0.5), scores.count(0), lines)
