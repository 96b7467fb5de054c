"""The table that a club hands out prizes from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ledger import clock
from ledger.array_types import Mask, Numbers, PlayerNumbers
from ledger.dates import Month, month_name
from ledger.messages import Phrase, Plural
from ledger.progress import track
from ledger.records import Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, cards_of
from ledger.services.lists.read import details_on
from ledger.services.lists.replay import Replay
from ledger.services.lists.selection import Selection, is_of_age, shown_of
from ledger.services.seasons.span import Span, span_of
from ledger.services.seasons.tally import Tally, Totals, figures
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people import players
from ledger.views.report import Order, Report

_DETAILS = ("id", "name", "native_name", "title", "federation", "club")
_LAST = -(10**9)  # Where an unknown figure sorts.


@dataclass(frozen=True)
class Prize:
    """What the players are ranked by, and who may compete."""

    order: Order = "change"
    min_games: int = 1


def report(database: Database, first: Month | None, last: Month | None, selection: Selection, prize: Prize) -> Report:
    with database.reading() as connection:
        state = LedgerState(connection)
        span = span_of(state, first, last)
        totals = everybodys_totals(state, span, selection.speed)
        return report_page(state, span, totals, selection, prize, slice(selection.top))


def everybodys_totals(state: LedgerState, span: Span, speed: Speed) -> Totals:
    """A row for each player who has a rated game."""
    replay = Replay(state, min(span.start, state.coming), span[-1])
    history = replay.history
    for month in range(replay.months.start, span.start):
        replay.advance(month)
    cards = cards_of(np.arange(history.cards // SPEEDS), int(speed))
    tally = Tally(cards, history.on(span.start - 1, cards), state.rulebook)
    for month in track(span, Phrase("Rating the games")):
        if rated := replay.advance(month).working:
            tally.add(rated)
    totals = tally.totals(history.on(span[-1], cards))
    return totals.compress(totals["games"] > 0)


def report_page(
    state: LedgerState, span: Span, totals: Totals, selection: Selection, prize: Prize, page: slice
) -> Report:
    last = span[-1]
    passes = _is_of_age_and_active(state, totals, last, selection) & (totals["games"] >= prize.min_games)
    is_shown, left_out = shown_of(state, totals["player"], last, selection, passes, clock.today())
    totals = totals.compress(is_shown)
    columns = _details(state, last, totals["player"], selection.birth_years) | figures(totals, state.rulebook.on(last))
    ranks = _ranks(columns[prize.order])
    order = _by_rank_and_name(ranks, columns["name"], columns["id"])[page]
    shown = {name: values.take(order).tolist() for name, values in ({"rank": ranks} | columns).items()}

    filters = selection.filters(state.settings.members_only)
    if prize.min_games > 1:
        filters += (Plural("at least {count} game", "at least {count} games", count=prize.min_games),)
    erased = np.intersect1d(totals["player"].take(order), players.erased_by(state.connection, state.last + 1))
    return Report(
        ledger=state.settings.name,
        first=month_name(span.start),
        last=month_name(last),
        speed=selection.speed.text,
        official=last <= state.last,
        order=prize.order,
        total=len(totals),
        columns=shown,
        filters=filters,
        erased=frozenset(player.id for player in state.named(erased).values()),
        left_out=left_out,
    )


def _is_of_age_and_active(state: LedgerState, totals: Totals, last: Month, selection: Selection) -> Mask:
    is_selected = np.ones(len(totals), bool)
    if selection.active:
        is_selected &= ~is_inactive(totals["last_counted"], last, state.rulebook.on(last).inactive_lists)
    # A junior stays one to the end of the season. The list whose year is taken shows them, so it tells as much.
    years = totals["first_listed"] // 12
    for year in distinct(years).tolist():
        of_year = totals[years == year]
        is_selected[years == year] &= is_of_age(
            state, of_year["player"], of_year["first_k"], of_year["first_career"], year, selection
        )
    return is_selected


def _details(state: LedgerState, month: Month, numbers: PlayerNumbers, birth_years: bool) -> dict[str, Any]:
    places, details = details_on(state, month, [*_DETAILS, "birth_year", "erased_from"], numbers)
    columns = {name: np.array(details[name].take(places), object) for name in _DETAILS}
    if birth_years:
        is_shown = (details["birth_year"] > 0) & (details["erased_from"] == 0)
        columns["birth_year"] = np.where(is_shown, details["birth_year"], np.array(None)).take(places)
    return columns


def _ranks(values: Any) -> Numbers:
    """The highest is first, and equals share a place."""
    keys = -np.where(np.equal(values, np.array(None)), _LAST, values).astype(float)
    ranks: Numbers = np.searchsorted(np.sort(keys), keys) + 1
    return ranks


def _by_rank_and_name(ranks: Numbers, names: Any, ids: Any) -> list[int]:
    keys = list(zip(ranks.tolist(), map(str.casefold, names), ids, strict=True))
    return sorted(range(len(keys)), key=keys.__getitem__)
