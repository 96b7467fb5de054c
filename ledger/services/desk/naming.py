"""Whether an open submission names a person, which an erasure needs to know."""

from collections.abc import Callable

from ledger.errors import LedgerError
from ledger.names import name_keys
from ledger.options import ImportOptions
from ledger.questions import Questions
from ledger.readers import read_results
from ledger.services.identity.asking import SAME
from ledger.store.players import Player


class Person:
    """`records` and the name `keys` are the person's. `is_in_text` says whether a free text gives them away."""

    def __init__(self, records: list[Player], keys: set[str], is_in_text: Callable[[str], bool]) -> None:
        self._keys = keys
        self._is_in_text = is_in_text
        # The choices that say a name is theirs. One that settles many names at once may do so too.
        self._choices = {f"p{player.number}" for player in records} | {SAME}
        self._ids = {player.id.casefold() for player in records}
        self._ids |= {str(player.fide_id) for player in records if player.fide_id}

    def may_be_named(self, files: list[tuple[str, bytes]], options: ImportOptions) -> bool:
        return self._is_in_options(options) or any(self._may_be_in_file(name, data, options) for name, data in files)

    def _is_called(self, name_or_id: str) -> bool:
        return name_or_id.casefold() in self._ids or not self._keys.isdisjoint(name_keys(name_or_id))

    def _is_in_options(self, options: ImportOptions) -> bool:
        people = [*options.match, *options.match.values(), *options.new]
        if any(map(self._is_called, people)):
            return True
        if any(map(self._is_in_text, [*people, options.event, options.columns])):
            return True
        return not self._choices.isdisjoint(options.answers.values())  # The file may spell the name its own way.

    def _may_be_in_file(self, name: str, data: bytes, options: ImportOptions) -> bool:
        """A file that cannot be read to the end may name anybody."""
        questions = Questions(options.answers)
        try:
            reading, reports = read_results(name, data, options, questions)
        except LedgerError:
            return True
        if reading.problems or questions.open or self._is_in_text(data.decode(errors="ignore")):
            return True
        for report in reports:
            for entrant in report.entrants:
                if any(
                    self._is_called(str(detail)) for detail in (entrant.name, entrant.id, entrant.fide_id) if detail
                ):
                    return True
        return False
