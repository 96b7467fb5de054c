"""The working of some players' games, recomputed on demand by the engine that published them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ledger.array_types import Days, Games, Numbers, PoolGroups
from ledger.dates import Month, day_name, month_name
from ledger.records import Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import distinct, joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import GAME, Mark, Verdict, has, players_in
from ledger.rules.history import ENTRY, SPEEDS, History
from ledger.rules.ladder import days_of_play
from ledger.rules.pools import GROUP
from ledger.rules.seats import RatingOrigin
from ledger.services.event_titles import titles
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store import lists
from ledger.views.figures import points
from ledger.views.reasons import origin_phrase, why_not_counted
from ledger.views.records import GameLine

_COLOURS = ("white", "black")
_WHOLE_EVENT = 0  # The game number under which a withdrawal's reason is stored.


class _Side(NamedTuple):
    """One player's side of a game: an index into the engine's arrays, which have a row for each colour."""

    colour: int  # 0 for white, 1 for black.
    position: int  # Of the game.


class GameWorkings:
    """The working is exact for the players named, and not for their opponents, whose other games are left out."""

    def __init__(self, state: LedgerState, players: Sequence[int], games: Games, through: Month | None = None) -> None:
        """`games` are all theirs, on each list that is wanted and in each speed.

        `through` is a list to be rated even if it comes after all these games.
        """
        self.state = state
        self.months: list[Month] = distinct(games["list"]).tolist()
        games = _with_games_that_bear_on(state, games)
        self._games = games
        involved = sorted({*players, *players_in(games)})
        last_list = max([through or 0, *self.months])
        self.history = history_of(state, involved, last_list)
        self.facts = state.facts(involved)
        self._names = state.named(involved)
        events = stored_games.events_by(state.connection, "number", set(games["event"].tolist()))
        self._titles = titles(state, events.values())
        self._exclusion_reasons = {}
        if has(games, Mark.EXCLUDED | Mark.WITHDRAWN).any():
            self._exclusion_reasons = stored_games.exclusion_reasons(state.connection, events)

    def rate(self, month: Month, groups: PoolGroups | None = None) -> RatedList:
        """Rates one list's games. First ratings are right only if `groups` has the earlier lists' pools."""
        if groups is None:
            groups = joined([], GROUP)
        games = self._games[self._games["list"] == month]
        return rate_list(month, games, self.history, groups, self.facts)

    def all_lines(self, players: Sequence[int], event: int | None = None) -> Iterator[tuple[int, GameLine]]:
        """As `lines`, for one list after another."""
        for month in self.months:
            yield from self.lines(self.rate(month), players, event)

    def lines(
        self, rated: RatedList, players: Sequence[int], event: int | None = None
    ) -> Iterator[tuple[int, GameLine]]:
        """Each of these players' games on the list, or in one event of it, in the order played."""
        verdicts = shown_verdicts(rated, self.state.opening)
        changes = rated.changes()
        differences, capped = rated.differences()
        for side in _sides_in_order(rated.games, self._days(rated), players, event):
            verdict = Verdict(verdicts[side])
            player, line = self._line(rated, side, verdict)
            _add_ratings(line, rated, side)
            if verdict == Verdict.COUNTED:
                line.difference = int(differences[side])
                line.capped = int(capped[side])
                line.expected = points(rated.expected[side])
                line.change = points(changes[side])
                line.k = int(rated.k[rated.seats.of_side[side]])
            yield player, line

    def _days(self, rated: RatedList) -> Days:
        """By game, the day that puts it in order."""
        if rated.days:
            return days_of_play(rated.games, self.facts.last_days)
        days: Days = np.maximum(rated.games["day"], rated.games["start"])
        return days

    def _line(self, rated: RatedList, side: _Side, verdict: Verdict) -> tuple[int, GameLine]:
        """The player on this side, and their line without its ratings and its change."""
        # Python's own numbers are much quicker to read than a NumPy record's.
        values = rated.games[side.position].tolist()
        game = dict(zip(rated.games.dtype.names or (), values, strict=True))
        seats = rated.seats
        seat = seats.of_side[side]
        rules = seats.rule_sets[seats.rule_set[seat]]
        result = Result(game["result"])
        player = game[_COLOURS[side.colour]]
        opponent = game[_COLOURS[1 - side.colour]]
        has_colours = game["black"] and not game["marks"] & Mark.NO_COLOURS
        officer_said = officers_reason(self._exclusion_reasons, game["event"], game["number"], verdict)
        return player, GameLine(
            game=f"{game['event']}.{game['number']}",
            event_id=game["event"],
            event=self._titles[game["event"]],
            date=day_name(game["day"] or game["start"]),
            round=game["round"] or None,
            speed=Speed(game["speed"]).text,
            list=month_name(rated.month),
            colour=_COLOURS[side.colour] if has_colours else "",
            opponent=self._names.get(opponent),
            result=result.text,
            score=int(HALF_POINTS[side.colour, result]) / 2,
            verdict=verdict.name.lower(),
            reason=why_not_counted(verdict, result, rules, officer_said),
            has_own_date=bool(game["day"]),
            is_first=side.colour == 0,
            basis=month_name(int(seats.basis[seat])),
            daily=bool(rated.days),
        )


def shown_verdicts(rated: RatedList, opening: Month) -> Numbers:
    """[colour, game]. The engine does not know that the opening ratings already hold the earliest games."""
    verdicts = rated.verdicts()
    if rated.month <= opening:
        verdicts = np.maximum(verdicts, Verdict.BEFORE_OPENING)
    return verdicts


def officers_reason(reasons: Mapping[tuple[int, int], str], event: int, game: int, verdict: int) -> str:
    """What was said when the game was excluded or its event withdrawn."""
    return reasons.get((event, _WHOLE_EVENT if verdict == Verdict.WITHDRAWN else game), "")


def _with_games_that_bear_on(state: LedgerState, games: Games) -> Games:
    """These games, and the others on their lists that decide an opponent's rating."""
    months = distinct(games["list"]).tolist()
    on_a_ladder = [month for month in months if state.rulebook.on(month).daily]
    # Any game of an earlier day can have moved an opponent.
    parts = [state.merged(stored_games.games_on(state.connection, month)) for month in on_a_ladder]
    games = games.compress(~np.isin(games["list"], on_a_ladder))
    if len(games) and any(rules.start_by_age for _, rules in state.rulebook.rule_sets):
        # An opponent's starting rating goes by the year of their first game, which may be another one.
        games = state.games_of(players_in(games), distinct(games["list"]).tolist())
    return joined([*parts, games], GAME)


def history_of(state: LedgerState, players: list[int], last_list: Month) -> History:
    """All that these players' games up to that list can be rated on. Unpublished lists are computed."""
    published = [month for month in state.published if month <= last_list]
    entries = [lists.read_entries(state.connection, published, players)]
    if last_list > state.coming:
        replay = Replay(state, state.coming, last_list - 1)
        for month in replay.months:
            unpublished = replay.advance(month).entries
            is_theirs = np.isin(unpublished["card"] // SPEEDS, players)
            entries.append(unpublished[is_theirs])
    return History.of(joined(entries, ENTRY), max(players))


def _sides_in_order(games: Games, days: Days, players: Sequence[int], event: int | None) -> Iterator[_Side]:
    """The sides that these players took, by date, event, round and number."""
    is_wanted = np.isin(np.stack([games["white"], games["black"]]), players)
    if event is not None:
        is_wanted &= games["event"] == event
    colours, positions = np.nonzero(is_wanted)
    theirs = games[positions]
    order = np.lexsort((theirs["number"], theirs["round"], theirs["event"], days[positions]))
    return map(_Side, colours[order].tolist(), positions[order].tolist())


def _add_ratings(line: GameLine, rated: RatedList, side: _Side) -> None:
    """Both players' ratings for the game, and where each came from."""
    seats = rated.seats
    seat = seats.of_side[side]
    opponents_seat = seats.of_side[1 - side.colour, side.position]
    basis = int(seats.basis[seat])
    if line.opponent and seats.seen[opponents_seat]:
        line.opponent_rating = int(seats.seen[opponents_seat])
        line.opponent_source = origin_phrase(RatingOrigin(seats.seen_origin[opponents_seat]), basis, rated.month)
    if seats.own_origin[seat]:
        line.own_rating = int(seats.own[seat] or seats.seen[seat]) or None
        origin = seats.own_origin[seat] if seats.own[seat] else seats.seen_origin[seat]
        line.own_source = origin_phrase(RatingOrigin(origin), basis, rated.month)
