"""The working of some players' games, recomputed on demand by the engine that published them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ledger.array_types import Games, PoolGroups
from ledger.dates import Month, day_name, month_name
from ledger.records import Speed
from ledger.results import HALF_POINTS, Result
from ledger.rules.arrays import distinct, joined
from ledger.rules.engine import RatedList, rate_list
from ledger.rules.games import Mark, Verdict
from ledger.rules.history import ENTRY, SPEEDS, History
from ledger.rules.pools import GROUP
from ledger.rules.seats import RatingOrigin
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store import games as stored_games
from ledger.store import lists
from ledger.views.figures import points
from ledger.views.reasons import rating_source, why_not_counted
from ledger.views.records import GameLine


def _players_in(games: Games) -> list[int]:
    return sorted({*games["white"].tolist(), *games["black"].tolist()} - {0})


class GameWorkings:
    """The working is exact for the players named, and not for their opponents, whose other games are left out."""

    def __init__(self, state: LedgerState, players: Sequence[int], games: Games, through: Month = 0) -> None:
        """`games` are all theirs, on each list that is wanted and in each speed."""
        self.state = state
        connection = state.connection
        self.months: list[Month] = distinct(games["list"]).tolist()
        if any(rules.start_by_age for _, rules in state.rulebook.rule_sets):
            # An opponent's starting rating goes by the year of their first game, which may be another one.
            games = state.games_of(_players_in(games), self.months)
        self._games = games
        involved = sorted({*players, *_players_in(games)})
        last = max([through, *self.months])
        entries = [lists.read_entries(connection, [month for month in state.published if month <= last], involved)]
        if last > state.coming:
            replay = Replay(state, state.coming, last - 1)
            for month in replay.months:
                unpublished = replay.advance(month).entries
                entries.append(unpublished[np.isin(unpublished["card"] // SPEEDS, involved)])
        self.history = History.of(joined(entries, ENTRY), involved[-1])
        self.facts = state.facts(involved)
        self._names = state.named(involved)
        self._events = stored_games.events_by(connection, "number", set(games["event"].tolist()))
        is_barred = (games["marks"] & (Mark.EXCLUDED | Mark.WITHDRAWN)).any()
        self._said = stored_games.exclusion_reasons(connection, self._events) if is_barred else {}

    def rate(self, month: Month, groups: PoolGroups | None = None) -> RatedList:
        groups = joined([], GROUP) if groups is None else groups
        return rate_list(month, self._games[self._games["list"] == month], self.history, groups, self.facts)

    def all_lines(self, players: Sequence[int], event: int = 0) -> Iterator[tuple[int, GameLine]]:
        for month in self.months:
            yield from self.lines(self.rate(month), players, event)

    def lines(self, rated: RatedList, players: Sequence[int], event: int = 0) -> Iterator[tuple[int, GameLine]]:
        """Each of these players' games on the list, or in one event of it, in the order played."""
        games = rated.games
        seats = rated.seats
        month = rated.month
        verdicts = rated.verdicts()
        changes = rated.changes()
        differences, capped = rated.differences()
        if month <= self.state.opening:
            verdicts = np.maximum(verdicts, Verdict.BEFORE_OPENING)
        sides = np.stack([games["white"], games["black"]])
        colours, positions = np.nonzero(np.isin(sides, players) & ((games["event"] == event) | (not event)))
        mine = games[positions]
        order = np.lexsort((mine["number"], mine["round"], mine["event"], np.maximum(mine["day"], mine["start"])))
        for colour, at in zip(colours[order].tolist(), positions[order].tolist(), strict=True):
            game = dict(zip(games.dtype.names or (), games[at].tolist(), strict=True))
            seat = seats.of_side[colour, at]
            other = seats.of_side[1 - colour, at]
            verdict = Verdict(verdicts[colour, at])
            result = Result(game["result"])
            basis = int(seats.basis[seat])
            said = self._said.get((game["event"], 0 if verdict == Verdict.WITHDRAWN else game["number"]), "")
            line = GameLine(
                game=f"{game['event']}.{game['number']}",
                event_id=game["event"],
                event=self._events[game["event"]].title,
                date=day_name(game["day"] or game["start"]),
                round=game["round"] or None,
                speed=Speed(game["speed"]).text,
                list=month_name(month),
                colour="" if game["marks"] & Mark.NO_COLOURS or not game["black"] else ("white", "black")[colour],
                opponent=self._names.get(int(sides[1 - colour, at])),
                result=result.text,
                score=int(HALF_POINTS[colour, result]) / 2,
                verdict=verdict.name.lower(),
                reason=why_not_counted(verdict, result, seats.rule_sets[seats.rule_set[seat]], said),
                has_own_date=bool(game["day"]),
                is_first=not colour,
                basis=month_name(basis),
            )
            if line.opponent and seats.seen[other]:
                line.opponent_rating = int(seats.seen[other])
                line.opponent_source = rating_source(RatingOrigin(seats.seen_origin[other]), basis, month)
            if seats.own_origin[seat]:
                line.own_rating = int(seats.own[seat] or seats.seen[seat]) or None
                line.own_source = rating_source(RatingOrigin(seats.own_origin[seat]), basis, month)
            if verdict == Verdict.COUNTED:
                line.difference = int(differences[colour, at])
                line.capped = int(capped[colour, at])
                line.expected = points(rated.expected[colour, at])
                line.change = points(changes[colour, at])
                line.k = int(rated.k[seat])
            yield int(sides[colour, at]), line
