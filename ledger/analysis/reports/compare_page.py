"""The comparison of methods in words, a table and a chart."""

from ledger.analysis.compare import BETTER, OWN, Comparison, Method
from ledger.analysis.reports.pages import Intervals, Page, Section, counted, titled


def _row(method: Method) -> tuple[str, ...]:
    against = "" if method.name == OWN else f"{method.difference:+.4f} ± {method.margin:.4f}"
    return method.name, f"{method.error:.4f}", against, method.verdict


def _finding(methods: list[Method]) -> str:
    better = [method.name for method in methods if method.verdict == BETTER]
    if not better:
        return "No method is clearly better than this ledger's rules at predicting results."
    return f"Clearly better than this ledger's rules at predicting results: {', '.join(better)}."


def compare_page(comparison: Comparison) -> Page:
    rivals = [method for method in comparison.methods if method.name != OWN]
    section = Section(
        "Predicting each month from the months before",
        "The error is the mean of (score − expected score)², so less is better; expecting half a point from every game "
        f"gives {comparison.error_of_guessing:.4f}. A difference whose 95% interval holds zero may be chance.",
        Intervals(
            "Error less this ledger's, with 95% intervals: left is better",
            [(method.name, method.difference, method.margin) for method in rivals],
        ),
        ["Method", ">Error", ">Against this ledger", ""],
        [_row(method) for method in comparison.methods],
    )
    return Page(
        titled(comparison.ledger, f"Ways of rating {comparison.speed} games, compared"),
        f"Lists {comparison.first_list} to {comparison.last_list}, {counted(comparison.games, 'game')}. "
        f"Every method is scored on the same {comparison.games_scored:,}.",
        [_finding(comparison.methods)],
        [section],
    )
