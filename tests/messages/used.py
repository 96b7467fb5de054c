"""Every phrase in the source and the templates. To list what a catalogue lacks or has left over:

python -m tests.messages.used [PATH...]
"""

import ast
import sys
from collections import defaultdict
from pathlib import Path

from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[2]
SOURCES = sorted([*ROOT.glob("ledger/**/*.py"), *ROOT.glob("cli/**/*.py")])
TEMPLATES = sorted(ROOT.glob("ledger/**/*.html"))
CATALOGUES = sorted(ROOT.glob("ledger/translations/ja/*.po"))


def calls(*names):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield path, node


def used():
    """Each template, or pair of them for a plural, with the files that use it."""
    places = defaultdict(set)
    for path, call in calls("Phrase", "Plural"):
        assert all(isinstance(each, ast.Constant) for each in call.args), f"{path}:{call.lineno}: write it out"
        templates = tuple(each.value for each in call.args)
        places[templates if call.func.id == "Plural" else templates[0]].add(path)
    for path in TEMPLATES:
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "t" and isinstance(call.args[0], nodes.Const):
                places[call.args[0].value].add(path)
    return places


def translated():
    """Each catalogue's path, template and translation."""
    for path in CATALOGUES:
        with path.open("rb") as file:
            for message in read_po(file):
                text = message.string[0] if message.pluralizable else message.string
                if message.id and text and not message.fuzzy:
                    yield path, message.id, text


if __name__ == "__main__":
    wanted = [Path(each).resolve() for each in sys.argv[1:]] or [ROOT]
    places = used()
    known = {template: path for path, template, _ in translated()}
    for template, paths in places.items():
        if template not in known and any(path.is_relative_to(each) for path in paths for each in wanted):
            print(f"missing for {min(paths).relative_to(ROOT)}: {template!r}")
    for template, path in known.items():
        if template not in places and any(path.is_relative_to(each) for each in wanted):
            print(f"left over in {path.name}: {template!r}")
