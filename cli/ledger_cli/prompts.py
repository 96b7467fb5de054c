"""Reading what the user types. Prompts go to standard error, as standard output may hold a JSON document."""

import sys
import unicodedata
from getpass import getpass

from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger_cli.output.progress_line import hide_progress
from ledger_cli.output.terminal import as_text, say

_YES = ("y", "yes", "はい")


class Stopped(LedgerError):
    """The user chose not to go on."""

    def __init__(self) -> None:
        super().__init__(Problem("stopped", Phrase("Stopped. Nothing was changed.")))


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def half_width(text: str) -> str:
    """A Japanese keyboard types "１" for "1"."""
    return unicodedata.normalize("NFKC", text)


def read_reply(prompt: Phrase) -> str:
    """One line. The end of input stops the command."""
    hide_progress()
    print(as_text([prompt]), end=" ", file=sys.stderr, flush=True)
    reply = sys.stdin.readline()
    if not reply:
        say("", error=True)
        raise Stopped
    return reply.strip()


def confirm(question: Phrase) -> None:
    """Anything but yes stops the command."""
    reply = read_reply(Phrase("{question} [y/N]:", question=question))
    if half_width(reply).lower() not in _YES:
        raise Stopped


def read_new_password() -> str:
    """Typed twice, unseen."""
    while True:
        password = _read_unseen(Phrase("Password:"))
        if not password:
            continue
        if password == _read_unseen(Phrase("Repeat for confirmation:")):
            return password
        say(Phrase("The two passwords differ."), error=True)


def read_piped_password() -> str:
    """UTF-8 from a file or a pipe, whatever Windows' code page is. Misread, it would never log in."""
    line = sys.stdin.buffer.readline()
    try:
        return line.decode(sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        phrase = Phrase("The password is not UTF-8 text. Save it as UTF-8, or type it when asked.")
        raise LedgerError(Problem("password-not-utf8", phrase)) from None


def _read_unseen(prompt: Phrase) -> str:
    hide_progress()
    try:
        return getpass(f"{prompt} ")
    except EOFError:
        say("", error=True)
        raise Stopped from None
