"""What is wrong with many rows is said once."""

from tests.readers.reading import attempt_members, member_refusal, remarks, xlsx
from tests.readers.test_pgn import game


def with_ratings(ratings):
    return "name,rating\n" + "".join(f"Player {number},{rating}\n" for number, rating in enumerate(ratings))


def test_one_problem_on_400_rows():
    reading, _ = attempt_members(with_ratings(["high"] * 400 + ["low"]))
    often, once = reading.problems
    assert (often.code, often.line, once.line) == ("not-a-rating", 2, 402)
    assert often.message.endswith("(400 like this: lines 2, 3, 4, 5, 6 and 395 more)")
    assert "like this" not in once.message


def test_400_values_with_one_fault():
    (line,) = member_refusal(with_ratings(range(5000, 5400))).splitlines()
    assert '"5000" is not a rating' in line
    assert "400 like this" in line


def test_a_few_rows_are_each_named():
    reading, _ = attempt_members(with_ratings(["high"] * 3))
    assert [problem.line for problem in reading.problems] == [2, 3, 4]


def test_each_sheet_has_its_own_count():
    rows = [["name", "rating"], *[["Ann", "high"]] * 10]
    first, second = member_refusal(xlsx(North=rows, South=rows)).splitlines()
    assert first.startswith('2: sheet "North", cell B2')
    assert second.startswith('2: sheet "South", cell B2')
    assert "10 like this" in second


def test_warnings_are_counted_too():
    saved = "".join(game(f"Player {number}", WhiteFideId=f"N{number}") for number in range(30))
    assert remarks(saved).count("is not a FIDE id") == 1
    assert "30 like this" in remarks(saved)
