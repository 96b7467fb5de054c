"""What a report says of its players besides their games: birth years, and ratings for those who have none here."""

from typing import Literal

from ledger.errors import Problem
from ledger.records import Entrant, GivenRating, Report, Speed
from ledger.reports.phrases import plural
from ledger.rules.given import in_force
from ledger.rules.history import SPEEDS
from ledger.services.books import Books
from ledger.services.given_ratings import as_given, store_starts
from ledger.services.reconciling import Incoming
from ledger.services.register import Register
from ledger.store import lists


def _some(names: list[str]) -> str:
    return "; ".join(names[:5]) + "; ..." * (len(names) > 5)


def fill_in_details(books: Books, register: Register, reports: list[Report], numbers: list[list[int]]) -> list[Problem]:
    """A missing birth year is taken from the report, unless that could alter a published K."""
    offered: dict[int, int] = {}
    for report, found in zip(reports, numbers, strict=True):
        for entrant, number in zip(report.entrants, found, strict=True):
            # Those matched at a glance have the report's year already, and were never loaded by number.
            player = register.by_number.get(number)
            if player and entrant.birth_year and not player.birth_year and not player.merged_into:
                offered[number] = entrant.birth_year
    listed = set((lists.read_entries(books.connection, books.published, offered)["card"] // SPEEDS).tolist())
    first_year = books.published[0] // 12 if books.published else 0
    adult_before = first_year - max(rules.k_junior_age for _, rules in books.rulebook.editions)
    juniors = []
    for number, year in offered.items():
        player = register.by_number[number]
        if number in listed and year >= adult_before:
            juniors.append(player.label)
        elif not player.erased_from:
            register.update(player._replace(birth_year=year))
    warnings = []
    if juniors:
        text = "The report has a birth year, which may change K, for players rated without one"
        warnings.append(Problem(f"{text}: {_some(juniors)}. Set it with `elobook player edit WHO --birth-year YEAR`"))
    if erased := [player.id for player in register.by_number.values() if player.erased_from]:
        warnings.append(Problem(f"The games of erased players stay with their nameless records: {_some(erased)}"))
    return warnings


def give_ratings(
    books: Books,
    register: Register,
    incoming: list[Incoming],
    numbers: list[list[int]],
    use: Literal["guest", "start"] | None,
    has_news: bool,
) -> tuple[int, list[Problem]]:
    """Stores the report's ratings as starting or guest ratings. Returns how many, and remarks for the receipt."""
    rules = books.rulebook.on(books.coming)
    offers: dict[tuple[int, Speed], Entrant] = {}
    for each, found in zip(incoming, numbers, strict=True) if use or rules.start_rating else ():
        speeds = set(map(Speed, each.games["speed"].tolist())) if use else set(Speed)
        for entrant, number in zip(each.report.entrants, found, strict=True):
            for speed in speeds if entrant.rating else ():
                offers.setdefault((register.kept(number), speed), entrant)
    wanted = sorted({number for number, _ in offers})
    starts = in_force(books.starts(wanted), books.last + 1)
    cards = {*starts["card"].tolist(), *lists.read_entries(books.connection, books.published, wanted)["card"].tolist()}
    known, guests = {card // SPEEDS for card in cards}, set((starts["card"][starts["guest"]] // SPEEDS).tolist())

    def lacks_rating(number: int, speed: Speed) -> bool:
        if use == "start":
            return number * SPEEDS + speed not in cards and number not in guests
        # A guest who comes again brings their latest rating.
        return number not in known or (use == "guest" and number in guests and has_news)

    due = {key: entrant for key, entrant in offers.items() if lacks_rating(*key)}
    too_low = list({entrant.name: None for entrant in due.values() if entrant.rating < rules.floor and use != "guest"})
    rows = {key: entrant.rating for key, entrant in due.items() if entrant.rating >= rules.floor or use == "guest"}
    given = as_given((number, GivenRating(speed, rating), use == "guest") for (number, speed), rating in rows.items())
    count = store_starts(books, given, register.first_new).count if rows else 0

    remarks = []
    if too_low:
        remarks.append(Problem(f"Below the floor of {rules.floor}, so not used as a starting rating: {_some(too_low)}"))
    if ageless := [register.by_number[each] for each in register.new if not register.by_number[each].birth_year]:
        unrated = sum((player.number, Speed.STANDARD) not in rows for player in ageless)
        start = f"; {unrated:,} with no rating in the report start from {rules.start_rating}"
        text = f"{plural(len(ageless), 'new player')} without a birth year, taken as adults"
        if rules.start_by_age or rules.k_junior != rules.k_other:
            advice = "`elobook player edit WHO --birth-year YEAR` or `elobook player import` gives it"
            remarks.append(Problem(f"{text}{start * bool(rules.start_rating and unrated)}. {advice}"))
    return count, remarks
