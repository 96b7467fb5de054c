"""The games of one import, as the ledger has them now."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ledger.array_types import Games, Numbers
from ledger.dates import day_name
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.results import Result
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, is_played
from ledger.services.imports.storing.undo_record import UndoRecord
from ledger.services.state import LedgerState
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.store.results import games as game_store
from ledger.store.results import imports
from ledger.store.results.games import Event, game_ids
from ledger.store.results.sources import SOURCE_ROW, sources_between

_RESULTS_IN_WORDS = {
    Result.WHITE_WON: Phrase("White won"),
    Result.DRAW: Phrase("Draw"),
    Result.BLACK_WON: Phrase("Black won"),
    Result.WHITE_BY_FORFEIT: Phrase("White won by forfeit"),
    Result.BLACK_BY_FORFEIT: Phrase("Black won by forfeit"),
    Result.DOUBLE_FORFEIT: Phrase("Neither player came"),
    Result.BOTH_LOST: Phrase("Both lost"),
    Result.HALF_ZERO: Phrase("Half a point for White, none for Black"),
    Result.ZERO_HALF: Phrase("Half a point for Black, none for White"),
    Result.WHITE_WITHOUT_MOVE: Phrase("White won, unplayed"),
    Result.DRAW_WITHOUT_MOVE: Phrase("Draw, unplayed"),
    Result.BLACK_WITHOUT_MOVE: Phrase("Black won, unplayed"),
    Result.NOT_YET: Phrase("No result yet"),
    Result.FULL_BYE: Phrase("Bye"),
    Result.HALF_BYE: Phrase("Half-point bye"),
}
RESULT_WORDS = {result.text: words for result, words in _RESULTS_IN_WORDS.items()}


@dataclass
class GameLine:
    white: Player
    black: Player | None
    result: str
    round: int
    date: str
    event: Event
    speed: Speed
    is_played: bool
    is_excluded: bool
    effect: Literal["added", "changed", "same"]  # Of the import.


class ImportedGames:
    """It has none if the import stored nothing, or was undone."""

    def __init__(self, state: LedgerState, import_number: int) -> None:
        self._state = state
        self._record = UndoRecord(imports.import_numbered(state.connection, import_number))
        self.is_undone = bool(import_number) and not self._record.arrays
        sources = sources_between(state.connection, *self._record.days)
        rows = joined([source.rows for source in sources], SOURCE_ROW)
        # Each row's game. Of a file that was sent before, only the rows that were new or had changed.
        self.ids: Numbers = rows["game"][(rows["import_number"] == import_number) & ~rows["has_left"]]

    def whole_events(self, most: int | None = None) -> Games:
        """All the games of the events in which the first rows stand."""
        return game_store.games_of_events(self._state.connection, set(game_store.events_of(self.ids[:most]).tolist()))

    def by_id(self, most: int | None = None) -> dict[int, np.void]:
        """In the order of the rows. A game may have been removed since."""
        games = self.whole_events(most)
        games = games[np.isin(game_ids(games), self.ids[:most])]
        stored = dict(zip(game_ids(games).tolist(), games, strict=True))
        return {game_id: stored[game_id] for game_id in self.ids[:most].tolist() if game_id in stored}

    def lines(self, most: int) -> list[GameLine]:
        return self._lines(np.array(list(self.by_id(most).values()), GAME))

    def lines_beside(self, most: int) -> list[GameLine]:
        """The other games of the same events and days."""
        games = self.whole_events()
        is_own = np.isin(game_ids(games), self.ids)
        return self._lines(games[~is_own & np.isin(games["day"], games["day"][is_own])][:most])

    @property
    def new_players(self) -> range:
        return self._record.new_players if self._record.arrays else range(0)

    def _lines(self, games: Games) -> list[GameLine]:
        connection = self._state.connection
        games = self._state.merged(games)
        people = players.players_by(connection, "number", [*games["white"].tolist(), *games["black"].tolist()])
        events = game_store.events_by(connection, "number", games["event"].tolist())
        effects = np.where(np.isin(game_ids(games), self._record.added_ids), "added", "same").astype(object)
        effects[np.isin(game_ids(games), self._changed_ids())] = "changed"
        lines = []
        for game, was_played, effect in zip(games, is_played(games).tolist(), effects, strict=True):
            line = GameLine(
                white=people[int(game["white"])],
                black=people.get(int(game["black"])),
                result=Result(int(game["result"])).text,
                round=int(game["round"]),
                date=day_name(int(game["day"])),
                event=events[int(game["event"])],
                speed=Speed(int(game["speed"])),
                is_played=was_played,
                is_excluded=bool(game["marks"] & (Mark.EXCLUDED | Mark.WITHDRAWN)),
                effect=effect,
            )
            lines.append(line)
        return lines

    def _changed_ids(self) -> Numbers:
        return game_ids(self._record.games_after)
