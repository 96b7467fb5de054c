"""Searching for players by any part of a name, or by id."""

import numpy as np

from ledger.records import Speed
from ledger.rules.history import History, cards_of
from ledger.services.identity.find import name_scores, player_with_id
from ledger.services.state import LedgerState
from ledger.store import lists, players
from ledger.store.database import Database
from ledger.views.records import Found


def search(database: Database, text: str, limit: int = 20, public: bool = False) -> list[Found]:
    with database.reading() as connection:
        state = LedgerState(connection)
        by_id = player_with_id(state, text) if text.strip() else None
        numbers = [state.merges.get(by_id.number, by_id.number)] if by_id else []
        numbers = list(dict.fromkeys([*numbers, *name_scores(state, text)]))[: limit * 2]
        known = players.players_by(connection, "number", numbers)
        found = [known[number] for number in numbers if known[number].is_public or not public][:limit]
        numbers = [player.number for player in found]
        history = History.of(lists.read_entries(connection, state.published, numbers), max(numbers, default=0))
        ratings = history.on(state.last, cards_of(np.array(numbers, int), int(Speed.STANDARD)))["rating"]
        return [
            Found(each.id, each.name, int(rating) or None, each.native_name, each.federation, each.club, each.title)
            for each, rating in zip(found, ratings, strict=True)
        ]
