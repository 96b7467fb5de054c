"""serve, site and user."""

import logging
import secrets
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.errors import LedgerError
from ledger.views.figures import plural
from ledger.writers.text_table import table
from ledger_cli import options as o
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.terminal import can_ask, hide_progress, say, show

app = typer.Typer()
user = typer.Typer(no_args_is_help=True, help="Accounts for the web desk.")
app.add_typer(user, name="user")

Name = Annotated[str, typer.Argument(metavar="NAME")]
FromStdin = Annotated[bool, typer.Option("--password-stdin", help="Read the password from standard input.")]


@app.command()
def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    behind_proxy: Annotated[
        bool, typer.Option("--behind-proxy", help="An HTTPS proxy on this machine is in front.")
    ] = False,
) -> None:
    """Serve the public pages, the API and the desk."""
    from waitress import create_server

    from ledger.store.database import Database
    from ledger.web.app import UPLOAD_MEGABYTES, create_app

    application = create_app(Database(context.obj), behind_proxy)
    proxy = (
        {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        if behind_proxy
        else {}
    )
    # A little over the application's limit, so that a file just too large gets its page.
    limits = {"threads": 8, "connection_limit": 400, "max_request_body_size": 2 * UPLOAD_MEGABYTES * 2**20}
    try:
        server = create_server(application, host=host, port=port, ident="elobook", **limits, **proxy)
    except (OSError, ValueError) as error:
        raise LedgerError(f"Cannot listen on {host}, port {port}: {error}. Try another --port") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A queue is no fault.
    say(f"Serving on http://{host}:{getattr(server, 'effective_port', port)}/ (Ctrl+C stops it)")
    if host not in ("127.0.0.1", "localhost", "::1") and not behind_proxy:
        say("This is plain HTTP, so passwords cross the network unprotected: put an HTTPS proxy in front.", error=True)
    sys.stdout.flush()
    server.run()


@app.command()
def site(
    context: typer.Context, folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: o.Json = False
) -> None:
    """Write the lists, players and events as a static site."""
    from ledger.web.site import build_site

    written, removed = build_site(o.database(context), folder)
    line = f"Wrote {plural(written, 'file')}, removed {removed:,}. Open {folder / 'index.html'}"
    show({"written": written, "removed": removed}, as_json, lambda _: iter([line]))


def _password(from_stdin: bool) -> tuple[str, list[str]]:
    """Never from an argument, which other users of the machine could see."""
    hide_progress()
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n"), []
    if can_ask():
        return typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True), []
    made_up = secrets.token_urlsafe(12)
    return made_up, [f"Password, shown only now: {made_up}"]


@user.command()
def add(
    context: typer.Context,
    name: Name,
    role: Annotated[
        Literal["arbiter", "officer"], typer.Option(help="An arbiter submits; the officer decides.")
    ] = "arbiter",
    from_stdin: FromStdin = False,
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Add an account. The password is asked for or, with no terminal, made up and shown once."""
    from ledger.services.desk.users import add_user

    secret, notes = _password(from_stdin)
    outcome = add_user(o.database(context), name, role, secret, o.consent("", dry_run))
    outcome.notes += notes
    show(outcome, as_json, outcome_lines)


@user.command()
def password(
    context: typer.Context,
    name: Name,
    from_stdin: FromStdin = False,
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Change a password, which ends that user's logins."""
    from ledger.services.desk.users import set_password

    secret, notes = _password(from_stdin)
    outcome = set_password(o.database(context), name, secret, o.consent("", dry_run))
    outcome.notes += notes
    show(outcome, as_json, outcome_lines)


@user.command()
def remove(context: typer.Context, name: Name, dry_run: o.DryRun = False, as_json: o.Json = False) -> None:
    """Remove an account, which ends its logins."""
    from ledger.services.desk.users import remove_user

    show(remove_user(o.database(context), name, o.consent("", dry_run)), as_json, outcome_lines)


@user.command("list")
def list_(context: typer.Context, as_json: o.Json = False) -> None:
    """The accounts and their roles."""
    from ledger.services.desk.users import list_users

    found = list_users(o.database(context))
    lines = table(["Name", "Role"], [list(each.values()) for each in found]) or "No users: `elobook user add` adds one."
    show(found, as_json, lambda _: iter([lines]))
