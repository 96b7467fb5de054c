"""Reading a list: current, as first published, or the coming one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ledger.dates import Month, month_name
from ledger.errors import NotFound
from ledger.names import words
from ledger.progress import announce
from ledger.records import Array, Speed
from ledger.rules.arithmetic import HIGHEST, is_inactive
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.publish import coming_list, nobody_rated, unpublished
from ledger.services.state import LedgerState
from ledger.store import lists, players
from ledger.store.database import Database
from ledger.views.rating_list import COLUMNS, TEXT_COLUMNS, RatingList
from ledger.views.records import ListSummary

_NONE = np.array(None)
_ROW = np.dtype(
    [(name, "i4") for name in ("player", "games", "career_games")]
    + [(name, "i2") for name in ("rating", "before", "k", "peak")]
    + [("inactive", "?"), ("provisional", "?")]
)


@dataclass(frozen=True)
class Selection:
    speed: Speed = Speed.STANDARD
    active: bool = False
    top: int | None = None
    club: str = ""
    federation: str = ""
    women: bool = False
    under: int | None = None  # As FIDE counts: at most this age at the end of the list's year.
    over: int | None = None  # At least this age then.
    birth_years: bool = False
    original: bool = False

    def __str__(self) -> str:
        under, over = (
            age is not None and f"{word} {age}" for word, age in (("under", self.under), ("over", self.over))
        )
        named = self.club, self.federation, self.women and "women", under, over, self.active and "active players"
        return ", ".join(each for each in named if each)


@dataclass(frozen=True)
class Ranking:
    """A list without its names, which is cheap to keep and to page through."""

    month: Month
    speed: Speed
    digest: str
    edition: str
    rows: Array  # Best first.
    filters: str
    has_ties_in_order: bool = False


def rating_list(database: Database, month: Month | None, selection: Selection) -> RatingList:
    with database.reading() as connection:
        state = LedgerState(connection)
        return named_page(state, published_ranking(state, month, selection), 0, selection.top, selection.birth_years)


def preview(
    database: Database, month: Month | None, selection: Selection, limit: int | None = 10
) -> tuple[RatingList, ListSummary, list[str]]:
    with database.reading() as connection:
        state = LedgerState(connection)
        ranking, summary = coming_ranking(state, month, selection, limit)
        page = named_page(state, ranking, 0, selection.top, selection.birth_years)
        return page, summary, nobody_rated(state, ranking.month, summary.rated)


def coming_ranking(
    state: LedgerState, month: Month | None, selection: Selection, limit: int | None
) -> tuple[Ranking, ListSummary]:
    month = coming_list(state, month)
    summaries, history = unpublished(state, month, limit)
    rules = state.rulebook.on(month)
    rows = _rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
    return _ranking(state, rows, month, selection, summaries[-1].digest, "unofficial"), summaries[-1]


def published_ranking(state: LedgerState, month: Month | None, selection: Selection) -> Ranking:
    connection, month = state.connection, state.require_published(month)
    published, rules = lists.published_list(connection, month), state.rulebook.on(month)
    if published is None:
        raise NotFound(f"List {month_name(month)} is missing from the ledger: run `elobook verify`")
    announce("Reading the list")
    history = lists.load_history(connection, month - 1, month)
    is_revised = bool(lists.list_revisions(connection, month))
    if not (selection.original and is_revised):
        rows = _rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
        edition = "revised" if is_revised else "published"
        return _ranking(state, rows, month, selection, published.digest, edition)

    months = range(state.published.start, month + 1)
    replaced = lists.read_superseded(connection, months)
    altered = distinct(replaced["card"][replaced["revision"] > published.published] // SPEEDS)
    replaced = replaced[np.isin(replaced["card"] // SPEEDS, altered)]
    then = lists.entries_before(lists.read_entries(connection, months, altered), replaced, published.published + 1)
    flags = published.original_inactive_lists, published.original_provisional_games
    rows, old = (
        _rows(each, month, selection.speed, *flags) for each in (history, History.of(then, history.cards // SPEEDS))
    )
    rows = np.concatenate([rows[~np.isin(rows["player"], altered)], old])
    return _ranking(state, rows, month, selection, published.original_digest, "original")


def _rows(history: History, month: Month, speed: Speed, inactive_lists: int, provisional_games: int) -> Array:
    entries = history.whole(month, speed)
    entries = entries.compress(entries["rating"] > 0)
    rows = np.zeros(len(entries), _ROW)
    for key in ("rating", "k", "peak"):
        rows[key] = entries[key]
    rows["player"], rows["career_games"] = entries["card"] // SPEEDS, entries["career"]
    rows["games"] = entries["games"] * (entries["list"] == month)
    rows["before"] = history.on(month - 1, entries["card"])["rating"]
    rows["inactive"] = is_inactive(entries["last_counted"], month, inactive_lists)
    rows["provisional"] = entries["career"] < provisional_games
    return rows


def _ranking(state: LedgerState, rows: Array, month: Month, selection: Selection, digest: str, edition: str) -> Ranking:
    connection = state.connection
    shown = ~np.isin(rows["player"], players.left_off(connection, month)) & ~(rows["inactive"] & selection.active)
    spellings = {
        column: [each for each in players.distinct_values(connection, column) if words(each) == words(wanted)]
        for column, wanted in (("club", selection.club), ("federation", selection.federation))
        if wanted
    } | ({"sex": ["F"]} if selection.women else {})
    born = None
    if selection.under is not None or selection.over is not None:
        born = (
            max(month // 12 - (9999 if selection.under is None else selection.under), 1),
            month // 12 - (selection.over or 0),
        )
    if spellings or born:
        shown &= np.isin(rows["player"], players.matching(connection, spellings, born))
    rows = rows.compress(shown)
    best_first = rows.take(np.argsort(-rows["rating"], kind="stable"))
    return Ranking(month, selection.speed, digest, edition, best_first, str(selection))


def with_ties_in_order(state: LedgerState, ranking: Ranking) -> Ranking:
    """Reads every name once, so that no page has to read any but its own."""
    places, details = players.details(state.connection, ("name", "id"), ranking.rows["player"])
    order = _by_rating_and_name(ranking.rows["rating"], places, details["name"], details["id"])
    return replace(ranking, rows=ranking.rows.take(order), has_ties_in_order=True)


def named_page(
    state: LedgerState, ranking: Ranking, offset: int, limit: int | None, birth_years: bool = False
) -> RatingList:
    """Ties are in order of name, then id, so the names of all who tie with the page's ends are read too."""
    rows = ranking.rows
    end = len(rows) if limit is None else min(offset + limit, len(rows))
    start = stop = offset = min(offset, end)
    if ranking.has_ties_in_order:
        stop = end
    elif offset < end:
        worse = np.array([rows["rating"][offset] + 1, rows["rating"][end - 1]])
        start, stop = (len(rows) - np.searchsorted(rows["rating"][::-1], worse)).tolist()
    rows = rows[start:stop]
    names = (*TEXT_COLUMNS, "fide_id", *("birth_year", "erased_from") * birth_years)
    places, details = players.details(state.connection, names, rows["player"])
    order = _by_rating_and_name(rows["rating"], places, details["name"], details["id"])[offset - start : end - start]
    rows, places = rows.take(order), places.take(order)

    columns: dict[str, list[Any]] = {name: _picked(details.pop(name), places) for name in TEXT_COLUMNS}
    columns |= {name: _shared(rows[name]) for name in ("rating", "games", "k", "peak", "career_games")}
    columns |= {
        "inactive": rows["inactive"].tolist(),
        "provisional": rows["provisional"].tolist(),
        "rank": list(range(offset + 1, end + 1)),
        "change": np.where(rows["before"] > 0, rows["rating"] - rows["before"], _NONE).tolist(),
        "speed": [ranking.speed.text] * len(rows),
        "fide_id": _or_none(details["fide_id"].take(places)),
    }
    if birth_years:
        columns["birth_year"] = _or_none((details["birth_year"] * (details["erased_from"] == 0)).take(places))
    columns = {name: columns[name] for name in (*COLUMNS, *("birth_year",) * birth_years)}
    head = state.settings.name, month_name(ranking.month), ranking.speed.text, ranking.digest, ranking.edition
    return RatingList(*head, len(ranking.rows), columns, ranking.filters)


def _by_rating_and_name(ratings: Array, places: Array, names: list[str], ids: list[str]) -> Array:
    """The first letters settle most ties, and NumPy sorts those; Python sorts only the rest."""
    initials = np.array("\0".join(names).casefold().encode().split(b"\0"), "S6")
    if len(initials) != len(names):
        initials = np.array([name.casefold().encode() for name in names], "S6")
    keys = np.zeros(len(ratings), [("rating", ">u2"), ("initials", "S6")])
    keys["rating"], keys["initials"] = HIGHEST - ratings, initials.take(places)
    numbers = keys.view(">u8").astype(np.uint64)
    order = np.argsort(numbers)
    numbers = numbers.take(order)
    is_same = numbers[1:] == numbers[:-1]
    tied = np.flatnonzero(np.append(is_same, False) | np.append(False, is_same))
    ties = zip(numbers.take(tied).tolist(), places.take(order[tied]).tolist(), order[tied].tolist(), strict=True)
    order[tied] = [row for *_, row in sorted((key, names[at].casefold(), ids[at], row) for key, at, row in ties)]
    return order


def _picked(texts: list[str], places: Array) -> list[str]:
    picked: list[str] = np.fromiter(texts, object, len(texts)).take(places).tolist()
    return picked


def _shared(numbers: Array) -> list[int]:
    """As `tolist`, but with one object for each value."""
    found: list[int] = np.arange(int(numbers.max(initial=0)) + 1).astype(object).take(numbers).tolist()
    return found


def _or_none(numbers: Array) -> list[int | None]:
    found: list[int | None] = np.where(numbers > 0, numbers, _NONE).tolist()
    return found
