"""On Chess.com a player is known by the username, but a club may know them by the name beside it."""

from ledger.messages import Phrase, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, printable
from ledger.readers.fields.people import typed
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import folded
from ledger.records import Entrant

_MEMBERS = Choice("members", Phrase("They are the ledger's players of those names"))
_OTHERS = Choice("usernames", Phrase("Keep them apart, under their usernames"))


def with_members_by_name(
    entrants: list[Entrant], headings: list[str], players: list[Row], context: Context
) -> list[Entrant]:
    """Anyone can type any name there, so it is asked. The answer holds for later files too."""
    column = next((at for at, heading in enumerate(headings) if folded(heading) == "name"), None)
    if column is None:
        return entrants
    names = {entrant.name: typed(cell_at(cells, column)) for entrant, (_, cells) in zip(entrants, players, strict=True)}
    strangers = context.questions.strangers({*names, *names.values()})
    members = {user: name for user, name in names.items() if name and user in strangers and name not in strangers}
    if not members:
        return entrants
    phrase = Phrase("these usernames are new, but the names beside them are in the ledger. Who are they?")
    shown = [Verbatim(f"{printable(user)}: {printable(name)}") for user, name in members.items()]
    line = next(entrant.line for entrant in entrants if entrant.name in members)
    if context.ask("username-or-name", "Chess.com", phrase, [_MEMBERS, _OTHERS], line, shown) == _OTHERS.id:
        return entrants
    return [entrant._replace(name=members.get(entrant.name, entrant.name)) for entrant in entrants]
