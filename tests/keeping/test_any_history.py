"""Whatever happened on the way, the lists are those of a new ledger that is given the final facts.

ELOBOOK_TEST_HISTORIES sets how many histories are tried.
"""

import os
import random
import tempfile
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from ledger.dates import OWN_LIST, first_day, month_name, parse_month
from ledger.errors import LedgerError, Refused
from ledger.options import ImportOptions, Use
from ledger.records import Speed
from ledger.rules.settings import PRESETS
from ledger.services.admin.create import create_ledger
from ledger.services.admin.verify import verify
from ledger.services.changes import Consent
from ledger.services.events.correct import EventFix, GameFix, correct_event, correct_game
from ledger.services.events.exclude import exclude_game, withdraw_event
from ledger.services.imports.members import import_members
from ledger.services.imports.results import import_results
from ledger.services.lists.publish import publish
from ledger.services.lists.read import rating_list
from ledger.services.lists.selection import Selection
from ledger.services.log.read import read_log
from ledger.services.players.editing.checks import Edit
from ledger.services.players.editing.edit import edit_player
from ledger.services.players.merge import merge_players, unmerge_player
from ledger.store.database import Database
from tests.keeping.facts import SPEEDS, Event, Game, Person, games_that_stand, member_list, own_list, report

OPENING, LAST = parse_month("2023-08"), parse_month("2026-06")
WHY = Consent("a reason")
RESULTS = ["1-0", "0-1", "1/2-1/2"] * 4 + ["+/-", "0-0"]
YEARS = [0, 0, 1960, 1985, 2005, 2006, 2007, 2013]  # Some stop being juniors on the way.
RATINGS = [1400, 1404, 1412, 1430, 1550, 1800, 2295, 2396]  # Near the floor, and the peaks that change K.
AS_IT_STANDS = {"odd-date": "right", "late": "history", "speed": "standard"}
SEEDS = st.integers(0, 2**32)
PAST = settings(
    max_examples=int(os.environ.get("ELOBOOK_TEST_HISTORIES", "4")),
    stateful_step_count=30,
    derandomize=True,
    phases=[Phase.generate],  # Shrinking a failure takes many minutes.
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def read_list(ledger, month, original=False):
    """The digest, and every column of every row."""
    found = [rating_list(ledger, month, Selection(speed, original=original)) for speed in Speed]
    return found[0].digest, {(row["id"], row["speed"]): row for each in found for row in each.rows()}


def send(ledger, text, consent=WHY, use=Use.RESULTS, **options):
    """The files here are right, however odd their dates."""
    answers = {}
    while True:
        try:
            given = ImportOptions(**options, answers=answers)
            return import_results(ledger, [("games.csv", text.encode())], given, consent, use=use)
        except Refused as refusal:
            if refusal.faults or {question.kind for question in refusal.questions} - AS_IT_STANDS.keys():
                raise
            answers |= {question.id: AS_IT_STANDS[question.kind] for question in refusal.questions}


class Officer(RuleBasedStateMachine):
    """Hypothesis chooses the steps, and a seed for the particulars of each."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.events, self.originals, self.steps = [], {}, count()
        self.last = 0

    def dice(self, seed):
        return random.Random(f"{seed} {next(self.steps)}")

    def new_ledger(self, name):
        ledger, path = Database(Path(self.folder.name, name)), Path(self.folder.name, "members.csv")
        create_ledger(ledger, PRESETS[self.rules])
        for kind, options in (
            ("opening", ImportOptions(list=self.opening)),
            ("starting", ImportOptions(starting=True)),
        ):
            path.write_text(member_list(self.people, kind))
            import_members(ledger, path, options, Consent())
        return ledger

    @initialize(seed=SEEDS)
    def begin(self, seed):
        dice = self.dice(seed)
        self.rules, self.opening = dice.choice([("fide", OPENING)] * 3 + [("club", OPENING), ("club", 0)])
        self.people = [Person(f"P{number:02}", dice.choice(YEARS)) for number in range(14)]
        for person in self.people[:8] if self.opening else ():
            for speed in ["standard", "rapid"][: dice.choice([1, 1, 2])]:
                person.opening[speed] = dice.choice(RATINGS), dice.choice([0, 20, 40])
        for person in self.people[8:10]:
            person.starting[dice.choice(["standard", "standard", "blitz"])] = dice.choice(RATINGS), 0
        self.ledger = self.new_ledger("lived.db")
        self.now = OPENING + 1 if self.opening else OPENING + 4  # The coming list.
        for _ in range(2):
            self.add_event(dice, self.now - 1, 0)
            self.publish(dice.random())

    def day_in(self, dice, month):
        return first_day(month + 1) - timedelta(dice.choice([1, 2, 3, 9, 16, 27]))

    def add_event(self, dice, month, named, casual=False):
        day = self.day_in(dice, month)
        due = own_list(day, self.rules)
        lands = due if named == OWN_LIST else named or max(due, self.last + 1)
        field = dice.sample([each for each in self.people if not each.merged_into], 2) + dice.sample(self.people, 3)
        pairs = [dice.sample(field, 2) for _ in range(1 if casual else dice.randint(2, 14))]
        pairs = [pair for pair in pairs if pair[0].holder is not pair[1].holder] or [field[:2]]
        games = [Game(at, *pair, dice.choice(RESULTS), day, lands) for at, pair in enumerate(pairs, 1)]
        games[0].result = "1-0"
        number, speed = len(self.events) + 1, dice.choice(["standard", "standard", *SPEEDS])
        event = Event(number, "" if casual else f"Event {number}", day, speed, games)
        receipt = send(
            self.ledger, report(event), list=named, not_duplicate=True, use=Use.TYPED_GAMES if casual else Use.RESULTS
        )
        assert [(each.id, each.lists) for each in receipt.events] == [(number, [month_name(lands)])]
        self.events.append(event)
        self.note_new_lists()

    def note_new_lists(self):
        """A late report can add lists before the first one."""
        first = self.opening or min(game.list for event in self.events for game in event.games)
        for month in range(first, self.last + 1):
            if month not in self.originals:
                self.originals[month] = read_list(self.ledger, month)

    def correct(self, dice, service, *arguments, **more):
        """Now and then, a dry run first: it must store nothing and foretell the revision."""
        if dice.random() < 0.3:
            lines = read_log(self.ledger)
            foretold = service(self.ledger, *arguments, Consent(dry_run=True), **more)
            assert read_log(self.ledger) == lines
            before = read_list(self.ledger, self.last)[1]
            assert service(self.ledger, *arguments, WHY, **more).revised == foretold.revised
            after = read_list(self.ledger, self.last)[1]
            ratings = {key: [rows.get(key, {}).get("rating") for rows in (before, after)] for key in {*before, *after}}
            moves = [each.moves.players for each in foretold.revised if each.list == month_name(self.last)]
            told = {(move.id, move.speed): [move.before, move.after] for each in moves for move in each}
            assert {key: both for key, both in told.items() if both[0] != both[1]} == {
                key: both for key, both in ratings.items() if both[0] != both[1]
            }
        else:
            service(self.ledger, *arguments, WHY, **more)

    def some_game(self, dice):
        event = dice.choice(self.events)
        game = dice.choice(event.games)
        return game, f"{event.number}.{game.number}"

    def on_their_own(self):
        held = {each.holder.id for each in self.people if each.merged_into}
        return [each for each in self.people if not each.merged_into and each.id not in held]

    @precondition(lambda self: self.now < LAST)
    @rule(seed=SEEDS)
    def publish(self, seed):
        first = self.opening or min(game.list for event in self.events for game in event.games)
        self.last = max(min(self.now + self.dice(seed).choice([0, 0, 1, 2, 11]), LAST), first)
        self.now = self.last + 1
        publish(self.ledger, self.last)
        self.note_new_lists()

    @rule(seed=SEEDS, casual=st.sampled_from([False, False, True]), then_publish=st.booleans())
    def report_in_time(self, seed, casual, then_publish):
        dice = self.dice(seed)
        self.add_event(dice, max(self.now - dice.randint(1, 3), OPENING), 0, casual)
        if then_publish and self.now < LAST:
            self.publish(seed)

    @rule(seed=SEEDS)
    def report_late(self, seed):
        dice = self.dice(seed)
        month = dice.randint(OPENING, self.last - 1)
        self.add_event(dice, month, dice.choice([OWN_LIST, dice.randint(month + 1, self.now)]))

    @rule(seed=SEEDS)
    def replace_a_report(self, seed):
        dice = self.dice(seed)
        event = dice.choice([each for each in self.events if each.name])
        # First with the officer's corrections in it, as a row that is as last read changes nothing.
        send(self.ledger, report(event), replace=True)
        dice.choice(event.games).result = dice.choice(RESULTS)
        if len(event.games) > 4 and dice.random() < 0.5:
            event.games.pop()
        event.withdrawn = False
        send(self.ledger, report(event), replace=True, remove_missing=True)

    @rule(seed=SEEDS)
    def correct_a_game(self, seed):
        dice = self.dice(seed)
        game, reference = self.some_game(dice)
        game.result = dice.choice(RESULTS)
        if dice.random() < 0.4:
            game.black = dice.choice([each for each in self.people if each.holder is not game.white.holder])
        self.correct(dice, correct_game, reference, GameFix(game.result, black=game.black.id))

    @rule(seed=SEEDS)
    def exclude_a_game(self, seed):
        dice = self.dice(seed)
        game, reference = self.some_game(dice)
        self.correct(dice, exclude_game, reference, undo=game.excluded)
        game.excluded = not game.excluded

    @rule(seed=SEEDS)
    def withdraw_an_event(self, seed):
        dice = self.dice(seed)
        event = dice.choice(self.events + [each for each in self.events if each.withdrawn] * 2)
        self.correct(dice, withdraw_event, str(event.number), undo=event.withdrawn)
        event.withdrawn = not event.withdrawn

    @rule(seed=SEEDS, what=st.sampled_from(["speed", "dates and list", "dates alone"]))
    def correct_an_event(self, seed, what):
        dice = self.dice(seed)
        event, day = dice.choice(self.events), self.day_in(dice, dice.randint(OPENING, self.last))
        if what == "dates and list":
            event.day, fix = day, EventFix(start=day, list=OWN_LIST)
            for game in event.games:
                game.day, game.list = day, own_list(day, self.rules)
        elif what == "dates alone" and event.games[0].list <= self.last:
            event.day, fix = day, EventFix(start=day)  # Published games keep both their lists.
        else:
            event.speed = dice.choice(list(SPEEDS))
            fix = EventFix(speed=Speed.named(event.speed))
        self.correct(dice, correct_event, str(event.number), fix)
        self.note_new_lists()

    @precondition(lambda self: self.on_their_own())
    @rule(seed=SEEDS)
    def correct_a_birth_year(self, seed):
        dice = self.dice(seed)
        person = dice.choice(self.on_their_own())
        person.born = dice.choice(YEARS)
        self.correct(dice, edit_player, person.id, Edit({"birth_year": person.born}))

    @precondition(lambda self: self.on_their_own())
    @rule(seed=SEEDS)
    def correct_a_given_rating(self, seed):
        dice = self.dice(seed)
        person, speed = dice.choice(self.on_their_own()), dice.choice(["standard", *SPEEDS])
        rating, k = dice.choice(RATINGS), dice.choice([0, 10, 20, 40])
        is_opening = bool(self.opening) and (speed in person.opening or dice.random() < 0.5)
        given = person.opening if is_opening else person.starting
        if speed in given and dice.random() < 0.4:
            rating = 0
            del given[speed]
        elif is_opening or (speed in given and (person.id, speed) in read_list(self.ledger, self.last)[1]):
            given[speed] = rating, k
        else:
            return  # A starting rating that no list has used counts only from now on.
        edit = Edit(speed=Speed.named(speed), rating={"rating": rating, "k": k}, on_opening_list=is_opening)
        self.correct(dice, edit_player, person.id, edit)

    @precondition(lambda self: sum(not each.merged_into for each in self.people) > 8)
    @rule(seed=SEEDS)
    def merge(self, seed):
        dice = self.dice(seed)
        met = {frozenset((game.white.holder.id, game.black.holder.id)) for each in self.events for game in each.games}
        holders = [each for each in self.people if not each.merged_into]
        # Of two lent birth years either would do, so a record without one takes in a single other.
        keepers = [each for each in holders if each.born or each in self.on_their_own()]
        for keep in dice.choices(keepers + [each for each in keepers if each not in self.on_their_own()] * 3, k=4):
            drop = dice.choice([each for each in holders + [e.holder for e in self.people] * 2 if each is not keep])
            if {keep.id, drop.id} in met:
                with pytest.raises(LedgerError, match="have met"):
                    merge_players(self.ledger, keep.id, drop.id, WHY)
            else:
                self.correct(dice, merge_players, keep.id, drop.id)
                drop.merged_into = keep
                return

    @precondition(lambda self: any(each.merged_into for each in self.people))
    @rule(seed=SEEDS)
    def unmerge(self, seed):
        dice = self.dice(seed)
        person = dice.choice([each for each in self.people if each.merged_into])
        self.correct(dice, unmerge_player, person.id)
        person.merged_into = None

    def compare(self):
        end = max(self.last, *(game.list for event in self.events for game in event.games))
        publish(self.ledger, end)
        fresh = self.new_ledger("fresh.db")
        if games := games_that_stand(self.events):
            send(fresh, games, Consent(), not_duplicate=True)
        publish(fresh, end)
        months = range(min(self.originals), end + 1)
        first = end + 1 - verify(fresh).lists
        for month in months:
            assert read_list(self.ledger, month)[1] == (read_list(fresh, month)[1] if month >= first else {})
        for month, original in self.originals.items():
            assert read_list(self.ledger, month, original=True) == original, month_name(month)
        assert verify(self.ledger).differences == []

    def teardown(self):
        with self.folder:
            if self.originals:
                self.compare()


def test_any_history_ends_as_a_fresh_ledger_would_and_keeps_its_originals():
    run_state_machine_as_test(Officer, settings=PAST)
