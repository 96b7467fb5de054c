"""Starting ratings from results alone."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple

import numpy as np

from ledger.analysis import estimate_warnings, periods
from ledger.analysis.estimate_fit import FittedRatings, fit_ratings
from ledger.analysis.periods import ENOUGH_GAMES, not_enough_games
from ledger.array_types import Floats, Mask, PlayerNumbers, Positions
from ledger.dates import month_name
from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Problem, SetOption
from ledger.progress import announce, track
from ledger.records import MAX_RATING, Speed
from ledger.rules.arrays import compact
from ledger.rules.games import Mark, has, is_played
from ledger.services.identity.find import find_player
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.results import games as stored_games
from ledger.writers.list_text import guarded

_UNLISTED = "unlisted"
_GUEST = "guest"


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
    warnings: list[Note]
    players: list[Estimate]  # Best first; all, or as many as were asked for.

    def public(self) -> "Estimates":
        """Only the member list needs the unlisted players."""
        return replace(self, players=[player for player in self.players if _UNLISTED not in player.note])


def _results(state: LedgerState, speed: Speed) -> tuple[PlayerNumbers, Floats]:
    """The players, [colour, game], and White's score. Unpublished and late games tell of strength too."""
    fields = ("white", "black", "result", "speed", "marks")
    sides: list[PlayerNumbers] = [np.zeros((2, 0), np.int32)]
    scores: list[Floats] = [np.zeros(0)]
    for month in track(stored_games.lists_spanned(state.connection), Phrase("Reading list")):
        games = state.merged(stored_games.games_on(state.connection, month, fields, [speed]))
        stands = is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)
        games = games.compress(stands & periods.is_evidence(games, speed))
        sides.append(periods.players_of(games))
        scores.append(periods.scores(games)[0])
    return np.concatenate(sides, axis=1), np.concatenate(scores)


def _anchors(state: LedgerState, anchors: Sequence[tuple[str, int]], numbers: PlayerNumbers, speed: Speed) -> Floats:
    """By player, with 0 for none."""
    floor = state.rulebook.on(state.coming).floor
    anchor = np.zeros(len(numbers))
    for who, rating in anchors:
        at = np.flatnonzero(numbers == find_player(state, who).number)
        if not len(at):
            phrase = Phrase('"{who}" has no {speed} game, so nobody can be placed by them', who=who, speed=speed.phrase)
            raise LedgerError(Problem("anchor-without-games", phrase))
        if anchor[at[0]] not in (0, rating):
            phrase = Phrase('"{who}" has two ratings as an anchor: give one', who=who)
            raise LedgerError(Problem("anchor-given-twice", phrase))
        if not floor <= rating <= MAX_RATING:
            phrase = Phrase(
                'The anchor "{who}={rating}" must be from {floor}, the floor, to {top}',
                who=who,
                rating=rating,
                floor=floor,
                top=MAX_RATING,
            )
            raise LedgerError(Problem("anchor-out-of-range", phrase))
        anchor[at] = rating
    return anchor


def _mean(state: LedgerState, asked: int | None) -> int:
    """By default, what the rules take an unknown player to be, which is well above their floor."""
    rules = state.rulebook.on(state.coming)
    mean = asked or rules.start_rating or rules.first_draw_rating
    if mean < rules.floor:
        phrase = Phrase("An average of {mean} is below the floor of {floor}", mean=mean, floor=rules.floor)
        remedy = SetOption(Phrase("Give a higher average"), mean=Blank("RATING"))
        raise LedgerError(Problem("mean-below-floor", phrase, remedies=[remedy]))
    return mean


def _rows(
    state: LedgerState, numbers: PlayerNumbers, fit: FittedRatings, notes: dict[str, Mask], order: Positions
) -> list[Estimate]:
    """`notes` says which players have each note. `order` picks the players."""
    notes_by_row: list[list[str]] = [[] for _ in range(len(order))]
    for note, has_note in notes.items():
        for row in np.flatnonzero(has_note[order]).tolist():
            notes_by_row[row].append(note)
    floor = state.rulebook.on(state.coming).floor
    ratings = np.where(fit.is_rated, fit.rating.clip(floor, MAX_RATING), 0)
    players = numbers[order].tolist()
    named = state.named(players)
    columns = zip(
        players,
        ratings[order].tolist(),
        fit.deviation[order].tolist(),
        fit.games[order].tolist(),
        fit.points[order].tolist(),
        fit.group[order].tolist(),
        notes_by_row,
        strict=True,
    )
    return [
        Estimate(
            id=named[player].id,
            name=named[player].name if named[player].is_public else "",
            rating=rating or None,
            deviation=deviation if rating else None,
            games=games,
            score=points,
            group=group + 1,
            note=", ".join(player_notes),
        )
        for player, rating, deviation, games, points, group, player_notes in columns
    ]


def estimate(
    database: Database,
    speed: Speed,
    mean: int | None = None,
    anchors: Sequence[tuple[str, int]] = (),
    top: int | None = None,
) -> Estimates:
    """`mean` is the average of a group with no anchor. With `top`, only that many listed players get a row."""
    with database.reading() as connection:
        state = LedgerState(connection)
        sides, score = _results(state, speed)
        if len(score) < ENOUGH_GAMES:
            raise not_enough_games(len(score), Phrase("played {speed} games", speed=speed.phrase))
        numbers, slots = compact(sides, int(sides.max()) + 1)
        anchor = _anchors(state, anchors, numbers, speed)
        mean = _mean(state, mean)
        is_erased = np.isin(numbers, periods.erased(state))
        last_list = month_name(stored_games.lists_spanned(connection)[-1])

    announce(periods.FITTING)  # Between two transactions, so that it keeps no writer waiting.
    fit = fit_ratings(slots, score, mean, anchor, is_erased)
    group_count = len(np.unique(fit.group[fit.is_rated]))

    with database.reading() as connection:
        state = LedgerState(connection)
        is_hidden = np.isin(numbers, periods.hidden(state))
        caveats = estimate_warnings.caveats(fit, anchor > 0, is_erased, state.rulebook.on(state.coming).floor)
        warnings = [caveat.warning(state, numbers, is_hidden) for caveat in caveats if caveat.players.any()]
        if group_count > 1:
            warnings.append(estimate_warnings.separate_groups(group_count, mean))
        notes = {_UNLISTED: is_hidden, _GUEST: np.isin(numbers, list(state.guests())), "anchor": anchor > 0}
        notes |= {caveat.note: caveat.players for caveat in caveats}
        order = fit.best_first()
        order = order[~is_hidden[order]][:top] if top else order[~is_erased[order]]
        return Estimates(
            ledger=state.settings.name,
            speed=speed.text,
            games=len(score),
            last_list=last_list,
            can_open=not state.published,
            player_count=int((~is_hidden).sum()),
            rated=int((fit.is_rated & ~is_hidden).sum()),
            group_count=group_count,
            warnings=warnings,
            players=_rows(state, numbers, fit, notes, order),
        )


def write_member_list(estimates: Estimates, stream: BinaryIO) -> None:
    """As an import of members reads it. The games give a new player's K to those who have few."""
    rated = [player for player in estimates.players if player.rating and _GUEST not in player.note]
    ids = guarded([player.id for player in rated])
    names = guarded([player.name for player in rated])
    prefix = "" if estimates.speed == Speed.STANDARD.text else f"{estimates.speed}_"
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    writer = csv.writer(text)
    writer.writerow(["id", "name", f"{prefix}rating", f"{prefix}career_games"])
    for player_id, name, player in zip(ids, names, rated, strict=True):
        writer.writerow([player_id, name, player.rating, player.games])
    text.detach()
