"""Remedies as the flags and commands that apply them."""

import re
import shlex
import sys
from collections.abc import Iterator, Mapping

from ledger.messages import Blank, Remedy

# The options whose flag is not simply their name.
FLAGS = {"answers": "--answer", "address": "--db", "since": "--from"}
_BARE = re.compile(r"[\w=:./+-]+")
_SPECIAL_IN_QUOTES = re.compile(r'["$`\\!%“”„]')  # To sh, cmd or PowerShell.


def flag_of(option: str) -> str:
    return FLAGS.get(option, "--" + option.replace("_", "-"))


def as_flags(remedy: Remedy) -> str:
    words = ["elobook", remedy.action] if remedy.action else []
    words += map(_quoted, remedy.subject)
    for option, value in remedy.options.items():
        words += _flag_words(flag_of(option), value)
    return " ".join(words)


def _flag_words(flag: str, value: object) -> Iterator[str]:
    if value is True:
        yield flag
    elif isinstance(value, Mapping):
        yield from (f"{flag} {_quoted(f'{key}={each}')}" for key, each in value.items())
    elif isinstance(value, list | tuple):
        yield from (f"{flag} {_quoted(each)}" for each in value)
    else:
        yield f"{flag} {_quoted(value)}"


def _quoted(value: object) -> str:
    """The value may come from a stranger's file, and the user will paste it into a shell."""
    text = str(value)
    if isinstance(value, Blank) or _BARE.fullmatch(text):
        return text
    if not _SPECIAL_IN_QUOTES.search(text):
        return f'"{text}"'
    if sys.platform == "win32":
        # cmd and PowerShell share no way to quote these. Names are matched without their punctuation.
        return f'"{_SPECIAL_IN_QUOTES.sub(" ", text.replace(chr(92), "/"))}"'
    return shlex.quote(text)
