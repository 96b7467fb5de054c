"""What a command says when Ctrl-C stops it."""

from ledger.messages import Phrase
from ledger.services.log.read import read_log
from ledger.store.database import Database
from ledger_cli.output.log import log_lines
from ledger_cli.output.terminal import say


def print_interruption(database: Database | None) -> None:
    if database is None or not database.commits:
        say(Phrase("Stopped. The ledger is as it was."), error=True)
        return
    say(Phrase("Stopped, but not before a change was stored. The log now ends:"), error=True)
    say(*log_lines(read_log(database, database.commits)), error=True)
    database.close()
