"""The checks that make up a verification. Each gives the first difference of its kind."""

import numpy as np

from ledger.array_types import Entries, Games, GivenRatings, Records
from ledger.dates import Month, first_day, month_name
from ledger.messages import Phrase, Problem
from ledger.progress import track
from ledger.records import MAX_RATING, Speed
from ledger.results import Result
from ledger.rules.history import ENTRY, SPEEDS
from ledger.services.events.describe import references
from ledger.services.lists.load import fits_digest
from ledger.services.lists.replay import Computed, Replay
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.checksums import entry_seals, game_seals
from ledger.store.connection import is_writing
from ledger.store.people import players
from ledger.store.ratings import lists, packs
from ledger.store.ratings.packs import Pack
from ledger.store.ratings.past_lists import months_with_ratings, read_past_ratings, seals_of
from ledger.store.results import games

# An entry's other columns are bookkeeping, and go by their names in the database.
_FIGURES = {"rating": Phrase("rating"), "k": Phrase("k"), "peak": Phrase("peak"), "career": Phrase("career")}


class Checks:
    """One pass over a ledger. In a writer's transaction, it also rewrites the packs that it finds wrong."""

    def __init__(self, state: LedgerState) -> None:
        self.games_checked = 0
        self.lists_with_bad_packs: set[Month] = set()
        self._state = state
        self._connection = state.connection
        self._highest_player = players.highest_number(state.connection)
        self._events = games.events_between(state.connection)
        self._seals = np.zeros(max(self._events, default=0) + 1, np.int64)  # Of the games seen, by event.

    def differences(self) -> list[Problem]:
        differences = self._check_facts() or self._check_past_lists() or self._check_lists_and_games()
        return differences + self._check_revisions()

    def _check_facts(self) -> list[Problem]:
        """What must hold before the engine can run at all."""
        problems = []
        if players.count_players(self._connection) != self._highest_player:
            problems.append(Problem("player-deleted", Phrase("A player's row has been deleted")))
        if not log.is_intact(self._connection):
            problems.append(Problem("log-changed", Phrase("The log was changed outside elobook")))
        # A starting rating of 0 says only whether the player is a guest.
        if not (self._are_possible(self._state.openings(), 1) and self._are_possible(self._state.starts(), 0)):
            phrase = Phrase("An opening or starting rating is out of range, or belongs to no player")
            problems.append(Problem("impossible-given-rating", phrase))
        event_ratings = self._state.event_ratings()["rating"]
        if ((event_ratings < 0) | (event_ratings > MAX_RATING)).any():
            problems.append(Problem("impossible-given-rating", Phrase("A guest's rating for an event is out of range")))
        return problems

    def _are_possible(self, given: GivenRatings, lowest: int) -> bool:
        has_player = given["card"] // SPEEDS <= self._highest_player
        return bool((has_player & (given["rating"] >= lowest) & (given["rating"] <= MAX_RATING)).all())

    def _check_past_lists(self) -> list[Problem]:
        """They follow from nothing, so each must be just as it was loaded."""
        state = self._state
        for month in track(
            sorted({*state.past_lists, *months_with_ratings(self._connection)}), Phrase("Verifying lists")
        ):
            if seals_of(read_past_ratings(self._connection, [month])) != state.past_lists.get(month):
                phrase = Phrase("Past list {list} was changed outside elobook", list=month_name(month))
                return [Problem("past-list-changed", phrase)]
        if state.past_lists and state.published:
            self._check_pack(Pack.PAST_PEAKS, state.published[0], state.peaks_from_past_lists())
        return []

    def _check_lists_and_games(self) -> list[Problem]:
        state = self._state
        replay = Replay(state, state.published[0], state.last, fields=None) if state.published else None
        months = sorted({*state.published, *games.lists_spanned(self._connection)})
        in_lists: list[Problem] = []
        in_index: list[Problem] = []
        for month in track(months, Phrase("Verifying lists")):
            its_games = replay.stored_games(month) if replay else games.games_on(self._connection, month)
            if impossible := self._check_games(month, its_games):
                return impossible
            self.games_checked += len(its_games)
            np.add.at(self._seals, its_games["event"], game_seals(its_games))
            if not in_index:
                in_index = self._check_index(month, its_games)
            if replay and month in state.published and not in_lists:
                computed = replay.advance(month, its_games)
                in_lists = self._check_list(computed, replay.history.whole(month))
        return in_lists + (self._check_events() or in_index)

    def _check_games(self, month: Month, its_games: Games) -> list[Problem]:
        """For values that the engine could not rate."""
        limits = {
            "event": len(self._seals),
            "white": self._highest_player + 1,
            "black": self._highest_player + 1,
            "result": len(Result),
            "speed": SPEEDS,
        }
        for column, limit in limits.items():
            wrong = its_games[(its_games[column] < 0) | (its_games[column] >= limit)]
            if len(wrong):
                phrase = Phrase(
                    "Game {game} on list {list} has an impossible {column}",
                    game=references(wrong)[0],
                    list=month_name(month),
                    column=column,
                )
                return [Problem("impossible-game", phrase)]

        wrong = its_games[(its_games["start"] < 1) | (its_games["start"] >= first_day(month).toordinal())]
        if len(wrong):
            phrase = Phrase(
                "Game {game} does not begin before its list, {list}", game=references(wrong)[0], list=month_name(month)
            )
            return [Problem("impossible-game", phrase)]
        return []

    def _check_index(self, month: Month, its_games: Games) -> list[Problem]:
        if np.array_equal(games.appearance_keys(its_games), games.stored_appearances(self._connection, month)):
            return []
        phrase = Phrase(
            "The index from players to the games of list {list} does not fit those games", list=month_name(month)
        )
        return [Problem("index-differs", phrase)]

    def _check_events(self) -> list[Problem]:
        for number, event in self._events.items():
            if event.seal != self._seals[number]:
                phrase = Phrase(
                    'The games of "{event}" (event {number}) were changed outside elobook',
                    event=event.title,
                    number=number,
                )
                return [Problem("games-changed", phrase)]
        return []

    def _check_list(self, computed: Computed, whole: Entries) -> list[Problem]:
        month = computed.month
        stored = lists.read_entries(self._connection, [month])
        cards = lists.differing_cards(stored, computed.entries)
        if len(cards):
            return [self._entry_differs(month, int(cards[0]), stored, computed.entries)]
        if not fits_digest(self._state, month, whole):
            phrase = Phrase("List {list}: its digest is not the one that was published", list=month_name(month))
            return [Problem("digest-differs", phrase)]

        self._check_pack(Pack.CHANGES, month, computed.entries)
        if month != self._state.opening:
            self._check_pack(Pack.POOLS, month, computed.groups)
        if packs.needs_checkpoint(self._connection, month, len(whole)):
            self._check_pack(Pack.CHECKPOINT, month, whole)
        return []

    def _check_pack(self, kind: Pack, month: Month, due: Records) -> None:
        if packs.holds(self._connection, kind, month, due):
            return
        # An empty pack that is absent is no sign of damage, as format 0001 stored none.
        if len(due) or month in packs.pack_sizes(self._connection, kind):
            self.lists_with_bad_packs.add(month)
        if is_writing(self._connection):
            packs.write_pack(self._connection, kind, month, due)

    def _entry_differs(self, month: Month, card: int, stored: Entries, computed: Entries) -> Problem:
        number, speed = divmod(card, SPEEDS)
        player = self._state.named([number]).get(number)
        phrase = Phrase(
            "List {list}, {speed}, {player}: {fault}",
            list=month_name(month),
            speed=Speed(speed).phrase,
            player=player.label if player else Phrase("no player"),
            fault=_fault(stored[stored["card"] == card], computed[computed["card"] == card]),
        )
        return Problem("entry-differs", phrase)

    def _check_revisions(self) -> list[Problem]:
        by_month: dict[Month, list[lists.ListRevision]] = {}
        for row in lists.list_revisions(self._connection):
            by_month.setdefault(row.month, []).append(row)

        for month, rows in sorted(by_month.items()):
            replaced = lists.read_superseded(self._connection, [month])
            for row in rows:
                entries = lists.as_entries(replaced[replaced["revision"] == row.revision])
                if entry_seals(entries).sum() != row.seal:
                    phrase = Phrase(
                        "List {list}: what revision {revision} superseded was changed outside elobook",
                        list=month_name(month),
                        revision=row.revision,
                    )
                    return [Problem("superseded-changed", phrase)]
        return []


def _fault(stored: Entries, due: Entries) -> Phrase:
    """How one card's stored entry differs from the one that is due. Either may be absent."""
    if not len(stored):
        return Phrase("the entry is missing")
    if not len(due):
        return Phrase("the games give no reason for the stored entry")
    columns = ("rating", *(ENTRY.names or ()))
    column = next(name for name in columns if stored[name] != due[name])
    return Phrase(
        "{column} is stored as {stored}, but the games give {due}",
        column=_FIGURES.get(column, column),
        stored=int(stored[column][0]),
        due=int(due[column][0]),
    )
