"""Remedies as the flags and commands that apply them."""

import re
import shlex
import sys
from collections.abc import Mapping

from ledger.messages import Blank, Remedy
from ledger.writers.text_table import one_line

# The options whose flag is not simply their name.
FLAGS = {"answers": "--answer", "address": "--db", "since": "--from"}
_BEFORE_THE_COMMAND = ("address",)

# PowerShell splits a bare word that begins with a dash, and zsh expands one that begins with "=".
_BARE = re.compile(r"[\w./][\w=:./+-]*")
_SPECIAL_TO_SH = re.compile(r'["$`\\!]')
# Also those of sh, for Git Bash. A backslash is harmless there, unless it is last.
_SPECIAL_ON_WINDOWS = re.compile(r'["$`!%“”„]')


def flag_of(option: str) -> str:
    return FLAGS.get(option, "--" + option.replace("_", "-"))


def as_flags(remedy: Remedy) -> str:
    """Flags to add to the same command or, for another action, a whole command."""
    leading: list[str] = []
    flags: list[str] = []
    for option, value in remedy.options.items():
        words = leading if option in _BEFORE_THE_COMMAND else flags
        words += _flag_words(flag_of(option), value)
    if not remedy.action:
        return " ".join([*leading, *flags])

    command = ["elobook", *leading, remedy.action]
    subject = [quoted(word) for word in remedy.subject]
    if any(word.startswith("-") for word in remedy.subject):
        return " ".join([*command, *flags, "--", *subject])  # Or it would be read as a flag.
    return " ".join([*command, *subject, *flags])


def _flag_words(flag: str, value: object) -> list[str]:
    if value is True:
        return [flag]
    if value is False:
        return [flag.replace("--", "--no-", 1)]
    if isinstance(value, Mapping):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [f"{flag} {quoted(item)}" for item in value]
    return [f"{flag} {quoted(value)}"]


def quoted(value: object) -> str:
    """One word for this system's shells. The value may come from a stranger's file, and the user will paste it."""
    text = one_line(str(value))
    if isinstance(value, Blank) or _BARE.fullmatch(text):
        return text
    if sys.platform == "win32":
        return _quoted_for_windows(text)
    if _SPECIAL_TO_SH.search(text):
        return shlex.quote(text)
    return f'"{text}"'


def _quoted_for_windows(text: str) -> str:
    """cmd and PowerShell share no way to quote some signs, so those go. Names are matched without punctuation."""
    text = _SPECIAL_ON_WINDOWS.sub(" ", text)
    if text.endswith("\\"):  # It would escape the closing quote.
        text = text.rstrip("\\") + "/"
    return f'"{text}"'
