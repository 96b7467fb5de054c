"""A player's working for one list: enough to redo every number by hand."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from ledger.array_types import Entries
from ledger.dates import Month, month_name, parse_month
from ledger.errors import NotFound
from ledger.messages import Note, Phrase, Problem
from ledger.records import Speed
from ledger.rules.arithmetic import KLine, is_inactive, k_factors, k_lines
from ledger.rules.engine import RatedList
from ledger.rules.games import Verdict
from ledger.rules.history import SPEEDS, cards_of
from ledger.rules.settings import Rulebook, Rules
from ledger.services.explain.adjustments import adjustment_of, adjustments_of
from ledger.services.explain.first_rating import Pool, first_rating_steps, pool_of, scores_of
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.past import past_statement
from ledger.services.explain.steps import Differences, change_steps, listing_steps, officers_steps
from ledger.services.identity.find import find_player
from ledger.services.lists.publish import require_near
from ledger.services.lists.revisions import alterations
from ledger.services.lists.today import lists_with_games
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store.database import Database
from ledger.store.players import Player
from ledger.views.figures import points
from ledger.views.reasons import WAIVABLE, time_waiver, why_k
from ledger.views.records import GameLine, Statement, Working


def explain(database: Database, who: str, month: Month | None = None) -> Statement:
    """With no month, the last published list on which the player had a pairing."""
    with database.reading() as connection:
        state = LedgerState(connection)
        return statement(state, find_player(state, who), month)


def statement(state: LedgerState, player: Player, month: Month | None) -> Statement:
    number = player.number
    lists_played = _lists_played(state, number)
    if month is None:
        month = _usual_list(state, lists_played.keys())
    if month in state.past_lists:
        return past_statement(state, player, month, sorted(lists_played))
    _require_list(state, month)

    games = state.games_of([number], lists_played.get(month, []))
    game_workings = GameWorkings(state, [number], games, month)
    rated = game_workings.rate(month)
    lines: list[GameLine] = []
    for on_list in game_workings.months:
        rated_there = rated if on_list == month else game_workings.rate(on_list)
        lines += [line for _, line in game_workings.lines(rated_there, [number])]
    workings = [_working(game_workings, rated, player, speed, lines) for speed in Speed]
    shown = [working for working in workings if working.games or working.before or working.after]

    is_official = month <= state.last
    notes = _time_waivers(lines)
    if not shown:
        notes.append(Phrase("No rating and no games on this list."))
    notes += _unofficial_note(state, month)
    return Statement(
        id=player.id,
        name=player.name,
        official=is_official,
        workings=shown,
        revisions=alterations(state, number, month),
        notes=notes,
        other_lists=[month_name(other) for other in sorted(lists_played) if other != month],
        list=month_name(month),
    )


def _time_waivers(lines: list[GameLine]) -> list[Phrase | Note]:
    events = {line.event_id: line.event for line in lines if Verdict[line.verdict.upper()] in WAIVABLE}
    return [time_waiver(event, title) for event, title in events.items()]


def _unofficial_note(state: LedgerState, month: Month) -> list[Phrase]:
    if month <= state.last:
        return []
    return [Phrase("List {list} is not published: these figures are unofficial.", list=month_name(month))]


def _lists_played(state: LedgerState, player: int) -> dict[Month, list[Month]]:
    """For each list that shows games or an adjustment of the player, the lists that those games are stored under.

    The two differ only for games from before the opening list, which shows them all.
    """
    spanned = stored_games.lists_spanned(state.connection)
    stored_under: dict[Month, list[Month]] = defaultdict(list)
    for month, _ in stored_games.lists_of_players(state.connection, state.with_dropped([player]), spanned):
        stored_under[max(month, state.opening)].append(month)
    for adjustment in adjustments_of(state, player):
        stored_under.setdefault(adjustment.month, [])
    return stored_under


def _usual_list(state: LedgerState, lists_played: Collection[Month]) -> Month:
    """The last published list with the player's games, or else the first to come, or else the last of all."""
    published = [month for month in lists_played if month <= state.last]
    if published:
        return max(published)
    return min(lists_played, default=state.last)


def _require_list(state: LedgerState, month: Month) -> None:
    first = state.published[0] if state.published else state.coming
    if not first:
        raise NotFound(Problem("empty-ledger", Phrase("There are no games and no lists yet")))
    state.require_no_gap(month)
    if month < first:
        raise NotFound(Problem("before-first-list", Phrase("The first list is {list}", list=month_name(first))))
    require_near(month)


def all_statements(state: LedgerState, players: list[Player]) -> dict[int, list[Statement]]:
    """For each list with their games or adjustments, the latest first. Much quicker than one at a time."""
    by_number = {player.number: player for player in players}
    numbers = list(by_number)
    months = lists_with_games(state)
    game_workings = GameWorkings(state, numbers, state.games_of(numbers, months), max(months, default=0))
    statements: dict[int, list[Statement]] = defaultdict(list)
    for month in reversed(months):
        rated = game_workings.rate(month)
        lines_by_player: dict[int, list[GameLine]] = defaultdict(list)
        for number in by_number.keys() & (rated.adjustments["card"] // SPEEDS).tolist():
            lines_by_player[number] = []
        for number, line in game_workings.lines(rated, numbers):
            lines_by_player[number].append(line)
        for number, lines in lines_by_player.items():
            statements[number].append(_short_statement(game_workings, rated, by_number[number], lines))
    return statements


def _short_statement(game_workings: GameWorkings, rated: RatedList, player: Player, lines: list[GameLine]) -> Statement:
    """With only the speeds that were played or adjusted."""
    speeds = {Speed.named(line.speed) for line in lines}
    speeds |= {Speed(card % SPEEDS) for card in rated.adjustments["card"].tolist() if card // SPEEDS == player.number}
    return Statement(
        id=player.id,
        name=player.name,
        official=rated.month <= game_workings.state.last,
        workings=[_working(game_workings, rated, player, speed, lines) for speed in sorted(speeds)],
        revisions=[],
        notes=[*_time_waivers(lines), *_unofficial_note(game_workings.state, rated.month)],
        other_lists=[],
        list=month_name(rated.month),
    )


def _working(
    game_workings: GameWorkings, rated: RatedList, player: Player, speed: Speed, lines: list[GameLine]
) -> Working:
    """One speed's part of a statement. `lines` are the player's games at every speed."""
    state = game_workings.state
    month = rated.month
    is_official = month <= state.last
    card = cards_of(np.array([player.number]), int(speed))
    before = game_workings.history.on(month - 1, card)
    working = Working(
        speed=speed.text,
        before=int(before["rating"][0]) or None,
        after=None,
        games=[line for line in lines if line.speed == speed.text],
        pool=[],
        total=None,
        steps=[],
    )

    verdicts = {line.verdict for line in working.games}
    rating = working.before
    if "counted" in verdicts:
        slot = int(np.searchsorted(rated.seats.cards, card[0]))
        rating = _add_change(working, rated, slot, state.rulebook)
    elif "pooled" in verdicts:
        pool = pool_of(state, player.number, speed, month)
        rating = _add_first_rating(working, pool, month, state.rulebook.on(month))
        if not is_official:
            # No stored entry has this first rating yet, and the engine needs the earlier games to give it.
            rated = game_workings.rate(month, pool.groups[pool.groups["list"] < month])
    elif month == state.opening:
        working.steps.append(Phrase("This is the opening list: the rating was brought in from outside."))
    elif working.before:
        working.steps.append(Phrase("No game counted on this list."))

    after = game_workings.history.on(month, card)
    if not is_official and card[0] in rated.entries["card"]:
        after = rated.entries[rated.entries["card"] == card]
    working.after = int(after["rating"][0]) or None
    rules = state.rulebook.on(month)
    adjustment = adjustment_of(state, player.number, speed, month) if card[0] in rated.adjustments["card"] else None
    if adjustment:
        working.adjusted_to = adjustment.rating
        working.steps += officers_steps(adjustment.rating, adjustment.reason, rules)
    elif rating:
        working.steps += listing_steps(rating, working.after, month, rules)
    working.steps += _standing_steps(after, player, month, rules)
    return working


def _add_first_rating(working: Working, pool: Pool, month: Month, rules: Rules) -> int | None:
    """Fills in the steps towards a first rating, and returns it if there is one."""
    scores = scores_of(pool.games, pool.half_points, pool.opposition)
    rating, working.steps = first_rating_steps(scores, rules)
    working.pool = [line for line in pool.lines if line.list != month_name(month)]
    disregarded = {line.game for line in pool.disregarded}
    for line in working.games:
        if line.game in disregarded:
            line.reason = Phrase("disregarded: played before the first event with a score (rule 8.2.1)")
    return rating


def _add_change(working: Working, rated: RatedList, slot: int, rulebook: Rulebook) -> int:
    """Fills in the steps of a rating's change, and returns the new rating."""
    differences: Differences = defaultdict(list)
    for line in working.games:
        if line.verdict == "counted":
            differences[parse_month(line.basis)].append((line.difference or 0, line.capped or 0))
    rating, working.steps = change_steps(rated, slot, differences, rulebook)
    working.total = points(rated.total[slot])
    return rating


def _standing_steps(after: Entries, player: Player, month: Month, rules: Rules) -> list[Phrase]:
    """What the list shows beside a rating: its K, and whether it is inactive."""
    if not after["rating"][0]:
        return []
    why = k_reason(after, player, month, rules)
    steps = [Phrase("K on this list is {k}: {why}.", k=int(after["k"][0]), why=why)]
    if is_inactive(after["last_counted"], month, rules.inactive_lists)[0]:
        steps.append(Phrase("Inactive until a game counts (rule 7.2.2)."))
    return steps


def k_reason(entry: Entries, player: Player, month: Month, rules: Rules) -> Phrase:
    """Why the entry has the K that it has on this list.

    With their birth year withheld, a player is called a junior only if nothing else explains it.
    """
    born = np.array([player.birth_year])
    line = KLine(k_lines(entry, born, month // 12, rules)[0])
    if entry["k"][0] == rules.k_junior != k_factors(entry, born, month // 12, rules)[0]:
        line = KLine.JUNIOR
    return why_k(line, int(entry["career"][0]), rules)
