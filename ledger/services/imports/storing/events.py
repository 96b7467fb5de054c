"""Which event a report's games join, and what that does to its dates."""

from collections import Counter, defaultdict

import numpy as np

from ledger.array_types import Games, Positions
from ledger.dates import Day, day_name
from ledger.messages import Phrase
from ledger.questions import Choice, Question
from ledger.records import NO_SPEED, Report
from ledger.results import Result
from ledger.rules.games import players_in
from ledger.services.event_names import SAME_EVENT_DAYS, days_between, event_hash, key_of
from ledger.services.imports.loading.side_by_side import SideBySide
from ledger.services.imports.questions.choices import ADD, KEEP, REPLACE
from ledger.services.imports.questions.files import FileQuestions
from ledger.store.results.games import Event, next_event_number

BREAK_DAYS = 60  # After a longer gap, a round 1 is a new season's and not a postponed game.


class Placing:
    def __init__(self, both: SideBySide, games: Games, asking: FileQuestions) -> None:
        """`games` are as in `both`, and are given their events and numbers in place."""
        self._both = both
        self._games = games
        self._asking = asking
        self.events = dict(both.events)
        self._next_number = next_event_number(both.state.connection)
        self._joined: dict[int, list[Positions]] = defaultdict(list)
        self._by_key: dict[int, list[int]] = defaultdict(list)
        for event in self.events.values():
            self._by_key[key_of(event)].append(event.number)

    def games_in(self, event: Event) -> Positions:
        stored = self._both.positions_in(event)
        return np.concatenate([stored[self._games["event"][stored] == event.number], *self._joined[event.number]])

    def home_of(self, report: Report, key: int, linked: Positions, joining: Positions) -> Event | None:
        """The event of the report's rows that are stored already, or else the one of its name that it continues."""
        counts = Counter(self._games["event"][linked].tolist())
        counts.pop(0, None)
        events = [self.events[number] for number in counts]
        homes = [event for event in events if key_of(event) == key]
        if key and not homes:
            homes = [event for event in events if event.name and 2 * counts[event.number] > event.games]
        if key and not homes and len(joining):
            namesakes = (self.events[number] for number in self._by_key[key])
            homes = [event for event in namesakes if self._continues(event, report, self._games[joining])]
            homes = self._own_section(homes, self._games[joining])
        return min(reversed(homes), key=lambda event: (event.withdrawn, _gap(event, report.end)), default=None)

    def _own_section(self, namesakes: list[Event], new: Games) -> list[Event]:
        """Leaves out each event beside which another, on its days, has more of these players."""
        if len(namesakes) < 2:
            return namesakes
        players = self._players(new)
        shared = {event: len(players & self._players(self._games[self.games_in(event)])) for event in namesakes}
        own = []
        for event in namesakes:
            sections = [other for other in namesakes if not days_between(other, event.first_day, event.last_day)]
            if shared[event] == max(shared[section] for section in sections):
                own.append(event)
        return own

    def _players(self, games: Games) -> set[int]:
        return set(players_in(self._both.state.merged(games)))

    def _continues(self, event: Event, report: Report, new: Games) -> bool:
        gap = days_between(event, report.start, report.end)
        if event.withdrawn or gap > SAME_EVENT_DAYS or (report.is_crosstable and new["round"].min() <= 1):
            return False
        old = self._games[self.games_in(event)]
        speeds = set(new["speed"].tolist()) - {NO_SPEED}
        if speeds and speeds.isdisjoint(old["speed"].tolist()):
            return False
        ours = _in_round_one(new)
        theirs = _in_round_one(old)
        return not (ours and theirs) or (gap <= BREAK_DAYS and ours.isdisjoint(theirs))

    def begin(self, report: Report, first: Day, last: Day) -> Event:
        name_hash = event_hash(self._both.state, report.name)
        event = Event(self._next_number, report.shared_name or report.name, name_hash, first, last, place=report.place)
        event = event._replace(section=report.section, file_section=report.file_section)
        self._next_number += 1
        self._by_key[key_of(event)].append(event.number)
        self.events[event.number] = event
        return event

    def join(self, event: Event, positions: Positions) -> Event:
        """Numbers these games as the event's next."""
        last_number = event.last_number
        if event.number in self._both.events:
            stored = self._both.games["number"][self._both.positions_in(event)]
            last_number = max(last_number, int(stored.max(initial=0)))
        self._games["event"][positions] = event.number
        self._games["number"][positions] = last_number + 1 + np.arange(len(positions))
        self._joined[event.number].append(positions)
        return event._replace(last_number=last_number + len(positions))

    def if_withdrawn(self, event: Event, report: Report) -> Event | None:
        """For a report that adds to a withdrawn event or changes it. None is a new event."""
        phrase = Phrase(
            "{event} (event {number}) was withdrawn, and this file adds to it or changes it",
            event=event.title,
            number=event.number,
        )
        choices = [
            Choice(REPLACE, Phrase("Let the whole event count again")),
            Choice(ADD, Phrase("Rate the new games as an event of their own")),
            Choice(KEEP, Phrase("Leave it withdrawn, with the new games too")),
        ]
        question = Question("withdrawn", event.number, phrase, choices, file=report.file)
        choice = self._asking.questions.ask(question, REPLACE if self._asking.options.replace else "")
        if choice == ADD:
            return None
        return event._replace(withdrawn=choice != REPLACE)

    def takes_dates(self, event: Event, report: Report, has_grown: bool) -> bool:
        """For a crosstable that holds a whole stored event, under other dates. Its end moves as rounds are played."""
        if has_grown and event.first_day == report.start:
            return True
        phrase = Phrase(
            "{event} (event {number}) is stored as {first} to {last}, and this file has {start} to {end}",
            event=event.title,
            number=event.number,
            first=day_name(event.first_day),
            last=day_name(event.last_day),
            start=day_name(report.start),
            end=day_name(report.end),
        )
        choices = [
            Choice(REPLACE, Phrase("The file is right: replace what is stored")),
            Choice(KEEP, Phrase("Keep what is stored")),
        ]
        question = Question("event-dates", (event.number, report.start, report.end), phrase, choices, file=report.file)
        return self._asking.questions.ask(question, REPLACE if self._asking.options.replace else "") == REPLACE


def narrowed(event: Event, games: Games, vacated: Games) -> Event:
    """An event whose first or last day has lost its games no longer spans that day."""
    days = games["day"]
    if not len(days) or not days.all():
        return event
    first = int(days.min()) if event.first_day in vacated["day"] else min(event.first_day, int(days.min()))
    last = int(days.max()) if event.last_day in vacated["day"] else max(event.last_day, int(days.max()))
    return event._replace(first_day=first, last_day=last)


def _gap(event: Event, day: Day) -> int:
    return days_between(event, day, day)


def _in_round_one(games: Games) -> set[int]:
    first = games[(games["round"] == 1) & (games["result"] < int(Result.NOT_YET))]
    return {*first["white"].tolist(), *first["black"].tolist()}
