"""The calls that read a ledger."""

from typing import Any, get_args

import pandas as pd

from ledger.api.frames import columns_of, frame_of, table_frame
from ledger.api.values import AnyMonth, month_or_none, selection, switch, text, whole
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem, Series
from ledger.services.admin.verify import Verification, verify
from ledger.services.events.show import list_events
from ledger.services.explain.statement import explain
from ledger.services.lists.read import preview, rating_list, todays_list
from ledger.services.players.profile import player_games
from ledger.services.seasons.player import player_season
from ledger.services.seasons.report import Prize, report
from ledger.services.tables.games import game_table
from ledger.services.tables.players import history_table, player_table
from ledger.services.tables.workings import working_table
from ledger.store.database import Database
from ledger.views.plain_data import in_words
from ledger.views.rating_list import RatingList
from ledger.views.records import EventLine, GameLine, Statement
from ledger.views.report import Order, Season

_FRACTIONAL = ("expected", "change")  # In a game's working.


def _list_frame(listing: RatingList) -> pd.DataFrame:
    return table_frame(listing, list=listing.month, digest=listing.digest, edition=listing.edition)


class Reading:
    _database: Database

    def rating_list(
        self, month: AnyMonth | None = None, speed: str = "standard", *, coming: bool = False, **filters: Any
    ) -> pd.DataFrame:
        """A published list, by default the last; or with `coming`, the ratings as they stand today."""
        if coming and (month or filters.get("original")):
            raise TypeError("coming is for today's ratings, so give no month and no original")
        if coming:
            return _list_frame(todays_list(self._database, selection(speed, filters)))
        return _list_frame(rating_list(self._database, month_or_none(month), selection(speed, filters)))

    def preview(self, month: AnyMonth | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        """A coming list, as it would be published."""
        listing, _, _ = preview(self._database, month_or_none(month), selection(speed, filters))
        return _list_frame(listing)

    def report(
        self,
        since: AnyMonth | None = None,
        to: AnyMonth | None = None,
        speed: str = "standard",
        *,
        sort: Order = "change",
        min_games: int = 1,
        **filters: Any,
    ) -> pd.DataFrame:
        """Games, score, performance and gain on these lists; by default twelve, up to the coming one."""
        if "original" in filters:
            raise TypeError("A report is of the lists as they stand, so give no original")
        if sort not in get_args(Order):
            choices = Series(get_args(Order))
            phrase = Phrase('{option}: "{value}" is not one of {choices}', option="sort", value=sort, choices=choices)
            raise LedgerError(Problem("not-a-choice", phrase))
        prize = Prize(sort, whole(min_games))
        table = report(self._database, month_or_none(since), month_or_none(to), selection(speed, filters), prize)
        return table_frame(table, first=table.first, last=table.last, official=table.official)

    def season(self, who: str, since: AnyMonth | None = None, to: AnyMonth | None = None) -> Season:
        """A player's row of the report at each speed, with results by colour and best wins."""
        return in_words(player_season(self._database, text(who), month_or_none(since), month_or_none(to)))

    def players(self, *, birth_years: bool = False) -> pd.DataFrame:
        """Everybody, rated or not, with today's details and their ratings on the last list."""
        return frame_of(player_table(self._database, switch(birth_years)))

    def history(self, who: str | None = None) -> pd.DataFrame:
        """A row for each list and speed: one player's, or everybody's."""
        return frame_of(history_table(self._database, None if who is None else text(who)))

    def events(self) -> pd.DataFrame:
        return frame_of(columns_of(EventLine, reversed(list_events(self._database))))

    def games(self, month: AnyMonth | None = None) -> pd.DataFrame:
        """Every pairing, or those of one rating list."""
        return frame_of(game_table(self._database, month_or_none(month)))

    def workings(
        self, month: AnyMonth | None = None, *, since: AnyMonth | None = None, to: AnyMonth | None = None
    ) -> pd.DataFrame:
        """A row for each side of each game: on all lists, on one, or from `since` to `to`."""
        if month and (since or to):
            raise TypeError("Give a month, or since and to, not both")
        table = working_table(self._database, month_or_none(month or since), month_or_none(month or to))
        return frame_of(table, _FRACTIONAL)

    def player_games(self, who: str) -> pd.DataFrame:
        """From this player's side, with each game's working."""
        columns = columns_of(GameLine, player_games(self._database, text(who)))
        del columns["is_first"], columns["has_own_date"]
        opponents = columns["opponent"]
        columns["opponent"] = [opponent and opponent["name"] for opponent in opponents]
        columns["opponent_id"] = [opponent and opponent["id"] for opponent in opponents]
        return frame_of(columns, _FRACTIONAL)

    def explain(self, who: str, month: AnyMonth | None = None) -> Statement:
        return in_words(explain(self._database, text(who), month_or_none(month)))

    def verify(self) -> Verification:
        """Recomputes every list from the stored facts. `ok` is false if there is any difference."""
        return in_words(verify(self._database))
