"""What every question needs, and the one about whether a file is a new version of another."""

from dataclasses import dataclass, field

from ledger.array_types import Positions, Records
from ledger.messages import Phrase, Plural
from ledger.options import ImportOptions
from ledger.questions import Choice, Question, Questions
from ledger.results import Result
from ledger.services.events.describe import game_phrase
from ledger.services.imports.loading.rows import Rows
from ledger.services.imports.questions.choices import ADD, KEEP, VERSION


@dataclass
class FileQuestions:
    """Asks the questions that need nothing but the files."""

    rows: Rows
    options: ImportOptions
    questions: Questions
    with_odd_dates: set[int] = field(default_factory=set)  # The rows whose dates were asked about.
    members_only: set[int] = field(default_factory=set)  # The reports in which only members are rated.

    def as_typed(self, row: int) -> Phrase:
        """A row, with its line and the names that its file gives."""
        report = self.rows.reports[self.rows.report_of_row[row]]
        white, black, result, line = self.rows.pairings[["white", "black", "result", "line"]][row].tolist()
        people = [report.entrants[place] for place in (white, black) if place >= 0]
        names = [person.name or person.id or str(person.fide_id) for person in people]
        round_, day = self.rows.games[["round", "day"]][row].tolist()
        game = game_phrase(names[0], "".join(names[1:]), Result(result), round_, day)
        return Phrase("line {line}: {game}", line=line, game=game)

    def about_source(self, shared: Positions, as_last_read: Records, lacking: int) -> str:
        """For a file that has some of an earlier one's rows, but too few to be surely a new version of it."""
        shared = shared[shared.argsort()]
        if lacking:
            phrase = Plural(
                "{count:,} row is also in an earlier file, but this one lacks {lacking:,} of that file's games",
                "{count:,} rows are also in an earlier file, but this one lacks {lacking:,} of that file's games",
                count=len(shared),
                lacking=lacking,
            )
        else:
            phrase = Plural(
                "{count:,} row was imported before, with another date",
                "{count:,} rows were imported before, with another date",
                count=len(shared),
            )
        choices = [
            Choice(KEEP, Phrase("It is another file, and these games are stored already")),
            Choice(ADD, Phrase("It is another file, and these games were played again")),
            Choice(VERSION, Phrase("It is a new version of that file")),
        ]
        otherwise = ""
        if self.options.replace or self.options.remove_missing:
            otherwise = VERSION
        elif self.options.not_duplicate:
            otherwise = ADD
        about = (
            sorted(as_last_read["game"].tolist()),
            len(self.rows.reports[self.rows.report_of_row[shared[0]]].pairings),
        )
        rows = map(self.as_typed, shared.tolist())
        question = Question("same-file", about, phrase, choices, rows, *self.rows.place(shared[0]))
        return self.questions.ask(question, otherwise)
