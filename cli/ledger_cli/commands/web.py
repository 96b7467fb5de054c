"""serve, site and user."""

import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.errors import LedgerError
from ledger.messages import Blank, Note, Phrase, Plural, Problem, SetOption, TakeAction
from ledger_cli.options import (
    DryRun,
    Json,
    consent,
    database,
)
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.tables import table
from ledger_cli.output.terminal import say, show
from ledger_cli.prompts import can_ask, read_new_password, read_piped_password

app = typer.Typer()
user = typer.Typer(no_args_is_help=True, help="Accounts for the web desk.")
app.add_typer(user, name="user")

Name = Annotated[str, typer.Argument(metavar="NAME")]
FromStdin = Annotated[bool, typer.Option("--password-stdin", help="Read the password from standard input.")]
_ROLES = {"arbiter": Phrase("arbiter"), "officer": Phrase("officer")}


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
    from ledger.store.database import Database
    from ledger.web.app import create_app
    from ledger.web.server import LOOPBACK, trusting_a_proxy, web_server

    application = create_app(Database(context.obj), behind_proxy)
    proxy = trusting_a_proxy(host) if behind_proxy else {}
    try:
        server = web_server(application, host=host, port=port, **proxy)
    except (OSError, ValueError) as error:
        phrase = Phrase("Cannot listen on {host}, port {port}: {cause}", host=host, port=port, cause=error)
        remedy = SetOption(Phrase("Try another port"), port=Blank("N"))
        raise LedgerError(Problem("cannot-listen", phrase, remedies=[remedy])) from None
    shown_host = f"[{host}]" if ":" in host else host
    address = f"http://{shown_host}:{getattr(server, 'effective_port', port)}/"
    say(Phrase("Serving on {address} (Ctrl+C stops it)", address=address))
    if host not in LOOPBACK and not behind_proxy:
        warning = Phrase("This is plain HTTP, so passwords cross the network unprotected: put an HTTPS proxy in front.")
        say(warning, error=True)
    sys.stdout.flush()
    server.run()


@app.command()
def site(context: typer.Context, folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: Json = False) -> None:
    """Write the lists, players and events as a static site."""
    from ledger.web.site.build import build_site

    ledger = database(context)
    written, removed = build_site(ledger, folder)
    line = Plural(
        "Wrote {count:,} file, removed {removed:,}. Open {page}",
        "Wrote {count:,} files, removed {removed:,}. Open {page}",
        count=written,
        removed=removed,
        page=folder / "index.html",
    )
    show({"written": written, "removed": removed}, as_json, lambda _: [line])
    if ledger.path and ledger.path.resolve().is_relative_to(folder.resolve()):
        warning = Phrase("Do not upload this folder: the ledger is in it, and is private. Give the site its own.")
        print(warning, file=sys.stderr)


def _password(from_stdin: bool) -> tuple[str, list[Note]]:
    """Never from an argument, which other users of the machine could see."""
    if from_stdin:
        return read_piped_password(), []
    if can_ask():
        return read_new_password(), []
    made_up = secrets.token_urlsafe(12)
    return made_up, [Note("password-made-up", Phrase("Password, shown only now: {password}", password=made_up))]


@user.command()
def add(
    context: typer.Context,
    name: Name,
    role: Annotated[
        Literal["arbiter", "officer"], typer.Option(help="An arbiter submits; the officer decides.")
    ] = "arbiter",
    from_stdin: FromStdin = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Add an account. The password is asked for or, with no terminal, made up and shown once."""
    from ledger.services.desk.users import add_user

    secret, notes = _password(from_stdin)
    outcome = add_user(database(context), name, role, secret, consent("", dry_run))
    outcome.notes += notes
    show(outcome, as_json, outcome_lines)


@user.command()
def password(
    context: typer.Context,
    name: Name,
    from_stdin: FromStdin = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Change a password, which ends that user's logins."""
    from ledger.services.desk.users import set_password

    secret, notes = _password(from_stdin)
    outcome = set_password(database(context), name, secret, consent("", dry_run))
    outcome.notes += notes
    show(outcome, as_json, outcome_lines)


@user.command()
def remove(context: typer.Context, name: Name, dry_run: DryRun = False, as_json: Json = False) -> None:
    """Remove an account, which ends its logins."""
    from ledger.services.desk.users import remove_user

    show(remove_user(database(context), name, consent("", dry_run)), as_json, outcome_lines)


@user.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """The accounts and their roles."""
    from ledger.services.desk.users import list_users

    show(list_users(database(context)), as_json, _user_lines)


def _user_lines(users: list[dict[str, str]]) -> Iterator[object]:
    if users:
        rows = [(account["name"], _ROLES[account["role"]]) for account in users]
        yield table([Phrase("User name"), Phrase("Role")], rows)
    else:
        remedy = TakeAction(Phrase("Add an account"), "user add", Blank("NAME"))
        yield Note("no-users", Phrase("No users."), remedies=[remedy])
