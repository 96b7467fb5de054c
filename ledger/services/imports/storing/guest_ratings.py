"""The ratings that an import gives its guests, each for the games of one event."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games, Mask
from ledger.dates import Month
from ledger.messages import Blank, Note, Phrase, Plural
from ledger.questions import Choice, Question
from ledger.rules.arrays import distinct, joined
from ledger.rules.games import GAME
from ledger.services.guest_ratings import (
    NO_RATING,
    EventRating,
    Side,
    SideRatings,
    carried,
    first_published_list,
    rating_change_text,
    read_ratings,
    sides_of,
    write_ratings,
)
from ledger.services.guests import correct_for_one_event
from ledger.services.imports.entrants import Entrants
from ledger.services.imports.loading.guest_rows import GuestGame, Visit, games_with, ratings_in_rows, visits_in
from ledger.services.imports.questions.choices import KEEP, REPLACE
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.storing.apply import Applied
from ledger.services.imports.storing.notes import some_names
from ledger.store.log_text import LogText, Mention
from ledger.store.people.guests import has_event_ratings, has_guests

_CORRECT = correct_for_one_event(Blank("WHO"))


class _Change(NamedTuple):
    event: int
    player: int
    old: int
    new: int


class GuestRatings:
    """Call `store` once the games and the guests are saved. It may ask a question."""

    def __init__(self, applied: Applied, entrants: Entrants, asking: FileQuestions) -> None:
        self._state = applied.both.state
        self._applied = applied
        self._entrants = entrants
        self._asking = asking
        self.before: SideRatings = {}  # Under the games' numbers before the import.
        self.after: SideRatings = {}
        self.old_sides: list[Side] = []
        self.notes: list[Note] = []
        self._changes: dict[Side, _Change] = {}  # To games that were stored before.

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def first_list(self) -> Month:
        return first_published_list(self._state, self._changes)

    def log_text(self, line: LogText) -> LogText:
        changes = [
            LogText("player-edited", player=Mention(player), changes=rating_change_text(event, old, new))
            for event, player, old, new in dict.fromkeys(self._changes.values())
        ]
        return LogText("import-changed", line=line, games=changes) if changes else line

    def store(self, saved: Games) -> None:
        """`saved` are all the games of the events that were edited."""
        state = self._state
        applied = self._applied
        if not has_guests(state.connection) and not has_event_ratings(state.connection):
            return
        stored = applied.both.stored
        edited = [edit.event.number for edit in applied.edits]
        in_files = applied.games["event"][applied.game_of_row[applied.game_of_row >= 0]]
        is_touched = np.isin(stored["event"], np.append(distinct(in_files), edited))
        games = joined([saved, stored[is_touched & ~np.isin(stored["event"], edited)]], GAME)
        visits = visits_in(state, games)
        guests = {state.holder(visit[0].side.player) for visit in visits}
        given = ratings_in_rows(
            self._asking.rows,
            applied.games,
            applied.game_of_row,
            self._entrants.players,
            self._entrants.register,
            guests,
        )

        self.before = read_ratings(state, stored[is_touched])
        old = self._carried(is_touched, guests)
        self.after = {side: old[side] for side in sides_of(games_with(state, games, _players(old))) if side in old}
        self._correct([game for visit in visits for game in visit if game.side in old], given)
        for visit in visits:
            self._rate_new_games(visit, given)
            self._fill_in_blanks(visit, old)
        self._note_changes()
        self._note_several_ratings(visits, given.keys() - old.keys())

        events = {side.event for side, rating in self.after.items() if rating != self.before.get(side, NO_RATING)}
        events |= {side.event for side in self.before}.intersection(edited)
        write_ratings(state, sorted(events), self.after)

    def _carried(self, is_touched: Mask, guests: set[int]) -> SideRatings:
        """Every stored side of a guest, under the number that its game has now."""
        applied = self._applied
        stored = applied.both.stored
        rows = len(applied.both.rows)
        self.old_sides = list(sides_of(games_with(self._state, stored[is_touched], guests | _players(self.before))))
        stays = is_touched & applied.is_kept[rows:]
        return carried(
            dict.fromkeys(self.old_sides, NO_RATING) | self.before, stored[stays], applied.games[rows:][stays]
        )

    def _correct(self, games: list[GuestGame], given: dict[Side, int]) -> None:
        """For games that were stored before. A row that is as last read changes nothing, whatever the officer did."""
        without_source = self._without_source()
        disputed: dict[Side, _Change] = {}
        not_used = []
        for game in games:
            side = game.side
            stored = self.after[side]
            rating = given.get(side, stored.reported)
            if rating == stored.reported:
                continue
            change = _Change(side.event, side.player, stored.rating or game.fixed, rating)
            is_from_format_0001 = (side.event, side.game) in without_source and not stored.reported
            if is_from_format_0001 and (game.is_published or change.old == rating):
                self.after[side] = stored._replace(reported=rating)
                if change.old != rating:
                    not_used.append(change)
            elif change.old == rating:
                self.after[side] = EventRating(rating, rating)
            elif game.is_published or stored != NO_RATING:
                disputed[side] = change
            else:
                self._apply(side, change, reported=rating)
        if not_used:
            phrase = Phrase(
                "Published lists used other ratings for guests, and stay as they are: {changes}",
                changes=some_names(self._worded(not_used)),
            )
            self.notes.append(Note("guest-ratings-not-used", phrase, remedies=[_CORRECT]))
        if disputed and self._replaces(list(disputed.values())):
            self._replace(games, disputed)

    def _without_source(self) -> set[tuple[int, int]]:
        """The games that no file has claimed since the ledger was upgraded."""
        both = self._applied.both
        return set(self._applied.games[["event", "number"]][both.sources == 0].tolist())

    def _replace(self, games: list[GuestGame], disputed: dict[Side, _Change]) -> None:
        """A game that only took its rating from another row follows that row."""
        by_old_rating = {(change.event, change.player, change.old): change for change in disputed.values()}
        for game in games:
            side = game.side
            stored = self.after[side]
            followed = by_old_rating.get((side.event, side.player, stored.rating))
            if side in disputed:
                self._apply(side, disputed[side], reported=disputed[side].new)
            elif followed and stored.rating and not stored.reported:
                self._apply(side, followed, reported=0)

    def _apply(self, side: Side, change: _Change, reported: int) -> None:
        self.after[side] = EventRating(change.new, reported)
        self._changes[side] = change

    def _replaces(self, changes: list[_Change]) -> bool:
        changes = sorted(set(changes))
        phrase = Plural(
            "{count:,} guest's rating in the file is not the one that the games are stored with",
            "{count:,} guests' ratings in the file are not those that the games are stored with",
            count=len(changes),
        )
        choices = [
            Choice(REPLACE, Phrase("The file is right: replace what is stored")),
            Choice(KEEP, Phrase("Keep what is stored")),
        ]
        files = {report.file for report in self._asking.rows.reports}
        file = files.pop() if len(files) == 1 else ""
        question = Question("guest-rating", list(map(tuple, changes)), phrase, choices, self._worded(changes), file)
        answer = self._asking.questions.ask(question, REPLACE if self._asking.options.replace else "")
        if answer == KEEP:
            self._asking.questions.ask(question, remember=True)
        return answer == REPLACE

    def _rate_new_games(self, visit: Visit, given: dict[Side, int]) -> None:
        """Where the officer has corrected what a report said, that holds for its further games on the same list."""
        corrected = {}
        for game in visit:
            stored = self.after.get(game.side, NO_RATING)
            if stored.is_reported:
                corrected[game.month, stored.reported] = stored
        for game in visit:
            if game.side in given and game.side not in self.after:
                rating = given[game.side]
                self.after[game.side] = corrected.get((game.month, rating), EventRating(rating, rating))

    def _fill_in_blanks(self, visit: Visit, old: SideRatings) -> None:
        """A game with no rating takes the event's last one before it, or else the first one on its own list."""
        first_on_list: dict[Month, int] = {}
        for game in visit:
            stored = self.after.get(game.side, NO_RATING)
            if stored.is_reported:
                first_on_list.setdefault(game.month, stored.rating)
        last = 0
        for game in visit:
            side = game.side
            stored = self.after.get(side, NO_RATING)
            if stored.is_reported:
                last = stored.rating
            rating = last or first_on_list.get(game.month, 0)
            if stored != NO_RATING or not rating:
                continue
            if side not in old:
                self.after[side] = EventRating(rating)
            elif not game.is_published:
                self._apply(side, _Change(side.event, side.player, game.fixed, rating), reported=0)

    def _note_changes(self) -> None:
        if self._changes:
            changes = some_names(self._worded(list(self._changes.values())))
            self.notes.append(
                Note("guest-ratings-changed", Phrase("Guests' ratings change: {changes}", changes=changes))
            )

    def _note_several_ratings(self, visits: list[Visit], new: set[Side]) -> None:
        """A rating moves from list to list, but two on one list may be a slip."""
        named = []
        for visit in visits:
            months = {game.month for game in visit if game.side in new}
            by_list = defaultdict(set)
            for game in visit:
                if game.month in months and game.side in self.after:
                    by_list[game.month].add(self.after[game.side].rating)
            ratings = max(by_list.values(), key=len, default=set()) - {0}
            if len(ratings) > 1:
                name = self._entrants.register.player(visit[0].side.player).name
                named.append(f"{name} {'/'.join(map(str, sorted(ratings)))}")
        if named:
            phrase = Phrase(
                "Guests with more than one rating in an event. Each game uses its own row's: {names}",
                names=some_names(named),
            )
            self.notes.append(Note("guest-ratings-differ", phrase, remedies=[_CORRECT]))

    def _worded(self, changes: list[_Change]) -> list[Phrase]:
        register = self._entrants.register
        register.load(change.player for change in changes)
        phrase = Phrase("{name} in event {event}, {old} to {new}")
        return [
            phrase.filled(name=register.player(player).name, event=event, old=old or Phrase("no rating"), new=new)
            for event, player, old, new in dict.fromkeys(changes)
        ]


def _players(ratings: SideRatings) -> set[int]:
    return {side.player for side in ratings}
