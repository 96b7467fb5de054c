"""What an officer believes to be true, kept in plain Python, and the files that would tell it to a new ledger."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from ledger.dates import month_name, month_of

SPEEDS = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}  # With their prefixes in a member list.


@dataclass
class Person:
    id: str
    born: int
    opening: dict = field(default_factory=dict)  # Speed: rating and K.
    starting: dict = field(default_factory=dict)
    merged_into: "Person | None" = None

    @property
    def holder(self):
        return self.merged_into.holder if self.merged_into else self


@dataclass
class Game:
    number: int
    white: Person
    black: Person
    result: str
    day: date  # The one that it is rated by.
    list: int
    excluded: bool = False


@dataclass
class Event:
    number: int
    name: str  # Empty for a casual game.
    day: date
    speed: str
    games: list
    withdrawn: bool = False


def own_list(day, rules):
    """FIDE's lists close three days before their date, and a club's on the last day of the month."""
    return month_of(day + timedelta(2 if rules == "fide" else 0)) + 1


def birth_year(person, people):
    """A kept record without one has a dropped record's."""
    lent = (birth_year(dropped, people) for dropped in people if dropped.merged_into is person)
    return person.born or next(filter(None, lent), 0)


def member_list(people, kind):
    """Everyone who is not merged away, with their opening or starting ratings."""
    lines = ["id,name,birth_year," + ",".join(f"{prefix}rating,{prefix}k" for prefix in SPEEDS.values())]
    for person in people:
        if person.merged_into:
            continue
        records = [person] + [record for record in people if record.holder is person]
        given = {}
        for record in reversed(records):  # The first that has a speed's rating gives it.
            given |= getattr(record, kind)
        cells = [birth_year(person, people)]
        for speed in SPEEDS:
            cells += given.get(speed, (0, 0))
        lines.append(",".join([person.id, f"Player {person.id}", *(str(cell or "") for cell in cells)]))
    return "\n".join(lines)


def report(event):
    """As an arbiter would send it, under the ids that the players had."""
    rows = [
        f"{event.name},{event.day},{game.number},{game.white.id},{game.black.id},{game.result},{event.speed}"
        for game in event.games
    ]
    return "\n".join(["event,date,round,white,black,result,speed", *rows])


def games_that_stand(events):
    """With each game's rating list named, and no trace of a correction."""
    rows = [
        f"{event.name and f'{event.name} of {game.day}'},{game.day},{game.number},{game.white.holder.id},"
        f"{game.black.holder.id},{game.result},{event.speed},{month_name(game.list)}"
        for event in events
        for game in event.games
        if not event.withdrawn and not game.excluded
    ]
    return "\n".join(["event,date,round,white,black,result,speed,list", *rows]) if rows else ""
