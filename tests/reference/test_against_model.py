"""Every list of a generated history is what the plain model of the rules says it should be.

ELOBOOK_TEST_HISTORIES=300 runs that many seeds in place of the chosen ones.
"""

import os

import pytest

from tests.reference.histories import History

# Between them these reach most of the limits in the rules. A change to the generator deals new histories.
CHOSEN = (17, 27, 37, 41, 57, 61, 62, 65, 132, 294, 1403, 2066)
SEEDS = range(int(os.environ.get("ELOBOOK_TEST_HISTORIES", "0"))) or CHOSEN


@pytest.mark.parametrize("seed", SEEDS)
def test_every_list_is_the_models(bare, seed):
    history = History(seed, bare)
    history.play()
    for name, shown, expected in history.lists():
        assert shown == expected, f"{name}, under {history.model.preset}"
    bare("verify")
