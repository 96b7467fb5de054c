"""An unrated player's pool, game by game."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Cards, Entries, PoolGroups
from ledger.dates import Month, month_name
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.rules import pools
from ledger.rules.arithmetic import floored
from ledger.rules.arrays import distinct, is_among, joined
from ledger.rules.history import SPEEDS, cards_of
from ledger.rules.settings import Rules
from ledger.services.explain.games import GameWorkings
from ledger.services.state import LedgerState
from ledger.views.figures import decimal, score_text, term
from ledger.views.records import GameLine


@dataclass
class Pool:
    scores: pools.Scores  # Of this one player.
    lines: list[GameLine]  # Those that count.
    disregarded: list[GameLine]  # From before the first score.
    groups: PoolGroups


def pool_lists(state: LedgerState, month: Month) -> range:
    """Those whose games can count towards a first rating on that list."""
    oldest = pools.oldest_list(month, state.rulebook.on(month))
    return range(max(oldest, state.opening + 1), month + 1)


def pool_of(game_workings: GameWorkings, player: int, speed: Speed, month: Month) -> Pool:
    """As it stands on that list. If the workings do not reach far enough, the player's games are read again."""
    state = game_workings.state
    window = pool_lists(state, month)
    if window.start not in game_workings.lists or month not in game_workings.lists:
        game_workings = GameWorkings.on_lists(state, [player], window)
    games = game_workings.games_of(player)
    games = games.compress(games["speed"] == speed)
    card = cards_of(np.array([player]), int(speed))
    last_rated = game_workings.history.on(month - 1, card)["last_rated"]
    months = [played for played in distinct(games["list"]).tolist() if played in window and played > last_rated[0]]
    groups = joined([game_workings.rate(played).groups for played in months], pools.GROUP)
    groups = groups.compress(groups["card"] == card)
    scores, kept = pools.gather(groups, card, last_rated, month, state.rulebook.on(month))
    pool = Pool(scores, [], [], groups)

    kept_groups = {(month_name(kept_list), start) for kept_list, start in kept[["list", "start"]].tolist()}
    starts = {f"{event}.{number}": start for event, number, start in games[["event", "number", "start"]].tolist()}
    for line in game_workings.lines_of(player, months):
        if line.verdict != "pooled" or line.speed != speed.text:
            continue
        if (line.list, starts[line.game]) in kept_groups:
            pool.lines.append(line)
        else:
            pool.disregarded.append(line)
    return pool


def entries_on(game_workings: GameWorkings, cards: Cards, month: Month) -> Entries:
    """`cards` are sorted. An unpublished list is rated, with the earlier games of those who may earn a first rating."""
    entries = game_workings.history.on(month, cards)
    if month <= game_workings.state.last:
        return entries
    pooling = game_workings.rate(month).groups["card"]
    earlier = []
    for card in np.intersect1d(pooling, cards).tolist():
        number, speed = divmod(card, SPEEDS)
        groups = pool_of(game_workings, number, Speed(speed), month).groups
        earlier.append(groups[groups["list"] < month])
    new_entries = game_workings.rate_with_pools(month, joined(earlier, pools.GROUP)).entries
    new_entries = new_entries[is_among(new_entries["card"], cards)]
    entries[np.searchsorted(cards, new_entries["card"])] = new_entries
    return entries


def _progress(games: int, half_points: int, rules: Rules) -> Phrase:
    values = {"games": games, "needed": rules.first_games, "points": score_text(half_points / 2)}
    if games > rules.first_games:
        if half_points == 2:
            return Phrase("{games} games against rated opponents; {points} point", **values)
        return Phrase("{games} games against rated opponents; {points} points", **values)
    if half_points == 2:
        return Phrase("{games} of {needed} games against rated opponents; {points} point", **values)
    return Phrase("{games} of {needed} games against rated opponents; {points} points", **values)


def first_rating(scores: pools.Scores, rules: Rules) -> tuple[int | None, list[Phrase]]:
    """The rating that a pool is on course for, if any, and its working."""
    rating, steps = first_rating_steps(scores, rules)
    if rating is None:
        return None, steps
    return int(floored(np.array([rating]), rules)[0]), steps


def first_rating_steps(scores: pools.Scores, rules: Rules) -> tuple[int | None, list[Phrase]]:
    """What one pool earns, before any adjustment and the floor, and the steps to it."""
    first = pools.first_ratings(scores, rules)
    steps = [_progress(int(scores.games[0]), int(scores.half_points[0]), rules)]
    if not scores.half_points[0]:
        steps.append(Phrase("Games begin to count with the first event in which the player scores (rule 8.2.1)."))
        return None, steps
    if not first.has_enough_games[0]:
        window = {"needed": rules.first_games, "lists": rules.first_lists}
        steps.append(Phrase("A first rating needs {needed} on the last {lists} lists (rule 7.1.4).", **window))
        return None, steps
    steps += _performance_steps(first, int(scores.opposition[0]), rules)
    if first.performance.rating[0] > first.ratings[0]:
        steps.append(Phrase("A first rating is at most {ceiling} (rule 8.2.3).", ceiling=rules.first_ceiling))
    if not first.is_earned[0]:
        steps.append(
            Phrase("That is below {floor}, so the player stays unrated and the games carry on.", floor=rules.floor)
        )
        return None, steps
    return int(first.ratings[0]), steps


def _performance_steps(first: pools.FirstRatings, opposition: int, rules: Rules) -> list[Phrase]:
    count = int(first.with_draws.games[0])
    average = decimal(round(int(first.with_draws.opposition[0]) / count, 2))
    dp = int(first.performance.dp[0])
    return [
        Phrase(
            "With {draws} draws against {rating} added (rule 8.2.2), the opponents average "
            "({sum} + {draws} × {rating}) / {count} = {average}.",
            draws=rules.first_draws,
            rating=rules.first_draw_rating,
            sum=opposition,
            count=count,
            average=average,
        ),
        Phrase(
            "The score is {points} / {count} = {p}, for which the table gives {dp}.",
            points=score_text(int(first.with_draws.half_points[0]) / 2),
            count=count,
            p=decimal(int(first.performance.percent[0]) / 100),
            dp=f"{dp:+}",
        ),
        Phrase(
            "{average} {dp} rounds to {rating}.", average=average, dp=term(dp), rating=int(first.performance.rating[0])
        ),
    ]
