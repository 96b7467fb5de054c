"""Starting ratings from a report, for players who have no rating here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.messages import Note, Phrase, Series
from ledger.names import name_key
from ledger.records import Entrant, GivenRating, Speed
from ledger.rules.history import SPEEDS
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.storing.apply import Applied
from ledger.services.imports.storing.notes import some_names
from ledger.services.initial_ratings import Stored, as_given, store_starts
from ledger.services.state import LedgerState
from ledger.store.ratings import lists


class _Offer(NamedTuple):
    """A rating beside a name in a report."""

    player: int
    entrant: Entrant
    report: int


class _Rating(NamedTuple):
    player: int
    speed: Speed


@dataclass
class _Held:
    """What the offers' players have here already."""

    cards: set[int]  # With a starting rating or an entry on a list.
    guests: set[int]
    listed: set[int]


class StartingRatings:
    """Stores a report's ratings as starting ratings. Call `store` once the games and the guests are saved."""

    def __init__(self, state: LedgerState, applied: Applied, entrants: Entrants, use: str | None) -> None:
        self._state = state
        self._applied = applied
        self._rows = applied.both.rows
        self._entrants = entrants
        self._register = entrants.register
        self._use = use
        self._rules = state.rulebook.on(state.coming)
        self._offers = list(self._offered()) if use == "start" or self._rules.start_rating else []
        self._players = sorted({offer.player for offer in self._offers})
        self.stored = Stored()
        self.notes: list[Note] = []
        self.rated: set[int] = set()

    def store(self) -> None:
        if not self._offers:
            return
        if self._use == "start":
            self._store_starts(self._held())
        else:
            self._store_first_reports(self._held())

    def _offered(self) -> Iterator[_Offer]:
        """The earliest report's first."""
        for number, report in sorted(enumerate(self._rows.reports), key=lambda pair: pair[1].start):
            for place, (entrant, player) in enumerate(
                zip(report.entrants, self._entrants.numbers[number], strict=True)
            ):
                if entrant.rating and (player := player or self._known_player(number, place)):
                    yield _Offer(self._register.kept(player), entrant, number)

    def _known_player(self, report: int, place: int) -> int:
        """For an entrant whose rows were all read before: the player of that name in the first one's game."""
        part = self._rows.of_report[report]
        pairings = self._rows.pairings[part]
        games = self._applied.game_of_row[part][(pairings["white"] == place) | (pairings["black"] == place)]
        entrant = self._rows.reports[report].entrants[place]
        for game in self._applied.games[games[games >= 0][:1]]:
            for player in (self._register.player(int(game[side])) for side in ("white", "black") if game[side]):
                if entrant.name == player.id or name_key(entrant.name) == name_key(player.name):
                    return player.number
        return 0

    def _held(self) -> _Held:
        starts = self._state.starts(self._players)
        listed = lists.read_entries(self._state.connection, self._state.published, self._players)["card"]
        cards = {*starts["card"][~starts["guest"] & (starts["rating"] > 0)].tolist(), *listed.tolist()}
        return _Held(cards, self._state.guests(self._players), set((listed // SPEEDS).tolist()))

    def _speeds(self, report: int) -> set[Speed]:
        part = self._rows.of_report[report]
        games = self._applied.game_of_row[part]
        speeds = (
            self._applied.games["speed"][games[games >= 0]] if (games >= 0).any() else self._rows.games["speed"][part]
        )
        return {Speed(max(speed, 0)) for speed in set(speeds.tolist())}

    def _store_first_reports(self, held: _Held) -> None:
        """Where everyone has a starting rating, it is the one in the report that first brought them."""
        offers = [
            offer for offer in self._offers if offer.player not in held.guests and offer.player not in held.listed
        ]
        first_reports = self._first_reports({offer.player for offer in offers})
        ratings: dict[_Rating, Entrant] = {}
        for offer in offers:
            if first_reports.get(offer.player) == offer.report:
                for speed in Speed:
                    ratings.setdefault(_Rating(offer.player, speed), offer.entrant)
        self._save(self._lacking(ratings, held))

    def _first_reports(self, players: set[int]) -> dict[int, int]:
        """The report of each player's earliest row, unless the ledger has games of theirs from elsewhere."""
        games = self._state.merged(self._applied.both.games[: len(self._rows)])
        in_files: Counter[int] = Counter()
        reports: dict[int, int] = {}
        is_theirs = np.isin(games["white"], list(players)) | np.isin(games["black"], list(players))
        rows = np.flatnonzero(is_theirs)
        for row in rows[np.argsort(self._rows.as_read["day"][rows], kind="stable")].tolist():
            for player in games[["white", "black"]][row].tolist():
                in_files[player] += 1
                reports.setdefault(player, int(self._rows.report_of_row[row]))
        stored = self._state.games_of(player for player in players if player < self._register.first_new)
        in_ledger = Counter([*stored["white"].tolist(), *stored["black"].tolist()])
        return {player: reports[player] for player in players & reports.keys() if in_ledger[player] <= in_files[player]}

    def _store_starts(self, held: _Held) -> None:
        ratings: dict[_Rating, Entrant] = {}
        for offer in self._offers:
            if offer.player not in held.guests:
                for speed in self._speeds(offer.report):
                    ratings.setdefault(_Rating(offer.player, speed), offer.entrant)
        if given := self._save(self._lacking(ratings, held)):
            self.notes.append(Note("starting-ratings", Phrase("Starting ratings: {names}", names=given)))

    def _lacking(self, ratings: dict[_Rating, Entrant], held: _Held) -> dict[_Rating, Entrant]:
        """The starting ratings that can be used."""
        lacking = {
            key: entrant for key, entrant in ratings.items() if key.player * SPEEDS + key.speed not in held.cards
        }
        floor = self._rules.floor
        if too_low := {entrant.name: None for entrant in lacking.values() if entrant.rating < floor}:
            phrase = Phrase(
                "Below the floor of {floor}, so not used as a starting rating: {names}",
                floor=floor,
                names=some_names(too_low),
            )
            self.notes.append(Note("below-floor", phrase))
        return {key: entrant for key, entrant in lacking.items() if entrant.rating >= floor}

    def _save(self, ratings: dict[_Rating, Entrant]) -> Series | None:
        """Returns who was given what, if anything was stored."""
        if not ratings:
            return None
        given = [(key.player, GivenRating(key.speed, entrant.rating), False) for key, entrant in ratings.items()]
        self.stored = store_starts(self._state, as_given(given), self._register.first_new)
        self.rated = {key.player for key in ratings}
        if not self.stored.count:
            return None
        self._register.load(self.rated)
        names = (f"{self._register.player(key.player).name} {entrant.rating}" for key, entrant in ratings.items())
        return some_names(dict.fromkeys(names))
