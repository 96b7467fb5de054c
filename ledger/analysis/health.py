"""Whether a pool's ratings can be trusted."""

from dataclasses import dataclass

import numpy as np

from ledger.analysis import groups, periods
from ledger.analysis.calibration import JUNIORS, Calibration, Drift, Scoring
from ledger.analysis.flows import Outcome, PoolMonth, Standing, pool_month
from ledger.analysis.periods import ENOUGH_GAMES, RECENT_LISTS, NotEnoughGames
from ledger.dates import Month
from ledger.progress import announce, track
from ledger.records import Array, Speed
from ledger.rules.arrays import compact
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.views.figures import plural

_SMALLEST_GROUP, _GROUPS_SHOWN, _NAMES_SHOWN = 5, 20, 3


@dataclass(frozen=True)
class Group:
    players: int
    games: int
    games_outside: int
    busiest: list[str]  # Of those who may be named.


@dataclass(frozen=True)
class Alarm:
    kind: str
    text: str


@dataclass(frozen=True)
class Health:
    ledger: str
    speed: str
    first_list: str
    last_list: str
    games: int
    alarms: list[Alarm]
    months: list[PoolMonth]
    drift: Drift
    favourites: Scoring
    by_gap: list[Scoring]
    by_age: list[Scoring]
    group_count: int
    groups: list[Group]  # The largest, largest first.


def _groups(database: Database, pairs: Array) -> tuple[int, list[Group]]:
    if pairs.shape[1] < ENOUGH_GAMES:
        return 0, []
    announce("Finding who meets whom")
    numbers, slots = compact(pairs, int(pairs.max()) + 1)
    labels = groups.secluded(slots, len(numbers))
    (games, outside), sizes, played = groups.game_counts(slots, labels), np.bincount(labels), np.bincount(slots.ravel())
    large = np.flatnonzero((sizes >= _SMALLEST_GROUP) & (games >= ENOUGH_GAMES))
    found = []
    with database.reading() as connection:
        for label in large[np.argsort(-sizes[large], kind="stable")][:_GROUPS_SHOWN]:
            members = np.flatnonzero(labels == label)
            busiest = numbers[members[np.argsort(-played[members], kind="stable")][:50]].tolist()
            named = LedgerState(connection).named(busiest)
            names = [named[each].name for each in busiest if named[each].is_public][:_NAMES_SHOWN]
            found.append(Group(int(sizes[label]), int(games[label]), int(outside[label]), names))
    return len(large), found


def _scores(scoring: Scoring) -> tuple[bool, str]:
    assert scoring.actual is not None and scoring.expected is not None
    return scoring.actual > scoring.expected, f"score {scoring.actual}% where {scoring.expected}% is expected"


def _alarms(drift: Drift, favourites: Scoring, by_age: list[Scoring], group_count: int) -> list[Alarm]:
    alarms = []
    if drift.alarm and (rate := drift.points_a_year):
        kind, verb = ("deflation", "lose") if rate < 0 else ("inflation", "gain")
        alarms.append(Alarm(kind, f"{kind.capitalize()}: established adults {verb} {abs(rate):.0f} points a year."))
    if favourites.alarm:
        is_more, scores = _scores(favourites)
        kind, verb = ("compressed", "understate") if is_more else ("stretched", "overstate")
        alarms.append(Alarm(kind, f"Rating gaps {verb} the differences in strength: favourites {scores}."))
    # One group's surplus is the others' shortfall, so only the underrated side raises an alarm. Juniors always do.
    for each in (each for each in by_age if each.alarm):
        is_more, scores = _scores(each)
        state = "underrated" if is_more else "overrated"
        if each.group == JUNIORS:
            alarms.append(Alarm(f"juniors {state}", f"Juniors are {state}: against the others they {scores}."))
        elif is_more and not any(alarm.kind == "juniors overrated" for alarm in alarms):
            alarms.append(Alarm("age group underrated", f'The group "{each.group}" is underrated: they {scores}.'))
    if group_count > 1:
        text = f"The pool is {plural(group_count, 'group')} that barely meet, so their ratings may not be comparable."
        alarms.append(Alarm("separate groups", text))
    return alarms


def health(database: Database, speed: Speed, first: Month | None = None) -> Health:
    with database.reading() as connection:
        state = LedgerState(connection)
        months, ledger, rules_on = periods.lists_from(state, first), state.settings.name, state.rulebook.on
        replay = Replay(state, months[0], months[-1], speeds=periods.speeds_behind(speed, state.rulebook))
        calibration = Calibration(speed, periods.birth_years(state))
        before, pool = Standing.on(replay.history, months[0] - 1, speed, rules_on(months[0] - 1)), []
        for month in track(months, "Replaying list"):
            working = replay.advance(month).working
            outcome = Outcome.of(working) if working else None
            after = Standing.on(replay.history, month, speed, rules_on(month))
            pool.append(pool_month(month, before, after, outcome, speed, rules_on(month)))
            if outcome:
                calibration.add(outcome, before)
            before = after
    if calibration.games < ENOUGH_GAMES:
        raise NotEnoughGames(calibration.games, f"{speed.text} games between rated players on published lists")
    announce("Comparing scores")
    drift, (favourites, by_gap, by_age) = calibration.drift(), calibration.scorings()
    count, found = _groups(database, calibration.pairs(RECENT_LISTS))
    head = ledger, speed.text, *periods.span(months), calibration.games
    return Health(
        *head, _alarms(drift, favourites, by_age, count), pool, drift, favourites, by_gap, by_age, count, found
    )
