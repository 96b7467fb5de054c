"""What a report says of its players besides their games: birth years, and ratings for those who have none here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ledger.dates import Month, month_name, month_of_day
from ledger.messages import SEMICOLON, Blank, Note, Phrase, Plural, Series, TakeAction
from ledger.names import name_key
from ledger.records import Entrant, GivenRating, Speed
from ledger.rules.history import SPEEDS
from ledger.services.identity.lookup import has_own_id
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.storing.apply import Applied
from ledger.services.initial_ratings import Stored, as_given, store_starts
from ledger.services.state import LedgerState
from ledger.store import lists

_NAMED = 5
_GIVE_YEAR = TakeAction(Phrase("Give a birth year"), "player edit", Blank("WHO"), birth_year=Blank("YEAR"))


def _some(names: Iterable[object]) -> Series:
    return Series(names, SEMICOLON, _NAMED)


def fill_in_birth_years(state: LedgerState, applied: Applied, entrants: Entrants) -> list[Note]:
    """A missing birth year is taken from the report, unless that could alter a published K."""
    register = entrants.register
    offered: dict[int, int] = {}
    for report, numbers in zip(applied.both.rows.reports, entrants.numbers, strict=True):
        for entrant, number in zip(report.entrants, numbers, strict=True):
            # Those found by FIDE id, name and year have the report's year already, and were never loaded.
            player = register.by_number.get(number)
            if player and entrant.birth_year and not (player.birth_year or player.merged_into or player.erased_from):
                offered[number] = entrant.birth_year

    listed = set((lists.read_entries(state.connection, state.published, offered)["card"] // SPEEDS).tolist())
    first_year = state.published[0] // 12 if state.published else 0
    first_junior_year = first_year - max(rules.k_junior_age for _, rules in state.rulebook.rule_sets)
    juniors = []
    for number, year in offered.items():
        player = register.by_number[number]
        if number in listed and year >= first_junior_year:
            juniors.append(player.label)
        else:
            register.update(player._replace(birth_year=year))
    if not juniors:
        return []
    phrase = Phrase(
        "The report has a birth year, which may change K, for players rated without one: {names}", names=_some(juniors)
    )
    return [Note("birth-year-not-taken", phrase, remedies=[_GIVE_YEAR])]


class _Offer(NamedTuple):
    """A rating beside a name in a report."""

    player: int
    entrant: Entrant
    report: int


class _Rating(NamedTuple):
    player: int
    speed: Speed
    since: Month  # 0 is from the coming list.


@dataclass
class _Held:
    """What the offers' players have here already."""

    cards: set[int]  # With a starting rating or an entry on a list.
    guests: set[int]
    listed: set[int]


class ReportRatings:
    """Stores a report's ratings as starting or guest ratings. Call `store` once the games are saved."""

    def __init__(self, state: LedgerState, applied: Applied, entrants: Entrants, use: str | None) -> None:
        self._state = state
        self._applied = applied
        self._rows = applied.both.rows
        self._entrants = entrants
        self._register = entrants.register
        self._use = use
        self._rules = state.rulebook.on(state.coming)
        self._offers = list(self._offered()) if use or self._rules.start_rating else []
        self._players = sorted({offer.player for offer in self._offers})
        self.stored: list[Stored] = []
        self.notes: list[Note] = []
        self._rated: set[int] = set()

    @property
    def count(self) -> int:
        return sum(stored.count for stored in self.stored)

    def store(self) -> None:
        if self._offers:
            held = self._held()
            if self._use == "guest":
                self._store_guests(held)
            elif self._use == "start":
                self._store_starts(held)
            else:
                self._store_first_reports(held, self._offers)
        self._note_missing_years()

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
        cards = {*starts["card"].tolist(), *listed.tolist()}
        return _Held(cards, set((starts["card"][starts["guest"]] // SPEEDS).tolist()), set((listed // SPEEDS).tolist()))

    def _speeds(self, report: int) -> set[Speed]:
        part = self._rows.of_report[report]
        games = self._applied.game_of_row[part]
        speeds = (
            self._applied.games["speed"][games[games >= 0]] if (games >= 0).any() else self._rows.games["speed"][part]
        )
        return {Speed(max(speed, 0)) for speed in set(speeds.tolist())}

    def _store_first_reports(self, held: _Held, offers: list[_Offer]) -> None:
        """Where everyone has a starting rating, it is the one in the report that first brought them."""
        offers = [offer for offer in offers if offer.player not in held.guests | held.listed]
        first_reports = self._first_reports({offer.player for offer in offers})
        ratings: dict[_Rating, Entrant] = {}
        for offer in offers:
            if first_reports.get(offer.player) == offer.report:
                for speed in Speed:
                    ratings.setdefault(_Rating(offer.player, speed, 0), offer.entrant)
        self._save(self._lacking(ratings, held), is_guest=False)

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
                    ratings.setdefault(_Rating(offer.player, speed, 0), offer.entrant)
        if given := self._save(self._lacking(ratings, held), is_guest=False):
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
                names=_some(too_low),
            )
            self.notes.append(Note("below-floor", phrase))
        return {key: entrant for key, entrant in lacking.items() if entrant.rating >= floor}

    def _store_guests(self, held: _Held) -> None:
        """A guest's rating holds from the list of their report on, so that each visit keeps its own."""
        known = {card // SPEEDS for card in held.cards}
        has_news = bool(len(self._applied.added))
        offers = [
            offer for offer in self._offers if offer.player not in known or (has_news and offer.player in held.guests)
        ]
        members = self._members([offer.player for offer in offers if offer.player not in held.guests])
        ratings: dict[_Rating, Entrant] = {}
        for offer in offers:
            if offer.player not in members:
                is_new = offer.player >= self._register.first_new
                since = max(self._first_list(offer.report), 0 if is_new else self._state.last + 1)
                for speed in self._speeds(offer.report):
                    ratings.setdefault(_Rating(offer.player, speed, since), offer.entrant)
        if given := self._save(ratings, is_guest=True):
            self.notes.append(Note("guests", Phrase("Guests, never listed: {names}", names=given)))
        if members:
            phrase = Phrase("Members, so not made guests: {names}", names=_some(members.values()))
            remedy = TakeAction(Phrase("Make one a guest"), "player edit", Blank("WHO"), guest=True, rating=Blank("N"))
            self.notes.append(Note("members-not-guests", phrase, remedies=[remedy]))
        if members and self._rules.start_rating:
            self._store_first_reports(held, [offer for offer in offers if offer.player in members])

    def _members(self, players: list[int]) -> dict[int, str]:
        """A guest is never listed, which must not befall a member who is still earning a first rating."""
        earlier = [player for player in players if player < self._register.first_new]
        self._register.load(earlier)
        records = map(self._register.player, earlier)
        return {player.number: player.label for player in records if has_own_id(player) or player.club}

    def _first_list(self, report: int) -> Month:
        """The earliest that can rate any of a report's games."""
        named = self._rows.games["list"][self._rows.of_report[report]]
        return int(named[named > 0].min(initial=month_of_day(self._rows.reports[report].start) + 1))

    def _save(self, ratings: dict[_Rating, Entrant], is_guest: bool) -> Series | None:
        """Returns who was given what, if anything was stored."""
        by_list = defaultdict(list)
        for key, entrant in ratings.items():
            by_list[key.since].append((key.player, GivenRating(key.speed, entrant.rating), is_guest))
            self._rated.add(key.player)
        count_before = self.count
        for since, given in sorted(by_list.items()):
            stored = store_starts(self._state, as_given(given), self._register.first_new, since=since)
            self.stored.append(stored)
            if since:
                self._note_changed_guests(stored.replaced, since)
        if self.count == count_before:
            return None
        self._register.load(key.player for key in ratings)
        return _some({f"{self._register.player(key.player).name} {each.rating}": None for key, each in ratings.items()})

    def _note_changed_guests(self, replaced: list[tuple[int, int, int]], since: Month) -> None:
        changes = [
            Phrase("{name} {old} to {new}", name=self._register.player(card // SPEEDS).name, old=old, new=new)
            for card, old, new in replaced
            if old != new
        ]
        if changes:
            phrase = Phrase(
                "Guests' ratings change, for all their games from list {month}: {changes}",
                month=month_name(since),
                changes=_some(changes),
            )
            self.notes.append(Note("guest-ratings-changed", phrase))

    def _note_missing_years(self) -> None:
        rules = self._rules
        ageless = [number for number in self._register.new if not self._register.by_number[number].birth_year]
        if not ageless or not (rules.start_by_age or rules.k_junior != rules.k_other):
            return
        phrase: Phrase = Plural(
            "{count:,} new player without a birth year, taken as an adult",
            "{count:,} new players without a birth year, taken as adults",
            count=len(ageless),
        )
        unrated = len(set(ageless) - self._rated)
        if rules.start_rating and unrated:
            phrase = Phrase(
                "{players}; {count:,} with no rating in the report start from {rating}",
                players=phrase,
                count=unrated,
                rating=rules.start_rating,
            )
        self.notes.append(Note("no-birth-year", phrase, remedies=[_GIVE_YEAR]))
