"""Forms that lose nothing and act once. Every post ends in a redirect, so that Back and reload always work."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import redirect, request
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.web.desk.frame.access import user
from ledger.web.desk.frame.memory import Memory
from ledger.web.serving import link, problems_of

_TICKETS = ("typed", "said")  # In an address: which form is to be filled in again, and what is to be told.


@dataclass(unsafe_hash=True)
class FieldProblem(Problem):
    """One that is shown beside a field."""

    field_name: str = ""


@dataclass
class SentForm:
    typed: MultiDict[str, str] = field(default_factory=MultiDict)
    problems: Sequence[Problem] = ()

    def size(self) -> int:
        """Roughly, in bytes."""
        return 10_000 + sum(200 + len(name) + len(value) for name, value in self.typed.items(multi=True))


class Problems:
    """A page's problems. Each field takes its own, and the top of the page shows the rest."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.rest = list(problems)
        self.count = len(self.rest)

    def take(self, name: str, codes: Sequence[str] = ()) -> list[Problem]:
        """Those that are about this field, or that have one of these codes."""
        own = [problem for problem in self.rest if getattr(problem, "field_name", "") == name or problem.code in codes]
        self.rest = [problem for problem in self.rest if problem not in own]
        return own


_sent_forms = Memory[SentForm](50_000_000, SentForm.size)  # By size, as even a stranger's form is kept.


@contextmanager
def about(name: str) -> Iterator[None]:
    """Puts any refusal beside that field."""
    try:
        yield
    except LedgerError as error:
        problems = [FieldProblem(**vars(problem), field_name=name) for problem in problems_of(error)]
        raise LedgerError(*problems) from None


def wrong(name: str, code: str, phrase: Phrase) -> LedgerError:
    return LedgerError(FieldProblem(code, phrase, field_name=name))


def this_page() -> str:
    """Its address within the desk. A post is about the page that holds its form."""
    if request.method == "POST":
        return request.form.get("from_page", "")
    query = [(name, value) for name, value in request.args.items(multi=True) if name not in _TICKETS]
    return f"{request.path.removeprefix('/desk/')}?{urlencode(query)}"


def desk_address(page: str, **query: Any) -> str:
    """Whatever `page` holds, this stays on the server."""
    parts = urlsplit(f"/desk/{page}")
    return link("desk", parts.path.removeprefix("/desk/"), **dict(parse_qsl(parts.query)) | query)


def form_again(problems: Sequence[Problem] = ()) -> str:
    """The address of the form that was just sent, filled in as it was. No password is kept."""
    typed = MultiDict((name, value) for name, value in request.form.items(multi=True) if "password" not in name)
    return desk_address(this_page(), typed=_sent_forms.keep(SentForm(typed, problems)))


def sent_form() -> SentForm:
    """What this page's form held, if the page is shown again. Otherwise it is empty."""
    return _sent_forms.get(request.args.get("typed", "")) or SentForm()


@dataclass
class _Sending:
    lock: threading.Lock = field(default_factory=threading.Lock)
    led_to: str = ""


_sendings = Memory[_Sending](1000)


def once(route: Callable[..., Response]) -> Callable[..., Response]:
    """A form that is sent twice, as by a double click, acts once. The second time leads where the first did."""

    @wraps(route)
    def acting_once(**path: Any) -> Response:
        sending = _sendings.first_under(_fingerprint(), _Sending())
        with sending.lock:
            sending.led_to = sending.led_to or route(**path).location
        return redirect(sending.led_to, 303)

    return acting_once


def _fingerprint() -> str:
    """Each showing of a form has a ticket of its own, so the same words on a fresh form do act again."""
    fields = list(request.form.items(multi=True))
    digest = hashlib.sha256(repr((user().token, request.path, fields)).encode())
    for _, upload in request.files.items(multi=True):
        digest.update(upload.read())
        upload.seek(0)
    return digest.hexdigest()
