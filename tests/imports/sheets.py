"""Small sheets of the members A, B, C and D, and what the ledger then holds."""

from datetime import date, timedelta

CASUAL = "date,white,black,result"
DATED = "event,date,white,black,result"
ROUNDS = "event,date,round,white,black,result"
NIGHT = ["1,A,B,1-0", "1,C,D,0-1", "2,A,C,1-0", "2,B,D,1-0", "3,D,A,1-0", "3,B,C,1-0"]
PAIRS = [row[2:] for row in NIGHT]


def sheet(heading, prefix, rows):
    return "\n".join([heading, *(prefix + row for row in rows)])


def later(days, first="2026-01-08"):
    return str(date.fromisoformat(first) + timedelta(days))


def trf(start="2026-01-08", end="2026-01-09", rounds=2, name="Open", clock="90 min + 30 sec"):
    """Alder beats Birch with White, then loses with Black."""
    cells = [("   2 w 1", "   1 b 0"), ("   2 b 0", "   1 w 1")][:rounds]
    lines = [f"012 {name}", f"042 {start.replace('-', '/')}", f"052 {end.replace('-', '/')}", f"122 {clock}"]
    for number, who in enumerate(["Alder, Ann", "Birch, Bo"], 1):
        lines.append(f"001 {number:4}      {who:33}".ljust(89) + "".join(f"  {cell[number - 1]}" for cell in cells))
    return "\n".join(lines)


def events(desk):
    """The start and the played games of each, in the order that they were stored."""
    return [(event["start"], event["games"]) for event in sorted(desk.json("event list"), key=lambda each: each["id"])]


def games(desk, who):
    """One player's: date, opponent and score."""
    return [(game["date"], game["opponent"]["id"], game["score"]) for game in desk.json("player games", who)]


def asks(desk, text, flags="", name="games.csv"):
    """The kinds of question that a file gets. With none, it is imported."""
    if desk.attempt(f"import --dry-run {flags}", desk.file(text, name)).code:
        return [question["kind"] for question in desk.questions(f"import {flags}", name)]
    desk(f"import {flags}", name)
    return []


def answering(desk, text, flags="", **choices):
    return desk.answering(f"import {flags}", desk.file(text, "games.csv"), **choices)
