"""Looking after the ledger: backups, the check, the studies of its ratings, and the website."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from flask import Blueprint, abort
from werkzeug import Response

from ledger import clock
from ledger.analysis.studies import STUDIES, is_installed, study_page
from ledger.errors import LedgerError
from ledger.language import speaking
from ledger.messages import Phrase, Plural
from ledger.services.admin import kept_backups
from ledger.services.admin.backups import back_up
from ledger.services.admin.verify import verify
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database, local
from ledger.web.desk.frame.downloads import download
from ledger.web.desk.frame.forms import Problems, about, once, wrong
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.serving import asked_speed, language, one_of, problems_of
from ledger.web.site.build import build_site

routes = Blueprint("keeping", __name__, url_prefix="/desk")
_STUDY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


@routes.get("/backups")
def backups() -> Response:
    ledger = database()
    kept = kept_backups.kept_backups(ledger)
    return desk_page(
        "backups.html", kept=kept, outdated=kept_backups.holding_erased(ledger), most=kept_backups.MOST_KEPT
    )


@routes.get("/backups/download")
def download_backup() -> Response:
    return download(f"elobook-backup-{clock.today()}.db", _write_backup)


def _write_backup(stream: BinaryIO) -> None:
    with TemporaryDirectory(prefix="elobook-") as folder:
        path = Path(folder, "backup.db")
        back_up(database(), path)
        _copy(path, stream)


def _copy(path: Path, stream: BinaryIO) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream)


@routes.post("/backups/delete")
@once
def delete_outdated_backups() -> Response:
    count = kept_backups.replace_those_holding_erased(database())
    said = Plural(
        "{count:,} backup is deleted, and a new one is made.",
        "{count:,} backups are deleted, and a new one is made.",
        count=count,
    )
    return to_desk("backups", said)


@routes.get("/verify")
def check() -> Response:
    return desk_page("verify.html", result=verify(database()))


@routes.get("/studies")
def studies() -> Response:
    name = one_of("study", *STUDIES)
    if not name or not is_installed():
        return desk_page("studies.html", is_installed=is_installed())
    from ledger.analysis.reports.html import write_html  # It needs the libraries.

    stream = io.BytesIO()
    try:
        with speaking(language()):
            write_html(study_page(name, database(), asked_speed()), stream)
    except LedgerError as error:
        return desk_page("studies.html", is_installed=True, form_problems=Problems(problems_of(error)))
    return Response(stream.getvalue(), mimetype="text/html", headers={"Content-Security-Policy": _STUDY_POLICY})


@routes.get("/site")
def site_form() -> Response:
    ledger = database().path or Path("elobook")
    return desk_page("site.html", folder=ledger.absolute().with_name(f"{ledger.stem}-site") if local() else "")


@routes.get("/site/download")
def download_site() -> Response:
    return download("ratings-site.zip", _write_site)


def _write_site(stream: BinaryIO) -> None:
    with TemporaryDirectory(prefix="elobook-") as folder:
        build_site(database(), Path(folder, "site"))
        _copy(Path(shutil.make_archive(f"{folder}/site", "zip", f"{folder}/site")), stream)


@routes.post("/site")
@once
def write_site_to_folder() -> Response:
    if not local():  # A server's folders are not the officer's.
        abort(404)
    folder = Path(fields.required("folder")).expanduser().absolute()
    try:
        with about("folder"):
            build_site(database(), folder)
    except OSError as error:
        phrase = Phrase("{path} cannot be written: {error}", path=folder, error=error.strerror)
        raise wrong("folder", "cannot-write", phrase) from None
    return to_desk("site", Phrase("The website is in {folder}. Open index.html there to see it.", folder=folder))
