"""Simulated pools whose true strengths are known, and ledgers made of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np

from ledger.array_types import Floats, Numbers
from ledger.dates import Month, first_day, parse_month
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers.members.batches import Batch
from ledger.records import PAIRING, Entrant, GivenRating, Member, Reading, Report, Speed
from ledger.rules.settings import PRESETS, Rules
from ledger.services.admin.create import create_ledger
from ledger.services.changes import Consent
from ledger.services.imports.member_lists.files import MemberFile
from ledger.services.imports.members import store_members
from ledger.services.imports.results import import_reports
from ledger.services.initial_ratings import as_given
from ledger.services.lists.publish import publish
from ledger.store.database import Database

OPENING = parse_month("2022-01")
JUNIOR_YEAR, ADULT_YEAR = 2011, 1977


def member(number: int, rating: int = 0, born: int = 0, name: str = "") -> Member:
    ratings = (rating,) if rating else ()
    return Member(name or f"Player {number}", number + 2, f"P{number}", birth_year=born, rated_at=ratings)


def event(
    month: Month, white: Sequence[int] | Numbers, black: Sequence[int] | Numbers, score: Sequence[float] | Floats
) -> Report:
    """Played on the 10th of that month, so it is rated on the next list."""
    numbers, slots = np.unique(np.concatenate([white, black]), return_inverse=True)
    pairings, day = np.zeros(len(score), PAIRING), first_day(month).toordinal() + 9
    pairings["white"], pairings["black"] = slots.reshape(2, -1)
    pairings["result"], pairings["colours"] = 2 - 2 * np.asarray(score), True
    pairings["speed"], pairings["round"] = Speed.STANDARD, np.arange(len(score)) % 30_000 + 1
    entrants = [Entrant("", id=f"P{number}") for number in numbers.tolist()]
    return Report("games.csv", f"Open of {date.fromordinal(day)}", day, day, entrants, pairings)


def ledger_of(
    path: Path, members: list[Member], events: Iterable[Report], rules: Rules = PRESETS["fide"], last: Month = 0
) -> Database:
    """Published up to `last`, if that is given."""
    database = Database(path)
    create_ledger(database, rules, "Test club")
    ratings = [(row, rating) for row, person in enumerate(members) for rating in person.rated_at]
    batch = Batch(members, as_given((row, GivenRating(Speed.STANDARD, rating), False) for row, rating in ratings))
    file = MemberFile(Reading("players.csv"), [batch], OPENING if ratings else 0)
    store_members(database, [file], ImportOptions(all_new=True), Consent(), Questions())
    with database.writing() as connection:
        read = [(Reading("games.csv"), list(events))]
        import_reports(database, connection, read, ImportOptions(not_duplicate=True), Consent(), Questions())
    if last:
        publish(database, last)
    return database


@dataclass(frozen=True)
class Pool:
    members: list[Member]
    events: list[Report]
    strength: Floats  # At the end.
    last: Month

    def ledger(self, path: Path, rules: Rules = PRESETS["fide"]) -> Database:
        return ledger_of(path, self.members, self.events, rules, self.last)


def simulated(
    seed: int = 1,
    players: int = 120,
    months: int = 24,
    games: int = 240,
    juniors: int = 30,
    growth: float = 0,
    islands: int = 1,
    mean: int = 1850,
    unrated: int = 0,
    leavers: int = 0,
) -> Pool:
    """The first players are juniors, who gain `growth` points a year. The last are unrated, or leave for a time."""
    random = np.random.default_rng(seed)
    strength, number = random.normal(mean, 150, players), np.arange(players)
    ratings = np.maximum(strength + random.normal(0, 30, players), 1400).astype(int) * (number < players - unrated)
    members = [member(n, int(ratings[n]), JUNIOR_YEAR if n < juniors else ADULT_YEAR) for n in range(players)]
    events = []
    for month in range(months):
        strength[:juniors] += growth / 12
        size = (players - leavers * (4 <= month < 20)) // islands
        white = random.integers(size, size=games)
        black = (white + random.integers(1, size, games)) % size
        island = random.integers(islands, size=games)
        white, black = white * islands + island, black * islands + island
        expected = 1 / (1 + 10 ** ((strength[black] - strength[white]) / 400))
        draw, luck = expected * (1 - expected), random.random(games)
        score = np.select([luck < expected - draw / 2, luck < expected + draw / 2], [1, 0.5], 0)
        events.append(event(OPENING + month, white, black, score))
    return Pool(members, events, strength, OPENING + months)
