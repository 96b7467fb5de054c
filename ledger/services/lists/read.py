"""Reading a list, with its names: current, as first published, the coming one, or today's ratings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ledger.array_types import Mask, Numbers, PlayerNumbers, Positions, Ratings
from ledger.dates import Month, month_name
from ledger.messages import Note
from ledger.rules.arithmetic import HIGHEST
from ledger.services.lists.publish import nobody_rated
from ledger.services.lists.ranking import Ranking, coming_ranking, published_ranking
from ledger.services.lists.rows import Rows
from ledger.services.lists.selection import Selection
from ledger.services.lists.today import ratings_today
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people.former_details import former_values
from ledger.store.people.player_details import Details, read_details
from ledger.store.texts import Texts
from ledger.views.long_column import LongColumn
from ledger.views.publication import ListSummary
from ledger.views.rating_list import COLUMNS, TEXT_COLUMNS, RatingList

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
    places, details = read_details(state.connection, ("name", "id"), ranking.rows["player"])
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
    rows = rows.take(order)

    values = _detail_columns(details, places) | _figure_columns(rows)
    if ranking.edition == "past":
        values |= _as_given(rows, has_games=bool(ranking.rows["games"].any()))
    values["rank"] = _as_they_are(np.arange(page.start, page.stop) + 1)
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
) -> tuple[Positions, Details]:
    """Some columns of the players table as that list shows them, and where each of these players stands in them."""
    places, details = read_details(state.connection, names, numbers)
    wanted = numbers if len(numbers) <= _LONGEST_PAGE else None
    for detail, former in former_values(state.connection, month, wanted).items():
        if not former or detail not in details:
            continue
        has_changed = np.isin(numbers, list(former))
        details[detail].put(places[has_changed], [former[number] for number in numbers[has_changed].tolist()])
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


def _detail_columns(details: Details, places: Positions) -> dict[str, Sequence[Any]]:
    columns: dict[str, Sequence[Any]] = {name: LongColumn(places, details[name].take) for name in TEXT_COLUMNS}
    columns["fide_id"] = _or_none(details["fide_id"].take(places))
    return columns


def _figure_columns(rows: Rows) -> dict[str, Sequence[Any]]:
    columns: dict[str, Sequence[Any]] = {}
    for name in ("rating", "games", "k", "peak", "career_games", "inactive", "provisional"):
        columns[name] = _as_they_are(rows[name])
    columns["change"] = LongColumn(rows, _changes)
    return columns


def _changes(rows: Rows) -> list[int | None]:
    return _where_known(rows["before"] > 0, rows["rating"] - rows["before"])


def _as_given(rows: Rows, has_games: bool) -> dict[str, Sequence[Any]]:
    """On a past list, a figure that its file lacked is None."""
    names = ["k", "peak", "career_games"]
    if not has_games:
        names.append("games")
    return {name: _or_none(rows[name]) for name in names}


def _by_rating_and_name(ratings: Ratings, places: Positions, names: Texts, ids: Texts) -> Positions:
    """The rows' order; `places` says where each row's name and id are.

    The first letters settle most ties, and NumPy sorts those; Python sorts only the rest.
    """
    keys = _rough_keys(ratings, places, names)
    order = np.argsort(keys)
    keys = keys.take(order)
    equals_next = keys[1:] == keys[:-1]
    tied = np.flatnonzero(np.append(equals_next, False) | np.append(False, equals_next))

    tied_rows = order[tied]
    tied_places = places.take(tied_rows)
    folded_names = map(str.casefold, names.take(tied_places))
    ties = zip(keys.take(tied).tolist(), folded_names, ids.take(tied_places), tied_rows.tolist(), strict=True)
    order[tied] = [row for _, _, _, row in sorted(ties)]
    return order


def _rough_keys(ratings: Ratings, places: Positions, names: Texts) -> Numbers:
    """A number for each row that sorts by rating, best first, and then by the name's first six bytes."""
    keys = np.zeros(len(ratings), [("rating", ">u2"), ("initials", "S6")])
    keys["rating"] = HIGHEST - ratings
    keys["initials"] = names.initials(6).take(places)
    return keys.view(">u8").astype(np.uint64)


def _as_they_are(numbers: Numbers) -> LongColumn:
    return LongColumn(numbers, np.ndarray.tolist)


def _or_none(numbers: Numbers) -> LongColumn:
    return LongColumn(numbers, _unless_zero)


def _unless_zero(numbers: Numbers) -> list[int | None]:
    return _where_known(numbers > 0, numbers)


def _where_known(is_known: Mask, numbers: Numbers) -> list[int | None]:
    values: list[int | None] = np.where(is_known, numbers, _NONE).tolist()
    return values
