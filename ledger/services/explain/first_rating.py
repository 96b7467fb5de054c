"""An unrated player's pool, game by game."""

from dataclasses import dataclass

import numpy as np

from ledger.dates import Month, month_name
from ledger.messages import Phrase
from ledger.records import Array, Speed
from ledger.rules import pools
from ledger.rules.arithmetic import first_performance, floored
from ledger.rules.arrays import joined
from ledger.rules.history import cards_of
from ledger.rules.settings import Rules
from ledger.services.explain.games import GameWorkings
from ledger.services.state import LedgerState
from ledger.views.figures import decimal, score_text
from ledger.views.reasons import at_the_floor
from ledger.views.records import GameLine


@dataclass
class Pool:
    games: int
    half_points: int
    opposition: int
    lines: list[GameLine]  # Those that count.
    disregarded: list[GameLine]  # From before the first score.
    groups: Array


def pool_of(state: LedgerState, player: int, speed: Speed, month: Month, games: Array | None = None) -> Pool:
    """As it stands on that list. `games` are the player's, if already at hand."""
    rules = state.rulebook.on(month)
    window = range(max(month - rules.first_lists, state.opening) + 1, month + 1)
    games = state.games_of([player], window) if games is None else games
    games = games[(games["speed"] == speed) & (games["list"] >= window.start) & (games["list"] <= month)]
    if not len(games):
        return Pool(0, 0, 0, [], [], joined([], pools.GROUP))
    game_workings, card = GameWorkings(state, [player], games, month), cards_of(np.array([player]), int(speed))
    last_rated = game_workings.history.on(month - 1, card)["last_rated"]
    rated = [game_workings.rate(each) for each in game_workings.months if each > last_rated[0]]
    groups = joined([each.groups[each.groups["card"] == card] for each in rated], pools.GROUP)
    pool = pools.gather(groups, card, last_rated, month, rules)
    kept = {(month_name(each), start) for each, start in pool.kept[["list", "start"]].tolist()}
    starts = {f"{event}.{number}": start for event, number, start in games[["event", "number", "start"]].tolist()}
    lines = [
        line
        for each in rated
        for _, line in game_workings.lines(each, [player])
        if line.verdict == "pooled" and line.game in starts
    ]
    counting = [line for line in lines if (line.list, starts[line.game]) in kept]
    disregarded = [line for line in lines if (line.list, starts[line.game]) not in kept]
    return Pool(int(pool.games[0]), int(pool.half_points[0]), int(pool.opposition[0]), counting, disregarded, groups)


def progress(games: int, half_points: int, rules: Rules) -> Phrase:
    values = {"games": games, "needed": rules.first_games, "points": score_text(half_points / 2)}
    if games > rules.first_games:
        if half_points == 2:
            return Phrase("{games} games against rated opponents; {points} point", **values)
        return Phrase("{games} games against rated opponents; {points} points", **values)
    if half_points == 2:
        return Phrase("{games} of {needed} games against rated opponents; {points} point", **values)
    return Phrase("{games} of {needed} games against rated opponents; {points} points", **values)


def first_rating(games: int, half_points: int, opposition: int, rules: Rules) -> tuple[int | None, list[Phrase]]:
    """The rating, if there is one, and its working."""
    steps = [progress(games, half_points, rules)]
    if not half_points:
        return None, [
            *steps,
            Phrase("Games begin to count with the first event in which the player scores (rule 8.2.1)."),
        ]
    if games < rules.first_games:
        window = {"needed": rules.first_games, "lists": rules.first_lists}
        return None, [*steps, Phrase("A first rating needs {needed} on the last {lists} lists (rule 7.1.4).", **window)]
    totals = np.array([games]), np.array([half_points]), np.array([opposition])
    percent, dp, performance = (int(each[0]) for each in first_performance(*totals, rules))
    held, count = pools.first_ratings(*totals, rules), games + rules.first_draws
    average = decimal(round((opposition + rules.first_draws * rules.first_draw_rating) / count, 2))
    added = {"draws": rules.first_draws, "rating": rules.first_draw_rating, "count": count}
    score = {"points": score_text((half_points + rules.first_draws) / 2), "count": count, "p": decimal(percent / 100)}
    moved = f"{'-' if dp < 0 else '+'} {abs(dp)}"
    steps += [
        Phrase(
            "With {draws} draws against {rating} added (rule 8.2.2), the opponents average "
            "({sum} + {draws} × {rating}) / {count} = {average}.",
            sum=opposition,
            average=average,
            **added,
        ),
        Phrase("The score is {points} / {count} = {p}, for which the table gives {dp}.", dp=f"{dp:+}", **score),
        Phrase("{average} {dp} rounds to {rating}.", average=average, dp=moved, rating=performance),
    ]
    rating = int(floored(held, rules)[0])
    if performance > held[0]:
        steps.append(Phrase("A first rating is at most {ceiling} (rule 8.2.3).", ceiling=rules.first_ceiling))
    if rating > held[0]:
        steps.append(at_the_floor(rules))
    if not rating:
        steps.append(
            Phrase("That is below {floor}, so the player stays unrated and the games carry on.", floor=rules.floor)
        )
    return rating or None, steps
