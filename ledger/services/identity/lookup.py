"""The players that an import looks at, and those that it adds: stored ones and new ones behind one set of look-ups."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ledger.names import name_keys
from ledger.records import Entrant, Member
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.players import Player

Person = Entrant | Member
_ASSIGNED = re.compile(r"EB[0-9]+(-[0-9]+)?")


def id_spellings(text: str) -> list[str]:
    """An id as typed, then as it may have been meant."""
    plain = unicodedata.normalize("NFKC", text).strip()
    return list(dict.fromkeys([text, plain, plain.upper(), plain.lower()]))


def looks_like_id(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]{0,4}[-_]?\d[\w-]*", text))


def has_own_id(player: Player) -> bool:
    """False if the ledger made the id up, so that a file may still supply the real one."""
    return not _ASSIGNED.fullmatch(player.id) and player.id != str(player.fide_id)


def keys_of(person: Person | Player) -> list[str]:
    native = getattr(person, "native_name", "")
    return [*name_keys(person.name), *name_keys(native)] if native else name_keys(person.name)


class Register:
    def __init__(self, state: LedgerState) -> None:
        self.state = state
        self.first_new = players.highest_number(state.connection) + 1
        self.by_number: dict[int, Player] = {}
        self.by_id: dict[str, Player] = {}
        self.by_fide_id: dict[int, Player] = {}
        self.by_name: dict[str, list[int]] = defaultdict(list)
        self.new: list[int] = []
        self._updated: set[int] = set()
        self._names: list[tuple[str, int]] = []
        self._aliases: list[tuple[str, int]] = []

    def load_ids(self, people: Sequence[Person]) -> None:
        cells = {each.name for each in people if getattr(each, "may_be_id", False)}
        ids = [spelling for text in cells | {each.id for each in people} if text for spelling in id_spellings(text)]
        fide_ids = {each.fide_id for each in people} | {
            int(cell) for cell in cells if re.fullmatch("[0-9]{5,12}", cell)
        }
        self.by_id = players.players_by(self.state.connection, "id", ids)
        self.by_fide_id = players.players_by(self.state.connection, "fide_id", sorted(fide_ids - {0}))

    def load_names(self, keys: Iterable[str]) -> None:
        filed = players.named(self.state.connection, sorted(set(keys))) if self.first_new > 1 else []
        for key, number in filed:
            self.by_name[key].append(number)
        self.load(number for _, number in filed)

    def load(self, numbers: Iterable[int]) -> None:
        wanted = {each for number in numbers for each in (number, self.kept(number))} - self.by_number.keys()
        if wanted:
            self.by_number |= players.players_by(self.state.connection, "number", sorted(wanted))

    def kept(self, number: int) -> int:
        return self.state.merges.get(number, number)

    def player(self, number: int) -> Player:
        self.load([number])
        return self.by_number[number]

    def with_id(self, text: str) -> Player | None:
        return next((self.by_id[each] for each in id_spellings(text) if each in self.by_id), None) if text else None

    def named(self, keys: list[str]) -> list[Player]:
        """One for each person, where two records with the name were merged."""
        numbers = sorted(
            {number for key in keys for number in self.by_name.get(key, ())}, key=self.state.merges.__contains__
        )
        return [self.by_number[number] for number in {self.kept(each): each for each in reversed(numbers)}.values()]

    def add(self, person: Person, keys: list[str]) -> Player:
        """An id that is already somebody's is left off."""
        number = self.first_new + len(self.new)
        typed = person.name if getattr(person, "may_be_id", False) and looks_like_id(person.name) else person.id
        own_id = typed if typed and not self.with_id(typed) else ""
        fide_id = 0 if person.fide_id in self.by_fide_id else person.fide_id
        native, club = (person.native_name, person.club) if isinstance(person, Member) else ("", "")
        details = person.birth_year, person.sex, person.federation, club, person.title
        player = Player(number, own_id or str(fide_id or f"EB{number}"), person.name, native, fide_id, *details)
        self.new.append(number)
        self._file(player, bool(own_id))
        for key in keys:
            self.by_name[key].append(number)
            self._names.append((key, number))
        return player

    def update(self, player: Player) -> None:
        self._updated.add(player.number)
        self._file(player, has_own_id(player))

    def adopt(self, number: int, person: Person) -> int:
        """A player who had no FIDE id takes the one that the file gives."""
        if person.fide_id and person.fide_id not in self.by_fide_id:
            player = self.player(number)
            # Reports often hold a national id where the FIDE id belongs.
            if not player.fide_id and not player.erased_from and player.id.lstrip("0") != str(person.fide_id):
                self.update(player._replace(fide_id=person.fide_id))
        return number

    def _file(self, player: Player, by_id: bool) -> None:
        self.by_number[player.number] = player
        if by_id:
            self.by_id[player.id] = player
        if player.fide_id:
            self.by_fide_id[player.fide_id] = player

    def add_alias(self, number: int, keys: list[str]) -> None:
        for key in keys:
            self.by_name[key].append(number)
            self._aliases.append((key, number))

    def save(self) -> None:
        connection = self.state.connection
        players.update_players(connection, [self.by_number[each] for each in self._updated if each < self.first_new])
        made_up = [player for number in self.new if (player := self.by_number[number]) is not self.by_id.get(player.id)]
        attempt = 1
        while made_up:
            taken = players.players_by(connection, "id", [each.id for each in made_up]).keys() | self.by_id.keys()
            suffix, attempt = f"-{attempt}" * (attempt > 1), attempt + 1
            made_up = [each._replace(id=f"EB{each.number}{suffix}") for each in made_up if each.id in taken]
            self.by_number |= {each.number: each for each in made_up}
        players.add_players(connection, [self.by_number[number] for number in self.new])
        players.add_names(connection, self._names, are_new=True)
        players.add_names(connection, self._aliases, are_new=False)
