"""Whether a pool's ratings can be trusted."""

from dataclasses import dataclass

import numpy as np

from ledger.analysis import groups, periods
from ledger.analysis.calibration import JUNIORS, Calibration, Drift, Scoring, group_name
from ledger.analysis.flows import GameEffects, PoolMonth, Snapshot, pool_month
from ledger.analysis.periods import ENOUGH_GAMES, RECENT_LISTS, not_enough_games
from ledger.array_types import PlayerNumbers
from ledger.dates import Month, month_name
from ledger.messages import Phrase
from ledger.progress import announce, track
from ledger.records import Speed
from ledger.rules.arrays import compact
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database

_SMALLEST_GROUP = 5
_GROUPS_SHOWN = 20
_NAMES_SHOWN = 3
_NAMES_TRIED = 50  # Some may not be public.
_FINDINGS = {
    "compressed": Phrase(
        "Rating gaps understate the differences in strength: favourites score {actual}% where {expected}% is expected."
    ),
    "stretched": Phrase(
        "Rating gaps overstate the differences in strength: favourites score {actual}% where {expected}% is expected."
    ),
    "juniors overrated": Phrase(
        "Juniors are overrated: against the others they score {actual}% where {expected}% is expected."
    ),
    "juniors underrated": Phrase(
        "Juniors are underrated: against the others they score {actual}% where {expected}% is expected."
    ),
    "age group underrated": Phrase(
        'The group "{group}" is underrated: they score {actual}% where {expected}% is expected.'
    ),
}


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


def _public_names(state: LedgerState, players: list[int]) -> list[str]:
    named = state.named(players)
    return [named[player].name for player in players if named[player].is_public]


def _groups(database: Database, pairs: PlayerNumbers) -> tuple[int, list[Group]]:
    """How many sizeable groups keep to themselves, and the largest of them."""
    if pairs.shape[1] < ENOUGH_GAMES:
        return 0, []
    announce(Phrase("Finding who meets whom"))
    numbers, slots = compact(pairs, int(pairs.max()) + 1)
    labels = groups.secluded(slots, len(numbers))
    games, outside = groups.game_counts(slots, labels)
    sizes = np.bincount(labels)
    played = np.bincount(slots.ravel())
    sizeable = np.flatnonzero((sizes >= _SMALLEST_GROUP) & (games >= ENOUGH_GAMES))
    largest_first = sizeable[np.argsort(-sizes[sizeable], kind="stable")]
    shown = []
    with database.reading() as connection:
        for label in largest_first[:_GROUPS_SHOWN]:
            members = np.flatnonzero(labels == label)
            busiest = members[np.argsort(-played[members], kind="stable")][:_NAMES_TRIED]
            names = _public_names(LedgerState(connection), numbers[busiest].tolist())
            shown.append(Group(int(sizes[label]), int(games[label]), int(outside[label]), names[:_NAMES_SHOWN]))
    return len(sizeable), shown


def _scores_more(scoring: Scoring) -> bool:
    assert scoring.actual is not None and scoring.expected is not None
    return scoring.actual > scoring.expected


def _scoring_alarm(kind: str, scoring: Scoring) -> Alarm:
    finding = _FINDINGS[kind].filled(actual=scoring.actual, expected=scoring.expected, group=group_name(scoring))
    return Alarm(kind, str(finding))


def _drift_alarm(points_a_year: float) -> Alarm:
    if points_a_year < 0:
        finding = Phrase("Deflation: established adults lose {points:.0f} points a year.", points=-points_a_year)
        return Alarm("deflation", str(finding))
    finding = Phrase("Inflation: established adults gain {points:.0f} points a year.", points=points_a_year)
    return Alarm("inflation", str(finding))


def _gap_alarm(favourites: Scoring) -> Alarm:
    return _scoring_alarm("compressed" if _scores_more(favourites) else "stretched", favourites)


def _age_alarms(by_age: list[Scoring]) -> list[Alarm]:
    """One group's surplus is the others' shortfall, so only the underrated side raises an alarm. Juniors always do."""
    alarms = []
    are_juniors_overrated = False
    for scoring in by_age:
        if not scoring.alarm:
            continue
        if scoring.group == JUNIORS:
            are_juniors_overrated = not _scores_more(scoring)
            kind = "juniors overrated" if are_juniors_overrated else "juniors underrated"
            alarms.append(_scoring_alarm(kind, scoring))
        elif _scores_more(scoring) and not are_juniors_overrated:
            alarms.append(_scoring_alarm("age group underrated", scoring))
    return alarms


def _alarms(drift: Drift, favourites: Scoring, by_age: list[Scoring], group_count: int) -> list[Alarm]:
    alarms = []
    if drift.alarm and drift.points_a_year:
        alarms.append(_drift_alarm(drift.points_a_year))
    if favourites.alarm:
        alarms.append(_gap_alarm(favourites))
    alarms += _age_alarms(by_age)
    if group_count > 1:
        finding = Phrase(
            "The pool is {count:,} groups that barely meet, so their ratings may not be comparable.", count=group_count
        )
        alarms.append(Alarm("separate groups", str(finding)))
    return alarms


def _replayed(state: LedgerState, months: range, speed: Speed) -> tuple[list[PoolMonth], Calibration]:
    replay = Replay(state, months[0], months[-1], speeds=periods.speeds_behind(speed, state.rulebook))
    calibration = Calibration(speed, periods.birth_years(state))
    before = Snapshot.on(replay.history, months[0] - 1, speed, state.rulebook.on(months[0] - 1))
    pool = []
    for month in track(months, periods.REPLAYING):
        rules = state.rulebook.on(month)
        working = replay.advance(month).working
        effects = GameEffects.of(working) if working else None
        after = Snapshot.on(replay.history, month, speed, rules)
        pool.append(pool_month(month, before, after, effects, speed, rules))
        if effects:
            calibration.add(effects, before)
        before = after
    return pool, calibration


def health(database: Database, speed: Speed, first: Month | None = None) -> Health:
    with database.reading() as connection:
        state = LedgerState(connection)
        ledger = state.settings.name
        months = periods.lists_from(state, first)
        pool, calibration = _replayed(state, months, speed)
    if calibration.games < ENOUGH_GAMES:
        wanted = Phrase("{speed} games between rated players on published lists", speed=speed.phrase)
        raise not_enough_games(calibration.games, wanted)
    announce(Phrase("Comparing scores"))
    drift = calibration.drift()
    favourites, by_gap, by_age = calibration.scorings()
    group_count, largest_groups = _groups(database, calibration.pairs(RECENT_LISTS))
    return Health(
        ledger=ledger,
        speed=speed.text,
        first_list=month_name(months[0]),
        last_list=month_name(months[-1]),
        games=calibration.games,
        alarms=_alarms(drift, favourites, by_age, group_count),
        months=pool,
        drift=drift,
        favourites=favourites,
        by_gap=by_gap,
        by_age=by_age,
        group_count=group_count,
        groups=largest_groups,
    )
