"""Every list and report of a generated history is what the plain model of the rules says it should be.

ELOBOOK_TEST_HISTORIES=300 runs that many seeds in place of the chosen ones.
"""

import csv
import io
import os

import pytest

from tests.reference.histories.history import History
from tests.reference.histories.months import play
from tests.reference.model import shown
from tests.reference.model.lists import look_ahead, replay
from tests.reference.model.months import label
from tests.reference.model.past_lists import past_months

# Between them these reach most of the limits in the rules. A change to the generator deals new histories.
CHOSEN = (18, 22, 91, 413, 418, 450, 903, 1009, 1017, 1025, 1116)
SEEDS = range(int(os.environ.get("ELOBOOK_TEST_HISTORIES", "0"))) or CHOSEN


def compare(history, command, expected):
    """The command prints the model's players, and the model's figure in each column that the model has."""
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(history.desk(f"{command} --format csv")))}
    assert rows.keys() == expected.keys(), command
    for who, figures in expected.items():
        printed = {column: rows[who].get(column, "") for column in figures}
        wanted = {column: "" if figure is None else str(figure) for column, figure in figures.items()}
        assert printed == wanted, f"{command}: {who}"


def compare_what_is_coming(history, speed):
    facts = history.facts
    record = look_ahead(facts)
    compare(history, f"list --coming --speed {speed}", shown.coming_list(record, facts.published, speed))
    months = range(facts.published, record.facts.published + 1)
    compare(history, f"report --from {label(months[0])} --speed {speed}", shown.report(record, months, speed))


def compare_what_is_published(history, speed):
    facts = history.facts
    record = replay(facts)
    for month in past_months(facts):
        compare(history, f"list {label(month)} --speed {speed}", shown.past_list(facts, month, speed))
    for month in record.lists:
        compare(history, f"list {label(month)} --speed {speed}", shown.published_list(record, month, speed))
    months = range(history.random.randint(facts.first, facts.published), facts.published + 1)
    span = f"--from {label(months[0])} --to {label(months[-1])}"
    compare(history, f"report {span} --speed {speed}", shown.report(record, months, speed))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_shows_what_the_model_does(bare, seed):
    history = History(seed, bare)
    for month in play(history):
        if history.facts.published and month % 3 == 0:
            compare_what_is_coming(history, history.pick(history.speeds))
    if history.facts.published:
        for speed in dict.fromkeys(history.speeds):
            compare_what_is_published(history, speed)
    bare("verify")
