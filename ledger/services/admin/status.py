"""Where the ledger stands, and what needs attention."""

from dataclasses import dataclass

import numpy as np

from ledger import clock
from ledger.dates import first_day, month_name, month_of
from ledger.records import Speed
from ledger.rules.history import SPEEDS
from ledger.rules.schedule import closing_date
from ledger.services.lists.publish import nobody_rated
from ledger.services.state import LedgerState
from ledger.store import games, lists, players
from ledger.store.database import Database
from ledger.views.figures import plural


@dataclass
class Waiting:
    list: str
    games: int
    events: int


@dataclass
class Status:
    name: str
    players: int
    last_list: str | None
    digest: str | None
    rated: dict[str, int]
    next_list: str | None
    closes: str | None
    due: str | None
    waiting: list[Waiting]
    attention: list[str]


def status(database: Database) -> Status:
    with database.reading() as connection:
        state = LedgerState(connection)
        last, coming, rules = state.last, state.coming, state.rulebook.on(state.coming)
        entries = lists.load_history(connection, last, last).whole(last)
        rated = np.bincount(entries["card"][entries["rating"] > 0] % SPEEDS, minlength=SPEEDS).tolist()
        published = lists.published_list(connection, last)
        attention = nobody_rated(state, coming or month_of(clock.today()), sum(rated))
        if not coming:
            attention.append("There are no games yet: `elobook import FILE` reads results.")
        elif (due := month_of(clock.today()) - coming + 1) > 0:
            attention.append(f"{plural(due, 'list')} due, from {month_name(coming)}: run `elobook publish`.")
        if late := games.late_games(connection, max(last - 2, state.opening + 1)):
            events = ", ".join(map(str, list(late)[:10]))
            attention.append(
                f"{plural(sum(late.values()), 'game')} reported too late to be rated, in event {events}. "
                "To rate them: `elobook event correct EVENT --list own`."
            )
        if rules.k_junior != rules.k_other and (
            ageless := players.count_players(connection, birth_year=0, merged_into=0, erased_from=0)
        ):
            attention.append(
                f"{plural(ageless, 'player')} without a birth year, taken as adults: `elobook player edit` gives one."
            )
        return Status(
            name=state.settings.name,
            players=players.highest_number(connection) - len(state.merges),
            last_list=month_name(last) if last else None,
            digest=published.digest if published else None,
            rated={speed.text: rated[speed] for speed in Speed},
            next_list=month_name(coming) if coming else None,
            closes=str(closing_date(coming, state.rulebook)) if coming else None,
            due=str(first_day(coming)) if coming else None,
            waiting=[
                Waiting(month_name(month), count, events) for month, count, events in games.waiting(connection, last)
            ],
            attention=attention,
        )
