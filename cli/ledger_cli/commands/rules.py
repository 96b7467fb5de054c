"""rules."""

from typing import Annotated

import typer

from ledger_cli import options as o
from ledger_cli.output.changes import outcome_lines
from ledger_cli.output.terminal import show

app = typer.Typer()
rules = typer.Typer(no_args_is_help=True, help="Show and change the rating rules.")
app.add_typer(rules, name="rules")


@rules.command("show")
def show_(context: typer.Context, month: o.ListMonth = None, as_json: o.Json = False) -> None:
    """Print the settings as commented TOML: the latest, or those of one list."""
    from ledger.rules.settings_file import rules_to_toml
    from ledger.services.admin.rules import rules_in_force

    found, title = rules_in_force(o.database(context), o.month_or_none(month))
    show(found, as_json, lambda _: iter([rules_to_toml(found, title).rstrip()]))


@rules.command("set")
def set_(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file, or fide, club or classic.")],
    since: Annotated[str | None, typer.Option("--from", metavar="YYYY-MM", help="By default the coming list.")] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    as_json: o.Json = False,
) -> None:
    """Change the settings from a list on. Keys that the file leaves out stay as they are."""
    from ledger.services.admin.rules import set_rules

    show(
        set_rules(o.database(context), source, o.month_or_none(since), o.consent(reason, dry_run)),
        as_json,
        outcome_lines,
    )
