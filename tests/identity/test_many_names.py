"""Among thousands of like names none is merged unasked, and the questions stay few."""

import random

import pytest

from tests.identity.names import distinct_names, indian, korean, spanish, vietnamese
from tests.identity.rolls import crosstable, paired, sheet


@pytest.fixture
def place(bare):
    """The database makes no difference here."""
    return bare


def answering_new(people, *rolls):
    """The result, and the number of questions on the way."""
    first = people.identify(*rolls)
    if not first.questions:
        return first, 0
    result = people.identify(*rolls, answers={question.id: "new" for question in first.questions})
    assert result.asked == []
    return result, len(first.questions)


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        (spanish, "{family}, {given}"),
        (spanish, "{given} {family}"),
        (korean, "{family} {given}"),
        (indian, "{given} {family}"),
        (vietnamese, "{family} {given}"),
    ],
)
def test_five_thousand_names_are_five_thousand_players(people, kind, form):
    names = distinct_names(kind, 5000, form)
    numbers = {}
    for half in (names[:2500], names[2500:]):
        result, questions = answering_new(people, paired(half, file=f"{half[0]}.csv"))
        numbers |= result.numbers
        assert questions <= 20
    assert len(set(numbers.values())) == 5000


def test_a_large_open_asks_nothing(people):
    names = distinct_names(spanish, 2000)
    assert people.identify(crosstable(names)).asked == []


def test_nor_does_its_sheet_with_rounds(people):
    names = distinct_names(spanish, 2000)
    games = []
    for number in range(1, 10):
        random.Random(number).shuffle(names)
        games += [(white, black, number) for white, black in zip(names[::2], names[1::2], strict=True)]
    result = people.identify(sheet(*games))
    assert (result.asked, len(result.new)) == ([], 2000)


def test_a_season_of_events_asks_little(people):
    names = distinct_names(spanish, 1000)
    events = [paired(random.Random(number).sample(names, 60), 1, file=f"{number}.pgn") for number in range(40)]
    result, questions = answering_new(people, *events)
    assert questions == 2  # Like names, and the same words in another order.
    assert len(result.new) == len(result.numbers)
