"""A submission as it is shown: what accepting it now would do or, once it is accepted, what came of it."""

import hashlib
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ledger.errors import LedgerError
from ledger.language import speaking
from ledger.messages import Note, Phrase, Problem, TakeAction, Verbatim
from ledger.questions import Question
from ledger.readers import read_results
from ledger.rules.games import is_played
from ledger.services.changes import Consent
from ledger.services.desk import responses
from ledger.services.desk.games import GameLine, ImportedGames
from ledger.services.desk.night.drafts import entry_of
from ledger.services.desk.night.form import Night
from ledger.services.desk.night.importing import import_night
from ledger.services.desk.options import OptionValues, import_options, stored_options
from ledger.services.desk.submissions import (
    ACCEPTED,
    DRAFT,
    DROPPED,
    NIGHT,
    WAITING,
    is_worth_listing,
    may_see,
    visible,
)
from ledger.services.identity.find import known_players
from ledger.services.imports.results import for_reading, import_reports
from ledger.services.imports.storing.forecast import add_forecast
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.store.database import Connection, Database, Unusable
from ledger.store.desk import Submission, User
from ledger.store.people import players
from ledger.store.people.players import Player
from ledger.store.results.games import game_ids
from ledger.views.receipts import Receipt, nothing_new

MOST_LISTED = 300  # Games, and players. More cannot be proof-read.
# An answer that no longer fits is simply not used, or its question is asked again. The desk shows no question's id.
_STALE_ANSWER_CODES = ("unused-answer", "no-such-choice")


@dataclass
class Review:
    submission: Submission
    options: OptionValues
    response: Phrase | None
    corrected_by: list[Submission]
    files: list[str] = field(default_factory=list)  # Their names, while they are kept.
    night: Night | None = None  # While it is kept.
    answered: list[tuple[Phrase, Phrase]] = field(default_factory=list)  # What was asked, and the answer.
    problems: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    receipt: Receipt | None = None  # Of an accepted one, only the ratings.
    games: list[GameLine] = field(default_factory=list)
    more_games: int = 0
    other_games: list[GameLine] = field(default_factory=list)  # Of a night: what else the ledger has for it.
    import_number: int = 0  # Once it is accepted.
    notes: list[Note] = field(default_factory=list)  # Once it is accepted.
    is_undone: bool = False
    birth_years: dict[str, str] = field(default_factory=dict)  # By name, as they were typed for newcomers.
    seen: str = ""  # Stands for all that the receipt says, so that nothing else can be sent or accepted.

    @property
    def unmoved(self) -> list[Player]:
        """Those who played in a night, and whose ratings it does not touch."""
        if self.submission.kind != NIGHT or self.more_games or not self.receipt:
            return []
        moved = {player.id for player in self.receipt.expected}
        seated = [player for game in self.games if game.is_played for player in (game.white, game.black)]
        return [player for player in dict.fromkeys(seated) if player and player.id not in moved]


def review(database: Database, user: User, number: int) -> Review:
    with database.reading() as connection:
        reviewed = as_stored(connection, user, number)
    if reviewed.submission.state not in (DRAFT, WAITING):
        return reviewed
    with database.writing(dry_run=True) as connection:
        reviewed = as_stored(connection, user, number)  # It may have moved on while this waited its turn.
        try:
            if reviewed.submission.state in (DRAFT, WAITING):
                run_import(database, connection, reviewed, Consent(dry_run=True))
        except Unusable:
            raise
        except LedgerError as error:
            reviewed.questions = error.questions
            reviewed.problems = [problem for problem in error.faults if problem.code not in _STALE_ANSWER_CODES]
    return reviewed


def as_stored(connection: Connection, user: User, number: int) -> Review:
    submission = visible(connection, user, number)
    options = stored_options(submission)
    later = desk.find_submissions(connection, corrects=number)
    standing = [other for other in later if other.state != DROPPED and is_worth_listing(other)]
    corrections = [other for other in standing if may_see(user, other)]
    reviewed = Review(submission, options, responses.worded_response(connection, submission.response), corrections)
    reviewed.answered = _answers_by_name(connection, options)
    if entry := entry_of(connection, submission):
        reviewed.night = entry.night
        seats = [seat for game in entry.night.games for seat in game.seats]
        reviewed.birth_years = {seat.who: seat.birth_year for seat in seats if seat.birth_year}
    if submission.kind != NIGHT:
        reviewed.files = desk.upload_names(connection, number)
    if submission.state == ACCEPTED:
        _add_what_came_of_it(LedgerState(connection), reviewed)
    return reviewed


def run_import(database: Database, connection: Connection, reviewed: Review, consent: Consent) -> Receipt:
    """In this transaction, and fills in the review. Raises the problems and questions."""
    state = LedgerState(connection)
    options = import_options(reviewed.options)
    if entry := entry_of(connection, reviewed.submission):
        receipt = import_night(database, state, entry, options, consent, MOST_LISTED)
    else:
        options, questions = for_reading(state, options, partial(known_players, connection))
        files = desk.uploaded(connection, reviewed.submission.number)
        read = [read_results(name, data, options, questions) for name, data in files]
        receipt = import_reports(database, connection, read, options, consent, questions, limit=MOST_LISTED)
    receipt.warnings = [note for note in receipt.warnings if note.code not in _STALE_ANSWER_CODES]
    reviewed.answered += receipt.answered
    state = LedgerState(connection)
    imported = ImportedGames(state, int(receipt.outcome.id or 0))
    _add_games(reviewed, imported)
    if not reviewed.more_games and any(game.effect != "added" for game in reviewed.games):
        _add_ratings(state, imported, receipt)  # The import's own are only for the games that it added.
    reviewed.receipt = receipt
    reviewed.seen = _digest(reviewed, receipt)
    return receipt


def _add_games(reviewed: Review, imported: ImportedGames) -> None:
    reviewed.games = imported.lines(MOST_LISTED)
    reviewed.more_games = max(len(imported.ids) - MOST_LISTED, 0)
    reviewed.is_undone = imported.is_undone
    if reviewed.submission.kind == NIGHT:
        reviewed.other_games = imported.lines_beside(MOST_LISTED)


def _add_what_came_of_it(state: LedgerState, reviewed: Review) -> None:
    reviewed.import_number = responses.import_number(reviewed.submission.response)
    reviewed.notes = _newcomers_corrected_away(state, reviewed.submission)
    imported = ImportedGames(state, reviewed.import_number)
    _add_games(reviewed, imported)
    if reviewed.games and not reviewed.more_games:
        receipt = Receipt(0, 0, [], [], [], [], nothing_new())
        _add_ratings(state, imported, receipt)
        reviewed.receipt = receipt


def _newcomers_corrected_away(state: LedgerState, correction: Submission) -> list[Note]:
    """They are not removed unasked, as they may be real, and undoing the correction needs them."""
    newcomers: list[int] = []
    while correction.corrects:
        (correction,) = desk.find_submissions(state.connection, number=correction.corrects)
        newcomers += ImportedGames(state, responses.import_number(correction.response)).new_players
    games = state.games_of(newcomers)
    without_games = set(newcomers) - {*games["white"].tolist(), *games["black"].tolist()}
    notes = []
    for player in players.players_by(state.connection, "number", without_games).values():
        if not player.erased_from and not player.merged_into:
            phrase = Phrase("{player} was added with these games, and now has none.", player=player.label)
            erase = TakeAction(Phrase("If the name was a slip, erase this player"), "player erase", player.id)
            notes.append(Note("newcomer-without-games", phrase, remedies=[erase]))
    return notes


def _add_ratings(state: LedgerState, imported: ImportedGames, receipt: Receipt) -> None:
    games = imported.whole_events()
    add_forecast(state, receipt, games, np.isin(game_ids(games), imported.ids) & is_played(games), MOST_LISTED)


def _digest(reviewed: Review, receipt: Receipt) -> str:
    """It leaves out the numbers of new events and players, which other imports move on."""
    shown: list[object] = [import_options(reviewed.options), reviewed.night, receipt.rows]
    for game in reviewed.games:
        black = game.black.name if game.black else ""
        shown.append((game.white.name, black, game.result, game.date, game.speed, game.effect))
    shown += [(event.name, event.lists, event.changed, event.removed) for event in receipt.events]
    shown += [player.name for player in receipt.new_players]
    shown += [(player.name, player.change, player.after) for player in receipt.expected]
    shown += receipt.outcome.revised
    with speaking("en"):
        return hashlib.blake2b(repr(shown).encode(), digest_size=16).hexdigest()


def _answers_by_name(connection: Connection, options: OptionValues) -> list[tuple[Phrase, Phrase]]:
    """The names in the file that the user has said are a certain player, or a new one."""
    matches: dict[str, str] = options.get("match", {})
    matched = players.players_by(connection, "id", list(matches.values()))
    answered: list[tuple[Phrase, Phrase]] = []
    for name, who in matches.items():
        label = matched[who].label if who in matched else who
        answered.append((Verbatim(name), Verbatim(label)))
    for name in options.get("new", []):
        answered.append((Verbatim(name), Phrase("A new player")))
    return answered
