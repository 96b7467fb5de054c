"""Uploading or pasting a report, and a submission's page, from its questions to its acceptance."""

import io
from functools import partial

from flask import Blueprint, abort, redirect, request, send_file
from werkzeug import Response

from ledger.language import speaking
from ledger.messages import Blank, Phrase, Remedy
from ledger.services.changes import NeedsReason
from ledger.services.desk import sending, submissions
from ledger.services.desk.night.drafts import start_correction
from ledger.services.desk.options import offered_options, stored_options, without_answers
from ledger.services.desk.review import review
from ledger.services.desk.submissions import ACCEPTED, DRAFT, FILES, NIGHT, PASTED
from ledger.web.desk.frame.access import database, open_to, user
from ledger.web.desk.frame.changes import give_a_reason
from ledger.web.desk.frame.fields import no_file, uploads
from ledger.web.desk.frame.forms import about, form_again, once, sent_form, wrong
from ledger.web.desk.frame.option_fields import option_fields, read_options, read_pairs
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.desk.frame.remedies import control_for
from ledger.web.serving import language, number, text

routes = Blueprint("submitting", __name__, url_prefix="/desk")
_LONGEST_NOTE = 2000


@routes.get("/submissions")
@open_to("arbiter")
def submission_list() -> Response:
    return desk_page("results/list.html", submissions=submissions.list_submissions(database(), user()))


@routes.get("/upload")
@open_to("arbiter")
def upload_form() -> Response:
    """A correction starts from the options, and any pasted text, of what it corrects."""
    corrects = number("corrects") or 0
    offered = offered_options(user())
    options = {}
    pasted = ""
    if corrects:
        earlier, files = submissions.contents(database(), user(), corrects)
        options = without_answers(stored_options(earlier))
        if earlier.state == ACCEPTED:
            options["replace"] = True
        if earlier.kind == PASTED and files:
            pasted = files[0][1].decode("utf-8-sig")
    fields = option_fields(offered, options | read_options(sent_form().typed, offered))
    return desk_page("results/upload.html", corrects=corrects, fields=fields, pasted=pasted)


@routes.post("/upload")
@open_to("arbiter")
@once
def upload() -> Response:
    kind = FILES
    files = uploads("files")
    if files and text("pasted"):
        raise wrong("pasted", "file-and-text", Phrase("Either choose a file or paste the text, but not both."))
    if text("pasted"):
        kind = PASTED
        with speaking(language()):
            files = [(str(Phrase("Pasted text")), request.form["pasted"].encode("utf-8-sig"))]
    if not files:
        raise no_file("files")
    options = read_options(request.form, offered_options(user()))
    return _to_submission(submissions.start(database(), user(), kind, files, options, number("corrects") or 0))


def _to_submission(which: int, said: Phrase | None = None) -> Response:
    return to_desk(f"submissions/{which}", said)


@routes.get("/submissions/<int:which>")
@open_to("arbiter")
def submission_page(which: int) -> Response:
    reviewed = review(database(), user(), which)
    submission = reviewed.submission
    if reviewed.night and reviewed.problems and submission.state == DRAFT:
        return to_desk(f"night/{submission.token}", check=1)
    offered = sending.options_of(user(), submission)
    if reviewed.receipt:
        for note in reviewed.receipt.warnings:
            note.remedies = [remedy for remedy in note.remedies if _can_be_taken_now(remedy)]
    options = reviewed.options
    if sent_form().problems:  # They may not have been stored.
        options = options | read_options(sent_form().typed, offered)
    return desk_page(
        "results/submission.html",
        **vars(reviewed),
        unmoved=reviewed.unmoved,
        may_alter=bool(offered),
        fields=option_fields(offered, options, [*reviewed.problems, *reviewed.questions]),
        control_for=partial(control_for, user=user(), offered=offered),
    )


def _can_be_taken_now(remedy: Remedy) -> bool:
    """Another action is the officer's, and one with no subject is for a game or a player that is not stored yet."""
    has_subject = bool(remedy.subject) and not isinstance(remedy.subject[0], Blank)
    return not remedy.action or (user().is_officer and has_subject)


@routes.get("/submissions/<int:which>/files/<int:position>")
@open_to("arbiter")
def download(which: int, position: int) -> Response:
    _, files = submissions.contents(database(), user(), which)
    if position >= len(files):
        abort(404)
    name, data = files[position]
    return send_file(io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)


def _keep_what_is_typed(which: int) -> bool:
    """The page is one form, so whichever button is pressed, its options, answers and note come too."""
    typed = sending.Alterations(
        options=read_options(request.form, offered_options(user())),
        note=text("note")[:_LONGEST_NOTE] if "note" in request.form else None,
        birth_years=read_pairs(request.form, "born"),
        forgets_answers=bool(text("forget")),
    )
    return sending.alter(database(), user(), which, typed)


@routes.post("/submissions/<int:which>/check")
@open_to("arbiter")
def check(which: int) -> Response:
    if not _keep_what_is_typed(which):
        return _to_submission(which, Phrase("This report has been sent or settled meanwhile, so it was left as it is."))
    if text("reason") or text("response"):
        return redirect(form_again(), 303)
    return _to_submission(which)


@routes.post("/submissions/<int:which>/correct")
@open_to("arbiter")
def correct(which: int) -> Response:
    _keep_what_is_typed(which)
    submission, _ = submissions.contents(database(), user(), which)
    if submission.kind != NIGHT:
        return to_desk("upload", corrects=which)
    with speaking(language()):
        draft = start_correction(database(), user(), which)
    return to_desk(f"night/{draft.token}")


@routes.post("/submissions/<int:which>/send")
@open_to("arbiter")
@once
def send(which: int) -> Response:
    _keep_what_is_typed(which)
    if sending.send(database(), user(), which, text("seen")):
        return _to_submission(which, Phrase("Sent to the rating officer."))
    return _to_submission(which, Phrase("It had been sent already. This is what was sent."))


@routes.post("/submissions/<int:which>/accept")
@open_to("officer")
@once
def accept(which: int) -> Response:
    _keep_what_is_typed(which)
    try:
        is_first = sending.accept(database(), user(), which, text("seen"), text("reason")[:_LONGEST_NOTE])
    except NeedsReason:
        raise give_a_reason() from None
    if not is_first:
        return _to_submission(which, Phrase("It had been accepted already. Its games are in the ledger, once."))
    submission, _ = submissions.contents(database(), user(), which)
    if submission.corrects:
        return _to_submission(which, Phrase("The correction is in the ledger."))
    return _to_submission(which, Phrase("The games are in the ledger."))


@routes.post("/submissions/<int:which>/return")
@open_to("officer")
def send_back(which: int) -> Response:
    with about("response"):
        submissions.send_back(database(), user(), which, text("response")[:_LONGEST_NOTE])
    return _to_submission(which, Phrase("Returned to the arbiter."))


@routes.post("/submissions/<int:which>/drop")
@open_to("arbiter")
def drop(which: int) -> Response:
    submissions.drop(database(), user(), which)
    return _to_submission(which)
