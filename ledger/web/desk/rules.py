"""Showing and changing the rating rules."""

import json
import re
from dataclasses import asdict
from itertools import combinations
from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from ledger.dates import parse_month
from ledger.errors import Refused
from ledger.language import speaking
from ledger.messages import Phrase, Problem, Series
from ledger.readers import text_of
from ledger.records import Speed
from ledger.rules.settings import PRESETS
from ledger.rules.settings_file import rules_to_toml
from ledger.services.admin.rules import RulesSource, RulesText, rules_in_force, set_rules, try_rules
from ledger.views.rule_labels import GROUPS, LABELS, TABLES, with_labels
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.changes import Proposal, propose
from ledger.web.desk.frame.downloads import download
from ledger.web.desk.frame.forms import FieldProblem
from ledger.web.desk.frame.pages import desk_page
from ledger.web.serving import front, language, one_of, text

routes = Blueprint("rules", __name__, url_prefix="/desk/rules")
_EXAMPLES = asdict(PRESETS["fide"])  # For each setting's type.
_PAIRS = ("minimum_minutes", "start_by_age")


@routes.get("")
def rules_page() -> Response:
    rules, _ = rules_in_force(database())
    preset = next((name for name, preset_rules in PRESETS.items() if preset_rules == rules), "")
    return desk_page("rules.html", preset=preset)


@routes.post("/preset")
def choose_preset() -> Response:
    fields.required("preset")
    return _propose(one_of("preset", *PRESETS) or "")


@routes.get("/settings")
def settings_form() -> Response:
    rules, _ = rules_in_force(database())
    values = {name: _as_field(name, value) for name, value in asdict(rules).items() if name not in TABLES}
    return desk_page("rule_settings.html", groups=GROUPS, values=values, pairs=_PAIRS, speed_sets=_speed_sets())


def _speed_sets() -> list[tuple[str, Phrase]]:
    sets = [speeds for count in (3, 2, 1) for speeds in combinations(Speed, count)]
    return [(",".join(speed.text for speed in speeds), Series(speed.title for speed in speeds)) for speeds in sets]


def _as_field(name: str, value: Any) -> Any:
    if name in _PAIRS:
        return ", ".join(f"{first}: {second}" for first, second in value)
    if name == "speeds":
        return ",".join(speed.text for speed in Speed if speed.text in value)
    return value


def _from_field(name: str) -> Any:
    """What makes no sense is passed on as it is, for the rules' own checks to refuse."""
    typed = text(name)
    if name in _PAIRS:
        return [[_number(part) for part in re.split("[:：]", pair)] for pair in re.split("[,、]", typed) if pair]
    if name == "speeds":
        return typed.split(",")
    if isinstance(_EXAMPLES[name], bool):
        return bool(typed)
    return _number(typed) if isinstance(_EXAMPLES[name], int) else typed


def _number(typed: str) -> int | str:
    return int(typed) if re.fullmatch(r" *-?\d{1,9} *", typed) else typed


@routes.post("/settings")
def change_settings() -> Response:
    changed = [name for name in LABELS if fields.is_changed(name)]
    lines = [f"{name} = {json.dumps(_from_field(name), ensure_ascii=False)}" for name in changed]
    try:
        return _propose(RulesText("", "\n".join(lines)))
    except Refused as refusal:
        raise Refused(map(_beside_its_setting, refusal.problems)) from None


def _beside_its_setting(problem: Problem) -> Problem:
    if problem.code != "bad-setting":
        return problem
    name = str(problem.phrase.values["key"])
    advice: Any = with_labels(problem.phrase.values["advice"])
    if name in _PAIRS:
        advice = Phrase("Write pairs such as 11: 800, 17: 1100, with no rating below the lowest.")
    return FieldProblem(problem.code, advice, field_name=name)


@routes.get("/file")
def file_form() -> Response:
    return desk_page("rule_file.html")


@routes.get("/download")
def download_file() -> Response:
    rules, title = rules_in_force(database(), fields.month("list"))
    with speaking(language()):
        data = rules_to_toml(rules, str(title)).encode()
    return download("rules.toml", lambda stream: stream.write(data))


@routes.post("/file")
def upload_file() -> Response:
    upload = request.files.get("file")
    if not upload or not upload.filename:
        raise fields.no_file("file")
    return _propose(RulesText(upload.filename, text_of(upload.read())))


def _propose(source: RulesSource) -> Response:
    since = fields.month("since")
    is_for_coming_list = bool(front().coming) and since in (None, parse_month(front().coming))
    return propose(
        Proposal(
            Phrase("Change the rules"),
            lambda ledger, consent: set_rules(ledger, source, since, consent),
            then="rules",
            template="confirm_rules.html",
            context=lambda ledger: {"trial": try_rules(ledger, source) if is_for_coming_list else None},
        )
    )
