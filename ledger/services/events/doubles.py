"""Games that a ledger of format 0001 may hold twice. The upgrade notes them, and the officer decides."""

import numpy as np

from ledger.messages import Note, Phrase, Plural, TakeAction
from ledger.rules.arrays import pair_keys
from ledger.rules.games import Mark, has
from ledger.services.changes import Change, Consent, record
from ledger.services.events.correction import GameCorrection
from ledger.services.events.describe import describe, game_text
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.results.games import doubled_games, forget_double, game_ids, games_of_events
from ledger.views.records import Outcome, Status

_MOST_SHOWN = 10
_PLAYED_AS = ["white", "black", "result", "speed"]


def doubled_notes(state: LedgerState) -> list[Note]:
    """One for each pair of games that are still alike, and both still count."""
    noted = np.array(doubled_games(state.connection), np.int64).reshape(-1, 2, 2)  # [pair, game, event and number]
    if not len(noted):
        return []
    games = state.merged(games_of_events(state.connection, np.unique(noted[:, :, 0]).tolist()))
    games = games[~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)]
    ids = pair_keys(noted[:, :, 0], noted[:, :, 1])
    ids = ids[np.isin(ids, game_ids(games)).all(axis=1)]
    second, first = games[np.searchsorted(game_ids(games), ids)].T
    days = [np.maximum(side["day"], side["start"]) for side in (second, first)]
    is_alike = (second[_PLAYED_AS] == first[_PLAYED_AS]) & (days[0] == days[1])

    notes = []
    shown = np.flatnonzero(is_alike)[:_MOST_SHOWN]
    for index, text in zip(shown.tolist(), describe(state, second[shown]), strict=True):
        references = [f"{side['event'][index]}.{side['number'][index]}" for side in (first, second)]
        phrase = Phrase(
            "Games {first} and {second} look like one game stored twice: {game}",
            first=references[0],
            second=references[1],
            game=text,
        )
        remedies = [
            TakeAction(Phrase("Count it once"), "game exclude", references[1], reason="stored twice"),
            TakeAction(Phrase("They are two games"), "game keep", references[1]),
        ]
        notes.append(Note("looks-doubled", phrase, remedies=remedies))
    if more := int(is_alike.sum()) - len(shown):
        phrase = Plural(
            "{count:,} more game looks doubled, and is shown when these are settled.",
            "{count:,} more games look doubled, and are shown when these are settled.",
            count=more,
        )
        notes.append(Note("more-look-doubled", phrase))
    return notes


def keep_game(database: Database, reference: str, consent: Consent) -> Outcome:
    """The officer says that a game which looks doubled was really played."""
    with database.writing(consent.dry_run) as connection:
        correction = GameCorrection(database, LedgerState(connection), reference)
        event = correction.stored_event.number
        if not forget_double(connection, event, correction.number):
            phrase = Phrase("Nothing to change: game {game} is not pointed out as doubled.", game=reference)
            return Outcome("not-doubled", phrase, Status.UNCHANGED)
        kept = LogText("game-kept", game=game_text(correction.game[0]))
        text = LogText("game-changed", event=event, game=correction.number, change=kept)
        return record(database, connection, Change("game keep", text), consent)
