"""Starting ratings from results alone."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple

import numpy as np

from ledger.analysis import groups, periods
from ledger.analysis.bradley_terry import Problem, design_of, solve
from ledger.analysis.periods import ENOUGH_GAMES, NotEnoughGames
from ledger.dates import month_name
from ledger.errors import LedgerError
from ledger.progress import announce, track
from ledger.records import MAX_RATING, Array, Speed
from ledger.rules.arrays import compact
from ledger.rules.games import Mark, has, is_played
from ledger.rules.history import SPEEDS
from ledger.services.identity.find import find_player
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store.database import Database
from ledger.views.figures import plural
from ledger.writers.list_text import guarded

FEWEST_GAMES = 3
PRIOR = 500.0  # Wide enough for a club of beginners and masters, yet it keeps a perfect score finite.
_FIXED = 0.001
_UNLISTED, _GUEST = "unlisted", "guest"
_NAMES_SHOWN = 5
_WARNINGS = {  # By the note beside a player.
    "not enough games": "played fewer than {fewest} games, too few for a rating",
    "won every game": "won every game: the true rating may be far higher",
    "lost every game": "lost every game: the true rating may be far lower",
    "raised to the floor": "came out below the floor of {floor}, and got the floor. "
    "A higher --mean, or the club rules, avoids that",
    "held at the top": "came out above {top}, and got that",
}


class Estimate(NamedTuple):
    id: str
    name: str  # "" for an unlisted player.
    rating: int | None  # None for too few games.
    deviation: int | None
    games: int
    score: float
    group: int  # 1 is the largest of the groups that never meet.
    note: str


@dataclass(frozen=True)
class Estimates:
    ledger: str
    speed: str
    games: int
    last_list: str  # Of any game: the ratings can open the ledger on it.
    can_open: bool  # The ledger has no list yet.
    player_count: int
    rated: int
    group_count: int
    warnings: list[str]
    players: list[Estimate]  # Best first; all, or as many as were asked for.

    def public(self) -> "Estimates":
        """Only the file for `player import` needs the unlisted players."""
        return replace(self, players=[each for each in self.players if _UNLISTED not in each.note])


def results(state: LedgerState, speed: Speed) -> tuple[Array, Array]:
    """The players, [colour, game], and White's score. Unpublished and late games tell of strength too."""
    sides, scores = [np.zeros((2, 0), np.int32)], [np.zeros(0)]
    for month in track(stored_games.lists_spanned(state.connection), "Reading list"):
        fields = "white", "black", "result", "speed", "marks"
        games = state.merged(stored_games.games_on(state.connection, month, fields, [speed]))
        stands = is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)
        games = games.compress(stands & periods.is_evidence(games, speed))
        sides.append(np.stack([games["white"], games["black"]]))
        scores.append(periods.scores(games)[0])
    return np.concatenate(sides, axis=1), np.concatenate(scores)


def problem_of(slots: Array, score: Array, start: Array, prior: Array) -> Problem:
    return Problem(design_of(list(slots), [1, -1], len(start)), start[slots[0]] - start[slots[1]], score, prior)


def _fit(slots: Array, score: Array, group: Array, mean: int, anchor: Array, is_rated: Array) -> tuple[Array, Array]:
    """Ratings and deviations. `anchor` is by player, 0 for none; a group without one averages `mean`."""
    is_anchor, prior = anchor > 0, np.full(len(group), PRIOR)
    rating, information = solve(problem_of(slots, score, np.zeros(len(group)), prior))
    anchors = np.bincount(group, is_anchor)
    sets_level = np.where(anchors[group] > 0, is_anchor, is_rated)
    shortfall = (np.where(is_anchor, anchor, mean) - rating) * sets_level
    level = (np.bincount(group, shortfall) / np.maximum(np.bincount(group, sets_level), 1))[group]
    rating += level
    if anchors.max() > 1:  # No shift can put two players where they are wanted.
        start = np.where(is_anchor, anchor, level)
        moves, information = solve(problem_of(slots, score, start, np.where(is_anchor, _FIXED, prior)))
        rating = start + moves
    return rating, (np.bincount(slots.ravel(), np.tile(information, 2)) + PRIOR**-2) ** -0.5


def _anchors(state: LedgerState, anchors: Sequence[tuple[str, int]], numbers: Array, speed: Speed) -> Array:
    anchor, floor = np.zeros(len(numbers)), state.rulebook.on(state.coming).floor
    for who, rating in anchors:
        at = np.flatnonzero(numbers == find_player(state, who).number)
        if not len(at):
            raise LedgerError(f'"{who}" has no {speed.text} game, so --anchor cannot place anybody by them')
        if anchor[at[0]] not in (0, rating):
            raise LedgerError(f'"{who}" has two ratings in --anchor: give one')
        if not floor <= rating <= MAX_RATING:
            raise LedgerError(f'--anchor "{who}={rating}" must be from {floor}, the floor, to {MAX_RATING}')
        anchor[at] = rating
    return anchor


def _some(state: LedgerState, numbers: Array, hidden: Array) -> str:
    names = [each.name for each in state.named(np.setdiff1d(numbers, hidden)[:_NAMES_SHOWN].tolist()).values()]
    more = f" and {len(numbers) - len(names):,} more" * (len(numbers) > len(names))
    return plural(len(numbers), "player") + f" ({'; '.join(names)}{more})" * bool(names)


def _warnings(state: LedgerState, numbers: Array, notes: dict[str, Array], floor: int) -> list[str]:
    hidden, limits = periods.hidden(state), {"fewest": FEWEST_GAMES, "floor": floor, "top": MAX_RATING}
    return [
        f"{_some(state, numbers[notes[note]], hidden)} {text.format(**limits)}."
        for note, text in _WARNINGS.items()
        if notes[note].any()
    ]


def _rows(state: LedgerState, numbers: Array, figures: Sequence[Array], notes: dict[str, Array]) -> list[Estimate]:
    """`figures` are in the order of an Estimate's, with 0 for no rating."""
    named, remarks = state.named(numbers.tolist()), [""] * len(numbers)
    for note, which in notes.items():
        for at in np.flatnonzero(which).tolist():
            remarks[at] += ", " * bool(remarks[at]) + note
    columns = map(named.get, numbers.tolist()), remarks, *(each.tolist() for each in figures)
    return [
        Estimate(who.id, who.name * who.is_public, rating or None, deviation if rating else None, n, won, group, note)
        for who, note, rating, deviation, n, won, group in zip(*columns, strict=True)
    ]


def estimate(
    database: Database,
    speed: Speed,
    mean: int | None = None,
    anchors: Sequence[tuple[str, int]] = (),
    top: int | None = None,
) -> Estimates:
    """With no `mean`, the average is what the rules take an unknown player to be, which is well above their floor."""
    with database.reading() as connection:
        state = LedgerState(connection)
        sides, score = results(state, speed)
        if len(score) < ENOUGH_GAMES:
            raise NotEnoughGames(len(score), f"played {speed.text} games")
        numbers, slots = compact(sides, int(sides.max()) + 1)
        anchor, rules = _anchors(state, anchors, numbers, speed), state.rulebook.on(state.coming)
        mean, floor, starts = mean or rules.start_rating or rules.first_draw_rating, rules.floor, state.starts()
        if mean < floor:
            raise LedgerError(f"An average of {mean} is below the floor of {floor}: give a higher --mean")
        is_erased, is_hidden = np.isin(numbers, periods.erased(state)), np.isin(numbers, periods.hidden(state))
        last_list = month_name(stored_games.lists_spanned(connection)[-1])
        head = state.settings.name, speed.text, len(score), last_list, not state.published
    announce("Fitting strengths")
    games, points = np.bincount(slots.ravel()), np.bincount(slots.ravel(), np.concatenate([score, 1 - score]))
    labels = groups.connected(slots, len(numbers))
    group = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    is_rated = ((games >= FEWEST_GAMES) | (anchor > 0)) & ~is_erased
    rating, deviation = (np.rint(each).astype(int) for each in _fit(slots, score, group, mean, anchor, is_rated))

    is_free = is_rated & (anchor == 0)
    notes = {
        _UNLISTED: is_hidden,
        _GUEST: np.isin(numbers, starts["card"][starts["guest"]] // SPEEDS),
        "anchor": anchor > 0,
        "not enough games": ~is_rated & ~is_erased,
        "won every game": is_free & (points == games),
        "lost every game": is_free & (points == 0),
        "raised to the floor": is_free & (rating < floor),
        "held at the top": is_free & (rating > MAX_RATING),
    }
    order = np.lexsort((-rating * is_rated, ~is_rated))
    order = order[~is_hidden[order]][:top] if top else order[~is_erased[order]]
    figures = [each[order] for each in (rating.clip(floor, MAX_RATING) * is_rated, deviation, games, points, group + 1)]
    with database.reading() as connection:
        state = LedgerState(connection)
        warnings = _warnings(state, numbers, notes, floor)
        rows = _rows(state, numbers[order], figures, {note: which[order] for note, which in notes.items()})
    if (count := len(np.unique(group[is_rated]))) > 1:
        warnings.append(
            f"The players are {count:,} groups that no game links, so their ratings cannot be compared. "
            f'A group without an --anchor "WHO=RATING" is given an average of {mean}.'
        )
    return Estimates(*head, int((~is_hidden).sum()), int((is_rated & ~is_hidden).sum()), count, warnings, rows)


def write_member_list(found: Estimates, stream: BinaryIO) -> None:
    """As `player import` reads it. The games give a new player's K to those who have few."""
    rated = [each for each in found.players if each.rating and _GUEST not in each.note]
    prefix = f"{found.speed}_" * (found.speed != Speed.STANDARD.text)
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    writer = csv.writer(text)
    writer.writerow(["id", "name", f"{prefix}rating", f"{prefix}career_games"])
    ids, names = guarded([each.id for each in rated]), guarded([each.name for each in rated])
    writer.writerows((id_, name, each.rating, each.games) for id_, name, each in zip(ids, names, rated, strict=True))
    text.detach()
