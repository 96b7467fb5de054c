"""What a command says when Ctrl-C stops it. A library may be half loaded then, so this loads none until it must."""

import sys
from typing import TYPE_CHECKING, NoReturn

from ledger.messages import Phrase
from ledger_cli.output.progress_line import hide_progress

if TYPE_CHECKING:
    from ledger.store.database import Database


def end_interrupted(interruption: KeyboardInterrupt, database: "Database | None" = None) -> NoReturn:
    hide_progress()
    if database and database.commits:
        _print_stored(database)
    else:
        print(Phrase("Stopped. The ledger is as it was."), file=sys.stderr)
    for note in getattr(interruption, "__notes__", []):
        print(note, file=sys.stderr)
    sys.exit(130)


def _print_stored(database: "Database") -> None:
    from ledger.services.log.read import read_log
    from ledger_cli.output.log import log_lines
    from ledger_cli.output.terminal import say

    say(Phrase("Stopped, but not before a change was stored. The log now ends:"), error=True)
    say(*log_lines(read_log(database, database.commits)), error=True)
    database.close()
