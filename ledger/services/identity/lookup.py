"""The players that an import looks at, changes and adds. Nothing is written until it is saved."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ledger.dates import Month
from ledger.names import name_keys
from ledger.records import Entrant, Member
from ledger.services.identity.names.spellings import facts_of, spelling_of
from ledger.services.identity.traces import ALIAS, FORGOTTEN, REMEMBERED, Trace, detail_traces
from ledger.services.state import LedgerState
from ledger.store.people import players
from ledger.store.people.players import Player

Person = Entrant | Member
_MADE_UP_ID = re.compile(r"EB[0-9]+(-[0-9]+)?")
_ID = re.compile(r"[^\W\d]{0,4}[-_]?\d[\w-]*")
_FIDE_ID = re.compile("[0-9]{5,12}")


def id_spellings(text: str) -> list[str]:
    """An id as typed, then as it may have been meant."""
    plain = unicodedata.normalize("NFKC", text).strip()
    return list(dict.fromkeys([text, plain, plain.upper(), plain.lower()]))


def has_own_id(player: Player) -> bool:
    """False if the ledger made the id up, so that a file may still supply the real one."""
    return not _MADE_UP_ID.fullmatch(player.id) and player.id != str(player.fide_id)


def keys_of(person: Person | Player) -> list[str]:
    native = getattr(person, "native_name", "")
    return [*name_keys(person.name), *name_keys(native)] if native else name_keys(person.name)


def name_or_id(person: Person) -> str:
    """The name, if it comes from a column that may hold an id instead."""
    return person.name if isinstance(person, Entrant) and person.may_be_id else ""


def typed_id(person: Person) -> str:
    """The id in the file, whether it has its own column or stands in place of the name."""
    cell = name_or_id(person)
    return cell if cell and _ID.fullmatch(cell) else person.id


def as_player(person: Person, number: int, player_id: str, fide_id: int) -> Player:
    native_name = ""
    club = ""
    member_until = ""
    if isinstance(person, Member):
        native_name = person.native_name
        club = person.club
        member_until = person.member_until
    return Player(
        number,
        player_id,
        person.name,
        native_name,
        fide_id,
        person.birth_year,
        person.sex,
        person.federation,
        club,
        person.title,
        member_until=member_until,
    )


class Register:
    def __init__(self, state: LedgerState) -> None:
        self.state = state
        self.first_new = players.highest_number(state.connection) + 1
        self.by_number: dict[int, Player] = {}
        self.by_id: dict[str, Player] = {}
        self.by_fide_id: dict[int, Player] = {}
        self.new: list[int] = []
        self._by_key: dict[str, list[int]] = defaultdict(list)  # Stored players only.
        self._as_stored: dict[int, Player] = {}  # Those that are changed.
        self._new_names: list[tuple[str, int]] = []
        self._aliases: set[tuple[str, int]] = set()
        self._facts: set[tuple[str, int]] = set()
        self._answers: dict[str, int] = {}

    def load_ids(self, people: Sequence[Person]) -> None:
        cells = set(map(name_or_id, people))
        texts = cells | {person.id for person in people}
        ids = [spelling for text in texts - {""} for spelling in id_spellings(text)]
        fide_ids = {person.fide_id for person in people}
        fide_ids.update(int(cell) for cell in cells if _FIDE_ID.fullmatch(cell))
        self.by_id = players.players_by(self.state.connection, "id", ids)
        self.by_fide_id = players.players_by(self.state.connection, "fide_id", sorted(fide_ids - {0}))
        for loaded in (self.by_id, self.by_fide_id):
            self.by_number.update((player.number, player) for player in loaded.values())

    def load_names(self, keys: Iterable[str]) -> None:
        if self.first_new == 1:
            return
        filed = players.named(self.state.connection, sorted(set(keys) - self._by_key.keys()))
        for key, number in filed:
            self._by_key[key].append(number)
        self.load(number for _, number in filed)

    def load(self, numbers: Iterable[int]) -> None:
        """Reads these players, and those that they were merged into. 0 is nobody."""
        wanted = set(numbers) - {0}
        wanted.update([self.kept(number) for number in wanted])
        missing = [number for number in wanted if number not in self.by_number]
        if missing:
            self.by_number |= players.players_by(self.state.connection, "number", sorted(missing))

    def kept(self, number: int) -> int:
        """Who holds this player's games."""
        return self.state.holder(number)

    def are_one(self, one: Player, other: Player) -> bool:
        return self.kept(one.number) == self.kept(other.number)

    def once_each(self, records: Iterable[Player]) -> list[Player]:
        """Of records that were merged into one person, the first."""
        by_person: dict[int, Player] = {}
        for player in records:
            by_person.setdefault(self.kept(player.number), player)
        return list(by_person.values())

    def player(self, number: int) -> Player:
        if number not in self.by_number:
            self.load([number])
        return self.by_number[number]

    def as_stored(self, number: int) -> Player:
        """Before this import changed them."""
        return self._as_stored.get(number) or self.player(number)

    def with_id(self, text: str) -> Player | None:
        if text:
            for spelling in id_spellings(text):
                if spelling in self.by_id:
                    return self.by_id[spelling]
        return None

    def with_id_in_cell(self, person: Person) -> Player | None:
        """The player whose id or FIDE id stands in place of a name."""
        cell = name_or_id(person)
        player = self.with_id(cell)
        if not player and _FIDE_ID.fullmatch(cell):
            return self.by_fide_id.get(int(cell))
        return player

    def named(self, keys: list[str]) -> list[Player]:
        """The stored records that are filed under these keys. Those that were merged away come last."""
        numbers = {number for key in keys for number in self._by_key.get(key, ())}
        ordered = sorted(numbers, key=lambda number: (number in self.state.merges, number))
        return [self.by_number[number] for number in ordered]

    def add(self, person: Person, keys: list[str]) -> Player:
        """An id that is already somebody's is left off."""
        number = self.first_new + len(self.new)
        own_id = typed_id(person)
        if self.with_id(own_id):
            own_id = ""
        fide_id = 0 if person.fide_id in self.by_fide_id else person.fide_id
        player = as_player(person, number, own_id or str(fide_id or f"EB{number}"), fide_id)
        self.new.append(number)
        self._file(player, bool(own_id))
        for key in keys:
            self._new_names.append((key, number))
        return player

    def update(self, player: Player) -> None:
        if player.number < self.first_new and player.number not in self._as_stored:
            self._as_stored[player.number] = self.player(player.number)
        self._file(player, has_own_id(player))

    def rename(self, number: int, name: str) -> None:
        """The old name stays as an alias."""
        player = self.player(number)
        self.add_alias(number, player.name)
        self.add_keys(number, name_keys(name))
        self.update(player._replace(name=name))

    def give_fide_id(self, number: int, fide_id: int) -> None:
        """A player who has no FIDE id takes one that is nobody's."""
        if not fide_id or fide_id in self.by_fide_id:
            return
        player = self.player(number)
        if can_take_fide_id(player, fide_id):
            self.update(player._replace(fide_id=fide_id))

    def add_keys(self, number: int, keys: Iterable[str]) -> None:
        self._aliases.update((key, number) for key in keys)

    def add_alias(self, number: int, name: str) -> None:
        """Files another name or another spelling, which later spellings must not contradict."""
        if keys := name_keys(name):
            self.add_keys(number, keys)
            self.add_facts(number, facts_of(spelling_of(name)))

    def add_facts(self, number: int, facts: Iterable[str]) -> None:
        self._facts.update((self.state.hashed(fact), number) for fact in facts)

    def remember_answer(self, hashed: str, number: int) -> None:
        """In place of any earlier answer."""
        self._answers[hashed] = number

    def _file(self, player: Player, by_id: bool) -> None:
        self.by_number[player.number] = player
        if by_id:
            self.by_id[player.id] = player
        if player.fide_id:
            self.by_fide_id[player.fide_id] = player

    def save(self, since: Month | None = None) -> list[Trace]:
        """Writes it all, and says what that changed about the players who were there before.

        `since` is the first list to show their new details; by default, the first that is not published.
        """
        connection = self.state.connection
        first_lists = players.update_players(connection, [self.by_number[number] for number in self._as_stored], since)
        traces = []
        for number, stored in self._as_stored.items():
            traces += detail_traces(stored, self.by_number[number], first_lists)
        self._make_ids_unique()
        players.add_players(connection, [self.by_number[number] for number in self.new])
        players.add_names(connection, self._new_names, are_new=True)
        traces += self._save_aliases()
        traces += self._save_recognitions()
        return [trace for trace in traces if trace.player < self.first_new]

    def _make_ids_unique(self) -> None:
        """An id that the ledger made up may be one that a file gave to somebody else."""
        new_players = [self.by_number[number] for number in self.new]
        unchecked = [player for player in new_players if player is not self.by_id.get(player.id)]
        attempt = 1
        while unchecked:
            stored = players.players_by(self.state.connection, "id", sorted(player.id for player in unchecked))
            clashing = [player for player in unchecked if player.id in stored or player.id in self.by_id]
            suffix = f"-{attempt}" if attempt > 1 else ""
            unchecked = [player._replace(id=f"EB{player.number}{suffix}") for player in clashing]
            self.by_number |= {player.number: player for player in unchecked}
            attempt += 1

    def _save_aliases(self) -> list[Trace]:
        if not self._aliases:
            return []
        filed = players.named(self.state.connection, {key for key, _ in self._aliases})
        added = sorted(self._aliases - set(filed))
        players.add_names(self.state.connection, added, are_new=False)
        return [Trace(number, ALIAS, key) for key, number in added]

    def _save_recognitions(self) -> list[Trace]:
        connection = self.state.connection
        wanted = self._facts | set(self._answers.items())
        if not wanted:
            return []
        stored = set(players.recognised(connection, {hashed for hashed, _ in wanted}))
        replaced = sorted((hashed, number) for hashed, number in stored - wanted if hashed in self._answers)
        players.remember(connection, self._answers.items())
        players.remember(connection, self._facts, replace=False)
        traces = [Trace(number, FORGOTTEN, hashed) for hashed, number in replaced]
        traces += [Trace(number, REMEMBERED, hashed) for hashed, number in sorted(wanted - stored)]
        return traces


def remember_spelling(state: LedgerState, number: int, name: str) -> None:
    """For an alias that is filed by hand. Without this, it fits its words in any order and with any accents."""
    hashes = [(state.hashed(fact), number) for fact in facts_of(spelling_of(name))]
    players.remember(state.connection, hashes, replace=False)


def can_take_fide_id(player: Player, fide_id: int) -> bool:
    # Reports often hold a national id where the FIDE id belongs.
    is_own_id = player.id.lstrip("0") == str(fide_id)
    return not player.fide_id and not player.erased_from and not is_own_id
