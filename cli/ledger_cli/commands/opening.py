"""open."""

import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.messages import Phrase
from ledger_cli.output.terminal import say

if TYPE_CHECKING:
    from ledger.web.local.keys import Keys, KeyStore

app = typer.Typer()


@app.command("open")
def open_(
    context: typer.Context,
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="The ledger, which need not exist yet.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Do everything in a browser on this computer. With no ledger yet, it starts one."""
    import socket

    from ledger.store.database import Database
    from ledger.web.local.gate import Gate
    from ledger.web.local.keys import Keys, KeyStore
    from ledger.web.local.switchboard import Switchboard
    from ledger.web.server import web_server

    database = Database(file or context.obj)
    store = KeyStore(database)
    with store.starting:
        if keys := store.claim():
            _invite(store, keys, no_browser)
            say(Phrase("The ledger is open already, in another window. Keep that one open while you work."))
            return
        context.call_on_close(store.release)
        listener = socket.create_server(("127.0.0.1", 0))
        keys = Keys(port=listener.getsockname()[1])
        server = web_server(Gate(keys, Switchboard(database, keys.prefix, store.sample)), sockets=[listener])
        store.save(keys)
    _invite(store, keys, no_browser)
    say(Phrase("Keep this window open while you work. Every change is saved at once, and Ctrl+C stops it."))
    sys.stdout.flush()
    server.run()


def _invite(store: "KeyStore", keys: "Keys", no_browser: bool) -> None:
    link = keys.new_link()
    say(Phrase("This link lets you in, once:"), link)
    if not no_browser:  # In a thread, as some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[store.page_leading_to(link)]).start()
