"""Gathers the commands, and turns refusals into messages and exit codes."""

import sys
from importlib import import_module
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup
from typer.exceptions import TyperException

from ledger.errors import LedgerError
from ledger.language import set_language
from ledger_cli.output.interruptions import end_interrupted

# Each module's commands. Typer is slow to build them, so a run loads only the module that it needs.
MODULES = {
    "opening": ("open",),
    "start": ("demo", "init", "settings"),
    "imports": ("import", "undo"),
    "lists": ("status", "preview", "publish", "unpublish", "list"),
    "report": ("report",),
    "players": ("player",),
    "events": ("event", "game"),
    "calc": ("calc",),
    "rules": ("rules",),
    "safety": ("verify", "log", "changes", "backup", "restore", "copy"),
    "web": ("serve", "site", "user"),
    "analyse": ("analyse",),
}
_OPTIONS_WITH_VALUES = ("--db", "--language")


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"elobook {version('elobook')}")
        raise typer.Exit


def _options(
    context: typer.Context,
    db: Annotated[
        str, typer.Option(envvar="ELOBOOK_DB", metavar="PATH|URL", help="The ledger: a file or a postgresql:// URL.")
    ] = "elobook.db",
    language: Annotated[
        Literal["en", "ja"],
        typer.Option(envvar="ELOBOOK_LANGUAGE", case_sensitive=False, help="The language of messages."),
    ] = "en",
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A chess rating ledger for clubs and federations. New here? Run `elobook open`, or `elobook demo`."""
    context.obj = db
    set_language(language)


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (LedgerError, OSError, UnicodeEncodeError) as error:
            from ledger_cli.output.refusals import print_refusal

            print_refusal(error, as_json=ctx.meta.get("as_json", False))
            sys.exit(1)
        except KeyboardInterrupt as interruption:
            end_interrupted(interruption, ctx.meta.get("database"))
        except TyperException as error:
            from ledger.store.database import shown_address

            error.message = shown_address(error.message)  # It may quote a misplaced URL.
            _explain_misplaced_option(error)
            raise


def _explain_misplaced_option(error: Any) -> None:
    """Typer would say that there is no such option."""
    option = getattr(error, "option_name", None)
    if option in _OPTIONS_WITH_VALUES:
        error.message = f"{option} goes before the command: elobook {option} VALUE COMMAND"
        error.possibilities = None


def _command_name(arguments: list[str]) -> str:
    """The first word after the options that stand before the command."""
    words = iter(arguments)
    for word in words:
        option, equals, _ = word.partition("=")
        if option not in _OPTIONS_WITH_VALUES:
            return word
        if not equals:
            next(words, None)
    return ""


def build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_options)
    command = _command_name(arguments)
    needed = [module for module, commands in MODULES.items() if command in commands]
    for module in needed or MODULES:  # The help lists them all.
        app.add_typer(import_module(f"ledger_cli.commands.{module}").app)
    return app
