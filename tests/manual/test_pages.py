"""The manual's examples, and the longer sessions in `sessions`, run as they are printed."""

import doctest
import re
import shutil

import pytest
import typer

from ledger.rules.settings import PRESETS, Rules
from ledger_cli.app import build
from tests.manual.pages import ROOT, all_flags, commands, fits, page


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("docs/club", "bare"),
        ("docs/federation", "bare"),
        ("docs/rules", "demo"),
        ("docs/lists", "demo"),
        ("docs/corrections", "demo"),
        ("tests/manual/sessions/club", "bare"),
        ("tests/manual/sessions/ladder", "bare"),
        ("tests/manual/sessions/federation", "bare"),
        ("tests/manual/sessions/monthly", "demo"),
        ("tests/manual/sessions/seasons", "demo"),
        ("tests/manual/sessions/exports", "demo"),
    ],
)
def test_a_page_runs_as_printed(request, monkeypatch, name, start):
    desk, text = request.getfixturevalue(start), page(f"{name}.md")
    desk.db = "elobook.db"
    ran = list(commands(text, desk, monkeypatch))
    assert len(ran) == len(re.findall(r"^\$ ", text, re.MULTILINE)) > 0
    for command, printed, output in ran:
        assert fits(printed, output), f"elobook {command}\n{output}"


def test_the_samples_readme_builds_the_demo_ledger(demo, monkeypatch):
    shutil.copytree(ROOT / "sample_data", demo.folder, dirs_exist_ok=True)
    by_hand = demo.at("by-hand.db")
    list(commands(page("sample_data/README.md"), by_hand, monkeypatch))
    assert [by_hand(each) for each in ("list", "event list")] == [demo(each) for each in ("list", "event list")]


def test_the_python_page(demo):
    examples = doctest.DocTestParser().get_doctest(page("docs/python.md").replace("```", ""), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, attempted > 10) == (0, True)


def test_the_reference_has_every_command_with_its_flags_and_no_others():
    sections = re.findall(r"^### ([a-z -]+)\n(.*?)(?=^#|\Z)", page("docs/commands.md"), re.MULTILINE | re.DOTALL)
    documented = {name: set(re.findall(r"--[a-z][a-z-]*", text)) for name, text in sections}
    assert documented == all_flags(typer.main.get_command(build([])))


def test_the_rules_page_has_every_setting_and_both_tables():
    text = page("docs/rules.md")
    assert [name for name in Rules.__dataclass_fields__ if f"`{name}`" not in text] == []
    fide = PRESETS["fide"]
    tops = [int(top) for top, _ in sorted(re.findall(r"\d+–(\d+) \| (\.\d\d)", text), key=lambda row: row[1])]
    assert tops == list(fide.table_a)
    assert [int(dp) for _, dp in sorted(re.findall(r"\| (\d+)% \| (\d+)", text), key=lambda row: int(row[0]))] == list(
        fide.table_b
    )


def anchors(path):
    headings = re.findall(r"^#+ (.*)", page(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {file}#{anchor}")
    assert broken == []
