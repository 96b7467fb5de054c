"""A second opinion on each active player's rating."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.analysis import groups, periods
from ledger.analysis.bradley_terry import Trends
from ledger.analysis.flows import Standing
from ledger.analysis.periods import ENOUGH_GAMES, RECENT_LISTS, NotEnoughGames, Period
from ledger.progress import announce, track
from ledger.records import Speed
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database

FEWEST_GAMES = 10
UNDERRATED, OVERRATED, TOO_FEW = "probably underrated", "probably overrated", "not enough games"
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


def recent_periods(state: LedgerState, speed: Speed) -> tuple[range, list[Period], Standing]:
    months = periods.lists_from(state, None)[-RECENT_LISTS:]
    replay = Replay(state, months[0], months[-1], speeds=periods.speeds_behind(speed, state.rulebook))
    workings = (replay.advance(month).working for month in track(months, "Replaying list"))
    found = [periods.period_of(each, speed) for each in workings if each]
    return months, found, Standing.on(replay.history, state.last, speed, state.rulebook.on(state.last))


def opinions(database: Database, speed: Speed, top: int | None = None) -> Opinions:
    with database.reading() as connection:
        state = LedgerState(connection)
        months, found, standing = recent_periods(state, speed)
        active = np.flatnonzero(standing.is_active)
        ledger, born, hidden = state.settings.name, periods.birth_years(state), periods.hidden(state)
    if (count := sum(len(each.score) for each in found)) < ENOUGH_GAMES:
        raise NotEnoughGames(count, f"{speed.text} games on the last {RECENT_LISTS} published lists")
    announce("Fitting strengths")
    fitted = Trends(found, born).on(months[-1])
    second, deviation, games = np.zeros((3, len(born)))
    second[fitted.players], deviation[fitted.players] = fitted.rating, np.sqrt(fitted.variance)
    games[fitted.players] = fitted.games
    rating, second, deviation, games = (each[active] for each in (standing.rating, second, deviation, games))
    is_judged = games >= FEWEST_GAMES

    # Games fix only the differences within a linked group, so each group keeps its published average.
    group = groups.connected(np.concatenate([each.players for each in found], axis=1), len(born))[active]
    shift = np.bincount(group, (rating - second) * is_judged) / np.maximum(np.bincount(group, is_judged), 1)
    difference, deviation = np.rint(second + shift[group] - rating), np.rint(deviation)
    is_clear = np.abs(difference) >= np.maximum(deviation, VERDICT_POINTS)
    verdict = np.select([~is_judged, ~is_clear, difference > 0], [TOO_FEW, "", UNDERRATED], OVERRATED)
    sureness = np.where(is_judged, np.abs(difference) / np.maximum(deviation, 1), -1)
    order = np.lexsort((-rating, -sureness, ~(is_clear & is_judged)))
    order = order[~np.isin(active[order], hidden)]
    said = verdict[order].tolist()
    counts = len(said), len(said) - said.count(TOO_FEW), said.count(UNDERRATED), said.count(OVERRATED)

    order = order[:top]
    with database.reading() as connection:
        named = LedgerState(connection).named(active[order].tolist())
    figures = (each.astype(int)[order].tolist() for each in (active, rating, games, deviation, difference))
    rows = [
        Opinion(who.id, who.name, own, played, own + gap, spread, gap, word)
        if word != TOO_FEW
        else Opinion(who.id, who.name, own, played, None, None, None, word)
        for number, own, played, spread, gap, word in zip(*figures, said[:top], strict=True)
        if (who := named[number]).is_public
    ]
    return Opinions(ledger, speed.text, *periods.span(months), count, *counts, rows)
