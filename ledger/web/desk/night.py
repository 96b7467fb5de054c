"""The form in which a club night is typed, and the names that it suggests."""

from flask import Blueprint, jsonify, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ledger.language import speaking
from ledger.names import both_names
from ledger.services.desk.night import drafts
from ledger.services.desk.night.form import Night, NightGame, Seat, seat_label
from ledger.services.desk.responses import WHY_SET_APART
from ledger.services.desk.review import review
from ledger.services.desk.submissions import DRAFT, unsent_drafts
from ledger.services.players.search import search
from ledger.web.desk.frame.access import database, open_to, user
from ledger.web.desk.frame.forms import sent_form
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import language, link, number, text
from ledger.writers.text_table import one_line

routes = Blueprint("night", __name__, url_prefix="/desk")
_FORM = "/night/<string(maxlength=16):token>"
_LONGEST_CELL = 200
_FIRST_ROWS = 4
_MORE_ROWS = 4
_MOST_BLANKS = 100
_MOST_SUGGESTED = 8


@routes.get("/night")
@open_to("arbiter")
def new_night() -> Response:
    """Each night has an address of its own from the start, so that Back and reload find it."""
    return to_desk(f"night/{drafts.new_token()}")


@routes.get(_FORM)
@open_to("arbiter")
def night_form(token: str) -> Response:
    opened = drafts.open_night(database(), user(), token)
    submission = opened.submission
    entry = opened.entry
    typed = sent_form().typed
    if submission and submission.state != DRAFT and not typed:
        return to_desk(f"submissions/{submission.number}")
    night = _typed_night(typed) if typed else entry.night

    problems = review(database(), user(), submission.number).problems if submission and text("check") else []
    first_blank = max([entry.next_key, *(game.key + 1 for game in night.games)])
    blanks = number("blanks", most=_MOST_BLANKS) or max(_FIRST_ROWS - len(night.games), 1)
    return desk_page(
        "results/night.html",
        token=token,
        submission=submission,
        night=night,
        why_returned=opened.why_returned,
        blank_games=[NightGame(key) for key in range(first_blank, first_blank + blanks)],
        revision=typed.get("revision", entry.night.revision),
        problems=[] if typed else problems,
        unsent=[] if submission else unsent_drafts(database(), user()),
        set_apart=WHY_SET_APART,
    )


@routes.post(_FORM)
@open_to("arbiter")
def check_night(token: str) -> Response:
    night = _typed_night(request.form)
    submission = drafts.keep(database(), user(), token, night, text("revision"))
    if text("more"):
        blanks = len(request.form.getlist("game")) - len(night.games) + _MORE_ROWS
        return _to_game(submission.token, "blank", min(blanks, _MOST_BLANKS))
    if text("remove"):
        return _to_game(submission.token, "games")
    return to_desk(f"submissions/{submission.number}")


def _to_game(token: str, anchor: str, blanks: int = 0) -> Response:
    response = to_desk(f"night/{token}", blanks=blanks)
    response.location += f"#{anchor}"
    return response


@routes.post(f"{_FORM}/keep")
@open_to("arbiter")
def keep_night(token: str) -> Response:
    """For the script, which sends the form as it is typed."""
    night = _typed_night(request.form)
    submission = drafts.keep(database(), user(), token, night, text("revision"))
    return jsonify(address=link("desk", f"night/{submission.token}"), revision=night.revision)


def _typed_night(form: MultiDict[str, str]) -> Night:
    """Without the rows that name nobody, or the one whose button removes it."""

    def cell(name: str) -> str:
        return one_line(form.get(name, "")).strip()[:_LONGEST_CELL]

    def seat(name: str) -> Seat:
        return Seat(cell(name), bool(cell(f"{name}-new")), cell(f"{name}-born"))

    games = []
    for key in dict.fromkeys(form.getlist("game", int)):
        game = NightGame(key, seat(f"white-{key}"), seat(f"black-{key}"), cell(f"result-{key}"), cell(f"round-{key}"))
        if (game.white.who or game.black.who) and str(key) != cell("remove"):
            games.append(game)
    return Night(cell("date"), cell("event"), cell("speed"), cell("time_control"), tuple(games))


@routes.get("/names")
@open_to("arbiter")
def names() -> Response:
    """With what tells namesakes apart, which is never the year of birth, as an arbiter may be reading."""
    suggestions = []
    with speaking(language()):
        for player in search(database(), text("q")[:_LONGEST_CELL], _MOST_SUGGESTED):
            details = [player.id, player.club, player.federation, player.rating]
            suggestion = {
                "value": seat_label(player),
                "name": both_names(player.name, player.native_name),
                "details": " · ".join(str(detail) for detail in details if detail),
            }
            suggestions.append(suggestion)
    return jsonify(suggestions)
