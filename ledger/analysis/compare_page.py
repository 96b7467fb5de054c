"""The comparison of methods in words, a table and a chart."""

from ledger.analysis.compare import OWN, Comparison
from ledger.analysis.pages import Intervals, Page, Section, titled
from ledger.views.figures import plural


def compare_page(found: Comparison) -> Page:
    better = [each.name for each in found.methods if each.verdict == "better"]
    finding = f"Clearly better than this ledger's rules at predicting results: {', '.join(better)}."
    section = Section(
        "Predicting each month from the months before",
        "The error is the mean of (score − expected score)², so less is better; expecting half a point from every game "
        f"gives {found.error_of_guessing:.4f}. A difference whose 95% interval holds zero may be chance.",
        Intervals(
            "Error less this ledger's, with 95% intervals: left is better",
            [(each.name, each.difference, each.margin) for each in found.methods if each.name != OWN],
        ),
        ["Method", ">Error", ">Against this ledger", ""],
        [
            (
                each.name,
                f"{each.error:.4f}",
                f"{each.difference:+.4f} ± {each.margin:.4f}" * (each.name != OWN),
                each.verdict,
            )
            for each in found.methods
        ],
    )
    return Page(
        titled(found.ledger, f"Ways of rating {found.speed} games, compared"),
        f"Lists {found.first_list} to {found.last_list}, {plural(found.games, 'game')}. "
        f"Every method is scored on the same {found.games_scored:,}.",
        [finding if better else "No method is clearly better than this ledger's rules at predicting results."],
        [section],
    )
