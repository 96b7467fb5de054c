"""The arbiter's side of the desk, and the officer's review of it."""

import csv
import io
from dataclasses import replace
from typing import Literal

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.services.admin.status import status
from ledger.services.changes import NeedsReason
from ledger.services.desk import submissions
from ledger.services.desk.submissions import Choices
from ledger.services.imports.typed_games import TypedGame, as_csv
from ledger.web.logins import CHANGED, database, desk_page, is_as_shown, open_to, refused, to_desk, user
from ledger.web.serving import number, one_of, text
from ledger.writers.text_table import one_line

routes = Blueprint("submitting", __name__, url_prefix="/desk")
_ORDERS: tuple[Literal["dmy", "mdy", "ymd"], ...] = ("dmy", "mdy", "ymd")
_IDS: tuple[Literal["fide", "own", "none"], ...] = ("fide", "own", "none")
_RATINGS: tuple[Literal["guest", "start"], ...] = ("guest", "start")
_LONGEST_NOTE = 2000
_COLUMNS = ("white", "black", "result", "round")
_TYPED = "typed games.csv"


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
        choices = replace(choices, waive_time=bool(text("waive_time")), ratings=ratings, list=text("rating_list"))
    choices.importing()  # Refuses a bad date, speed or list.
    return choices


@routes.get("/")
@open_to("arbiter")
def home() -> str:
    state = status(database()) if user().role == "officer" else None
    return desk_page("home.html", submissions=submissions.list_submissions(database(), user()), status=state)


@routes.get("/new")
@open_to("arbiter")
def new() -> str:
    corrects = number("corrects") or 0
    games, typed = [], {}
    if number("like"):  # Typed games need not be typed again.
        earlier, files = submissions.contents(database(), user(), number("like") or 0)
        games = [game for name, data in files if name == _TYPED for game in _typed_games(data)]
        typed = vars(games[0]) | {"event": earlier.event, "speed": earlier.speed} if games else {}
    return desk_page("new.html", corrects=corrects, choices=Choices(replace=bool(corrects)), typed=typed, games=games)


def _typed_games(data: bytes) -> list[TypedGame]:
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    return [TypedGame(**row) for row in rows]


def _start(files: list[tuple[str, bytes]], games: list[TypedGame], fault: Phrase | None) -> Response | tuple[str, int]:
    corrects, choices = number("corrects") or 0, Choices()
    try:
        choices = _asked(choices)
        if fault:
            raise LedgerError(fault)
        return to_desk(f"submissions/{submissions.start(database(), user(), files, choices, corrects)}")
    except LedgerError as error:
        return refused("new.html", error, corrects=corrects, choices=choices, typed=request.form, games=games)


def _file_name(sent: str) -> str:
    """Only ever a label. It is never that of typed games, whose layout is relied on."""
    name = one_line(sent)[-120:]
    return f"uploaded {name}" if name == _TYPED else name


@routes.post("/upload")
@open_to("arbiter")
def upload() -> Response | tuple[str, int]:
    files = [(_file_name(each.filename), each.read()) for each in request.files.getlist("files") if each.filename]
    return _start(files, [], None if files else Phrase("Choose a file first."))


@routes.post("/type")
@open_to("arbiter")
def type_in() -> Response | tuple[str, int]:
    columns = ([each.strip()[:200] for each in request.form.getlist(key)] for key in _COLUMNS)
    games = [
        TypedGame(white, black, result, text("date"), round=round_, time_control=text("time_control")[:200])
        for white, black, result, round_ in zip(*columns, strict=False)
        if white or black or result
    ]
    is_whole = games and all(game.white and game.black and game.result for game in games)
    fault = None if is_whole else Phrase("Give White, Black and the result of each game.")
    return _start([(_TYPED, as_csv(games))], games, fault)


@routes.get("/submissions/<int:which>")
@open_to("arbiter")
def review(which: int) -> str:
    return desk_page("submission.html", **vars(submissions.review(database(), user(), which)))


@routes.get("/submissions/<int:which>/files/<int:position>")
@open_to("arbiter")
def download(which: int, position: int) -> Response:
    files = submissions.contents(database(), user(), which)[1]
    if position >= len(files):
        abort(404)
    name, data = files[position]
    return send_file(io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)


@routes.post("/submissions/<int:which>/choices")
@open_to("arbiter")
def choose(which: int) -> Response:
    submissions.choose(database(), user(), which, _asked)
    return to_desk(f"submissions/{which}")


@routes.post("/submissions/<int:which>/answers")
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


@routes.post("/submissions/<int:which>/send")
@open_to("arbiter")
def send(which: int) -> Response:
    submissions.send(database(), user(), which, text("note")[:_LONGEST_NOTE])
    return to_desk(f"submissions/{which}", Phrase("Sent to the rating officer."))


@routes.post("/submissions/<int:which>/drop")
@open_to("arbiter")
def drop(which: int) -> Response:
    submissions.drop(database(), user(), which)
    return to_desk()


@routes.post("/submissions/<int:which>/accept")
@open_to("officer")
def accept(which: int) -> Response:
    if not is_as_shown():
        return to_desk(f"submissions/{which}", CHANGED)
    try:
        submissions.accept(database(), user(), which, text("reason")[:_LONGEST_NOTE])
    except NeedsReason:
        return to_desk(f"submissions/{which}", Phrase("Give a reason."))
    return to_desk(f"submissions/{which}", Phrase("Accepted."))


@routes.post("/submissions/<int:which>/return")
@open_to("officer")
def send_back(which: int) -> Response:
    submissions.send_back(database(), user(), which, text("response")[:_LONGEST_NOTE])
    return to_desk(f"submissions/{which}", Phrase("Returned to the arbiter."))
