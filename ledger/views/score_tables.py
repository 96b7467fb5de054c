"""The two tables that a working cites: the score for a rating difference, and the difference for a score."""

from typing import NamedTuple

from ledger.dates import month_name
from ledger.rules.arithmetic import HIGHEST, expected_scores
from ledger.rules.settings import Rulebook, Rules
from ledger.views.figures import points

_FORMULA_EXAMPLES = range(0, 801, 25)


class ExpectedScore(NamedTuple):
    least: int  # The rating differences to which it applies.
    most: int | None  # None if there is no end.
    higher: float  # For the higher-rated player.
    lower: float


class ScoreTables(NamedTuple):
    logistic_scale: int | None  # If a formula gives the expected score, `expected` has only examples.
    expected: tuple[ExpectedScore, ...]
    differences: tuple[tuple[int, int], ...]  # For each score from 50%, in per cent.


def score_tables(rulebook: Rulebook) -> list[tuple[str, ScoreTables]]:
    """The tables, each with the list from which they apply; the first have none. The latest come first."""
    dated: list[tuple[str, ScoreTables]] = []
    for since, rules in rulebook.rule_sets:
        tables = _tables(rules)
        if not dated or tables != dated[-1][1]:
            dated.append((month_name(since) if since else "", tables))
    return dated[::-1]


def _tables(rules: Rules) -> ScoreTables:
    is_table = rules.expectation == "table"
    if is_table:
        starts = [0, *(bound + 1 for bound in rules.table_a)]
        bands = list(zip(starts, [*rules.table_a, None], strict=True))
    else:
        bands = [(difference, difference) for difference in _FORMULA_EXAMPLES]
    scores = expected_scores(rules, 0)
    expected = []
    for least, most in bands:
        expected.append(ExpectedScore(least, most, points(scores[HIGHEST + least]), points(scores[HIGHEST - least])))
    scale = None if is_table else rules.logistic_scale
    return ScoreTables(scale, tuple(expected), tuple(enumerate(rules.table_b, 50)))
