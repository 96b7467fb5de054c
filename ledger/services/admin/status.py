"""Where the ledger stands, and what needs attention."""

from dataclasses import dataclass

import numpy as np

from ledger import clock
from ledger.dates import first_day, month_name, month_of
from ledger.messages import Blank, Note, Phrase, Plural, Series, TakeAction
from ledger.records import Speed
from ledger.rules.history import SPEEDS
from ledger.rules.schedule import closing_date
from ledger.services.events.doubles import doubled_notes
from ledger.services.lists.early import published_early
from ledger.services.lists.load import load_history
from ledger.services.lists.publish import nobody_rated
from ledger.services.lists.waiting_reports import report_notes, waiting_reports
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.store.ratings import lists
from ledger.store.results import games
from ledger.views.publication import WaitingReport

_RECENT_LISTS = 3  # Late games on older lists are no longer pointed out.


@dataclass
class Waiting:
    list: str
    games: int
    events: int


@dataclass
class LedgerStatus:
    name: str
    players: int
    last_list: str | None
    digest: str | None
    rated: dict[str, int]
    next_list: str | None
    closes: str | None
    due: str | None
    waiting: list[Waiting]
    attention: list[Note]
    waiting_reports: list[WaitingReport]
    past_lists: list[str]
    guests: int = 0  # They are not among `players`.


def status(database: Database) -> LedgerStatus:
    with database.reading() as connection:
        state = LedgerState(connection)
        last = state.last
        coming = state.coming
        published = lists.published_list(connection, last)
        rated = _rated_by_speed(state)
        waiting = [
            Waiting(month_name(month), count, events) for month, count, events in games.waiting(connection, last)
        ]

        reports = waiting_reports(state)
        attention = nobody_rated(state, coming or month_of(clock.today()), sum(rated.values()))
        attention += report_notes(reports)
        attention += _lists_due(state)
        attention += published_early(state)
        attention += doubled_notes(state)
        attention += _late_games(state)
        guests = _guests(state)
        attention += _missing_birth_years(state, guests)
        retired = players.count_players(connection, erased_from=players.RETIRED)
        return LedgerStatus(
            name=state.settings.name,
            players=players.highest_number(connection) - len(state.merges) - retired - len(guests),
            last_list=month_name(last) if last else None,
            digest=lists.shown_digest(connection, published) if published else None,
            rated=rated,
            next_list=month_name(coming) if coming else None,
            closes=str(closing_date(coming, state.rulebook)) if coming else None,
            due=str(first_day(coming)) if coming else None,
            waiting=waiting,
            attention=attention,
            guests=len(guests),
            waiting_reports=reports,
            past_lists=[month_name(month) for month in state.past_lists],
        )


def _rated_by_speed(state: LedgerState) -> dict[str, int]:
    entries = load_history(state.connection, state.last, state.last).whole(state.last)
    counts = np.bincount(entries["card"][entries["rating"] > 0] % SPEEDS, minlength=SPEEDS)
    return {speed.text: int(counts[speed]) for speed in Speed}


def _lists_due(state: LedgerState) -> list[Note]:
    if not state.coming:
        remedy = TakeAction(Phrase("Import some results"), "import", Blank("FILE"))
        return [Note("no-games", Phrase("There are no games yet."), remedies=[remedy])]
    count = month_of(clock.today()) - state.coming + 1
    if count < 1:
        return []
    phrase = Plural(
        "{count:,} list due, from {list}.",
        "{count:,} lists due, from {list}.",
        count=count,
        list=month_name(state.coming),
    )
    return [Note("lists-due", phrase, remedies=[TakeAction(Phrase("Publish what is due"), "publish")])]


def _late_games(state: LedgerState) -> list[Note]:
    since = max(state.last + 1 - _RECENT_LISTS, state.opening + 1)
    by_event = games.late_games(state.connection, since)
    if not by_event:
        return []
    phrase = Plural(
        "{count:,} game reported too late to be rated, in event {events}.",
        "{count:,} games reported too late to be rated, in event {events}.",
        count=sum(by_event.values()),
        events=Series(by_event, most=10),
    )
    remedy = TakeAction(Phrase("Rate an event on its own list"), "event correct", Blank("EVENT"), list="own")
    return [Note("late-games", phrase, remedies=[remedy])]


def _guests(state: LedgerState) -> list[Player]:
    return list(players.players_by(state.connection, "number", state.guests()).values())


def _missing_birth_years(state: LedgerState, guests: list[Player]) -> list[Note]:
    rules = state.rulebook.on(state.coming)
    if rules.k_junior == rules.k_other:  # Age makes no difference.
        return []
    count = players.count_players(state.connection, birth_year=0, merged_into=0, erased_from=0)
    count -= sum(not (guest.birth_year or guest.erased_from) for guest in guests)
    if not count:
        return []
    phrase = Plural(
        "{count:,} player without a birth year, taken as an adult.",
        "{count:,} players without a birth year, taken as adults.",
        count=count,
    )
    remedy = TakeAction(Phrase("Give a birth year"), "player edit", Blank("WHO"), birth_year=Blank("YEAR"))
    return [Note("no-birth-year", phrase, remedies=[remedy])]
