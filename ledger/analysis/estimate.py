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
from ledger.reports.list_text import guarded
from ledger.reports.phrases import plural
from ledger.reports.records import Named
from ledger.rules.games import Mark, has, is_played
from ledger.rules.history import SPEEDS, compact
from ledger.services.books import Books
from ledger.services.finding import find_player
from ledger.store import games as stored_games
from ledger.store.database import Database

FEWEST_GAMES = 3
PRIOR = 500.0  # Wide enough for a club of beginners and masters, yet it keeps a perfect score finite.
_FIXED = 0.001
_UNLISTED, _GUEST = "unlisted", "guest"
_NAMES_SHOWN = 5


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
    warnings: list[str]
    players: list[Estimate]  # Best first.

    def public(self) -> "Estimates":
        """Only the file for `player import` needs the unlisted players."""
        return replace(self, players=[each for each in self.players if _UNLISTED not in each.note])


def results(books: Books, speed: Speed) -> tuple[Array, Array]:
    """The players, [colour, game], and White's score. Unpublished and late games tell of strength too."""
    sides, scores = [np.zeros((2, 0), np.int32)], [np.zeros(0)]
    for month in track(stored_games.lists_spanned(books.connection), "Reading list"):
        fields = "white", "black", "result", "speed", "marks"
        games = books.merged(stored_games.games_on(books.connection, month, fields))
        stands = is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)
        games = games.compress(stands & periods.is_evidence(games, speed))
        sides.append(np.stack([games["white"], games["black"]]))
        scores.append(periods.scores(games)[0])
    return np.concatenate(sides, axis=1), np.concatenate(scores)


def problem_of(slots: Array, score: Array, start: Array, prior: Array) -> Problem:
    return Problem(design_of(list(slots), [1, -1], len(start)), start[slots[0]] - start[slots[1]], score, prior)


def _fit(slots: Array, score: Array, group: Array, mean: int, anchor: Array, is_shown: Array) -> tuple[Array, Array]:
    """Ratings and deviations. `anchor` is by player, 0 for none; a group without one averages `mean`."""
    is_anchor, prior = anchor > 0, np.full(len(group), PRIOR)
    rating, information = solve(problem_of(slots, score, np.zeros(len(group)), prior))
    anchors = np.bincount(group, is_anchor)
    sets_level = np.where(anchors[group] > 0, is_anchor, is_shown)
    shortfall = (np.where(is_anchor, anchor, mean) - rating) * sets_level
    level = (np.bincount(group, shortfall) / np.maximum(np.bincount(group, sets_level), 1))[group]
    rating += level
    if anchors.max() > 1:  # No shift can put two players where they are wanted.
        start = np.where(is_anchor, anchor, level)
        moves, information = solve(problem_of(slots, score, start, np.where(is_anchor, _FIXED, prior)))
        rating = start + moves
    return rating, (np.bincount(slots.ravel(), np.tile(information, 2)) + PRIOR**-2) ** -0.5


def _anchors(books: Books, anchors: Sequence[tuple[str, int]], numbers: Array, speed: Speed) -> Array:
    anchor, floor = np.zeros(len(numbers)), books.rulebook.on(books.coming).floor
    for who, rating in anchors:
        at = np.flatnonzero(numbers == find_player(books, who).number)
        if not len(at):
            raise LedgerError(f'"{who}" has no {speed.text} game, so --anchor cannot place anybody by them')
        if anchor[at[0]] not in (0, rating):
            raise LedgerError(f'"{who}" has two ratings in --anchor: give one')
        if not floor <= rating <= MAX_RATING:
            raise LedgerError(f'--anchor "{who}={rating}" must be from {floor}, the floor, to {MAX_RATING}')
        anchor[at] = rating
    return anchor


def _some(who: list[Named]) -> str:
    names = [each.name for each in who if each.is_public][:_NAMES_SHOWN]
    more = f" and {len(who) - len(names):,} more" * (len(who) > len(names))
    return plural(len(who), "player") + f" ({'; '.join(names)}{more})" * bool(names)


def estimate(
    database: Database, speed: Speed, mean: int | None = None, anchors: Sequence[tuple[str, int]] = ()
) -> Estimates:
    """With no `mean`, the average is what the rules take an unknown player to be, which is well above their floor."""
    with database.reading() as connection:
        books = Books(connection)
        sides, score = results(books, speed)
        if len(score) < ENOUGH_GAMES:
            raise NotEnoughGames(len(score), f"played {speed.text} games")
        numbers, slots = compact(sides, int(sides.max()) + 1)
        anchor, rules = _anchors(books, anchors, numbers, speed), books.rulebook.on(books.coming)
        mean, floor = mean or rules.start_rating or rules.first_draw_rating, rules.floor
        if mean < floor:
            raise LedgerError(f"An average of {mean} is below the floor of {floor}: give a higher --mean")
        ledger, named = books.settings.name, list(books.named(numbers.tolist()).values())
        is_erased, starts = np.isin(numbers, periods.erased(books)), books.starts()
        is_guest = np.isin(numbers, starts["card"][starts["guest"]] // SPEEDS)
        opening = month_name(stored_games.lists_spanned(books.connection)[-1]), not books.published
    announce("Fitting strengths")
    games, points = np.bincount(slots.ravel()), np.bincount(slots.ravel(), np.concatenate([score, 1 - score]))
    labels = groups.connected(slots, len(numbers))
    group = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    is_shown = ((games >= FEWEST_GAMES) | (anchor > 0)) & ~is_erased
    rating, deviation = (np.rint(each).astype(int) for each in _fit(slots, score, group, mean, anchor, is_shown))

    is_free = is_shown & (anchor == 0)
    remarks = {
        "not enough games": (~is_shown & ~is_erased, f"played fewer than {FEWEST_GAMES} games, too few for a rating"),
        "won every game": (is_free & (points == games), "won every game: the true rating may be far higher"),
        "lost every game": (is_free & (points == 0), "lost every game: the true rating may be far lower"),
        "raised to the floor": (
            is_free & (rating < floor),
            f"came out below the floor of {floor}, and got the floor. A higher --mean, or the club rules, avoids that",
        ),
        "held at the top": (is_free & (rating > MAX_RATING), f"came out above {MAX_RATING}, and got that"),
    }
    warnings, notes = [], [[] if who.is_public else [_UNLISTED] for who in named]
    for note, which in {"anchor": anchor > 0, _GUEST: is_guest}.items():
        for at in np.flatnonzero(which).tolist():
            notes[at].append(note)
    for note, (which, text) in remarks.items():
        if found := np.flatnonzero(which).tolist():
            warnings.append(f"{_some([named[at] for at in found])} {text}.")
            for at in found:
                notes[at].append(note)
    if (count := len(np.unique(group[is_shown]))) > 1:
        warnings.append(
            f"The players are {count:,} groups that no game links, so their ratings cannot be compared. "
            f'A group without an --anchor "WHO=RATING" is given an average of {mean}.'
        )

    figures = (
        each.tolist() for each in (rating.clip(floor, MAX_RATING), deviation, games, points, group + 1, is_shown)
    )
    rows = [
        Estimate(
            who.id,
            who.name * who.is_public,
            own if shown else None,
            spread if shown else None,
            n,
            won,
            at,
            ", ".join(note),
        )
        for who, note, own, spread, n, won, at, shown in zip(named, notes, *figures, strict=True)
    ]
    order = np.argsort(-np.where(is_shown, rating, -MAX_RATING), kind="stable")
    players = [rows[at] for at in order[~is_erased[order]].tolist()]
    return Estimates(ledger, speed.text, len(score), *opening, warnings, players)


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
