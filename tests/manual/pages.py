"""Runs a page of the manual as its reader would.

A `console` block's commands are run, and what is printed under one must be its output, where a line of `...` stands
for any lines. `<!-- file: NAME -->` saves the block or table that follows, and `<!-- today: DATE -->` sets the date.
"""

import datetime
import re
from pathlib import Path

import openpyxl

from ledger import clock

ROOT = Path(__file__).parents[2]
_STEP = re.compile(
    r"<!-- today: (?P<today>\S+) -->"
    r"|<!-- file: (?P<name>\S+) -->\n+(?:```\w*\n(?P<text>.*?)```|(?P<table>(?:\|[^\n]*\n)+))"
    r"|```console\n(?P<session>.*?)```",
    re.DOTALL,
)


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def set_today(monkeypatch, day):
    monkeypatch.setattr(clock, "today", lambda: datetime.date.fromisoformat(day))


def _save_sheet(table, path):
    book = openpyxl.Workbook()
    for line in table.splitlines():
        if not line.startswith("|-"):
            cells = (cell.strip() for cell in line.strip("|").split("|"))
            is_date = re.compile(r"\d{4}-\d\d-\d\d").fullmatch
            book.active.append([datetime.date.fromisoformat(cell) if is_date(cell) else cell for cell in cells])
    book.save(path)


def commands(text, desk, monkeypatch):
    """Each command with what the page prints under it, and what it really printed."""
    for step in _STEP.finditer(text):
        if step["today"]:
            set_today(monkeypatch, step["today"])
        elif step["table"]:
            _save_sheet(step["table"], desk.folder / step["name"])
        elif step["name"]:
            (desk.folder / step["name"]).write_text(step["text"], encoding="utf-8")
        else:
            for command, printed in re.findall(r"^\$ elobook (.*)\n((?:(?!\$ ).*\n)*)", step["session"], re.MULTILINE):
                done = desk.attempt(command)
                assert done.code == ("Nothing was changed" in printed), (command, done)
                yield command, printed, (done.out + done.err).replace("\r\n", "\n")


def fits(printed, output):
    lines = (r"(?:.*\n)*" if line.strip() == "..." else re.escape(line + "\n") for line in printed.splitlines())
    return not printed or bool(re.fullmatch("".join(lines), output))


def all_flags(command, words=()):
    if hasattr(command, "commands"):
        return {k: v for name, each in command.commands.items() for k, v in all_flags(each, (*words, name)).items()}
    flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
    return {" ".join(words): {flag for flag in flags if flag.startswith("--")}}
