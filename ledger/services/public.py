"""What anybody may see: no page for the unlisted and the erased, and their names masked on other people's."""

from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any, TypeVar

from ledger.array_types import Games
from ledger.dates import Month, month_name
from ledger.errors import LedgerError, NotFound
from ledger.messages import Phrase, Problem
from ledger.records import Speed
from ledger.services.events.show import event_results, list_events, numbered_event
from ledger.services.explain.games import GameWorkings
from ledger.services.explain.statement import statement
from ledger.services.identity.find import find_player
from ledger.services.lists.pages import COMING, ListPage, ListPages, WantedList, no_such_list
from ledger.services.lists.selection import Selection, public_age_groups
from ledger.services.lists.today import RatingToday, lists_with_games
from ledger.services.players.months import month_by_month
from ledger.services.players.profile import head_to_head, profile
from ledger.services.seasons.player import seasons
from ledger.services.seasons.public import PublicReports
from ledger.services.seasons.span import span_of
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.database import Database, Unusable
from ledger.store.log import LogLine
from ledger.store.people.players import Player
from ledger.views.players import HeadToHead, MonthLine, Profile
from ledger.views.records import EventLine, EventResults, GameLine, Named, Statement
from ledger.views.report import Season
from ledger.views.score_tables import ScoreTables, score_tables

T = TypeVar("T")
_PLAIN = (str, int, float, type(None))


@dataclass(frozen=True)
class Front:
    """What every page needs to know of the ledger."""

    name: str
    months: list[str]  # The latest first.
    coming: str
    speeds: tuple[str, ...]
    show_birth_years: bool
    version: int  # Changes with every change to the ledger.
    rated_lists: range = range(0)  # Those that a report may span.
    leads_with_today: bool = False
    members_only: bool = False
    age_groups: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass
class PlayerPage:
    profile: Profile
    statements: list[Statement]
    birth_year: int | None
    month_lines: dict[str, list[MonthLine]]  # By speed.
    season: Season | None
    today: list[RatingToday]  # Only in a club's ledger.


def masked(view: T) -> T:
    """Puts a stand-in for each player who is not public. It changes the view in place."""
    _mask(view, {})
    return view


def _mask(part: Any, stand_ins: dict[str, Named]) -> Any:
    if isinstance(part, Named) and not part.is_public:
        return stand_ins.setdefault(part.id, Named(f"unlisted-{len(stand_ins) + 1}", "", False))
    if isinstance(part, GameLine):  # Other views share it, so it is copied.
        is_hidden = part.opponent and not part.opponent.is_public
        return replace(part, opponent=_mask(part.opponent, stand_ins)) if is_hidden else part
    if isinstance(part, list):
        part[:] = [_mask(item, stand_ins) for item in part]
    elif is_dataclass(part):
        for name, value in vars(part).items():
            if not isinstance(value, _PLAIN):
                setattr(part, name, _mask(value, stand_ins))
    return part


def _listed_player(state: LedgerState, who: str, exactly: bool = True) -> Player:
    """Neither the answer nor a refusal may name somebody who is not public."""
    try:
        player = find_player(state, who, exactly=exactly)
    except Unusable:
        raise
    except LedgerError:
        player = None
    if not player or not player.is_public:
        phrase = Phrase("“{who}” is not the id or the name of one listed player.", who=who[:200])
        raise NotFound(Problem("no-such-player", phrase))
    return as_public(state, player)


def as_public(state: LedgerState, player: Player) -> Player:
    return player if state.settings.show_birth_years else player._replace(birth_year=0)


def _leads_with_today(state: LedgerState) -> bool:
    """A club's pages do. Its rules give everybody a starting rating, and a federation's do not."""
    return bool(state.coming and state.rulebook.on(state.coming).start_rating)


def front_of(state: LedgerState) -> Front:
    settings = state.settings
    rated = state.rulebook.on(state.coming).speeds
    return Front(
        name=settings.name,
        months=list(map(month_name, reversed(state.all_lists))),
        coming=month_name(state.coming) if state.coming else "",
        speeds=tuple(speed.text for speed in Speed if speed.text in rated),
        show_birth_years=settings.show_birth_years,
        version=desk.last_change(state.connection).number,
        rated_lists=lists_with_games(state),
        leads_with_today=_leads_with_today(state),
        age_groups=public_age_groups(state),
        members_only=settings.members_only,
    )


def _today_of(state: LedgerState, lists: ListPages, player: Player) -> list[RatingToday]:
    return lists.today_of(state, player.number) if _leads_with_today(state) else []


def player_page(
    state: LedgerState,
    lists: ListPages,
    player: Player,
    its_profile: Profile,
    games: Games,
    statements: list[Statement],
    season: Season | None,
) -> PlayerPage:
    month_lines = month_by_month(its_profile.history, games, state.published)
    today = _today_of(state, lists, player)
    return PlayerPage(its_profile, masked(statements), player.birth_year or None, month_lines, masked(season), today)


class Public:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.reports = PublicReports(database)
        self._lists = ListPages()
        self._last_event: tuple[tuple[int, LogLine], EventResults] | None = None

    def front(self) -> Front:
        with self.database.reading() as connection:
            return front_of(LedgerState(connection))

    def rating_list(
        self, month: WantedList, selection: Selection, offset: int = 0, limit: int | None = None
    ) -> ListPage:
        with self.database.reading() as connection:
            return self._lists.page(LedgerState(connection), month, selection, offset, limit)

    def clubs(self) -> tuple[str, ...]:
        with self.database.reading() as connection:
            return self._lists.clubs(LedgerState(connection))

    def player(
        self, who: str, month: WantedList = None, first: Month | None = None, last: Month | None = None
    ) -> PlayerPage:
        """With the working for `month`, and their season from list `first` to `last`."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player = _listed_player(state, who)
            month = state.coming if month == COMING else month
            if month and month not in state.all_lists and month not in lists_with_games(state):
                raise no_such_list(month_name(month))
            workings = None
            season = None
            if lists_with_games(state):
                span = span_of(state, first, last)
                workings = GameWorkings.on_lists(state, [player.number], span)
                season = seasons(workings, [player], span)[player.number]
            statements = [statement(state, player, month, workings)] if state.coming else []
            games = state.games_of([player.number], state.published)
            return player_page(state, self._lists, player, profile(state, player), games, statements, season)

    def today_of(self, player: Player) -> list[RatingToday]:
        """None but in a club's ledger."""
        with self.database.reading() as connection:
            return _today_of(LedgerState(connection), self._lists, player)

    def profile(self, who: str) -> Profile:
        """A part of the name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            return profile(state, _listed_player(state, who, exactly=False))

    def versus(self, who: str, other: str) -> HeadToHead:
        """A part of the other's name will do."""
        with self.database.reading() as connection:
            state = LedgerState(connection)
            player = _listed_player(state, who)
            opponent = _listed_player(state, other, exactly=False)
            if player == opponent:
                raise NotFound(Problem("same-player", Phrase("Name another player.")))
            return head_to_head(state, player, opponent)

    def score_tables(self) -> list[tuple[str, ScoreTables]]:
        with self.database.reading() as connection:
            return score_tables(LedgerState(connection).rulebook)

    def events(self, page: int, size: int) -> tuple[list[EventLine], bool]:
        """One page of the events, and whether there is another."""
        lines = list_events(self.database, (page - 1) * size, size + 1)
        return lines[:size], len(lines) > size

    def event(self, number: int) -> EventResults:
        """One that was merged leads to the kept one. The last is remembered, as a large event has many pages."""
        with self.database.reading() as connection:
            key = (number, desk.last_change(connection))
            remembered = self._last_event
            if remembered and remembered[0] == key:
                return remembered[1]
            state = LedgerState(connection)
            event = numbered_event(state, number, follow_merge=True) if number < 2**31 else None
            if not event:
                raise NotFound(Problem("no-such-event", Phrase("There is no event {number}.", number=number)))
            results = masked(event_results(state, event))
            self._last_event = (key, results)
            return results
