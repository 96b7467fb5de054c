"""A game in a line of text."""

from ledger.dates import day_name
from ledger.records import Array
from ledger.results import Result
from ledger.services.state import LedgerState


def describe(state: LedgerState, games: Array) -> list[str]:
    games = state.merged(games)
    names = state.named([*games["white"].tolist(), *games["black"].tolist()])
    described = []
    for white, black, result, round_, day in games[["white", "black", "result", "round", "day"]].tolist():
        who = " - ".join(names[each].name or names[each].id for each in (white, black) if each)
        when = ", ".join(filter(None, (round_ and f"round {round_}", day_name(day))))
        described.append(f"{who} {Result(result).text}" + f" ({when})" * bool(when))
    return described
