"""What must hold for any games, tried on seeded random clubs under each preset."""

import random
from bisect import bisect_left
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import compress

import pandas as pd
import pytest

from ledger.api import Ledger
from tests.rules.test_change import ROWS

MONTHS = ["2025-11", "2025-12", "2026-01", "2026-02", "2026-03"]  # Over a new year, when juniors' K falls.
SPEEDS = ["standard", "rapid"]
BOUNDS = list(map(int, ROWS.split()))


class Club:
    """Twelve players about the rules' bounds, a third of them unrated, and sixteen short events."""

    def __init__(self, seed, rules):
        chance, self.rules = random.Random(seed), rules
        ratings = [None] * 4 + [
            bound + chance.randint(0, 30) for bound in (1400, 1400, 1400, 1700, 1900, 2270, 2370, 2640)
        ]
        self.ids = [f"P{number}" for number in range(len(ratings))]
        born = [chance.choice([1980, 2007, 2014]) for _ in ratings]
        self.players = pd.DataFrame({"id": self.ids, "birth_year": born, "rating": ratings})
        self.events = [self.event(f"Event {number}", chance) for number in range(16)]

    def event(self, name, chance):
        first = date(2025, 10, 1) + timedelta(chance.randrange(140))
        speed, rows = chance.choices(SPEEDS, [3, 1])[0], []
        for round_ in range(3):
            seated = chance.sample(self.ids, 8)
            for white, black in zip(seated[::2], seated[1::2], strict=True):
                result = chance.choices(["1-0", "0-1", "1/2-1/2", "+/-", "0-0"], [8, 8, 4, 1, 1])[0]
                rows.append((name, first + timedelta(round_), round_ + 1, white, black, result, speed))
        return pd.DataFrame(rows, columns=["event", "date", "round", "white", "black", "result", "speed"])

    def start(self, path, order=1):
        ledger = Ledger.create(path, self.rules)
        ledger.import_players(self.players[::order], list="2025-10")
        return ledger


def all_lists(ledger):
    return {(month, speed): ledger.rating_list(month, speed).to_csv() for month in MONTHS for speed in SPEEDS}


@pytest.fixture(scope="module", params=[(1, "fide"), (2, "fide"), (4, "club"), (5, "classic")], ids=str)
def pool(request):
    return Club(*request.param)


@pytest.fixture(scope="module")
def at_once(pool, tmp_path_factory):
    ledger = pool.start(tmp_path_factory.mktemp("at_once") / "elobook.db")
    ledger.import_results(pd.concat(pool.events))
    lists = ledger.publish(MONTHS[-1]).lists
    assert sum(each.new_ratings.count for each in lists) >= 4
    assert any(each.k_changes.count for each in lists) or pool.rules == "classic"
    return ledger


def test_the_order_of_importing_does_not_matter(pool, at_once, tmp_path):
    ledger = pool.start(tmp_path / "elobook.db", order=-1)
    events = [event.sample(frac=1, random_state=0) for event in random.Random(0).sample(pool.events, len(pool.events))]
    for part in range(4):
        ledger.import_results(*events[part::4])
    ledger.publish(MONTHS[-1])
    assert all_lists(ledger) == all_lists(at_once)


def test_publishing_month_by_month_equals_publishing_at_once(pool, at_once, tmp_path):
    ledger, waiting = pool.start(tmp_path / "elobook.db"), pool.events
    for month in MONTHS:
        # Under the club presets a list takes each game by its own date, and does not wait for the event's end.
        due_from = max if pool.rules == "fide" else min
        is_due = [due_from(event["date"]) < date.fromisoformat(f"{month}-01") for event in waiting]
        if any(is_due):
            ledger.import_results(*compress(waiting, is_due))
        waiting = [event for event, due in zip(waiting, is_due, strict=True) if not due]
        ledger.publish(month)
    assert all_lists(ledger) == all_lists(at_once)


def by_hand(line, rules):
    """A game's change, from the ratings, score and K that its line shows."""
    difference = line.own_rating - line.opponent_rating
    if rules == "fide" and not (line.speed == "standard" and line.own_rating >= 2650):
        difference = max(-400, min(difference, 400))
    if rules == "classic":
        expected = round(1 / (1 + 10 ** (Decimal(-difference) / 400)), 6)
    else:
        expected = Decimal("0.5") + Decimal(bisect_left(BOUNDS, abs(difference))).copy_sign(difference) / 100
    return line.k * (Decimal(line.score) - expected)


def test_an_explanation_adds_up_to_the_published_change(pool, at_once):
    checked = 0
    for month in MONTHS:
        lists = {speed: at_once.rating_list(month, speed).set_index("id") for speed in SPEEDS}
        workings = [(who, each) for who in pool.ids for each in at_once.explain(who, month).workings]
        for who, working in workings:
            listed = lists[working.speed]
            counted = [line for line in working.games if line.verdict == "counted"]
            assert working.after == listed["rating"].get(who)
            assert all(line.reason for line in working.games if line not in counted)
            if counted:
                changes = [by_hand(line, pool.rules) for line in counted]
                assert [line.change for line in counted] == list(map(float, changes))
                before = working.before or min(counted, key=lambda line: line.basis).own_rating
                after = before + int(sum(changes).quantize(1, ROUND_HALF_UP))
                assert working.after == (None if pool.rules == "fide" and after < 1400 else after)
                assert not working.after or listed["games"][who] == len(counted)
                checked += 1
    assert checked > 30
