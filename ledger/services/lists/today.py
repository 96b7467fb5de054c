"""The ratings as they stand today: every stored game rated, whichever list it waits for."""

from dataclasses import dataclass

import numpy as np

from ledger import clock
from ledger.dates import Month
from ledger.messages import Phrase
from ledger.progress import track
from ledger.records import Speed
from ledger.rules.history import cards_of
from ledger.services.lists.load import digest
from ledger.services.lists.publish import coming_list
from ledger.services.lists.ranking import Ranking, ranked
from ledger.services.lists.replay import Replay
from ledger.services.lists.rows import Rows, list_rows
from ledger.services.lists.selection import Selection
from ledger.services.state import LedgerState
from ledger.store.results import games


@dataclass
class RatingToday:
    speed: str
    rating: int
    change: int | None  # None for a new rating.
    games: int

    @property
    def is_news(self) -> bool:
        """Whether there is anything to add to the last published list."""
        return self.games > 0 or self.change != 0


@dataclass(frozen=True)
class Today:
    """Changes and games are counted from the last published list."""

    month: Month  # The list that will hold the last of the waiting games.
    digest: str
    rows: dict[Speed, Rows]

    def ranking(self, state: LedgerState, selection: Selection) -> Ranking:
        rows = self.rows[selection.speed]
        return ranked(state, rows, self.month, selection, self.digest, "unofficial", clock.today())

    def of_player(self, number: int) -> list[RatingToday]:
        """At each speed in which they have a rating."""
        ratings = []
        for speed, rows in self.rows.items():
            for rating, before, count in rows[rows["player"] == number][["rating", "before", "games"]].tolist():
                ratings.append(RatingToday(speed.text, rating, rating - before if before else None, count))
        return ratings


def last_list_to_come(state: LedgerState) -> Month:
    """Publishing may be months behind, and a game played after a closing date waits for the list after next."""
    return max([coming_list(state, None), *games.lists_spanned(state.connection)])


def lists_with_games(state: LedgerState) -> range:
    """Every list that can rate a game, published or not. The opening list cannot."""
    if not state.coming:
        return range(0)
    return range(max(state.first, state.opening + 1), last_list_to_come(state) + 1)


def ratings_today(state: LedgerState) -> Today:
    coming = state.coming
    month = last_list_to_come(state)
    replay = Replay(state, coming, month)
    history = replay.history
    games_by_card = np.zeros(history.cards, np.int32)
    for unpublished in track(replay.months, Phrase("Rating the games")):
        entries = replay.advance(unpublished).entries
        games_by_card[entries["card"]] += entries["games"]

    rules = state.rulebook.on(month)
    rows_by_speed = {}
    for speed in Speed:
        rows = list_rows(history, month, speed, rules.inactive_lists, rules.provisional_games)
        cards = cards_of(rows["player"], int(speed))
        rows["games"] = games_by_card[cards]
        rows["before"] = history.on(coming - 1, cards)["rating"]
        rows_by_speed[speed] = rows
    return Today(month, digest(state, month, history.whole(month)), rows_by_speed)
