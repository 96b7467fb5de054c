"""The arbiter's side of the desk, and the officer's review of it."""

from dataclasses import replace
from typing import Literal

from flask import Blueprint, request
from werkzeug import Response

from ledger.errors import LedgerError
from ledger.reports.text_table import one_line
from ledger.services import submissions
from ledger.services.corrections import TypedGame, as_csv
from ledger.services.status import status
from ledger.services.submissions import Choices
from ledger.web.logins import database, desk_page, open_to, to_desk, user
from ledger.web.serving import front, number, one_of, text

views = Blueprint("submitting", __name__, url_prefix="/desk")
_ORDERS: tuple[Literal["dmy", "mdy", "ymd"], ...] = ("dmy", "mdy", "ymd")
_IDS: tuple[Literal["fide", "own", "none"], ...] = ("fide", "own", "none")
_RATINGS: tuple[Literal["guest", "start"], ...] = ("guest", "start")
_LONGEST_NOTE = 2000


def _asked(choices: Choices) -> Choices:
    choices = replace(
        choices,
        event=text("event")[:200],
        date=text("date"),
        speed=text("speed"),
        date_order=one_of("date_order", *_ORDERS),
        ids=one_of("ids", *_IDS) or "fide",
        encoding=text("encoding")[:40],
        columns=text("columns")[:500],
        season=bool(text("season")),
        match_games=number("match_games", 1000) or 0,
        replace=bool(text("replace")),
        remove_missing=bool(text("remove_missing")),
        not_duplicate=bool(text("not_duplicate")),
    )
    if user().role == "officer":
        ratings = one_of("ratings", *_RATINGS)
        choices = replace(
            choices, waive_time=bool(text("waive_time")), ratings=ratings, rating_list=text("rating_list")
        )
    choices.importing()  # Refuses a bad date, speed or list.
    return choices


@views.get("/")
@open_to("arbiter")
def home() -> str:
    state = status(database()) if user().role == "officer" else None
    return desk_page("home.html", submissions=submissions.list_submissions(database(), user()), status=state)


@views.get("/new")
@open_to("arbiter")
def new() -> str:
    corrects = number("corrects") or 0
    return desk_page("new.html", corrects=corrects, choices=Choices(replace=bool(corrects)))


@views.post("/upload")
@open_to("arbiter")
def upload() -> Response:
    files = [(one_line(each.filename)[-120:], each.read()) for each in request.files.getlist("files") if each.filename]
    if not files:
        raise LedgerError("Choose a file first")
    started = submissions.start(database(), user(), files, _asked(Choices()), number("corrects") or 0)
    return to_desk(f"submissions/{started}")


@views.post("/type")
@open_to("arbiter")
def type_in() -> Response:
    rows = zip(*(request.form.getlist(key) for key in ("white", "black", "result", "round")), strict=False)
    games = [
        TypedGame(white, black, result, text("date"), round=round_, time_control=text("time_control"))
        for white, black, result, round_ in rows
        if white.strip() or black.strip()
    ]
    if not games or not all(game.result for game in games):
        raise LedgerError("Give White, Black and the result of each game")
    started = submissions.start(
        database(), user(), [("typed games", as_csv(games))], _asked(Choices()), number("corrects") or 0
    )
    return to_desk(f"submissions/{started}")


@views.get("/submissions/<int:which>")
@open_to("arbiter")
def review(which: int) -> str:
    return desk_page("submission.html", **vars(submissions.review(database(), user(), which)))


@views.post("/submissions/<int:which>/choices")
@open_to("arbiter")
def choose(which: int) -> Response:
    submissions.choose(database(), user(), which, _asked)
    return to_desk(f"submissions/{which}")


@views.post("/submissions/<int:which>/answers")
@open_to("arbiter")
def answer(which: int) -> Response:
    given = {}
    for at, name in enumerate(request.form.getlist("name")):
        if who := text(f"other-{at}") or text(f"answer-{at}"):
            given[name] = "" if who == "=new" else who
    submissions.choose(
        database(), user(), which, lambda old: replace(old, answers={} if text("forget") else old.answers | given)
    )
    return to_desk(f"submissions/{which}")


@views.post("/submissions/<int:which>/send")
@open_to("arbiter")
def send(which: int) -> Response:
    submissions.send(database(), user(), which, text("note")[:_LONGEST_NOTE])
    return to_desk(f"submissions/{which}", "Sent to the rating officer.")


@views.post("/submissions/<int:which>/drop")
@open_to("arbiter")
def drop(which: int) -> Response:
    submissions.drop(database(), user(), which)
    return to_desk()


@views.post("/submissions/<int:which>/accept")
@open_to("officer")
def accept(which: int) -> Response:
    if number("version") != front().version:
        return to_desk(f"submissions/{which}", "The ledger has changed meanwhile. Check again, then confirm.")
    submissions.accept(database(), user(), which, text("reason")[:_LONGEST_NOTE])
    return to_desk(f"submissions/{which}", "Accepted.")


@views.post("/submissions/<int:which>/return")
@open_to("officer")
def send_back(which: int) -> Response:
    submissions.send_back(database(), user(), which, text("response")[:_LONGEST_NOTE])
    return to_desk(f"submissions/{which}", "Returned to the arbiter.")
