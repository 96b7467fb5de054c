"""Finding a game, and correcting or excluding it."""

from typing import Any

from flask import Blueprint
from werkzeug import Response

from ledger.dates import OWN_LIST
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.options import parse_list
from ledger.services.events.correct import GameFix, correct_game
from ledger.services.events.doubles import keep_game
from ledger.services.events.exclude import exclude_game
from ledger.services.events.search import find_games, stored_game
from ledger.services.players.register import player_meant
from ledger.store.database import Database
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.forms import Problems
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.desk.frame.paging import Paged, paged
from ledger.web.serving import problems_of, text

routes = Blueprint("games", __name__, url_prefix="/desk/games")


@routes.get("")
def search() -> Response:
    if not text("player") and not text("day"):
        return to_desk("events")
    try:
        player = fields.player("player").number if text("player") else 0
        day = fields.day("day")
    except LedgerError as error:
        return desk_page("games.html", page=Paged([]), form_problems=Problems(problems_of(error)))
    return desk_page("games.html", page=paged(lambda offset, limit: find_games(database(), player, day, offset, limit)))


@routes.get("/<reference>")
def game(reference: str) -> Response:
    return desk_page("game.html", game=stored_game(database(), reference))


def _its_event(reference: str) -> str:
    event, _, _ = reference.partition(".")
    return f"events/{event}"


def _player_id(name: str) -> str:
    return fields.player(name).id


@routes.post("/<reference>/correct")
def correct(reference: str) -> Response:
    fix = GameFix(
        result=fields.if_changed("result", text),
        white=fields.if_changed("white", _player_id),
        black=fields.if_changed("black", _player_id),
        day=fields.if_changed("date", fields.day),
        round=(fields.whole_number("round") or 0) if fields.is_changed("round") else None,
        list=fields.parsed("list", parse_list),
        speed=fields.if_changed("speed", fields.speed),
        time_control=text("time_control") or None,
    )
    return _propose_fix(reference, fix)


@routes.post("/<reference>/swap")
def swap_colours(reference: str) -> Response:
    return _propose_fix(reference, GameFix(swap_colours=True))


def _propose_fix(reference: str, fix: GameFix) -> Response:
    def before_and_after(ledger: Database) -> dict[str, Any]:
        return {
            "game": stored_game(ledger, reference),
            "fix": fix,
            "white": fix.white and player_meant(ledger, fix.white),
            "black": fix.black and player_meant(ledger, fix.black),
            "is_own_list": fix.list == OWN_LIST,
        }

    return propose(
        Proposal(
            Phrase("Correct a game"),
            lambda ledger, consent: correct_game(ledger, reference, fix, consent),
            then=_its_event(reference),
            template="confirm_game.html",
            context=before_and_after,
        )
    )


@routes.post("/<reference>/exclude")
def exclude(reference: str) -> Response:
    undo = fields.is_ticked("undo")
    return propose(
        Proposal(
            Phrase("Let the game count again") if undo else Phrase("Leave the game out of the ratings"),
            lambda ledger, consent: exclude_game(ledger, reference, consent, undo),
            then=_its_event(reference),
            needs_reason=not undo,
        )
    )


@routes.post("/<reference>/keep")
def keep(reference: str) -> Response:
    title = Phrase("They are two games")
    return propose(Proposal(title, lambda ledger, consent: keep_game(ledger, reference, consent), then=""))
