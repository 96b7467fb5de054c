"""Showing a desk page, and leading to one with something to tell."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import redirect, request
from flask_wtf.csrf import generate_csrf
from werkzeug import Response
from werkzeug.datastructures import CombinedMultiDict

from ledger.messages import Phrase
from ledger.services.desk.games import RESULT_WORDS
from ledger.views.records import Outcome
from ledger.views.rule_labels import with_labels
from ledger.web.desk.frame import upload_limit
from ledger.web.desk.frame.access import local, user_if_any
from ledger.web.desk.frame.forms import Problems, desk_address, sent_form, this_page
from ledger.web.desk.frame.memory import Memory, new_ticket
from ledger.web.desk.frame.remedies import control_for
from ledger.web.serving import page

_said = Memory[Phrase | Outcome](200)


def desk_page(template: str, /, **context: Any) -> Response:
    sent = sent_form()
    shared = {
        "user": user_if_any(),
        "local": local(),
        "csrf_token": generate_csrf(),
        "ticket": new_ticket(),
        "this_page": this_page(),
        "player_page": player_page,
        "desk_address": desk_address,
        "typed": sent.typed,
        "filled": CombinedMultiDict([sent.typed, request.args]),  # A link may fill in a form, too.
        "result_words": RESULT_WORDS,
        "upload_limit": upload_limit,
        "with_labels": with_labels,
        "form_problems": Problems(sent.problems),
        "said": _said.get(request.args.get("said", "")),
        "control_for": partial(control_for, user=user_if_any()),
    }
    return Response(page(f"desk/{template}", **shared | context), 400 if sent.problems else 200, mimetype="text/html")


def to_desk(path: str = "", said: Phrase | Outcome | None = None, **query: Any) -> Response:
    ticket = _said.keep(said) if said else ""
    return redirect(desk_address(path, said=ticket, **query), 303)


def player_page(player_id: str) -> str:
    return f"player?{urlencode({'who': player_id})}"
