"""A player's working for one list: enough to redo every number by hand."""

from collections import defaultdict

import numpy as np

from ledger.array_types import Entries
from ledger.dates import Month, month_name, parse_month
from ledger.errors import NotFound
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.rules.arithmetic import KLine, is_inactive, k_lines
from ledger.rules.engine import RatedList
from ledger.rules.history import cards_of
from ledger.rules.settings import Rulebook, Rules
from ledger.services.explain.first_rating import first_rating_steps, pool_of, scores_of
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.steps import Differences, change_steps, listing_steps
from ledger.services.identity.find import find_player
from ledger.services.lists.publish import require_near
from ledger.services.lists.revisions import alterations
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.views.figures import points
from ledger.views.reasons import why_k
from ledger.views.records import GameLine, Statement, Working


def explain(database: Database, who: str, month: Month | None = None) -> Statement:
    """With no month, the last published list on which the player had a pairing."""
    with database.reading() as connection:
        state = LedgerState(connection)
        return statement(state, find_player(state, who), month)


def statement(state: LedgerState, player: Player, month: Month | None) -> Statement:
    number = player.number
    spanned = stored_games.lists_spanned(state.connection)
    places = stored_games.lists_of_players(state.connection, state.with_dropped([number]), spanned)
    theirs = sorted({max(on_list, state.opening) for on_list, _ in places})
    first = state.published[0] if state.published else state.coming
    month = month or max((own for own in theirs if own <= state.last), default=min(theirs, default=state.last))
    if not first:
        raise NotFound(Problem("empty-ledger", Phrase("There are no games and no lists yet")))
    if month < first:
        raise NotFound(Problem("before-first-list", Phrase("The first list is {list}", list=month_name(first))))
    require_near(month)
    months = [on_list for on_list, _ in places if max(on_list, state.opening) == month]
    game_workings = GameWorkings(state, [number], state.games_of([number], months), month)
    rated = game_workings.rate(month)
    lines: list[GameLine] = []
    for on_list in game_workings.months:
        rated_there = rated if on_list == month else game_workings.rate(on_list)
        lines += [line for _, line in game_workings.lines(rated_there, [number])]
    workings = [_working(state, game_workings, rated, player, speed, lines) for speed in Speed]
    notes = []
    if month > state.last:
        notes.append(Phrase("List {list} is not published: these figures are unofficial.", list=month_name(month)))
    others = [month_name(other) for other in theirs if other != month]
    shown = [working for working in workings if working.games or working.before or working.after]
    if not shown:
        notes.insert(0, Phrase("No rating and no games on this list."))
    revisions = alterations(state, number, month)
    return Statement(player.id, player.name, month <= state.last, shown, revisions, notes, others, month_name(month))


def all_statements(state: LedgerState, players: list[Player]) -> dict[int, list[Statement]]:
    """For each published list with their games, the latest first. Much quicker than a player and a list at a time."""
    by_number = {player.number: player for player in players}
    months = [month for month in state.published if month > state.opening]
    game_workings = GameWorkings(state, list(by_number), state.games_of(by_number, months))
    statements: dict[int, list[Statement]] = defaultdict(list)
    for month in reversed(game_workings.months):
        rated = game_workings.rate(month)
        lines = defaultdict(list)
        for number, line in game_workings.lines(rated, list(by_number)):
            lines[number].append(line)
        for number, theirs in lines.items():
            player = by_number[number]
            speeds = sorted({Speed.named(line.speed) for line in theirs})
            workings = [_working(state, game_workings, rated, player, speed, theirs) for speed in speeds]
            statements[number].append(Statement(player.id, player.name, True, workings, [], [], [], month_name(month)))
    return statements


def _working(
    state: LedgerState,
    game_workings: GameWorkings,
    rated: RatedList,
    player: Player,
    speed: Speed,
    lines: list[GameLine],
) -> Working:
    month = rated.month
    rules = state.rulebook.on(month)
    card = cards_of(np.array([player.number]), int(speed))
    lines = [line for line in lines if line.speed == speed.text]
    before = game_workings.history.on(month - 1, card)
    after = game_workings.history.on(month, card)
    working = Working(speed.text, int(before["rating"][0]) or None, None, lines, [], None, [])
    verdicts = {line.verdict for line in lines}
    rating = working.before
    if "counted" in verdicts:
        rating = _add_change(working, rated, int(np.searchsorted(rated.seats.cards, card[0])), state.rulebook)
    elif "pooled" in verdicts:
        pool = pool_of(state, player.number, speed, month)
        rating, working.steps = first_rating_steps(scores_of(pool.games, pool.half_points, pool.opposition), rules)
        working.pool = [line for line in pool.lines if line.list != month_name(month)]
        disregarded = {line.game for line in pool.disregarded}
        for line in lines:
            if line.game in disregarded:
                line.reason = Phrase("disregarded: played before the first event with a score (rule 8.2.1)")
        if month > state.last:
            rated = game_workings.rate(month, pool.groups[pool.groups["list"] < month])
    elif month == state.opening:
        working.steps.append(Phrase("This is the opening list: the rating was brought in from outside."))
    elif working.before:
        working.steps.append(Phrase("No game counted on this list."))
    if month > state.last and card[0] in rated.entries["card"]:
        after = rated.entries[rated.entries["card"] == card]
    working.after = int(after["rating"][0]) or None
    working.steps += _closing_steps(rating, after, player, month, rules)
    return working


def _add_change(working: Working, rated: RatedList, slot: int, rulebook: Rulebook) -> int:
    differences: Differences = defaultdict(list)
    for line in working.games:
        if line.verdict == "counted":
            differences[parse_month(line.basis)].append((line.difference or 0, line.capped or 0))
    rating, working.steps = change_steps(rated, slot, differences, rulebook)
    working.total = points(rated.total[slot])
    return rating


def _closing_steps(rating: int | None, after: Entries, player: Player, month: Month, rules: Rules) -> list[Phrase]:
    listed = int(after["rating"][0])
    steps = [] if rating is None else listing_steps(rating, listed, month, rules)
    if listed:
        why = k_reason(after, player, month, rules)
        steps.append(Phrase("K on this list is {k}: {why}.", k=int(after["k"][0]), why=why))
        if is_inactive(after["last_counted"], month, rules.inactive_lists)[0]:
            steps.append(Phrase("Inactive until a game counts (rule 7.2.2)."))
    return steps


def k_reason(entry: Entries, player: Player, month: Month, rules: Rules) -> Phrase:
    line = KLine(k_lines(entry, np.array([player.birth_year]), month // 12, rules)[0])
    return why_k(line, int(entry["career"][0]), rules)
