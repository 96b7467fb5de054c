"""Every message is data, exists in Japanese, and offers only remedies that exist."""

import ast
import re
from collections import Counter
from string import Formatter

import typer

from ledger.services.log.wording import WORDING
from ledger_cli.app import build
from ledger_cli.output.remedies import flag_of
from tests.manual.pages import all_flags
from tests.messages.used import ROOT, SOURCES, TEMPLATES, calls, translated, used

FLAG_OR_COMMAND = re.compile(r"(?<![\w-])--[a-z]{2}|`elobook |\belobook (import|player|event|game|list|publish|rules)")


def placeholders(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_the_japanese_catalogues_hold_every_phrase_once_and_nothing_else():
    counts = Counter(template for _, template, _ in translated())
    assert [template for template in used() if template not in counts] == [], "Add these to ledger/translations/ja"
    assert list(counts.keys() - used().keys()) == [], "Remove these from ledger/translations/ja"
    assert [template for template, count in counts.items() if count > 1] == []


def test_each_translation_keeps_its_placeholders():
    for _, template, text in translated():
        english = template if isinstance(template, str) else template[1]
        assert placeholders(text) == placeholders(english), english


def test_each_phrase_is_given_its_values():
    for path, call in calls("Phrase", "Plural"):
        given = {keyword.arg for keyword in call.keywords}
        needed = {name for template in call.args for name, _ in placeholders(template.value)}
        is_filled_later = None in given or (
            not given and (".filled(" in path.read_text("utf-8") or "wording" in path.parts)
        )
        assert is_filled_later or needed <= given, f"{path}:{call.lineno}"


def test_no_english_sentence_passes_as_verbatim_text():
    for path, call in calls("Verbatim"):
        literals = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
        assert not re.search(r"\b[a-z]{2,} [a-z]{2,}\b", " | ".join(map(str, literals))), f"{path}:{call.lineno}"


def test_nothing_below_the_command_line_names_a_flag_or_a_command():
    for path in SOURCES:
        if path.is_relative_to(ROOT / "ledger"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    assert not FLAG_OR_COMMAND.search(node.value), f"{path}:{node.lineno}"
    for path in TEMPLATES:
        without_styles = re.sub(r"(?s)<style>.*?</style>", "", path.read_text(encoding="utf-8"))
        assert not FLAG_OR_COMMAND.search(without_styles), path
    assert [text for _, _, text in translated() if "`elobook" in text] == []


def test_each_remedy_names_a_real_command_and_real_flags():
    commands = all_flags(typer.main.get_command(build([])))
    any_command = {"--db"}.union(*commands.values())
    for path, call in calls("SetOption", "TakeAction"):
        flags = {flag_of(keyword.arg) for keyword in call.keywords if keyword.arg}
        known = commands[call.args[1].value] if call.func.id == "TakeAction" else any_command
        assert flags <= known, f"{path}:{call.lineno}"


def test_each_log_code_has_its_wording():
    codes = {call.args[0].value for _, call in calls("LogText") if isinstance(call.args[0], ast.Constant)}
    assert codes - WORDING.keys() == set()
