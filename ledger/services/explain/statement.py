"""A player's working for one list: enough to redo every number by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import numpy as np

from ledger.array_types import Entries, Numbers
from ledger.dates import Month, month_name, parse_month
from ledger.errors import NotFound
from ledger.messages import Note, Phrase, Problem
from ledger.records import Speed
from ledger.rules.arithmetic import KLine, is_inactive, k_factors, k_lines
from ledger.rules.engine import RatedList
from ledger.rules.games import Verdict
from ledger.rules.history import SPEEDS
from ledger.rules.settings import Rulebook, Rules
from ledger.services.explain.adjustments import adjustment_of, adjustments_of
from ledger.services.explain.first_rating import Pool, entries_on, first_rating_steps, pool_of
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.past import past_statement
from ledger.services.explain.steps import change_steps, listing_steps, officers_steps
from ledger.services.identity.find import find_player
from ledger.services.lists.publish import require_near
from ledger.services.lists.revisions import alterations
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.players import Player
from ledger.store.results import games as stored_games
from ledger.views.figures import points
from ledger.views.reasons import WAIVABLE, time_waiver, why_k
from ledger.views.records import GameLine, Statement, Working


def explain(database: Database, who: str, month: Month | None = None) -> Statement:
    """With no month, the last published list on which the player had a pairing."""
    with database.reading() as connection:
        state = LedgerState(connection)
        return statement(state, find_player(state, who), month)


def statement(
    state: LedgerState, player: Player, month: Month | None, game_workings: GameWorkings | None = None
) -> Statement:
    """`game_workings` are the player's, if some are at hand. They are used if they have that list."""
    number = player.number
    lists_played = _lists_played(state, number)
    if month is None:
        month = _usual_list(state, lists_played.keys())
    if month in state.past_lists:
        return past_statement(state, player, month, sorted(lists_played))
    _require_list(state, month)

    stored_under = lists_played.get(month, [])
    if not game_workings or month not in game_workings.lists:
        game_workings = GameWorkings(state, [number], state.games_of([number], stored_under), range(month, month + 1))
    lines = game_workings.lines_of(number, sorted(set(stored_under)))
    workings = list(_workings(game_workings, month, [(player, speed) for speed in Speed], {number: lines}))
    shown = [working for working in workings if working.games or working.before or working.after]

    notes = _time_waivers(lines)
    if not shown:
        notes.append(Phrase("No rating and no games on this list."))
    notes += _unofficial_note(state, month)
    return Statement(
        id=player.id,
        name=player.name,
        official=month <= state.last,
        workings=shown,
        revisions=alterations(state, [number], month),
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
    if not state.first:
        raise NotFound(Problem("empty-ledger", Phrase("There are no games and no lists yet")))
    state.require_no_gap(month)
    if month < state.first:
        raise NotFound(Problem("before-first-list", Phrase("The first list is {list}", list=month_name(state.first))))
    require_near(month)


def list_statements(game_workings: GameWorkings, players: Mapping[int, Player], month: Month) -> dict[int, Statement]:
    """For each of these players who has games or an adjustment on the list, with only the speeds that do."""
    state = game_workings.state
    lines = game_workings.lines(month)
    cards = set(game_workings.rate(month).adjustments["card"].tolist())
    cards.update(game_workings.rate(month).seats.cards.tolist())
    wanted = [(players[card // SPEEDS], Speed(card % SPEEDS)) for card in sorted(cards) if card // SPEEDS in players]
    statements: dict[int, Statement] = {}
    for (player, _), working in zip(wanted, _workings(game_workings, month, wanted, lines), strict=True):
        if not working.games and working.adjusted_to is None:
            continue
        if player.number not in statements:
            statements[player.number] = Statement(
                id=player.id,
                name=player.name,
                official=month <= state.last,
                workings=[],
                revisions=[],
                notes=[*_time_waivers(lines.get(player.number, [])), *_unofficial_note(state, month)],
                other_lists=[],
                list=month_name(month),
            )
        statements[player.number].workings.append(working)
    return statements


def _workings(
    game_workings: GameWorkings, month: Month, wanted: list[tuple[Player, Speed]], lines: dict[int, list[GameLine]]
) -> Iterator[Working]:
    """One for each player and speed, which are in order of number and speed. `lines` are by player."""
    rules = game_workings.state.rulebook.on(month)
    cards = np.array([player.number * SPEEDS + speed for player, speed in wanted], np.int32)
    born = np.array([player.birth_year for player, _ in wanted])
    before = game_workings.history.on(month - 1, cards)["rating"].tolist()
    after = entries_on(game_workings, cards, month)
    standing_steps = _standing_steps(after, born, month, rules)
    for row, (player, speed) in enumerate(wanted):
        speed_name = speed.text
        working = Working(
            speed=speed_name,
            before=before[row] or None,
            after=int(after["rating"][row]) or None,
            games=[line for line in lines.get(player.number, []) if line.speed == speed_name],
            pool=[],
            total=None,
            steps=[],
        )
        _add_steps(working, game_workings, month, player.number, speed)
        working.steps += standing_steps[row]
        yield working


def _add_steps(working: Working, game_workings: GameWorkings, month: Month, player: int, speed: Speed) -> None:
    """From the games to the rating that the list shows."""
    state = game_workings.state
    rules = state.rulebook.on(month)
    rated = game_workings.rate(month)
    card = player * SPEEDS + speed
    verdicts = {line.verdict for line in working.games}
    rating = working.before
    if "counted" in verdicts:
        rating = _add_change(working, rated, int(rated.seats.cards.searchsorted(card)), state.rulebook)
    elif "pooled" in verdicts:
        rating = _add_first_rating(working, pool_of(game_workings, player, speed, month), month, rules)
    elif month == state.opening:
        working.steps.append(Phrase("This is the opening list: the rating was brought in from outside."))
    elif working.before:
        working.steps.append(Phrase("No game counted on this list."))

    adjustment = adjustment_of(state, player, speed, month) if card in rated.adjustments["card"].tolist() else None
    if adjustment:
        working.adjusted_to = adjustment.rating
        working.steps += officers_steps(adjustment.rating, adjustment.reason, rules)
    elif rating:
        working.steps += listing_steps(rating, working.after, month, rules)


def _add_first_rating(working: Working, pool: Pool, month: Month, rules: Rules) -> int | None:
    """Fills in the steps towards a first rating, and returns it if there is one."""
    rating, working.steps = first_rating_steps(pool.scores, rules)
    working.pool = [line for line in pool.lines if line.list != month_name(month)]
    disregarded = {line.game for line in pool.disregarded}
    reason = Phrase("disregarded: played before the first event with a score (rule 8.2.1)")
    working.games = [replace(line, reason=reason) if line.game in disregarded else line for line in working.games]
    return rating


def _add_change(working: Working, rated: RatedList, slot: int, rulebook: Rulebook) -> int:
    """Fills in the steps of a rating's change, and returns the new rating."""
    differences = defaultdict(list)
    for line in working.games:
        if line.verdict == "counted":
            differences[line.basis].append((line.difference or 0, line.capped or 0))
    by_basis = {parse_month(basis): pairs for basis, pairs in differences.items()}
    rating, working.steps = change_steps(rated, slot, by_basis, rulebook)
    working.total = points(rated.total[slot])
    return rating


def _standing_steps(entries: Entries, born: Numbers, month: Month, rules: Rules) -> list[list[Phrase]]:
    """For each entry, what the list shows beside its rating: its K, and whether it is inactive."""
    reasons = k_reasons(entries, born, month, rules)
    inactive = is_inactive(entries["last_counted"], month, rules.inactive_lists)
    steps: list[list[Phrase]] = [[] for _ in reasons]
    for row in np.flatnonzero(entries["rating"]).tolist():
        steps[row].append(Phrase("K on this list is {k}: {why}.", k=int(entries["k"][row]), why=reasons[row]))
        if inactive[row]:
            steps[row].append(Phrase("Inactive until a game counts (rule 7.2.2)."))
    return steps


def k_reasons(entries: Entries, born: Numbers, month: Month, rules: Rules) -> list[Phrase]:
    """Why each entry has the K that it has on this list.

    With their birth year withheld, a player is called a junior only if nothing else explains it.
    """
    lines = k_lines(entries, born, month // 12, rules)
    is_unexplained = k_factors(entries, born, month // 12, rules) != rules.k_junior
    lines[(entries["k"] == rules.k_junior) & is_unexplained] = KLine.JUNIOR
    careers = entries["career"].tolist()
    return [why_k(KLine(line), career, rules) for line, career in zip(lines.tolist(), careers, strict=True)]
