"""The questions about rows and stored games: one for each cause, with both sides shown."""

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import TypeVar

from ledger.array_types import Positions
from ledger.dates import day_name, month_name, month_of_day
from ledger.messages import Phrase, Plural, Series
from ledger.names import both_names
from ledger.questions import Choice, Question
from ledger.records import CASUAL_GAMES, NO_SPEED, Speed
from ledger.results import SWAPPED
from ledger.services.events.describe import game_phrase
from ledger.services.identity.lookup import Register
from ledger.services.imports.loading.games import Game, Match, grouped
from ledger.services.imports.loading.side_by_side import SideBySide
from ledger.services.imports.questions.choices import ADD, EACH, KEEP, RELIST, REMOVE, RENAMED, REPLACE, REPLACE_ALL
from ledger.services.imports.questions.files import FileQuestions

T = TypeVar("T")
MOST_CAUSES = 3  # More of one kind in one file are asked about together first.
_EACH = Choice(EACH, Phrase("Ask about each one separately"))


class GameQuestions:
    def __init__(self, asking: FileQuestions, both: SideBySide, register: Register) -> None:
        self._asking = asking
        self._options = asking.options
        self._both = both
        self._register = register

    def about_edits(self, edits: list[Match], playing: Collection[int] | None = None) -> Iterator[tuple[Match, str]]:
        """`playing` is everyone in the file."""
        causes = []
        for cause in grouped(edits, _what_changed).values():
            if playing is not None and self._may_be_renamed(cause[0], playing):
                choice = self._ask_if_renamed(cause)
                yield from ((match, choice) for match in cause)
            else:
                causes.append(cause)
        for matches, choice in _settle(causes, self._ask_if_edited):
            yield from ((match, choice) for match in matches)

    def about_repeats(self, causes: list[list[Match]]) -> Iterator[tuple[Match, str]]:
        same = [[match for match in cause if "result" not in match.differences] for cause in causes]
        for matches, choice in _settle([cause for cause in same if cause], self._ask_if_repeated):
            yield from ((match, choice) for match in matches)
        differing = [[match] for cause in causes for match in cause if "result" in match.differences]
        for matches, choice in _settle(differing, self._ask_which_result):
            yield from ((match, choice) for match in matches)

    def about_copies(
        self, copies: list[Match], left_over: Callable[[list[Match]], list[Game]]
    ) -> Iterator[tuple[list[Match], str]]:
        causes = grouped(copies, lambda match: match.game.source or self._both.event_of(match.game)).values()
        return _settle(list(causes), lambda matches: self._ask_if_copied(matches, left_over(matches)))

    def about_missing(self, rows: Positions, missing: list[Game]) -> Iterator[tuple[Game, str]]:
        file, _ = self._both.rows.place(rows[0])
        causes = list(grouped(missing, lambda game: game.first).values())
        for games, choice in _settle(causes, lambda games: self._ask_if_removed(games, file)):
            yield from ((game, choice) for game in games)

    def _may_be_renamed(self, match: Match, playing: Collection[int]) -> bool:
        if "opponent" not in match.differences:
            return False
        old, new = swapped_players(match)
        return new >= self._register.first_new and old not in playing and not self._register.player(old).erased_from

    def _ask_if_renamed(self, matches: list[Match]) -> str:
        old, new = (self._register.player(number) for number in swapped_players(matches[0]))
        phrase = Phrase('"{new}" now stands on all the rows of {old}. Is it a new name?', new=new.name, old=old.label)
        choices = [
            Choice(RENAMED, Phrase('It is the same person, now called "{name}"', name=new.name)),
            Choice(REPLACE, Phrase("It is somebody else, who played these games")),
            Choice(KEEP, Phrase("Keep the stored games as they are")),
            Choice(ADD, Phrase("These are other games: keep both")),
        ]
        replaces = self._options.replace or self._options.remove_missing
        is_new = self._options.all_new or new.name in self._options.new
        return self._ask("new-name", matches, phrase, choices, REPLACE if replaces and is_new else "")

    def _ask_if_edited(self, matches: list[Match]) -> str:
        phrase = Plural(
            "{count:,} row has changed since this file was last imported",
            "{count:,} rows have changed since this file was last imported",
            count=len(matches),
        )
        choices = [*self._replacing(matches), Choice(KEEP, Phrase("Keep what is stored"))]
        if self._both.is_new[matches[0].row.position]:
            choices.append(Choice(ADD, Phrase("These are other games: keep both")))

        removes = self._options.remove_missing and all("opponent" in match.differences for match in matches)
        otherwise = REPLACE if self._options.replace or removes else ADD if self._options.not_duplicate else ""
        return self._ask("changed", matches, phrase, _with_each(choices, matches), otherwise)

    def _replacing(self, matches: list[Match]) -> list[Choice]:
        """A published game stays on its list, unless the officer asks for it to move."""
        choices = [Choice(REPLACE, Phrase("The file is right: replace what is stored"))]
        if any(changes_month(match) and match.game.list for match in matches):
            choices.append(Choice(RELIST, Phrase("The file is right: also move each game to the list of its new date")))
        return choices

    def _ask_if_repeated(self, matches: list[Match]) -> str:
        phrase = Plural(
            "{count:,} row repeats an earlier row of this file",
            "{count:,} rows repeat earlier rows of this file",
            count=len(matches),
        )
        choices = [
            Choice(KEEP, Phrase("It was entered twice: count each game once")),
            Choice(ADD, Phrase("The file is right: they played again")),
        ]
        otherwise = ADD if self._options.not_duplicate else ""
        return self._ask("repeated", matches, phrase, _with_each(choices, matches), otherwise)

    def _ask_which_result(self, matches: list[Match]) -> str:
        phrase = Plural(
            "{count:,} game stands twice in this file, with two results",
            "{count:,} games stand twice in this file, each with two results",
            count=len(matches),
        )
        choices = [
            Choice(REPLACE, Phrase("It is one game, with the result that is shown first")),
            Choice(KEEP, Phrase("It is one game, with the result that is shown second")),
            Choice(ADD, Phrase("The file is right: they played again")),
        ]
        otherwise = ADD if self._options.not_duplicate else ""
        return self._ask("two-results", matches, phrase, _with_each(choices, matches), otherwise)

    def _ask_if_copied(self, matches: list[Match], left_over: list[Game]) -> str:
        phrase = Plural(
            "{count:,} game looks like one that was imported or typed in before",
            "{count:,} games look like ones that were imported or typed in before",
            count=len(matches),
        )
        differences = set().union(*(match.differences for match in matches))
        choices = [Choice(KEEP, Phrase("They are the same: count each game once, as it is stored"))]
        if differences:
            choices += self._replacing(matches)
        more_rows = []
        if differences and left_over and len(matches) > 1 and not matches[0].row.is_typed:
            choices.append(Choice(REPLACE_ALL, Phrase("The file is right: also remove the games that it lacks")))
            more_rows = [Phrase("not in this file: {game}", game=self._shown(game)) for game in left_over]
        choices.append(Choice(ADD, Phrase("These are other games: keep both")))

        otherwise = ADD if self._options.not_duplicate else ""
        replaces = self._options.replace or (self._options.remove_missing and "opponent" in differences)
        if replaces and differences and "event" not in differences:
            otherwise = REPLACE_ALL if more_rows and self._options.remove_missing else REPLACE
        return self._ask("copied", matches, phrase, _with_each(choices, matches), otherwise, more_rows)

    def _ask_if_removed(self, games: list[Game], file: str) -> str:
        phrase = Plural(
            "{count:,} stored game is no longer in this file",
            "{count:,} stored games are no longer in this file",
            count=len(games),
        )
        choices = [
            Choice(REMOVE, Phrase("The file is right: remove what it lacks")),
            Choice(KEEP, Phrase("Keep what is stored")),
        ]
        about = sorted(self._both.ids(game.position for game in games))
        question = Question("missing", about, phrase, _with_each(choices, games), map(self._shown, games), file)
        return self._asking.questions.ask(question, REMOVE if self._options.remove_missing else "", remember=True)

    def _ask(
        self,
        kind: str,
        matches: list[Match],
        phrase: Phrase,
        choices: list[Choice],
        otherwise: str,
        more_rows: Collection[Phrase] = (),
    ) -> str:
        about = [(self._identity(match.row), self._identity(match.game)) for match in matches]
        rows = [self._shown(game, match.differences) for match in matches for game in match]
        place = self._both.rows.place(matches[0].row.position)
        question = Question(kind, about, phrase, choices, [*rows, *more_rows], *place)
        return self._asking.questions.ask(question, otherwise)

    def _identity(self, game: Game) -> Hashable:
        if self._both.is_stored(game):
            return self._both.ids([game.position]).pop()
        return game.position, int(self._both.rows.as_read["fingerprint"][game.position])

    def _shown(self, game: Game, differences: Collection[str] = ()) -> Phrase:
        """Where a game is from, and the game, with whatever else tells it from the other side."""
        first = game.white or game.players[1]
        second = sum(game.players) - first
        result = game.result if first == game.players[0] else int(SWAPPED[game.result])
        day = game.first if game.first == game.last else 0
        parts: list[object] = [game_phrase(self._name(first), self._name(second), result, game.round, day)]
        if not day:
            parts.append(Phrase("{start} to {end}", start=day_name(game.first), end=day_name(game.last)))
        parts += _distinguishing(game, differences)

        if self._both.is_stored(game):
            event = self._both.event_of(game)
            reference = f"{event.number}.{self._both.games['number'][game.position]}"
            return Phrase("stored as game {reference}: {game}", reference=reference, game=Series([*parts, event.title]))
        report = self._both.rows.reports[self._both.rows.report_of_row[game.position]]
        if "event" in differences:
            parts.append(report.name or CASUAL_GAMES)
        file, line = self._both.rows.place(game.position)
        if not file:
            return Phrase("typed: {game}", game=Series(parts))
        if sheet := self._both.rows.sheet(game.position):
            return Phrase('sheet "{sheet}", line {line}: {game}', sheet=sheet, line=line, game=Series(parts))
        return Phrase("{file}, line {line}: {game}", file=file, line=line, game=Series(parts))

    def _name(self, number: int) -> str:
        if not number:
            return ""
        player = self._register.player(number)
        return both_names(player.name, player.native_name) or player.id


def _distinguishing(game: Game, differences: Collection[str]) -> Iterator[Phrase]:
    if "speed" in differences and game.speed != NO_SPEED:
        yield Speed(game.speed).phrase
    if "clock" in differences:
        yield Phrase("{minutes:g} minutes each", minutes=round(game.seconds / 60, 1))
    if "list" in differences:
        yield Phrase("on list {month}", month=month_name(game.list))


def _settle(causes: list[list[T]], ask: Callable[[list[T]], str]) -> Iterator[tuple[list[T], str]]:
    """Asks about each cause, or about all at once if they are many. The user may ask for them one by one."""
    if len(causes) > MOST_CAUSES:
        causes = [[item for cause in causes for item in cause]]
    for items in causes:
        choice = ask(items)
        if choice == EACH:
            yield from (([item], ask([item])) for item in items)
        else:
            yield items, choice


def _with_each(choices: list[Choice], items: Collection[object]) -> list[Choice]:
    return [*choices, _EACH] if len(items) > 1 else choices


def _what_changed(match: Match) -> Hashable:
    """Equal for edits with one cause, such as a night's date or an event's name."""
    row, game = match
    differences = match.differences
    if "opponent" in differences:
        return swapped_players(match)
    if differences & {"result", "colours", "round"}:
        return row.position
    shift = row.first - game.first if "date" in differences else 0
    return shift, row.event, game.event, frozenset(differences)


def swapped_players(match: Match) -> tuple[int, int]:
    """For a row with one other player than its game: who has gone, and who has come."""
    (old,) = set(match.game.players) - set(match.row.players)
    (new,) = set(match.row.players) - set(match.game.players)
    return old, new


def changes_month(match: Match) -> bool:
    return "date" in match.differences and month_of_day(match.row.last) != month_of_day(match.game.last)
