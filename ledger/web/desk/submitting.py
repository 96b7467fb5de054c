"""The arbiter's side of the desk, and the officer's review of it."""

import csv
import io
from functools import partial
from urllib.parse import parse_qsl

from flask import Blueprint, abort, request, send_file
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.services.admin.status import status
from ledger.services.changes import NeedsReason
from ledger.services.desk import submissions
from ledger.services.desk.submissions import TYPED_FILE, Files
from ledger.services.imports.typed_games import TypedGame, as_csv
from ledger.web.desk.access import database, open_to, user
from ledger.web.desk.changes import give_a_reason, shown_ledger
from ledger.web.desk.forms import Problems
from ledger.web.desk.option_fields import option_fields, read_fields, read_options_form
from ledger.web.desk.pages import desk_page, to_desk
from ledger.web.desk.remedies import control_for
from ledger.web.serving import number, problems_of, text
from ledger.writers.text_table import one_line

routes = Blueprint("submitting", __name__, url_prefix="/desk")
_LONGEST_NOTE = 2000
_LONGEST_CELL = 200
_LONGEST_FILE_NAME = 120


@routes.get("/submissions")
@open_to("arbiter")
def submission_list() -> Response:
    state = status(database()) if user().is_officer else None
    return desk_page("submissions.html", submissions=submissions.list_submissions(database(), user()), status=state)


@routes.get("/new")
@open_to("arbiter")
def new() -> Response:
    corrects = number("corrects") or 0
    games: list[TypedGame] = []
    typed = {}
    if earlier := number("like"):  # Typed games need not be typed again.
        options, files = submissions.contents(database(), user(), earlier)
        games = _stored_games(files)
        if games:
            typed = vars(games[0]) | options
    fields = option_fields(user(), {"replace": bool(corrects)})
    return desk_page("new.html", corrects=corrects, fields=fields, typed=typed, games=games)


def _stored_games(files: Files) -> list[TypedGame]:
    sheet = dict(files).get(TYPED_FILE, b"").decode("utf-8-sig")
    return [TypedGame(**row) for row in csv.DictReader(io.StringIO(sheet, newline=""))]


@routes.post("/upload")
@open_to("arbiter")
def upload() -> Response:
    files = [(_file_name(file.filename), file.read()) for file in request.files.getlist("files") if file.filename]
    if not files:
        return _form_again(LedgerError(Problem("no-file", Phrase("Choose a file first."))), [])
    return _start(files, [])


def _file_name(sent: str) -> str:
    """Only ever a label. It is never that of typed games, whose layout is relied on."""
    name = one_line(sent)[-_LONGEST_FILE_NAME:]
    return f"_{name}" if name == TYPED_FILE else name


@routes.post("/type")
@open_to("arbiter")
def type_in() -> Response:
    games = _typed_games()
    if not games or not all(game.white and game.black and game.result for game in games):
        problem = Problem("incomplete-game", Phrase("Give White, Black and the result of each game."))
        return _form_again(LedgerError(problem), games)
    return _start([(TYPED_FILE, as_csv(games))], games)


def _typed_games() -> list[TypedGame]:
    time_control = text("time_control")[:_LONGEST_CELL]
    columns = [request.form.getlist(name) for name in ("white", "black", "result", "round")]
    games = []
    for row in zip(*columns, strict=False):
        white, black, result, round_ = [cell.strip()[:_LONGEST_CELL] for cell in row]
        if white or black or result:
            games.append(TypedGame(white, black, result, text("date"), round=round_, time_control=time_control))
    return games


def _start(files: Files, games: list[TypedGame]) -> Response:
    corrects = number("corrects") or 0
    try:
        draft = submissions.start(database(), user(), files, read_fields(request.form), corrects)
    except LedgerError as error:
        return _form_again(error, games)
    return _to_submission(draft)


def _form_again(error: LedgerError, games: list[TypedGame]) -> Response:
    fields = option_fields(user(), read_fields(request.form))
    shown = {"corrects": number("corrects") or 0, "fields": fields, "typed": request.form, "games": games}
    response = desk_page("new.html", form_problems=Problems(problems_of(error)), **shown)
    response.status_code = 400
    return response


def _to_submission(which: int, message: Phrase | None = None) -> Response:
    return to_desk(f"submissions/{which}", message)


@routes.get("/submissions/<int:which>")
@open_to("arbiter")
def review(which: int) -> Response:
    reviewed = submissions.review(database(), user(), which)
    may_alter = submissions.may_alter(user(), reviewed.submission)
    return desk_page(
        "submission.html",
        **vars(reviewed),
        may_alter=may_alter,
        fields=option_fields(user(), reviewed.options),
        control_for=partial(control_for, user=user(), may_set_options=may_alter),
    )


@routes.get("/submissions/<int:which>/files/<int:position>")
@open_to("arbiter")
def download(which: int, position: int) -> Response:
    _, files = submissions.contents(database(), user(), which)
    if position >= len(files):
        abort(404)
    name, data = files[position]
    return send_file(io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)


@routes.post("/submissions/<int:which>/choices")
@open_to("arbiter")
def set_options(which: int) -> Response:
    submissions.set_options(database(), user(), which, read_options_form(request.form))
    return _to_submission(which)


@routes.post("/submissions/<int:which>/remedy")
@open_to("arbiter")
def apply_remedy(which: int) -> Response:
    """The button that was pressed holds the fields that it sets."""
    fields = MultiDict(parse_qsl(text("fields"), keep_blank_values=True))
    submissions.set_options(database(), user(), which, read_fields(fields))
    return _to_submission(which)


@routes.post("/submissions/<int:which>/answers")
@open_to("arbiter")
def answer(which: int) -> Response:
    if text("forget"):
        submissions.forget_answers(database(), user(), which)
    else:
        submissions.set_options(database(), user(), which, read_fields(request.form))
    return _to_submission(which)


@routes.post("/submissions/<int:which>/send")
@open_to("arbiter")
def send(which: int) -> Response:
    submissions.send(database(), user(), which, text("note")[:_LONGEST_NOTE])
    return _to_submission(which, Phrase("Sent to the rating officer."))


@routes.post("/submissions/<int:which>/drop")
@open_to("arbiter")
def drop(which: int) -> Response:
    submissions.drop(database(), user(), which)
    return to_desk()


@routes.post("/submissions/<int:which>/accept")
@open_to("officer")
def accept(which: int) -> Response:
    try:
        submissions.accept(shown_ledger(), user(), which, text("reason")[:_LONGEST_NOTE])
    except NeedsReason:
        raise give_a_reason() from None
    return _to_submission(which, Phrase("Accepted."))


@routes.post("/submissions/<int:which>/return")
@open_to("officer")
def send_back(which: int) -> Response:
    submissions.send_back(database(), user(), which, text("response")[:_LONGEST_NOTE])
    return _to_submission(which, Phrase("Returned to the arbiter."))
