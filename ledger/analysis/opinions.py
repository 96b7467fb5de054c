"""A second opinion on each active player's rating."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.analysis import groups, periods
from ledger.analysis.bradley_terry import Trends
from ledger.analysis.flows import Snapshot
from ledger.analysis.periods import ENOUGH_GAMES, RECENT_LISTS, Period, not_enough_games
from ledger.array_types import Mask, Numbers, PlayerNumbers, Positions, Ratings
from ledger.dates import month_name
from ledger.messages import Phrase
from ledger.progress import announce, track
from ledger.records import Speed
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database

FEWEST_GAMES = 10
UNDERRATED = "probably underrated"
OVERRATED = "probably overrated"
TOO_FEW = "not enough games"
# A verdict needs a difference of a deviation, which makes it five to one on, and of enough points to matter.
VERDICT_POINTS = 50


class Opinion(NamedTuple):
    id: str
    name: str
    rating: int
    games: int
    second_opinion: int | None
    deviation: int | None
    difference: int | None
    verdict: str


@dataclass(frozen=True)
class Opinions:
    ledger: str
    speed: str
    first_list: str
    last_list: str
    games: int
    player_count: int
    judged: int  # Those with enough games.
    underrated: int
    overrated: int
    players: list[Opinion]  # The surest differences first; all, or as many as were asked for.


@dataclass(frozen=True)
class _Figures:
    """By active player."""

    players: PlayerNumbers
    rating: Ratings
    games: Numbers
    deviation: Numbers
    difference: Numbers  # The second opinion less the rating.

    @property
    def is_judged(self) -> Mask:
        return self.games >= FEWEST_GAMES

    @property
    def has_verdict(self) -> Mask:
        is_clear: Mask = np.abs(self.difference) >= np.maximum(self.deviation, VERDICT_POINTS)
        return self.is_judged & is_clear

    def verdicts(self, which: Positions) -> list[str]:
        cases = [~self.is_judged[which], ~self.has_verdict[which], self.difference[which] > 0]
        verdicts: list[str] = np.select(cases, [TOO_FEW, "", UNDERRATED], OVERRATED).tolist()
        return verdicts

    def surest_first(self) -> Positions:
        sureness = np.where(self.is_judged, np.abs(self.difference) / np.maximum(self.deviation, 1), -1)
        return np.lexsort((-self.rating, -sureness, ~self.has_verdict))


def _recent_periods(state: LedgerState, months: range, speed: Speed) -> tuple[list[Period], Snapshot]:
    """The games of these lists, and the last list."""
    replay = Replay(state, months[0], months[-1], speeds=periods.speeds_behind(speed, state.rulebook))
    recent = []
    for month in track(months, periods.REPLAYING):
        if working := replay.advance(month).working:
            recent.append(periods.period_of(working, speed))
    return recent, Snapshot.on(replay.history, state.last, speed, state.rulebook.on(state.last))


def _figures(recent: list[Period], born: Numbers, published: Snapshot, months: range) -> _Figures:
    fitted = Trends(recent, born).on(months[-1])
    second = np.zeros(len(born))
    second[fitted.players] = fitted.rating
    deviation = np.zeros(len(born), int)
    deviation[fitted.players] = np.rint(np.sqrt(fitted.variance))
    games = np.zeros(len(born), int)
    games[fitted.players] = fitted.games

    # Games fix only the differences within a linked group, so each group keeps its published average.
    active = np.flatnonzero(published.is_active)
    rating = published.rating[active]
    is_judged = games[active] >= FEWEST_GAMES
    group = groups.connected(np.concatenate([period.players for period in recent], axis=1), len(born))[active]
    shift = groups.means(group, rating - second[active], is_judged)
    difference = np.rint(second[active] + shift - rating).astype(int)
    return _Figures(active, rating, games[active], deviation[active], difference)


def _rows(state: LedgerState, figures: _Figures, which: Positions) -> list[Opinion]:
    players = figures.players[which].tolist()
    named = state.named(players)
    columns = zip(
        players,
        figures.rating[which].tolist(),
        figures.games[which].tolist(),
        figures.deviation[which].tolist(),
        figures.difference[which].tolist(),
        figures.verdicts(which),
        strict=True,
    )
    rows = []
    for player, rating, games, deviation, difference, verdict in columns:
        who = named[player]
        if not who.is_public:
            continue
        if games < FEWEST_GAMES:
            rows.append(Opinion(who.id, who.name, rating, games, None, None, None, verdict))
        else:
            rows.append(Opinion(who.id, who.name, rating, games, rating + difference, deviation, difference, verdict))
    return rows


def opinions(database: Database, speed: Speed, top: int | None = None) -> Opinions:
    with database.reading() as connection:
        state = LedgerState(connection)
        ledger = state.settings.name
        months = periods.lists_from(state, None)[-RECENT_LISTS:]
        recent, published = _recent_periods(state, months, speed)
        born = periods.birth_years(state)
        hidden = periods.hidden(state)
    games = sum(len(period.score) for period in recent)
    if games < ENOUGH_GAMES:
        wanted = Phrase("{speed} games on the last {lists} published lists", speed=speed.phrase, lists=RECENT_LISTS)
        raise not_enough_games(games, wanted)

    announce(periods.FITTING)
    figures = _figures(recent, born, published, months)
    order = figures.surest_first()
    order = order[~np.isin(figures.players[order], hidden)]
    verdicts = figures.verdicts(order)
    with database.reading() as connection:
        rows = _rows(LedgerState(connection), figures, order[:top])
    return Opinions(
        ledger=ledger,
        speed=speed.text,
        first_list=month_name(months[0]),
        last_list=month_name(months[-1]),
        games=games,
        player_count=len(verdicts),
        judged=len(verdicts) - verdicts.count(TOO_FEW),
        underrated=verdicts.count(UNDERRATED),
        overrated=verdicts.count(OVERRATED),
        players=rows,
    )
