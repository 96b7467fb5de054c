"""Searching for players by any part of a name, or by id."""

import numpy as np

from ledger.records import Speed
from ledger.rules.history import History, cards_of
from ledger.services.identity.find import name_scores, player_with_id
from ledger.services.identity.names.name_forms import kanji_spellings
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.store.ratings import lists
from ledger.views.players import PlayerLine


def search(database: Database, text: str, limit: int = 20, public: bool = False) -> list[PlayerLine]:
    """The best fit first. With `public`, only players who have a public page."""
    with database.reading() as connection:
        state = LedgerState(connection)
        numbers = best_fits(state, text)
        if public:
            names = state.named(numbers)
            numbers = [number for number in numbers if names[number].is_public]
        numbers = numbers[:limit]
        by_number = players.players_by(connection, "number", numbers)
        ratings = standard_ratings(state, numbers)
        return [_player_line(by_number[number], rating) for number, rating in zip(numbers, ratings, strict=True)]


def best_fits(state: LedgerState, text: str) -> list[int]:
    """The player with this id, and then those whose name fits."""
    numbers = []
    if text.strip() and (player := player_with_id(state, text)):
        numbers.append(state.holder(player.number))
    scores = [scored for spelling in kanji_spellings(text) for scored in name_scores(state, spelling).items()]
    scores.sort(key=lambda scored: -scored[1])
    numbers.extend(number for number, _ in scores)
    return list(dict.fromkeys(numbers))


def standard_ratings(state: LedgerState, numbers: list[int]) -> list[int]:
    """On the latest list; 0 for the unrated."""
    history = History.of(lists.read_entries(state.connection, state.published, numbers), max(numbers, default=0))
    entries = history.on(state.last, cards_of(np.array(numbers, int), int(Speed.STANDARD)))
    ratings: list[int] = entries["rating"].tolist()
    return ratings


def _player_line(player: Player, rating: int) -> PlayerLine:
    return PlayerLine(
        player.id, player.name, rating or None, player.native_name, player.federation, player.club, player.title
    )
