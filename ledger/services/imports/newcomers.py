"""What a report says of its players besides their games: birth years, and ratings for those who have none here."""

from collections import Counter
from datetime import date
from typing import Literal

from ledger.dates import Month, month_name, month_of
from ledger.errors import Problem
from ledger.records import Entrant, GivenRating, Report, Speed
from ledger.rules.arrays import joined
from ledger.rules.games import GAME
from ledger.rules.history import SPEEDS
from ledger.services.identity.lookup import Register, has_own_id
from ledger.services.imports.kinship import Incoming
from ledger.services.initial_ratings import as_given, store_starts
from ledger.services.state import LedgerState
from ledger.store import lists
from ledger.views.figures import plural


def _some(names: list[str]) -> str:
    return "; ".join(names[:5]) + "; ..." * (len(names) > 5)


def fill_in_details(
    state: LedgerState, register: Register, reports: list[Report], numbers: list[list[int]]
) -> list[Problem]:
    """A missing birth year is taken from the report, unless that could alter a published K."""
    offered: dict[int, int] = {}
    for report, found in zip(reports, numbers, strict=True):
        for entrant, number in zip(report.entrants, found, strict=True):
            # Those matched at a glance have the report's year already, and were never loaded by number.
            player = register.by_number.get(number)
            if player and entrant.birth_year and not player.birth_year and not player.merged_into:
                offered[number] = entrant.birth_year
    listed = set((lists.read_entries(state.connection, state.published, offered)["card"] // SPEEDS).tolist())
    first_year = state.published[0] // 12 if state.published else 0
    adult_before = first_year - max(rules.k_junior_age for _, rules in state.rulebook.rule_sets)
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


def _offers(
    state: LedgerState, register: Register, incoming: list[Incoming], numbers: list[list[int]], use: str | None
) -> dict[tuple[int, Speed, Month], Entrant]:
    """A guest's rating is offered from the list of their report on, so that each visit keeps its own."""
    offers: dict[tuple[int, Speed, Month], Entrant] = {}
    first_file: dict[int, str] = {}
    for each, found in sorted(zip(incoming, numbers, strict=True), key=lambda pair: pair[0].report.start):
        speeds = set(map(Speed, each.games["speed"].tolist())) if use else set(Speed)
        first = _first_list(each)
        for entrant, number in zip(each.report.entrants, found, strict=True):
            since = max(first, (number < register.first_new) * (state.last + 1)) if use == "guest" else 0
            is_first = first_file.setdefault(register.kept(number), each.report.file) == each.report.file
            for speed in speeds if entrant.rating and (use or is_first) else ():
                offers.setdefault((register.kept(number), speed, since), entrant)
    return offers


def _first_list(incoming: Incoming) -> Month:
    """The earliest that can rate any of a report's games."""
    named = incoming.games["list"][incoming.games["list"] > 0]
    return int(named.min(initial=month_of(date.fromordinal(incoming.report.start)) + 1))


def _brought_earlier(state: LedgerState, incoming: list[Incoming], numbers: list[int]) -> set[int]:
    """Those with more pairings stored than this import has for them."""
    if not numbers:
        return set()
    stored, here = state.games_of(numbers), state.merged(joined([each.games for each in incoming], GAME))
    before, now = (Counter([*games["white"].tolist(), *games["black"].tolist()]) for games in (stored, here))
    return {number for number in numbers if before[number] > now[number]}


def give_ratings(
    state: LedgerState,
    register: Register,
    incoming: list[Incoming],
    numbers: list[list[int]],
    use: Literal["guest", "start"] | None,
    has_news: bool,
) -> tuple[int, list[Problem]]:
    """Stores the report's ratings as starting or guest ratings. Returns how many, and remarks for the receipt."""
    rules = state.rulebook.on(state.coming)
    offers = _offers(state, register, incoming, numbers, use) if use or rules.start_rating else {}
    wanted = sorted({number for number, _, _ in offers})
    starts = state.starts(wanted)
    listed = lists.read_entries(state.connection, state.published, wanted)["card"]
    cards = {*starts["card"].tolist(), *listed.tolist()}
    known, guests = {card // SPEEDS for card in cards}, set((starts["card"][starts["guest"]] // SPEEDS).tolist())
    barred = guests if use else guests | set((listed // SPEEDS).tolist())
    if not use:
        barred |= _brought_earlier(
            state, incoming, [each for each in wanted if each < register.first_new and each not in barred]
        )

    def lacks_rating(number: int, speed: Speed) -> bool:
        if use != "guest":
            return number * SPEEDS + speed not in cards and number not in barred
        # A guest who comes again brings their latest rating.
        return number not in known or (number in guests and has_news)

    due = {key: entrant for key, entrant in offers.items() if lacks_rating(*key[:2])}
    register.load(number for number, _, _ in due)
    # A guest is never listed, which must not befall a member who is still earning a first rating.
    earlier = [
        register.by_number[number] for number, _, _ in due if number < register.first_new and number not in guests
    ]
    members = {each.number: each.label for each in earlier if use == "guest" and (has_own_id(each) or each.club)}
    too_low = list({entrant.name: None for entrant in due.values() if entrant.rating < rules.floor and use != "guest"})
    rows = {
        key: entrant.rating
        for key, entrant in due.items()
        if key[0] not in members and (entrant.rating >= rules.floor or use == "guest")
    }
    count, remarks = 0, []
    for since in sorted({since for _, _, since in rows}):
        dated = [
            (key[0], GivenRating(key[1], rating), use == "guest") for key, rating in rows.items() if key[2] == since
        ]
        stored = store_starts(state, as_given(dated), register.first_new, since=since)
        count += stored.count
        changed = [
            f"{register.player(card // SPEEDS).name} {old} to {new}" for card, old, new in stored.replaced if old != new
        ]
        if changed and since:
            remarks.append(
                Problem(f"Guests' ratings change, for all their games from list {month_name(since)}: {_some(changed)}")
            )
    if use and count:
        given = {f"{register.by_number[key[0]].name} {rating}": None for key, rating in rows.items()}
        remarks.append(
            Problem(f"{'Guests, never listed' if use == 'guest' else 'Starting ratings'}: {_some(list(given))}")
        )
    if members:
        advice = "`elobook player edit WHO --guest --rating N` makes one a guest"
        remarks.append(Problem(f"Members, so not made guests: {_some(list(members.values()))}. {advice}"))
        if rules.start_rating:
            count += give_ratings(state, register, incoming, numbers, None, has_news)[0]
    if too_low:
        remarks.append(Problem(f"Below the floor of {rules.floor}, so not used as a starting rating: {_some(too_low)}"))
    if ageless := [register.by_number[each] for each in register.new if not register.by_number[each].birth_year]:
        rated = {number for number, _, _ in rows}
        unrated = sum(player.number not in rated for player in ageless)
        start = f"; {unrated:,} with no rating in the report start from {rules.start_rating}"
        text = f"{plural(len(ageless), 'new player')} without a birth year, taken as adults"
        if rules.start_by_age or rules.k_junior != rules.k_other:
            advice = "`elobook player edit WHO --birth-year YEAR` or `elobook player import` gives it"
            remarks.append(Problem(f"{text}{start * bool(rules.start_rating and unrated)}. {advice}"))
    return count, remarks
