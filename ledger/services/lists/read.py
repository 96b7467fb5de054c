"""Reading a list, with its names: current, as first published, the coming one, or today's ratings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ledger.array_types import Numbers, PlayerNumbers, Positions, Ratings
from ledger.dates import Month, month_name
from ledger.messages import Note
from ledger.rules.arithmetic import HIGHEST
from ledger.services.lists.publish import nobody_rated
from ledger.services.lists.ranking import Ranking, coming_ranking, published_ranking
from ledger.services.lists.rows import Rows
from ledger.services.lists.selection import Selection
from ledger.services.lists.today import ratings_today
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.database import Database
from ledger.store.former_details import former_values
from ledger.views.rating_list import COLUMNS, TEXT_COLUMNS, RatingList
from ledger.views.records import ListSummary

__all__ = [
    "Ranking",
    "Selection",
    "named_page",
    "preview",
    "published_ranking",
    "rating_list",
    "todays_list",
    "with_ties_in_order",
]

_NONE = np.array(None)
_LONGEST_PAGE = 5000  # For more rows, it is faster to read all former details than to look for each player's.


def rating_list(database: Database, month: Month | None, selection: Selection) -> RatingList:
    with database.reading() as connection:
        state = LedgerState(connection)
        ranking = published_ranking(state, month, selection)
        return named_page(state, ranking, 0, selection.top, selection.birth_years)


def todays_list(database: Database, selection: Selection) -> RatingList:
    """The ratings as they stand today, which are unofficial."""
    with database.reading() as connection:
        state = LedgerState(connection)
        ranking = ratings_today(state).ranking(state, selection)
        return named_page(state, ranking, 0, selection.top, selection.birth_years)


def preview(
    database: Database, month: Month | None, selection: Selection, limit: int | None = 10
) -> tuple[RatingList, ListSummary, list[Note]]:
    with database.reading() as connection:
        state = LedgerState(connection)
        ranking, summary = coming_ranking(state, month, selection, limit)
        page = named_page(state, ranking, 0, selection.top, selection.birth_years)
        return page, summary, nobody_rated(state, ranking.month, summary.rated)


def with_ties_in_order(state: LedgerState, ranking: Ranking) -> Ranking:
    """Reads every name once, so that no page has to read any but its own."""
    places, details = players.details(state.connection, ("name", "id"), ranking.rows["player"])
    order = _by_rating_and_name(ranking.rows["rating"], places, details["name"], details["id"])
    return replace(ranking, rows=ranking.rows.take(order), has_ties_in_order=True)


def named_page(
    state: LedgerState, ranking: Ranking, offset: int, limit: int | None, birth_years: bool = False
) -> RatingList:
    """Ties are in order of name, then id, so the names of all who tie with the page's ends are read too."""
    total = len(ranking.rows)
    end = total if limit is None else min(offset + limit, total)
    page = range(min(offset, end), end)
    with_ties = _with_ties(ranking, page)
    rows = ranking.rows[with_ties.start : with_ties.stop]

    wanted = [*TEXT_COLUMNS, "fide_id"]
    if birth_years:
        wanted += ["birth_year", "erased_from"]
    places, details = details_on(state, ranking.month, wanted, rows["player"])
    order = _by_rating_and_name(rows["rating"], places, details["name"], details["id"])
    order = order[page.start - with_ties.start : page.stop - with_ties.start]
    places = places.take(order)

    values = _detail_columns(details, places) | _figure_columns(rows.take(order))
    if ranking.edition == "past":
        values |= _as_given(rows.take(order), has_games=bool(ranking.rows["games"].any()))
    values["rank"] = list(range(page.start + 1, page.stop + 1))
    values["speed"] = [ranking.speed.text] * len(page)
    columns = {name: values[name] for name in COLUMNS}
    if birth_years:
        shown_years = np.where(details["erased_from"] == 0, details["birth_year"], 0)
        columns["birth_year"] = _or_none(shown_years.take(places))
    return RatingList(
        ledger=state.settings.name,
        month=month_name(ranking.month),
        speed=ranking.speed.text,
        digest=ranking.digest,
        edition=ranking.edition,
        total=total,
        columns=columns,
        filters=ranking.filters,
        left_out=ranking.left_out,
        as_of=ranking.today.isoformat() if ranking.today else "",
    )


def details_on(
    state: LedgerState, month: Month, names: Sequence[str], numbers: PlayerNumbers
) -> tuple[Positions, dict[str, Any]]:
    """Some columns of the players table as that list shows them, and where each of these players stands in them."""
    places, details = players.details(state.connection, names, numbers)
    wanted = numbers if len(numbers) <= _LONGEST_PAGE else None
    for detail, former in former_values(state.connection, month, wanted).items():
        if not former or detail not in details:
            continue
        has_changed = np.isin(numbers, list(former))
        for number, place in zip(numbers[has_changed].tolist(), places[has_changed].tolist(), strict=True):
            details[detail][place] = former[number]
    return places, details


def _with_ties(ranking: Ranking, page: range) -> range:
    """The page, widened to all who have the rating of its first or its last row."""
    if ranking.has_ties_in_order or not page:
        return page
    ratings = ranking.rows["rating"]
    rising = ratings[::-1]
    start = len(ratings) - np.searchsorted(rising, ratings[page[0]], side="right")
    stop = len(ratings) - np.searchsorted(rising, ratings[page[-1]], side="left")
    return range(start, stop)


def _detail_columns(details: dict[str, Any], places: Positions) -> dict[str, list[Any]]:
    """The texts are taken out of `details`, which frees their memory one column at a time."""
    columns: dict[str, list[Any]] = {name: _picked(details.pop(name), places) for name in TEXT_COLUMNS}
    columns["fide_id"] = _or_none(details["fide_id"].take(places))
    return columns


def _figure_columns(rows: Rows) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    for name in ("rating", "games", "k", "peak", "career_games"):
        columns[name] = _as_shared_ints(rows[name])
    columns["inactive"] = rows["inactive"].tolist()
    columns["provisional"] = rows["provisional"].tolist()
    columns["change"] = np.where(rows["before"] > 0, rows["rating"] - rows["before"], _NONE).tolist()
    return columns


def _as_given(rows: Rows, has_games: bool) -> dict[str, list[Any]]:
    """On a past list, a figure that its file lacked is None."""
    names = ["k", "peak", "career_games"]
    if not has_games:
        names.append("games")
    return {name: _or_none(rows[name]) for name in names}


def _by_rating_and_name(ratings: Ratings, places: Positions, names: list[str], ids: list[str]) -> Positions:
    """The rows' order; `places` says where each row's name and id are.

    The first letters settle most ties, and NumPy sorts those; Python sorts only the rest.
    """
    keys = _rough_keys(ratings, places, names)
    order = np.argsort(keys)
    keys = keys.take(order)
    equals_next = keys[1:] == keys[:-1]
    tied = np.flatnonzero(np.append(equals_next, False) | np.append(False, equals_next))

    tied_rows = order[tied]
    ties = zip(keys.take(tied).tolist(), places.take(tied_rows).tolist(), tied_rows.tolist(), strict=True)
    in_full_order = sorted((key, names[place].casefold(), ids[place], row) for key, place, row in ties)
    order[tied] = [row for _, _, _, row in in_full_order]
    return order


def _rough_keys(ratings: Ratings, places: Positions, names: list[str]) -> Numbers:
    """A number for each row that sorts by rating, best first, and then by the name's first six bytes."""
    initials = np.array("\0".join(names).casefold().encode().split(b"\0"), "S6")
    if len(initials) != len(names):  # A name holds the separator, or there are none.
        initials = np.array([name.casefold().encode() for name in names], "S6")
    keys = np.zeros(len(ratings), [("rating", ">u2"), ("initials", "S6")])
    keys["rating"] = HIGHEST - ratings
    keys["initials"] = initials.take(places)
    return keys.view(">u8").astype(np.uint64)


def _picked(texts: list[str], places: Positions) -> list[str]:
    picked: list[str] = np.fromiter(texts, object, len(texts)).take(places).tolist()
    return picked


def _as_shared_ints(numbers: Numbers) -> list[int]:
    """As `tolist`, but with one object for each value, which saves memory."""
    every_value = np.arange(int(numbers.max(initial=0)) + 1).astype(object)
    values: list[int] = every_value.take(numbers).tolist()
    return values


def _or_none(numbers: Numbers) -> list[int | None]:
    values: list[int | None] = np.where(numbers > 0, numbers, _NONE).tolist()
    return values
