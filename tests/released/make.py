"""Writes a release's ledgers, and what that release printed from them. Run it once, with the release installed:

    python tests/released/make.py PATH/TO/elobook tests/released/VERSION

The folder is never written again: later versions must read it as it is.
"""

import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

PASSWORD = "correct horse battery"
GAMES = "event,date,round,white,black,result,speed"
MEMBERS = """id,name,native_name,fide_id,birth_year,club,rating,k,rapid_rating
A,"Alder, Ann",,9900012,1990,North,2395,20,2300
B,"Birch, Bo",,9900021,1961,North,1810,20,
C,"Cedar, Cy",,,2008,South,1700,40,1650
D,"Dogwood, Di",,,1970,South,1415,20,
E,"Elm, Ed",,,1999,North,1950,40,
F,"Fir, Flo",,,1985,South,2050,20,
G,"Kirishiro, Aoi",霧城 葵,,2010,North,1600,40,
H,"Hazel, Hal",,,1950,South,1880,20,
N,"Newleaf, Nia",,,1995,North,,,
"""
# The desk has no command, so its service is called.
SUBMIT = """
from ledger.services.desk import review, sending, submissions, users
from ledger.store.database import Database

database = Database("ledger.db")
arbiter = users.authenticate(database, "arbiter", "correct horse battery")
files = [("desk.csv", b'date,white,black,result\\n2026-03-21,"Birch, Bo",F,1-0\\n')]
number = submissions.start(database, arbiter, submissions.FILES, files, {"event": "Desk Cup", "speed": "rapid"})
assert sending.send(database, arbiter, number, review.review(database, arbiter, number).seen)
"""


class Officer:
    def __init__(self, command, folder):
        self.command = command
        self.folder = folder
        self.imports = []

    def __call__(self, arguments, typed=""):
        done = subprocess.run(
            [self.command, "--db", "ledger.db", *shlex.split(arguments)],
            input=typed,
            cwd=self.folder,
            env=os.environ | {"LOGNAME": "officer"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, (arguments, done.stderr)
        return done.stdout

    def json(self, arguments):
        return json.loads(self(f"{arguments} --json"))

    def write(self, name, *lines):
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    def send(self, name, *lines, flags=""):
        self.write(name, *lines)
        self(f"import {name} {flags}")
        self.imports.append(f"{name} {flags}".strip())


def rounds(event, day, numbers, players, speed="standard"):
    rows = []
    for number in numbers:
        dice = random.Random(f"{event} {day} {number}")
        order = dice.sample(players, len(players))
        for white, black in zip(order[::2], order[1::2], strict=True):
            rows.append(
                f"{event},{day},{number or ''},{white},{black},{dice.choice(['1-0', '0-1', '1/2-1/2'])},{speed}"
            )
    return rows


def federation(officer):
    everyone = list("ABCDEFGN")
    officer("init --name 'Tidewater Federation'")
    officer.write("members.csv", MEMBERS)
    officer("player import members.csv --list 2024-12")
    officer.write("old.csv", "id,name,club,rating", 'A,"Alder, Ann",West,2410', 'B,"Birch, Bo",North,1790')
    officer("player import old.csv --list 2023-06")
    officer("player edit B --member-until 2025-12-31")
    officer.send("winter.csv", GAMES, *rounds("Winter Open", "2025-01-11", range(1, 5), everyone))
    officer.send("rapid.csv", GAMES, *rounds("Spring Rapid", "2025-03-08", range(1, 4), list("ABCDEH"), "rapid"))
    officer.send("league-1.csv", GAMES, *rounds("League", "2025-04-05", [1, 2], everyone))
    officer.send("league-2.csv", GAMES, *rounds("League", "2025-04-19", [3], everyone))
    officer.send(
        "visit.csv",
        "event,date,white,black,result,black_rating",
        "Visitors,2025-05-10,A,Gil Gannet,1-0,2200",
        "Visitors,2025-05-11,F,Gil Gannet,1/2-1/2,2200",
        flags="--ratings guest",
    )
    officer.send(
        "casual.csv", GAMES, ",2025-06-03,,H,Florence Pine,0-1,", ",2025-06-10,,E,H,1-0,", ",2025-06-10,,B,D,+/-,"
    )
    officer("publish 2025-08")
    officer("game correct 1.1 --result 0-0 --reason 'Both phones rang'")
    officer("game exclude 2.2 --reason 'Played at the wrong board'")
    officer("player merge F 'Florence Pine' --reason 'Her married name'")
    officer.write("rules.toml", "k_other = 24", "inactive_lists = 6")
    officer("rules set rules.toml --from 2025-10")
    officer.send("autumn.csv", GAMES, *rounds("Autumn Open", "2025-11-15", range(1, 5), everyone))
    officer.send("mistake.csv", GAMES, *rounds("Trial Run", "2025-12-06", [1], list("ABCD")))
    officer("event withdraw 'Trial Run' --reason 'Never played'")
    officer("player adjust E --rating 2000 --reason 'Strong results abroad'")
    officer("publish 2026-03")
    officer("player rename-club South Harbour --from 2026-04")
    officer("player edit H --club North --alias 'Harold Hazel'")
    officer("player erase H --yes --reason 'Hal Hazel asked for it'")
    officer("player edit D --unlisted")
    officer.send("march.csv", GAMES, *rounds("March Open", "2026-03-14", range(1, 4), everyone))
    officer("user add chair --role officer --password-stdin", PASSWORD)
    officer("user add arbiter --password-stdin", PASSWORD)
    subprocess.run([Path(officer.command).with_name("python"), "-c", SUBMIT], cwd=officer.folder, check=True)


def club(officer):
    members = ["Ann Alder", "Bo Birch", "Cy Cedar", "Di Dogwood"]
    officer("init --rules ladder --name 'Tidewater Club'")
    officer("player add 'Cy Cedar' --birth-year 2016")
    nights = [row for day in ("01-08", "01-22", "02-05") for row in rounds("Club Night", f"2026-{day}", [0], members)]
    officer.send("nights.csv", GAMES, *nights)
    officer.send("cup.csv", GAMES, *rounds("Cup", "2026-02-12", [1, 2], members))
    officer.send("final.csv", GAMES, *rounds("Knockout", "2026-02-26", [3], members))
    officer("event merge Cup Knockout --yes")
    officer("publish 2026-03")
    officer.send("march.csv", GAMES, *rounds("March Cup", "2026-03-12", [1, 2], members))


def printed(officer):
    """What each command printed, as JSON."""
    months = [line["detail"][5:12] for line in officer.json("log") if line["action"] == "publish"]
    months += officer.json("status")["past_lists"]
    commands = ["verify", "log", "changes", "event list", "user list", "rules show", "settings"]
    for month in months:
        commands += [f"list {month} --speed {speed}" for speed in ("standard", "rapid")]
        commands += [f"list {month} --original", f"rules show {month}"]
    commands += [f"event show {event['id']}" for event in officer.json("event list")]
    found = {"printed": {command: officer.json(command) for command in commands}}
    # A list's digest is on its table, and not in its JSON.
    tables = [f"list {month}{flag}" for month in months for flag in ("", " --original")]
    found["digests"] = {table: officer(table).split()[-1] for table in tables}
    return found


def next_list(officer):
    month = officer.json("status")["next_list"]
    (published,) = officer.json(f"publish {month}")["lists"]
    return {"month": month, "digest": published["digest"], "players": officer.json(f"list {month}")}


def main(command, target):
    for story in (federation, club):
        with TemporaryDirectory() as scratch:
            officer = Officer(command, Path(scratch))
            story(officer)
            folder = Path(shutil.copytree(scratch, target / story.__name__))
            (folder / "ledger.db").rename(folder / "ledger.sqlite")
            expected = printed(officer) | {"imports": officer.imports, "next": next_list(officer)}
            (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).absolute()), Path(sys.argv[2]))
