"""Small, messy histories from a seed, told both to the command line and to the model."""

import csv
import io
import json
import random
from dataclasses import replace
from datetime import date, timedelta

from tests.reference.model import (
    GAP_FROM,
    SCORES,
    SPEEDS,
    UNCAPPED_FROM,
    Clock,
    Event,
    Game,
    Given,
    Model,
    Player,
    first_day,
    label,
    month_of,
)

NAMES = "Alder Birch Cypress Dogwood Elm Fuchsia Ginkgo Hawthorn Ivy Juniper Kapok Larch"
EDGES = (1400, 1400, 1410, 1430, 1600, 1800, 1800, 2000, 2050, 2290, 2300, 2390, 2400, 2600, 2645, 2650, 2700)
RESULTS = ("1-0", "0-1", "1/2-1/2") * 8 + ("0-0", "1/2-0", "0-1/2", "+/-", "-/+")
UNEQUAL = Clock("White 5 min, Black 4 min", 4, equal=False)
CLOCKS = {
    "standard": (
        Clock("90+30", 120),
        Clock("89+30", 119),
        Clock("60+30", 90),
        Clock("59+30", 89),
        Clock("30+30", 60),
        Clock("40/90, 30", 120, 40),
        Clock("30/60, 30", 90, 30),
        Clock("20/60, 60", 120, 20),
    ),
    "rapid": (Clock("15+10", 25), Clock("10+1", 11), Clock("59+0", 59)),
    "blitz": (Clock("3+2", 5), Clock("10+0", 10), Clock("5+5", 10), Clock("3+0", 3), Clock("2+1", 3), UNEQUAL),
}
# Chance alone seldom gives a rating exactly on a limit, a pool that lasts two years, or a return from below the floor.
THEMES = ("mixed", "mixed", "thresholds", "pools", "floor")
AS_IT_STANDS = ("history", "add", "right")
LAST_MONTH = month_of(date(2026, 11, 1))
PREFIXES = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}
TRF_MARKS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "0-0": "00", "1/2-0": "=0", "0-1/2": "0="}
TRF_MARKS |= {"+/-": "+-", "-/+": "-+"}


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def declarations(event):
    switches = {"--season": event.season, "--waive-time": event.waive_time, "--waive-match": event.waive_match}
    flags = "".join(f" {flag}" for flag, is_set in switches.items() if is_set)
    if event.match_games:
        flags += f" --match-games {event.match_games}"
    return flags


class History:
    def __init__(self, seed, desk):
        self.random, self.desk = random.Random(seed), desk
        pick = self.random.choice
        self.theme = THEMES[seed % len(THEMES)]
        self.months = {"thresholds": 4, "pools": 34, "floor": 8}.get(self.theme) or pick((4, 6, 6, 8, 8, 14))
        self.begin = min(month_of(date(2023, 10, 1)) + self.random.randrange(27), LAST_MONTH - self.months)
        if self.theme == "thresholds":
            self.begin = pick((GAP_FROM, UNCAPPED_FROM, UNCAPPED_FROM)) - pick((0, 1, 2))
        preset = pick(("fide", "fide", "club", "club", "classic")) if self.theme == "mixed" else "fide"
        self.model = Model(preset, self.begin if self.chance(85) else None, logistic=self.chance(12))
        self.speeds = pick((SPEEDS, SPEEDS, SPEEDS[:1], SPEEDS[:2], ("standard", "standard", "blitz")))
        self.speeds = {"pools": SPEEDS[:1], "floor": SPEEDS[:2]}.get(self.theme, self.speeds)
        self.edges = EDGES[:4] if self.theme == "floor" else pick((EDGES, EDGES, EDGES[:5]))
        self.unfinished, self.correctable, self.known, self.events = [], {}, set(), 0

    def chance(self, percent):
        return self.random.randrange(100) < percent

    def rating(self):
        if self.theme == "thresholds":
            return self.random.choice((1799, 1800, 1800, 2001, 2050, 2050, 2399, 2400, 2600, 2601, 2649, 2650, 2650))
        if not self.model.fide and self.chance(20):
            return self.random.randint(100, 130)
        return max(1400, self.random.choice(self.edges) + self.random.choice((0, 0, -1, 1, -7, 9, 23)))

    def given(self):
        rating, pick = self.rating(), self.random.choice
        k = None if self.model.preset == "classic" else pick((None, None, 10, 20, 20, 40, 40))
        return Given(
            rating, k, pick((None, None, 0, 8, 25, 29, 30, 99)), pick((None, None, rating + pick((0, 9, 400))))
        )

    def add_players(self):
        rows, model, year = [], self.model, self.begin // 12
        rated = {"pools": 50, "thresholds": 90}.get(self.theme, 65)
        for name in NAMES.split()[: self.random.randint(5, 12)]:
            age = self.random.choice((None, 10, 11, 16, 17, 18, 19, 40, 40))
            player = model.players[name[0]] = Player(name[0], age and year - age)
            row = {"id": player.id, "name": f"{name}, Jo", "birth_year": player.born}
            guest = self.chance(10 if model.opening else 35)
            for speed, prefix in PREFIXES.items():
                if guest and (speed == "standard" or model.preset == "classic" or self.chance(30)):
                    player.guest[speed] = row[f"{prefix}rating"] = self.rating()
                    row["guest"] = "yes"
                elif not guest and model.opening and self.chance(rated if speed == "standard" else 30):
                    given = self.given()
                    if self.chance(25):
                        given = replace(
                            given, last_played=first_day(self.begin) - timedelta(self.random.randint(1, 420))
                        )
                    elif self.chance(15):
                        given = replace(given, inactive=True)
                    player.opening[speed] = given
                    cells = {"rating": given.rating, "k": given.k, "career_games": given.games, "peak": given.peak}
                    cells |= {"last_played": given.last_played, "inactive": "yes" if given.inactive else ""}
                    row |= {prefix + key: value for key, value in cells.items()}
            rows.append(row)
        if not any(player.opening for player in model.players.values()):
            model.opening = model.first = model.published = None
        flag = f"--list {label(self.begin)}" if model.opening else "--starting"
        self.desk(f"player import {flag}", self.desk.file(table(rows), "players.csv"))

    def give_starting_rating(self):
        model, speed = self.model, self.random.choice(self.speeds)
        player = self.random.choice(list(model.players.values()))
        if model.published:
            model.replay()
        if player.guest or speed in player.opening or speed in player.starting:
            return
        if model.entry(player.id, speed, model.published).seen:
            return
        given = self.given() if self.chance(50) else Given(self.rating())
        player.starting[speed] = replace(given, since=model.published + 1 if model.published else 0)
        values = {"rating": given.rating, "k": given.k, "career-games": given.games, "peak": given.peak}
        flags = " ".join(f"--{name} {value}" for name, value in values.items() if value is not None)
        self.desk(f"player edit {player.id} --speed {speed} {flags}")

    def new_event(self, month):
        """Its games, which may run into the future."""
        pick, self.events = self.random.choice, self.events + 1
        kind = pick(("short",) * 5 + ("long", "season", "casual", "match", "undated"))
        event = Event("" if kind == "casual" else f"Cup {self.events}", pick(self.speeds), season=kind == "season")
        timed = self.chance({"thresholds": 70, "mixed": 40}.get(self.theme, 0))
        clock = pick(CLOCKS[event.speed]) if kind != "undated" and timed else None
        event.waive_time = bool(clock and event.name) and self.chance(20)
        span = pick((0, 1, 2, 5, 9, 28, 29) if kind in ("short", "match") else (10, 29, 30, 31, 45, 80))
        end = first_day(month - pick((0,) * 8 + (1, 1, 2, 3, 4))) - timedelta(pick((1, 2, 3, 3, 4, 10, 20, 27, 30)))
        if kind != "undated" and self.chance(25):
            end += timedelta(span)
        rounds = pick({"pools": (1, 1, 2), "mixed": (1, 2, 3, 5, 5, 7, 9, 19, 36)}.get(self.theme, (1, 2, 3, 5)))
        days = sorted(end - timedelta(self.random.randint(0, span)) for _ in range(rounds))
        days[0], days[-1] = end - timedelta(span), end
        field = self.random.sample(sorted(self.model.players), 2 if kind == "match" else pick((2, 3, 4, 5)))
        event.fixtures = self.chance(40)
        if kind == "match":
            event.match_games, event.waive_match = rounds, self.chance(25)
        games, loser = [], pick(field) if self.chance(35) else None
        for number, day in enumerate(days, 1):
            self.random.shuffle(field)
            for white, black in zip(field[::2], field[1::2], strict=False):
                result = "0-1" if white == loser else "1-0" if black == loser else pick(RESULTS)
                games.append(Game(event, None if kind == "undated" else day, number, white, black, result, clock))
        return games, (days[0], days[-1])

    def as_table(self, games, fixtures, ratings):
        rows = [
            {"event": game.event.name, "date": game.day, "round": game.round, "white": game.white}
            | {"black": game.black, "result": "" if game in fixtures else game.result}
            | {"time_control": game.clock and game.clock.text}
            | {"white_rating": ratings.get(game.white), "black_rating": ratings.get(game.black)}
            for game in [*games, *fixtures]
        ]
        return self.desk.file(table(rows), "games.csv")

    def as_trf(self, games, days):
        field = sorted({who for game in games for who in (game.white, game.black)})
        cells = {}
        for game in games:
            white, black = TRF_MARKS[game.result]
            cells[game.white, game.round] = f"{field.index(game.black) + 1:4} w {white}"
            cells[game.black, game.round] = f"{field.index(game.white) + 1:4} b {black}"
        lines = [f"012 {games[0].event.name}", f"042 {days[0]:%Y/%m/%d}", f"052 {days[1]:%Y/%m/%d}"]
        for number, who in enumerate(field, 1):
            name = next(name for name in NAMES.split() if name[0] == who) + ", Jo"
            rounds = "  ".join(cells.get((who, n), "0000 - Z") for n in range(1, games[-1].round + 1))
            lines.append(f"001 {number:4}      {name:33}{who:>21}".ljust(91) + rounds)
        return self.desk.file("\n".join(lines), "games.trf")

    def report(self, games, days, month):
        """Import the games played before this month's list, with those of the event that were reported earlier."""
        model, event = self.model, games[0].event
        new = [game for game in games if game.day is None or game.day < first_day(month)]
        if not any(game.result in SCORES for game in new):
            return
        flags = "--not-duplicate" if new[0].clock else f"--not-duplicate --speed {event.speed}"
        flags += declarations(event)
        if len(new) == len(games) and not event.games and self.chance(15):
            earliest = max(month_of(days[1]), model.first or 0) + 1
            named = self.random.randint(earliest, max(earliest, month + 1))
            flags += f" --list {label(named)} --reason Delayed"
            for game in new:
                game.named = named
        field = sorted({who for game in [*event.games, *new] for who in (game.white, game.black)})
        ratings = {who: self.rating() for who in field if self.chance(60)} if new[0].day and self.chance(30) else {}
        ratings = {} if event.games else ratings
        as_starting = bool(ratings) and model.fide and self.chance(40)
        if as_starting:
            flags += " --ratings start"
        fixtures = games[len(new) :] if event.name and event.fixtures else []
        if new[0].day:
            file, days = self.as_table([*event.games, *new], fixtures, ratings), [game.day for game in fixtures]
        else:
            file, flags = self.as_trf(new, days), f"{flags} --ids own"
        self.import_as_it_stands(file, flags)
        model.report(new, days)
        if model.published:
            model.publish(model.published)  # A named list may be a published one.
        if ratings:
            self.take_ratings(ratings, event.speed if as_starting else None)
        self.known |= {who for game in [*new, *fixtures] for who in (game.white, game.black)}
        if event.name and len(new) < len(games):
            self.unfinished.append(games[len(new) :])
        if event.name and new[0].day:
            self.correctable[event.name] = event

    def import_as_it_stands(self, file, flags):
        """To every question, the answer is that the file is right."""
        while (done := self.desk.attempt(f"import {flags} --json", file)).code:
            questions = json.loads(done.out)["questions"]
            assert questions, done.err
            for question in questions:
                choices = [choice["id"] for choice in question["choices"] if choice["id"] in AS_IT_STANDS]
                answer = f" --answer {question['id']}={choices[0]}" if choices else ""
                assert answer not in flags, done.err
                flags += answer

    def take_ratings(self, ratings, speed):
        model = self.model
        if model.published:
            model.replay()
        for who, rating in ratings.items():
            player, given = model.players[who], Given(rating, since=model.published + 1 if model.published else 0)
            if speed and not player.guest and not model.entry(who, speed, model.published).seen:
                player.starting.setdefault(speed, given)
            elif not (who in self.known or player.guest or player.opening):
                player.reported = given

    def correct(self):
        event = self.random.choice(list(self.correctable.values()))
        game = self.random.choice(event.games)
        if game.excluded or event.withdrawn or any(games[0].event is event for games in self.unfinished):
            return
        number = f"{self.desk.json('event show', event.name)['id']}.{event.games.index(game) + 1}"
        if self.chance(15):
            event.withdrawn = True
            self.desk("event withdraw --reason Appeal", event.name)
        elif self.chance(20):
            player = self.model.players[game.white]
            player.born = self.begin // 12 - self.random.choice((11, 17, 18, 30))
            self.desk(f"player edit {player.id} --birth-year {player.born} --reason Appeal")
        elif game.result in SCORES and self.chance(50):
            game.excluded = True
            self.desk(f"game exclude {number} --reason Appeal")
        else:
            game.result = self.random.choice([result for result in SCORES if result != game.result])
            self.desk(f"game correct {number} --result {game.result} --reason Appeal")

    def play(self):
        model = self.model
        settings = f'preset = "{model.preset}"'
        if model.logistic:
            settings += '\nexpectation = "logistic"'
        self.desk("init --rules", self.desk.file(settings, "rules.toml"))
        self.add_players()
        for month in range(self.begin + 1, self.begin + self.months + 1):
            if self.chance(40 if self.theme == "mixed" else 4) or month == self.begin + 1:
                self.give_starting_rating()
            unfinished, self.unfinished = self.unfinished, []
            for games in unfinished:
                self.report(games, (), month)
            events = {"pools": (0, 0, 1), "mixed": (0, 1, 2, 3)}.get(self.theme, (2, 3, 4))
            for _ in range(self.random.choice(events)):
                self.report(*self.new_event(month), month)
            if self.correctable and self.chance(25):
                self.correct()
            due = model.published or any(model.landing(game) <= month for game in model.waiting())
            if due and (self.chance(75) or month == self.begin + self.months):
                model.publish(month)
                self.desk(f"publish {label(month)}")

    def lists(self):
        """Each list at each speed played, with what the ledger shows and what the model expects."""
        model = self.model
        if model.published is None:
            return
        model.replay()
        for month in range(model.first, model.published + 1):
            for speed in dict.fromkeys(self.speeds):
                expected = model.rows(month, speed)
                columns = next(iter(expected.values()), ())
                rows = self.desk.rows(f"{label(month)} --speed {speed}")
                shown = {who: {key: row.get(key, "") for key in columns} for who, row in rows.items()}
                yield f"{label(month)} {speed}", shown, expected
