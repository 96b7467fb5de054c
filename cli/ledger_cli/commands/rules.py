"""rules."""

from typing import Annotated

import typer

from ledger_cli.options import (
    DryRun,
    Json,
    ListMonth,
    Reason,
    consent,
    database,
    month_or_none,
)
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.terminal import show

app = typer.Typer()
rules = typer.Typer(no_args_is_help=True, help="Show and change the rating rules.")
app.add_typer(rules, name="rules")


@rules.command("show")
def show_(context: typer.Context, month: ListMonth = None, as_json: Json = False) -> None:
    """Print the settings as commented TOML. They are the latest, or those of one list."""
    from ledger.rules.settings_file import rules_to_toml
    from ledger.services.admin.rules import rules_in_force

    settings, title = rules_in_force(database(context), month_or_none(month))
    show(settings, as_json, lambda _: [rules_to_toml(settings, str(title)).rstrip()])


@rules.command("set")
def set_(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file, or fide, club, ladder or classic.")],
    since: Annotated[str | None, typer.Option("--from", metavar="YYYY-MM", help="By default the coming list.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Change the settings from a list on. Keys that the file leaves out stay as they are."""
    from ledger.services.admin.rules import set_rules

    outcome = set_rules(database(context), file, month_or_none(since), consent(reason, dry_run))
    show(outcome, as_json, outcome_lines)
