"""The frame that every use case needs: settings, rules, what is published, and who was merged into whom."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ledger.array_types import Games, PlayerNumbers
from ledger.dates import Month, month_name
from ledger.errors import NotFound
from ledger.messages import Phrase, Problem, Series, TakeAction
from ledger.rules.arrays import distinct
from ledger.rules.settings import Rulebook
from ledger.store.database import Connection
from ledger.store.people import players
from ledger.store.ratings import lists
from ledger.store.ratings.past_lists import Seals, read_past_lists
from ledger.store.results import games
from ledger.store.settings import Settings, read_rulebook, read_settings
from ledger.views.records import Named


class Frame:
    """Reads each thing once, so take a new one after changing any of them."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.connection)

    @cached_property
    def rulebook(self) -> Rulebook:
        return read_rulebook(self.connection)

    @cached_property
    def published(self) -> range:
        return lists.published_months(self.connection)

    @cached_property
    def past_lists(self) -> dict[Month, Seals]:
        """The lists from before the published ones, the oldest first."""
        return read_past_lists(self.connection)

    @property
    def all_lists(self) -> list[Month]:
        """The past lists, then the published ones."""
        return [*self.past_lists, *self.published]

    @cached_property
    def merges(self) -> dict[int, int]:
        return players.merges(self.connection)

    @property
    def opening(self) -> Month:
        return self.settings.opening

    @property
    def last(self) -> Month:
        return self.published[-1] if self.published else 0

    @property
    def first(self) -> Month:
        """The first list, published or still to come. Past lists do not count."""
        return self.published[0] if self.published else self.coming

    @cached_property
    def coming(self) -> Month:
        """The next list to be published; 0 in a ledger with no list and no game."""
        return self.last + 1 if self.last else games.lists_spanned(self.connection).start

    def require_published(self, month: Month | None) -> Month:
        """That list, or the last one."""
        if not self.published:
            remedies = [
                TakeAction(Phrase("See where the ledger stands"), "status"),
                TakeAction(Phrase("See the coming list"), "preview"),
            ]
            raise NotFound(Problem("no-list-yet", Phrase("No list is published yet."), remedies=remedies))
        if month is not None and month not in self.published:
            self.require_no_gap(month)
            phrase = Phrase(
                "List {list} is not published: the lists run from {first} to {last}",
                list=month_name(month),
                first=month_name(self.published[0]),
                last=month_name(self.last),
            )
            remedy = TakeAction(Phrase("See where the ledger stands"), "status")
            raise NotFound(Problem("list-not-published", phrase, remedies=[remedy]))
        return month or self.last

    def require_no_gap(self, month: Month) -> None:
        """For a month before the published lists, in a ledger that has past ones."""
        if not self.past_lists or month >= self.published.start or month in self.past_lists:
            return
        nearest = sorted(self.all_lists, key=lambda other: abs(other - month))[:2]
        phrase = Phrase(
            "No list of {list} has been loaded. The nearest are {lists}",
            list=month_name(month),
            lists=Series(map(month_name, sorted(nearest))),
        )
        raise NotFound(Problem("list-not-published", phrase))

    def hashed(self, text: str) -> str:
        """For recognising a name again without keeping it."""
        return hashlib.blake2b(text.encode(), digest_size=16, key=self.settings.salt.encode()).hexdigest()

    def kept(self, numbers: PlayerNumbers) -> PlayerNumbers:
        """Who holds each player's games. Games keep their first players, so that a merge can be undone."""
        if not self.merges:
            return numbers
        holder = np.arange(max(int(numbers.max(initial=0)), *self.merges) + 1, dtype=numbers.dtype)
        holder[list(self.merges)] = list(self.merges.values())
        return holder.take(numbers)

    def holder(self, number: int) -> int:
        """As `kept`, for one player."""
        return self.merges.get(number, number)

    def merged(self, stored: Games) -> Games:
        """Games with their kept players."""
        if not self.merges:
            return stored
        merged = stored.copy()
        merged["white"] = self.kept(stored["white"])
        merged["black"] = self.kept(stored["black"])
        return merged

    def with_dropped(self, numbers: Iterable[int]) -> list[int]:
        """These players, and the records that were merged into them."""
        wanted = set(numbers)
        return sorted(wanted | {dropped for dropped, kept in self.merges.items() if kept in wanted})

    def games_of(self, numbers: Iterable[int], months: Iterable[Month] | None = None) -> Games:
        return self.merged(games.games_of_players(self.connection, self.with_dropped(numbers), months))

    def named(self, numbers: Iterable[int]) -> dict[int, Named]:
        wanted = distinct(np.fromiter(numbers, np.int64))
        columns = ("number", "id", "name", "native_name", "unlisted", "erased_from")
        named = {}
        for number, id_, name, native_name, unlisted, erased in players.player_columns(
            self.connection, columns, wanted
        ):
            named[number] = Named(id_, name, not (unlisted or erased), native_name)
        return named
