"""Random seasons of one club's sheet, with slips, copies and mends, against the games that were really played.

A week with nothing wrong gets no question. Any other must end with the true games: at once, or by some answers.
ELOBOOK_TEST_SEASONS sets how many are played.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

import pytest

from ledger.dates import month_of
from ledger.errors import Refused
from ledger.options import ImportOptions
from ledger.rules.settings import PRESETS
from ledger.services.admin.create import create_ledger
from ledger.services.admin.verify import verify
from ledger.services.changes import Consent
from ledger.services.events.correct import GameFix, correct_game
from ledger.services.imports.results import import_results
from ledger.services.imports.typed_games import TypedGame, add_game
from ledger.services.imports.undo import undo_import
from ledger.services.lists.publish import publish
from ledger.services.tables.games import game_table
from ledger.store.database import Database
from ledger.store.results.imports import import_numbers

SEASONS = range(int(os.environ.get("ELOBOOK_TEST_SEASONS", "6")))
MEMBERS = ["Ann Alder", "Bo Birch", "Cy Cedar", "Di Dogwood", "Ed Elm", "Flo Fir", "Gus Gum", "Hal Hazel"]
MEMBERS += ["Ivy Ironwood", "Jo Juniper"]
RESULTS = ["1-0", "0-1", "1/2-1/2"]
WHY = Consent("the secretary says so")
MOST_QUESTIONS = 3


@dataclass(frozen=True)
class Game:
    day: date
    white: str
    black: str
    result: str
    event: str
    speed: str = ""

    @property
    def facts(self):
        return str(self.day), self.white, self.black, self.result, self.speed or "standard"


@dataclass(eq=False)
class Row:
    typed: Game
    counts_as: Game | None  # What the ledger should hold for it. None for a copy.
    mended: Game | None = None  # What the secretary will correct it to.
    will_go: bool = False


class Season:
    def __init__(self, seed, path):
        self.dice = random.Random(seed)
        self.path = path
        self.ledger = Database(path)
        create_ledger(self.ledger, PRESETS["club"])
        self.members = MEMBERS[: self.dice.choice([6, 8, 10])]
        self.event = self.dice.choice(["", "Club Night"])
        self.day = date(2026, 2, 5)
        self.rows = []
        self.trimmed = []
        self.story = []

    def held(self):
        table = game_table(self.ledger)
        columns = (table[name].tolist() for name in ("date", "white_name", "black_name", "result", "speed"))
        return Counter((str(day)[:10], *rest) for day, *rest in zip(*columns, strict=True))

    def truth(self):
        return Counter(row.counts_as.facts for row in self.rows + self.trimmed if row.counts_as)

    def send(self, games, may_ask):
        lines = ["event,date,white,black,result,speed"]
        lines += [f"{game.event},{game.day},{game.white},{game.black},{game.result},{game.speed}" for game in games]
        files = [(f"games {self.dice.randrange(99)}.csv", "\n".join(lines).encode())]
        before = self.path.read_bytes()
        try:
            import_results(self.ledger, files, ImportOptions(), WHY)
        except Refused as refusal:
            assert may_ask and not refusal.faults, (self.story, str(refusal))
            assert self.is_answerable(files, refusal.questions, {}, before), (self.story, str(refusal))
        assert self.held() == self.truth(), self.story
        assert not import_results(self.ledger, files, ImportOptions(), WHY).outcome.stored, self.story

    def is_answerable(self, files, questions, given, before):
        if len(given) + len(questions) > MOST_QUESTIONS:
            return False
        for choices in product(*(question.choices for question in questions)):
            answers = given | {question.id: choice.id for question, choice in zip(questions, choices, strict=True)}
            self.path.write_bytes(before)
            try:
                import_results(self.ledger, files, ImportOptions(answers=answers), WHY)
            except Refused as refusal:
                if not refusal.faults and self.is_answerable(files, refusal.questions, answers, before):
                    return True
            else:
                if self.held() == self.truth():
                    return True
        return False

    def play_night(self):
        self.day += timedelta(weeks=1)
        order = self.dice.sample(self.members, len(self.members))
        pairs = list(zip(order[::2], order[1::2], strict=True))
        if self.dice.random() < 0.3:  # A return game.
            pairs.append(pairs[0][::-1])
        games = [Game(self.day, *pair, self.dice.choice(RESULTS), self.event) for pair in pairs]
        self.night = [Row(game, game) for game in games]
        self.rows += self.night

    def mistype(self, **cells):
        row = self.dice.choice(self.night)
        row.mended = row.typed
        row.typed = row.counts_as = replace(row.typed, **{name: cell(row.typed) for name, cell in cells.items()})

    def other_result(self, game):
        return self.dice.choice([result for result in RESULTS if result != game.result])

    # Ordinary work.

    def nothing(self):
        pass

    def sort(self):
        self.rows.sort(key=self.dice.choice([lambda row: row.typed.white, lambda row: row.typed.day]))

    def trim(self):
        days = sorted({row.typed.day for row in self.rows})
        if len(days) > 4 and not any(row.mended or row.will_go for row in self.rows):
            cut = self.dice.choice(days[1:-2])
            self.trimmed += [row for row in self.rows if row.typed.day < cut]
            self.rows = [row for row in self.rows if row.typed.day >= cut]

    def officer_corrects_a_result(self):
        table = game_table(self.ledger)
        stored = zip(table["date"].tolist(), table["white_name"], table["black_name"], table["result"], strict=True)
        references = {
            (str(day)[:10], *rest): f"{event}.{number}"
            for (day, *rest), event, number in zip(stored, table["event_id"], table["number"], strict=True)
        }
        rows = [row for row in self.rows if row.counts_as and not (row in self.night or row.mended or row.will_go)]
        if rows:
            row = self.dice.choice(rows)
            reference = references[row.counts_as.facts[:4]]
            row.counts_as = replace(row.counts_as, result=self.other_result(row.counts_as))
            correct_game(self.ledger, reference, GameFix(result=row.counts_as.result), WHY)

    def publish(self):
        if len(self.rows) > len(self.night):
            publish(self.ledger, month_of(self.day))

    # Slips.

    def wrong_result(self):
        self.mistype(result=self.other_result)

    def wrong_colours(self):
        self.mistype(white=lambda game: game.black, black=lambda game: game.white)

    def wrong_opponent(self):
        self.mistype(black=lambda game: self.dice.choice(sorted({*self.members} - {game.white, game.black})))

    def wrong_date(self):
        self.mistype(day=lambda game: game.day + timedelta(self.dice.choice([-365, -31, -10, -1, 1, 3])))

    def wrong_date_and_result(self):
        self.mistype(day=lambda game: game.day + timedelta(self.dice.choice([-30, -1, 1])), result=self.other_result)

    def wrong_event(self):
        self.mistype(event=lambda game: "Clubb Night")

    def wrong_speed(self):
        self.mistype(speed=lambda game: "blitz")
        for row in self.night:
            row.mended = row.mended and replace(row.mended, speed="standard")

    def whole_night_misdated(self):
        shift = timedelta(self.dice.choice([-28, -1, 2]) + 3)
        for row in self.night:
            row.mended = row.typed
            row.typed = row.counts_as = replace(row.typed, day=row.typed.day + shift)

    def never_played(self):
        self.dice.choice(self.night).will_go = True

    def night_pasted_twice(self):
        self.rows += [Row(row.typed, None, will_go=True) for row in self.night]

    def row_pasted_twice(self):
        self.rows.append(Row(self.night[1].typed, None, will_go=True))

    def backup_of_the_whole_sheet(self):
        self.rows += [Row(row.typed, None, will_go=True) for row in self.rows]

    def typed_in_first(self):
        game = self.night[1].typed
        add_game(self.ledger, TypedGame(game.white, game.black, game.result, str(game.day)), ImportOptions(), WHY)

    def sent_by_somebody_else_first(self):
        event = self.dice.choice([self.event, "Thursday"])
        trimmed, self.trimmed = self.trimmed, self.trimmed + [row for row in self.rows if row not in self.night]
        rows, self.rows = self.rows, self.night
        self.send([replace(row.typed, event=event) for row in self.night], may_ask=False)
        self.trimmed, self.rows = trimmed, rows

    def mend(self):
        self.rows = [row for row in self.rows if not row.will_go]
        for row in self.rows:
            if row.mended:
                row.typed = row.counts_as = row.mended
                row.mended = None

    ORDINARY = (nothing, nothing, sort, trim, trim, officer_corrects_a_result, publish)
    SLIPS = (
        wrong_result, wrong_colours, wrong_opponent, wrong_date, wrong_date_and_result, wrong_event, wrong_speed,
        whole_night_misdated, never_played, night_pasted_twice, row_pasted_twice, backup_of_the_whole_sheet,
        typed_in_first, sent_by_somebody_else_first,
    )  # fmt: skip

    def week(self):
        self.play_night()
        needs_mending = any(row.mended or row.will_go for row in self.rows)
        if needs_mending and self.dice.random() < 0.6:
            step = Season.mend
        elif not needs_mending and self.dice.random() < 0.5:
            step = self.dice.choice(self.SLIPS)
        else:
            step = self.dice.choice(self.ORDINARY)
        self.story.append(step.__name__)
        step(self)
        self.send([row.typed for row in self.rows], may_ask=step not in self.ORDINARY)


@pytest.mark.parametrize("seed", SEASONS)
def test_with_true_answers_the_ledger_holds_the_true_games(seed, tmp_path):
    season = Season(seed, tmp_path / "club.db")
    for _ in range(16):
        season.week()
    assert verify(season.ledger).ok


@pytest.mark.parametrize("seed", SEASONS[:: max(len(SEASONS) // 40, 3)])
def test_each_import_can_be_undone_in_turn(seed, tmp_path):
    season = Season(seed, tmp_path / "club.db")
    season.ORDINARY = (Season.nothing, Season.sort, Season.trim, Season.publish)
    season.SLIPS = Season.SLIPS[:-2]  # Those that make one import a week.
    before = []
    for _ in range(10):
        before.append(season.held())
        season.week()
    for held in reversed(before):
        with season.ledger.reading() as connection:
            latest = import_numbers(connection)[-1]
        undo_import(season.ledger, latest, WHY)
        assert season.held() == held, season.story
    assert verify(season.ledger).ok
