"""What an import did, read from the games as they were stored: for its receipt and for its log line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ledger.array_types import Games, Mask, Numbers, Positions
from ledger.dates import day_name, month_name
from ledger.messages import Note, Phrase, Series
from ledger.records import NO_SPEED, Reading, Speed
from ledger.results import Result
from ledger.rules.arrays import distinct, is_among, pair_keys, unpaired
from ledger.rules.games import Mark, has, is_played
from ledger.services.event_titles import Title, titles
from ledger.services.events.describe import describe, event_text, game_text, references
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.storing.apply import DECLARED, Applied
from ledger.services.imports.storing.notes import consequences
from ledger.store.log_text import LogText
from ledger.store.results.games import Event, events_by, events_of, game_ids
from ledger.views.receipts import AddedGame, FileRead, ImportedEvent, Receipt, RowCounts, nothing_new

MOST_LISTED = 60  # Added games. More cannot be proof-read on a receipt.
_EVENTS_IN_THE_LOG = 3
_OWN_FACTS = ("first_day", "last_day", "withdrawn", *DECLARED)


class Done:
    def __init__(self, applied: Applied, saved: Games) -> None:
        """`saved` are all the games of the events that were edited."""
        self._applied = applied
        self._state = applied.both.state
        self._saved = saved
        self._ids = game_ids(saved)
        both = applied.both
        added_ids = np.sort(game_ids(applied.games.take(applied.added)))
        self.is_added: Mask = is_among(self._ids, added_ids) & is_played(saved)

        changed = np.array([match.game.position for match in applied.plan.changes], np.intp)
        changed = changed[(changed >= len(both.rows)) & applied.is_kept[changed]]
        changed = np.append(changed, np.setdiff1d(self._with_new_list_or_speed(), changed))
        self._changed_ids = game_ids(applied.games[changed])
        self.before = both.games[changed]
        self.after = self._as_saved(applied.games[changed])
        removed = np.array(sorted(applied.plan.removals), np.intp)
        removed_games = both.games[removed[removed >= len(both.rows)]]
        self.removed = removed_games[removed_games["result"] < int(Result.NOT_YET)]

    def _with_new_list_or_speed(self) -> Positions:
        """Stored games that a named list has moved, or that an answer about their day has given another speed."""
        applied = self._applied
        rows = len(applied.both.rows)
        stored = applied.both.stored
        games = applied.games[rows:]
        is_edited = (games != stored) & applied.is_kept[rows:] & is_played(stored)
        before = stored[is_edited]
        after = self._as_saved(games[is_edited])
        is_moved = (before["list"] != after["list"]) | (has(before, Mark.LATE) != has(after, Mark.LATE))
        differs = (is_moved & has(after, Mark.LIST_NAMED)) | (before["speed"] != after["speed"])
        positions: Positions = np.flatnonzero(is_edited)[differs] + rows
        return positions

    def _as_saved(self, games: Games) -> Games:
        order = np.argsort(self._ids) if len(games) else self._ids[:0]
        return self._saved[order[np.searchsorted(self._ids[order], game_ids(games))]]

    @property
    def has_changes(self) -> bool:
        stored = self._applied.both.events
        return any(
            edit.event.number not in stored
            or not np.array_equal(edit.games, edit.stored)
            or any(getattr(edit.event, fact) != getattr(stored[edit.event.number], fact) for fact in _OWN_FACTS)
            for edit in self._applied.edits
        )

    def receipt(self, readings: Sequence[Reading], asking: FileQuestions) -> Receipt:
        """Without the players and the forecast."""
        ids = self._applied.ids_by_row()
        changed_rows = [match.row.position for match in self._applied.plan.changes]
        is_changed = np.isin(ids, np.setdiff1d(self._changed_ids, ids[changed_rows]))
        is_changed[changed_rows] = True
        is_already_stored = is_played(asking.rows.games) & (ids > 0) & ~is_changed
        is_already_stored[self._applied.added] = False
        events = self._events(ids)
        added = self._saved[self.is_added]
        event_titles = titles(self._state, events.values())
        notes = consequences(self._applied.both, self._saved, added, events, event_titles)
        receipt = Receipt(
            games=len(added),
            players_added=0,
            events=self._imported(events, event_titles, events_of(ids[is_already_stored])),
            warnings=[*(warning for reading in readings for warning in reading.warnings), *notes],
            files=self._files(readings, asking),
            new_players=[],
            outcome=nothing_new(),
            rows=self._counts(readings, ids > 0, is_changed, int(is_already_stored.sum())),
            answered=asking.questions.answered,
        )
        if len(added) <= MOST_LISTED:
            receipt.added = list(map(AddedGame, references(added), describe(self._state, added)))
        return receipt

    def _events(self, ids: Numbers) -> dict[int, Event]:
        """Those that the files' rows stand in, and those that were edited."""
        edited = {edit.event.number: edit.event for edit in self._applied.edits}
        others = [number for number in distinct(events_of(ids)).tolist() if number not in edited]
        return dict(sorted((events_by(self._state.connection, "number", others) | edited).items()))

    def _counts(self, readings: Sequence[Reading], is_read: Mask, is_changed: Mask, already_stored: int) -> RowCounts:
        results = self._applied.both.rows.games["result"][is_read & ~is_changed]
        by_result = np.bincount(results, minlength=len(Result))
        return RowCounts(
            added=int(self.is_added.sum()),
            already_stored=already_stored,
            changed=int(is_changed.sum()),
            forfeits=int(by_result[Result.WHITE_BY_FORFEIT : Result.NOT_YET].sum()),
            byes=int(by_result[Result.FULL_BYE :].sum()),
            no_result=int(by_result[Result.NOT_YET]),
            not_read=sum(reading.left_out for reading in readings) + int((~is_read).sum()),
            removed=len(self.removed),
        )

    def _imported(
        self, events: dict[int, Event], event_titles: dict[int, Title], already_stored: Numbers
    ) -> list[ImportedEvent]:
        stored_before = self._applied.both.events
        edited = {edit.event.number for edit in self._applied.edits}
        counts = np.bincount(already_stored, minlength=max(events, default=0) + 1)
        imported = {
            number: ImportedEvent(
                id=number,
                name=event_titles[number],
                speed=Speed(event.speed).text,
                start=day_name(event.first_day),
                end=day_name(event.last_day),
                games=0,
                is_new=number in edited and number not in stored_before,
                already_stored=int(counts[number]),
                changed=list(_changed_facts(stored_before.get(number, event), event)),
                removed=[],
                lists=[],
                is_casual=not event.name,
            )
            for number, event in events.items()
        }
        added = self._saved.compress(self.is_added)
        for number, count in np.column_stack(np.unique(added["event"], return_counts=True)).tolist():
            imported[number].games = count
        in_time = added.compress((added["list"] > self._state.opening) & ~has(added, Mark.LATE))
        for number, month in np.column_stack(unpaired(distinct(pair_keys(in_time["event"], in_time["list"])))).tolist():
            imported[number].lists.append(month_name(month))
        for number, phrase in zip(self.after["event"].tolist(), self._changes(events), strict=True):
            imported[number].changed.append(phrase)
        for number, phrase in zip(self.removed["event"].tolist(), describe(self._state, self.removed), strict=True):
            imported[number].removed.append(phrase)
        return [each for number, each in imported.items() if each.removed or not events[number].removed]

    def _changes(self, events: dict[int, Event]) -> Iterator[Phrase]:
        phrases = zip(describe(self._state, self.before), describe(self._state, self.after), strict=True)
        for old, new, (before, after) in zip(self.before, self.after, phrases, strict=True):
            sides: tuple[list[object], list[object]] = [before], [after]
            for side, game in zip(sides, (old, new), strict=True):
                if old["event"] != new["event"]:
                    side.append(events[int(game["event"])].title)
                if old["speed"] != new["speed"]:
                    side.append(Speed(int(game["speed"])).phrase)
                elif old["seconds"] != new["seconds"]:
                    side.append(Phrase("{minutes:g} minutes each", minutes=round(int(game["seconds"]) / 60, 1)))
                if game["marks"] & Mark.LATE and (old["marks"] ^ new["marks"]) & Mark.LATE:
                    side.append(Phrase("too late for any list"))
                elif old["list"] != new["list"] or (old["marks"] ^ new["marks"]) & Mark.LATE:
                    side.append(Phrase("on list {month}", month=month_name(int(game["list"]))))
            yield Phrase("{before} becomes {after}", before=Series(sides[0]), after=Series(sides[1]))

    def _files(self, readings: Sequence[Reading], asking: FileQuestions) -> list[FileRead]:
        rows = asking.rows
        notes = defaultdict(list, self._applied.speeds.notes)
        if asking.options.speed is not None:
            stated = rows.stated_speeds(self._state)
            is_overridden = (stated != NO_SPEED) & (stated != asking.options.speed) & is_played(rows.games)
            phrase = Phrase("the speed that was given overrides the speed or time control in the file")
            for file in {rows.reports[report].file for report in rows.reports_of(is_overridden)}:
                notes[file].append(Note("speed-overridden", phrase))
        return [
            FileRead(reading.file, reading.format, reading.encoding, reading.assumptions + notes[reading.file])
            for reading in readings
        ]

    def log_text(self, receipt: Receipt) -> LogText:
        """It names each game that was changed or removed."""
        games = LogText("games-added", count=receipt.games)
        players = LogText("players-new", count=receipt.players_added)
        stored = events_by(self._state.connection, "number", [event.id for event in receipt.events], removed_too=True)
        events = events_text(list(stored.values()))
        text = LogText("imported", games=games, players=players, events=events)
        if len(self.before):
            changes = [_change_text(old, new) for old, new in zip(self.before, self.after, strict=True)]
            text = LogText("import-changed", line=text, games=changes)
        if len(self.removed):
            text = LogText("import-removed", line=text, games=[numbered_text(game) for game in self.removed])
        return text


def events_text(events: list[Event]) -> list[LogText]:
    """For a log line."""
    shown = events[:_EVENTS_IN_THE_LOG]
    texts = [event_text(event) for event in shown]
    if len(events) > len(shown):
        texts.append(LogText("more-events", count=len(events) - len(shown)))
    return texts


def numbered_text(game: np.void, text: LogText | None = None) -> LogText:
    return LogText("game-changed", event=int(game["event"]), game=int(game["number"]), change=text or game_text(game))


def _change_text(old: np.void, new: np.void) -> LogText:
    after = game_text(new)
    if old["speed"] != new["speed"]:
        after = LogText("game-at-speed", game=after, speed=LogText(f"speed-{Speed(int(new['speed'])).text}"))
    if old["list"] != new["list"] or (old["marks"] ^ new["marks"]) & Mark.LATE:
        after = LogText("game-on-list", game=after, list=LogText("named-list", month=month_name(int(new["list"]))))
    if old["event"] != new["event"]:
        after = LogText("game-moved", game=after, event=int(new["event"]), number=int(new["number"]))
    return numbered_text(old, LogText("game-becomes", before=game_text(old), after=after))


def _changed_facts(before: Event, after: Event) -> Iterator[Phrase]:
    if before.withdrawn and not after.withdrawn:
        yield Phrase("the event is no longer withdrawn")
    if before.first_day != after.first_day and not after.removed:
        yield Phrase(
            "it began on {old}, and now on {new}", old=day_name(before.first_day), new=day_name(after.first_day)
        )
