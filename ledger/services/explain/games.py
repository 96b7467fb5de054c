"""The working of some players' games, recomputed on demand by the engine that published them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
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
from ledger.services.event_titles import titles
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.ratings import lists
from ledger.store.results import games as stored_games
from ledger.views.figures import points
from ledger.views.reasons import origin_phrase, why_not_counted
from ledger.views.records import GameLine

_COLOURS = ("white", "black")
_SPEEDS = [speed.text for speed in Speed]
_RESULTS = [result.text for result in Result]
_VERDICTS = [verdict.name.lower() for verdict in Verdict]
WHOLE_EVENT = 0  # The game number under which a withdrawal's reason is stored.


class _Side(NamedTuple):
    """What the engine's arrays hold of one player's side of a game, in Python's numbers, which are quicker to read."""

    colour: int  # 0 for white, 1 for black.
    player: int
    opponent: int
    event: int
    number: int
    day: int
    start: int
    round: int
    speed: int
    marks: int
    result: int
    half_points: int
    verdict: int
    rule_set: int
    basis: int
    own_rating: int
    own_origin: int
    opponent_rating: int
    opponent_origin: int
    difference: int
    capped: int
    expected: int
    k: int
    change: int


class GameWorkings:
    """The working is exact for the players named, and not for their opponents, whose other games are left out."""

    def __init__(self, state: LedgerState, players: Sequence[int], games: Games, lists: range = range(0)) -> None:
        """`games` are all theirs, on each list that is wanted and in each speed.

        `lists` can be rated too, even those on which they have no game.
        """
        self.state = state
        self.games = games
        self.lists = lists
        self.months: list[Month] = distinct(games["list"]).tolist()
        self._players = np.array(players)
        games = _with_games_that_bear_on(state, games)
        self._games = games
        involved = sorted({*players, *players_in(games)})
        last_list = max([0, *lists[-1:], *self.months])
        self.history = history_of(state, involved, last_list)
        self.facts = state.facts(involved)
        self.names = state.named(involved)
        events = stored_games.events_by(state.connection, "number", set(games["event"].tolist()))
        self._titles = titles(state, events.values())
        self._exclusion_reasons = {}
        if has(games, Mark.EXCLUDED | Mark.WITHDRAWN).any():
            self._exclusion_reasons = stored_games.exclusion_reasons(state.connection, events)
        self._rated: dict[Month, RatedList] = {}
        self._lines: dict[Month, dict[int, list[GameLine]]] = {}

    @classmethod
    def on_lists(cls, state: LedgerState, players: Sequence[int], lists: range) -> "GameWorkings":
        return cls(state, players, state.games_of(players, lists), lists)

    def games_of(self, player: int) -> Games:
        return self._games_by_player.get(player, self.games[:0])

    @cached_property
    def _games_by_player(self) -> dict[int, Games]:
        return games_by_player(self.games)

    def rate(self, month: Month) -> RatedList:
        """Rates one list's games, without the earlier games that a first rating needs."""
        if month not in self._rated:
            self._rated[month] = self.rate_with_pools(month, joined([], GROUP))
        return self._rated[month]

    def rate_with_pools(self, month: Month, earlier_groups: PoolGroups) -> RatedList:
        games = self._games.compress(self._games["list"] == month)
        return rate_list(month, games, self.history, earlier_groups, self.facts)

    def lines(self, month: Month) -> dict[int, list[GameLine]]:
        """By player, their games on the list in the order played. They are shared, so copy one to change it."""
        if month not in self._lines:
            rated = self.rate(month)
            by_player = defaultdict(list)
            for side in self._sides(rated):
                by_player[side.player].append(self._line(rated, side))
            self._lines[month] = dict(by_player)
        return self._lines[month]

    def lines_of(self, player: int, months: Iterable[Month]) -> list[GameLine]:
        """On one list after another."""
        lines = []
        for month in months:
            lines += self.lines(month).get(player, [])
        return lines

    def _days(self, rated: RatedList) -> Days:
        """By game, the day that puts it in order."""
        if rated.days:
            return days_of_play(rated.games, self.facts.last_days)
        days: Days = np.maximum(rated.games["day"], rated.games["start"])
        return days

    def _sides(self, rated: RatedList) -> Iterator[_Side]:
        """Those that the players took, by date, event, round and number."""
        players = np.stack([rated.games["white"], rated.games["black"]])
        colours, positions = np.nonzero(np.isin(players, self._players))
        games = rated.games[positions]
        order = np.lexsort((games["number"], games["round"], games["event"], self._days(rated)[positions]))
        seats = rated.seats
        seat = seats.of_side[colours, positions]
        opponents_seat = seats.of_side[1 - colours, positions]
        has_own = seats.own[seat] > 0
        is_rated = seats.own_origin[seat] > 0
        differences, capped = rated.differences()
        columns = {name: games[name] for name in _Side._fields if name in (GAME.names or ())}
        columns |= {
            "colour": colours,
            "player": players[colours, positions],
            "opponent": players[1 - colours, positions],
            "half_points": HALF_POINTS[colours, games["result"]],
            "verdict": shown_verdicts(rated, self.state.opening)[colours, positions],
            "rule_set": seats.rule_set[seat],
            "basis": seats.basis[seat],
            # A guest has no rating of their own, and is shown with the one that their opponents see.
            "own_rating": np.where(has_own, seats.own[seat], seats.seen[seat]) * is_rated,
            "own_origin": np.where(has_own, seats.own_origin[seat], seats.seen_origin[seat]) * is_rated,
            "opponent_rating": seats.seen[opponents_seat],
            "opponent_origin": seats.seen_origin[opponents_seat],
            "difference": differences[colours, positions],
            "capped": capped[colours, positions],
            "expected": rated.expected[colours, positions],
            "k": rated.k[seat],
            "change": rated.changes()[colours, positions],
        }
        return map(_Side, *(columns[name][order].tolist() for name in _Side._fields))

    def _line(self, rated: RatedList, side: _Side) -> GameLine:
        has_colours = side.opponent and not side.marks & Mark.NO_COLOURS
        line = GameLine(
            game=f"{side.event}.{side.number}",
            event_id=side.event,
            event=self._titles[side.event],
            date=day_name(side.day or side.start),
            round=side.round or None,
            speed=_SPEEDS[side.speed],
            list=month_name(rated.month),
            colour=_COLOURS[side.colour] if has_colours else "",
            opponent=self.names.get(side.opponent),
            result=_RESULTS[side.result],
            score=side.half_points / 2,
            verdict=_VERDICTS[side.verdict],
            has_own_date=bool(side.day),
            is_first=side.colour == 0,
            basis=month_name(side.basis),
            daily=bool(rated.days),
            own_rating=side.own_rating or None,
            own_source=origin_phrase(side.own_origin, side.basis, rated.month),
        )
        if side.opponent and side.opponent_rating:
            line.opponent_rating = side.opponent_rating
            line.opponent_source = origin_phrase(side.opponent_origin, side.basis, rated.month)
        if line.verdict == "counted":
            line.difference = side.difference
            line.capped = side.capped
            line.expected = points(side.expected)
            line.change = points(side.change)
            line.k = side.k
        else:
            rules = rated.seats.rule_sets[side.rule_set]
            officer_said = officers_reason(self._exclusion_reasons, side.event, side.number, side.verdict)
            line.reason = why_not_counted(Verdict(side.verdict), Result(side.result), rules, officer_said)
        return line


def games_by_player(games: Games) -> dict[int, Games]:
    players = np.concatenate([games["white"], games["black"]])
    order = np.argsort(players, kind="stable")
    numbers, firsts = np.unique(players[order], return_index=True)
    theirs = np.split(np.concatenate([games, games]).take(order), firsts)[1:]
    return dict(zip(numbers.tolist(), theirs, strict=True))


def shown_verdicts(rated: RatedList, opening: Month) -> Numbers:
    """[colour, game]. The engine does not know that the opening ratings already hold the earliest games."""
    verdicts = rated.verdicts()
    if rated.month <= opening:
        verdicts = np.maximum(verdicts, Verdict.BEFORE_OPENING)
    return verdicts


def officers_reason(reasons: Mapping[tuple[int, int], str], event: int, game: int, verdict: int) -> str:
    """What was said when the game was excluded or its event withdrawn."""
    return reasons.get((event, WHOLE_EVENT if verdict == Verdict.WITHDRAWN else game), "")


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
    return History.of(joined(entries, ENTRY), max(players, default=0))
