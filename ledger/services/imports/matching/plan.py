"""The three-way comparison: each source as last read, its file now, and the ledger now."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from ledger.array_types import Mask, Positions
from ledger.services.imports.loading.games import Game, Match, by_pair, by_pair_or_seat, grouped
from ledger.services.imports.loading.side_by_side import NOWHERE, SideBySide
from ledger.services.imports.loading.surroundings import Surroundings
from ledger.services.imports.matching import likeness
from ledger.services.imports.matching.likeness import pair_off
from ledger.services.imports.matching.repeats import find_repeats
from ledger.services.imports.matching.sources import TypedRows, Version, are_trimmed
from ledger.services.imports.questions.choices import ADD, RELIST, REMOVE, RENAMED, REPLACE, REPLACE_ALL
from ledger.services.imports.questions.games import GameQuestions
from ledger.store.results.sources import SourceKind

_NONE = -1


@dataclass
class Plan:
    """What an import would do. While a question is open, its rows add and change nothing."""

    game_of_row: Positions  # A row that is added is its own game.
    changes: list[Match] = field(default_factory=list)  # The row replaces the game.
    relisted: set[int] = field(default_factory=set)  # Changed games that move to the list of their new date.
    restated: list[Match] = field(default_factory=list)  # The row only fills in what the game lacks.
    removals: set[int] = field(default_factory=set)
    successors: dict[int, int] = field(default_factory=dict)  # Rows, and the byes or open pairings that they replace.
    renames: list[Match] = field(default_factory=list)  # One of the game's players has a new name in the row.

    @property
    def added(self) -> Positions:
        return np.flatnonzero(self.game_of_row == np.arange(len(self.game_of_row)))


def make_plan(both: SideBySide, versions: list[Version], asking: GameQuestions) -> Plan:
    plan = Plan(np.where(both.is_new, np.arange(len(both.rows)), both.find(both.last_read)))
    surroundings = Surroundings(both)
    is_in_a_file = np.zeros(len(both.games), bool)
    is_in_a_file[plan.game_of_row[plan.game_of_row != NOWHERE]] = True
    for version in versions:
        if version.typed or len(version.absent) or surroundings.needs_a_look[version.rows].any():
            _Comparison(both, version, plan, surroundings, asking).run(is_in_a_file)
    return plan


class _Comparison:
    def __init__(
        self, both: SideBySide, version: Version, plan: Plan, surroundings: Surroundings, asking: GameQuestions
    ) -> None:
        self.both = both
        self.version = version
        self.plan = plan
        self.surroundings = surroundings
        self.asking = asking
        self.rows = np.arange(version.rows.start, version.rows.stop)
        self.new = {row.position: row for row in both.at(self.rows[both.is_new[self.rows]])}
        self.held = set(plan.game_of_row[self.rows].tolist())  # The games that the file's rows stand for.
        self.explained: set[int] = set()  # The games that a row was asked about as an edit.

    def run(self, is_in_a_file: Mask) -> None:
        if self.version.typed:
            self._follow_edits(self.version.typed)
        self._restate()
        gone, left_earlier = self._absent_games()
        for match in pair_off(self.new.values(), self._free(gone + left_earlier), by_pair, _is_same):
            self._restate_game(match)
        gone = self._free(gone) + self._adopt()
        missing, trimmed = self._missing_and_trimmed(gone)
        self._repeats()
        missing = self._edits(missing, trimmed, left_earlier)
        if self.new:
            self._copies(missing)
        # A sheet may have been split into several files.
        missing = [game for game in missing if not is_in_a_file[game.position]]
        if missing:
            self._removals(missing)
        self.surroundings.add(self.new.values())

    def _link(self, match: Match) -> None:
        """The row is this game, and so adds none."""
        self.new.pop(match.row.position, None)
        self.plan.game_of_row[match.row.position] = match.game.position
        self.held.add(match.game.position)

    def _restate_game(self, match: Match) -> None:
        self._link(match)
        self.plan.restated.append(match)

    def _follow(self, match: Match, choice: str) -> None:
        if choice == ADD:
            return
        self._link(match)
        if choice in (REPLACE, REPLACE_ALL, RELIST) and not _is_same(match):
            self.plan.changes.append(match)
        if choice == RELIST:
            self.plan.relisted.add(match.game.position)
        if choice == RENAMED:
            self.plan.renames.append(match)

    def _free(self, games: list[Game]) -> list[Game]:
        return [game for game in games if game.position not in self.held]

    def _follow_edits(self, typed: TypedRows) -> None:
        for position, game_id in typed.games.items():
            (game,) = self.both.with_ids([game_id])
            self._follow(_as_edited(self.new[position], game, typed.edited), REPLACE)
        self.plan.removals.update(game.position for game in self.both.with_ids(typed.removed))

    def _restate(self) -> None:
        """Rows that are as last read but for their speed, list or dates."""
        has_grown_undated = self.version.source.kind is SourceKind.UNDATED and bool(self.new)
        matches = self.both.restated(self.rows, with_dates=not has_grown_undated)
        self.plan.restated += [match for match in matches if _is_same(match)]
        for match, choice in self.asking.about_edits([match for match in matches if not _is_same(match)]):
            self._follow(match, choice)

    def _absent_games(self) -> tuple[list[Game], list[Game]]:
        """The games of the rows that have gone since the last reading, and of those that left before it."""
        absent = self.version.absent
        positions = self.both.find(absent)
        gone = set(positions[~absent["has_left"]].tolist()) - self.held - {NOWHERE}
        left_earlier = set(positions.tolist()) - gone - {NOWHERE}
        return self.both.at(sorted(gone)), self.both.at(sorted(left_earlier))

    def _adopt(self) -> list[Game]:
        """A game of format 0001 has no source, until a file holds it. Returns those that such a file has lost."""
        if self.version.source.kind is SourceKind.TYPED:
            return []
        orphans = [game for game in self._free(self.surroundings.near(self.new.values())) if not game.source]
        matches = pair_off(self.new.values(), orphans, by_pair, lambda match: match.differences <= {"event"})
        lost = []
        for of_event in grouped(matches, lambda match: self.both.event_of(match.game)).values():
            event = self.both.event_of(of_event[0].game)
            is_renamed = 2 * len(of_event) > event.games
            for match in of_event:
                if _is_same(match) or is_renamed:
                    self._link(match)
            if not event.in_parts and len(self._free([match.game for match in of_event])) < len(of_event):
                lost += [game for game in self._free(self.both.games_of(event)) if not game.source]
        return lost

    def _missing_and_trimmed(self, gone: list[Game]) -> tuple[list[Game], list[Game]]:
        """The rows that a reader leaves out are still in the file, so then none is surely trimmed off."""
        if self.version.source.kind is SourceKind.UNDATED or self.version.has_rows_left_out or not gone:
            return gone, []
        absent = self.version.absent
        day_as_read = dict(zip(self.both.find(absent).tolist(), absent["day"].tolist(), strict=True))
        days = np.array([day_as_read.get(game.position, game.first) for game in gone], np.int32)
        positions = np.array([game.position for game in gone])
        # Stored games stand in the order that they were entered, and a new row comes after them all.
        games_of_rows = self.plan.game_of_row[self.rows]
        order = np.where(games_of_rows < len(self.both.rows), len(self.both.games), games_of_rows)
        is_trimmed = are_trimmed(days, positions, self.both.first[self.rows], order)
        return list(compress(gone, ~is_trimmed)), list(compress(gone, is_trimmed))

    def _repeats(self) -> None:
        causes = list(find_repeats(self.surroundings.days_with_repeats(self.rows, self.new)))
        known = [game for game in self.surroundings.near(self.new.values()) if game.position in self.held]
        causes += likeness.find_pasted_days(_games(self.new.values()), _games(known), self.surroundings.size_of_day)
        causes_of_new = ([match for match in cause if match.row.position in self.new] for cause in causes)
        for match, choice in self.asking.about_repeats([cause for cause in causes_of_new if cause]):
            self._follow(Match(match.row, self._game_of(match.game)), choice)

    def _game_of(self, row: Game) -> Game:
        """The stored game that an earlier row stands for, or else the row itself."""
        if self.both.is_stored(row) or self.plan.game_of_row[row.position] == NOWHERE:
            return row
        return self.both.at([self.plan.game_of_row[row.position]])[0]

    def _edits(self, missing: list[Game], trimmed: list[Game], left_earlier: list[Game]) -> list[Game]:
        """Returns the missing games that no new row explains."""
        last_day = int(self.version.source.rows["day"].max(initial=0))
        last_day = max([last_day, *(game.last for game in missing)])
        rows = list(self.new.values())
        edits = likeness.find_edits(rows, _games(missing), _games(trimmed), _games(left_earlier), last_day)
        edits = [match for match in edits if not _is_same(match)]
        for match, choice in self.asking.about_edits(edits, self.both.players_in(self.rows)):
            self._follow(match, choice)
            self.explained.add(match.game.position)
        return [game for game in missing if game.position not in self.explained]

    def _copies(self, missing: list[Game]) -> None:
        apart = {game.position for game in _games(missing)} | self.explained
        others = self._free(self.surroundings.near(self.new.values(), but=self.version.unrelated))
        others = [game for game in others if game.position not in apart and game.position not in self.plan.removals]
        others = [game for game in others if not self.both.is_withdrawn(game)]
        copies = likeness.find_copies(_games(self.new.values()), _games(others), self.surroundings.size_of_day)
        if self.version.typed:
            copies += likeness.find_retyped(list(self.new.values()), _games(others), copies)
        unsure = []
        for of_day in grouped(copies, lambda match: likeness.day_of(match.game)).values():
            if self._is_surely_stored(of_day):
                for match in of_day:
                    self._restate_game(match)
            else:
                unsure += of_day
        for matches, choice in self.asking.about_copies(unsure, self._left_over):
            if choice == REPLACE_ALL:
                self.plan.removals.update(game.position for game in self._left_over(matches))
            for match in matches:
                self._follow(match, choice)
        self._placeholders(self._free(others))

    def _is_surely_stored(self, matches: list[Match]) -> bool:
        """The same event in another format: its rounds, or a whole day of it."""
        if any(not _is_same(match) or match.row.is_typed for match in matches):
            return False
        if all(match.row.event and match.row.round and match.game.round for match in matches):
            return True
        is_whole_day = len(matches) == self.surroundings.size_of_day(matches[0].game)
        return is_whole_day and len({match.row.players for match in matches}) > 1

    def _left_over(self, matches: list[Match]) -> list[Game]:
        """The other stored games of the days that these rows copy."""
        taken = self.held | {match.game.position for match in matches}
        days = {likeness.day_of(match.game) for match in matches}
        events = {self.both.event_of(match.game) for match in matches if self.both.is_stored(match.game)}
        games = (game for event in sorted(events) for game in self.both.games_of(event))
        return [game for game in games if likeness.day_of(game) in days and game.position not in taken]

    def _placeholders(self, others: list[Game]) -> None:
        for match in pair_off(self.new.values(), others, by_pair_or_seat, likeness.takes_its_place):
            if match.game.is_placeholder and not _is_same(match):
                self.plan.successors[match.row.position] = match.game.position
                self.plan.removals.add(match.game.position)
            else:
                self._link(match)

    def _removals(self, missing: list[Game]) -> None:
        missing = [game for game in self._free(missing) if not self.both.is_withdrawn(game)]
        self.plan.removals.update(game.position for game in missing if game.is_placeholder)
        for game, choice in self.asking.about_missing(self.rows, _games(missing)):
            if choice == REMOVE:
                self.plan.removals.add(game.position)


def _is_same(match: Match) -> bool:
    return not match.differences


def _as_edited(row: Game, game: Game, edited: set[str]) -> Match:
    """What was not edited is as the ledger has it. In a form, an empty round or clock is none, and not unknown."""
    row = row._replace(round=row.round or _NONE, seconds=row.seconds or _NONE)
    game = game._replace(round=game.round or _NONE, seconds=game.seconds or _NONE)
    if "date" not in edited:
        row = row._replace(first=game.first, last=game.last)
    if "event" not in edited:
        row = row._replace(event=game.event)
    if "speed" not in edited:
        row = row._replace(speed=game.speed, seconds=game.seconds)
    return Match(row, game)


def _games(pairings: Iterable[Game]) -> list[Game]:
    return [game for game in pairings if not game.is_placeholder]
