"""A remedy's text may come from a stranger's file, and is pasted into a shell."""

import shutil
import subprocess
import sys

import pytest

from ledger.messages import Blank, Phrase, SetOption, TakeAction
from ledger_cli.output.remedies import as_flags, quoted

DO_IT = Phrase("Do it")
NAMES = [
    "Alder, Ann",
    "O'Hara",
    'Bo "Rook" Birch',
    "Cup (U12) & Plate; A|B <1700> #2",
    "$HOME $(echo x) `echo x`",
    "100% Blitz!",
    "it's $5",
    "*",
    "~",
    "{a,b}",
    "=ls",
    "-1700",
    "C:\\results\\",
    "霧城　葵",
    "“Rook”",
    "",
]


def pasted_into_sh(command, folder):
    """The arguments that elobook would get."""
    script = f"elobook() {{ printf '%s\\0' \"$@\"; }}\n{command}"
    done = subprocess.run(["sh", "-c", script], capture_output=True, check=True, cwd=folder)
    return done.stdout.decode().split("\0")[:-1]


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize("name", NAMES)
def test_sh_reads_each_value_as_it_was(tmp_path, name):
    (tmp_path / "a-file-for-the-star").touch()
    flags = as_flags(SetOption(DO_IT, new=[name], match={name: "7"}))
    assert pasted_into_sh(f"elobook {flags}", tmp_path) == ["--new", name, "--match", f"{name}=7"]
    assert pasted_into_sh(as_flags(TakeAction(DO_IT, "player show", name)), tmp_path)[-1] == name


def test_a_subject_that_begins_with_a_dash_is_not_read_as_a_flag(club):
    club("game add A B 1-0 --date 2026-01-10 --event=-1700")
    command = as_flags(TakeAction(DO_IT, "event correct", "-1700", name="-1800"))
    assert command == 'elobook event correct --name "-1800" -- "-1700"'
    club(command.removeprefix("elobook "))
    assert [event["name"] for event in club.json("event list")] == ["-1800"]


def test_a_value_stays_on_one_line():
    assert quoted("Ann\r\nAlder\x1b") == '"Ann  Alder "'


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("O'Hara & Co (A|B) ^<1>", '"O\'Hara & Co (A|B) ^<1>"'),
        ("C:\\Club files\\march.csv", '"C:\\Club files\\march.csv"'),
        ("C:\\Club files\\", '"C:\\Club files/"'),
        ('Bo "Rook" “Birch”', '"Bo  Rook   Birch "'),
        ("%PATH% $env:PATH `n !x!", '" PATH   env:PATH  n  x "'),
        ("a,b", '"a,b"'),
        ("@name", '"@name"'),
        ("-a.b", '"-a.b"'),
    ],
)
def test_on_windows_nothing_is_left_that_cmd_or_powershell_would_act_on(monkeypatch, text, word):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(text) == word


@pytest.mark.parametrize(
    ("remedy", "flags"),
    [
        (SetOption(DO_IT, early=True, season=False), "--early --no-season"),
        (SetOption(DO_IT, answers={"q1": "a", "q2": "b"}), "--answer q1=a --answer q2=b"),
        (SetOption(DO_IT, reason=Blank('"why"')), '--reason "why"'),
        (TakeAction(DO_IT, "event correct", 7, list="own"), "elobook event correct 7 --list own"),
        (TakeAction(DO_IT, "init", address="new.db", rules="club"), "elobook --db new.db init --rules club"),
    ],
)
def test_options_become_flags(remedy, flags):
    assert as_flags(remedy) == flags
