"""What the ledger remembers of people as salted hashes: the user's earlier answers, and who was erased."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ledger.services.identity.find import id_hashes, name_hashes
from ledger.services.identity.lookup import Register, name_or_id
from ledger.services.identity.people import Appearance, Description, Seat
from ledger.store.people import players
from ledger.store.people.players import Player


class Memory:
    def __init__(self, register: Register, descriptions: Sequence[Description]) -> None:
        self._register = register
        self._state = register.state
        self._recalled: dict[str, list[int]] = defaultdict(list)
        if descriptions and players.has_recognitions(self._state.connection):
            hashes = {hashed for description in descriptions for hashed in self._all_hashes(description)}
            for hashed, number in players.recognised(self._state.connection, hashes):
                self._recalled[hashed].append(number)

    def _all_hashes(self, description: Description) -> list[str]:
        hashes = self._id_hashes(description) + name_hashes(self._state, description.keys)
        hashes += self._hashes_anywhere(description)
        for appearance in description.appearances:
            hashes += self._hashes_here(description, appearance)
        return hashes

    def _id_hashes(self, description: Description) -> list[str]:
        person = description.person
        return id_hashes(self._state, name_or_id(person) or person.id, person.fide_id)

    def _hashes_here(self, description: Description, appearance: Appearance) -> list[str]:
        """For an answer that holds in one roll: today's, and that of format 0001, which knew no spellings."""
        text = f"{appearance.roll.scope}|{description.identity}|{description.twin}"
        return [self._state.hashed(f"{text}|{description.name}"), self._state.hashed(text)]

    def _hashes_anywhere(self, description: Description) -> list[str]:
        """For an answer that holds in every file. A bare name has none, as several players may share it."""
        if description.has_id:
            return [self._state.hashed(description.identity)]
        if description.person.birth_year and not description.twin:
            return [self._state.hashed(f"{description.identity}|{description.spelling.text}")]
        return []

    def _players(self, hashes: list[str]) -> list[Player]:
        numbers = [number for hashed in hashes for number in self._recalled.get(hashed, ())]
        return [self._register.player(number) for number in dict.fromkeys(numbers)]

    def recalls(self, description: Description) -> bool:
        return bool(self._recalled) and any(hashed in self._recalled for hashed in self._all_hashes(description))

    def answer(self, description: Description, appearance: Appearance) -> tuple[Player | None, bool]:
        """The player of an earlier answer, and whether that settles it.

        A sheet grows under one name, and its new rows may be a namesake's.
        """
        here = self._players(self._hashes_here(description, appearance))
        anywhere = self._players(self._hashes_anywhere(description))
        if not here and not anywhere:
            return None, False
        player = (here or anywhere)[0]
        if player.erased_from:
            return player, description.is_member
        return player, bool(anywhere) or appearance.roll.are_distinct or all(self.held_by(player, appearance))

    def remember(self, description: Description, number: int) -> None:
        hashes = self._hashes_anywhere(description)
        for appearance in description.appearances:
            if appearance.is_needed:
                hashes.append(self._hashes_here(description, appearance)[0])
        for hashed in hashes:
            self._register.remember_answer(hashed, number)

    def erased_with_id(self, description: Description) -> list[Player]:
        return self._players(self._id_hashes(description))

    def erased_with_name(self, description: Description) -> list[Player]:
        return self._players(name_hashes(self._state, description.keys))

    def held_by(self, player: Player, appearance: Appearance) -> list[bool]:
        """For each new pairing of this person, whether the player has it stored already."""
        first_day, last_day = appearance.roll.days
        kept = self._register.kept(player.number)
        stored = []
        for white, black, round_number, day, start in self._games_of(kept):
            if first_day <= (day or start) <= last_day:
                stored.append(Seat(black if white == kept else white, round_number, day, is_new=False))
        held = []
        for seat in appearance.lineup.seats[appearance.position]:
            same = [game for game in stored if self._is_same_game(appearance, seat, game)]
            if same:
                stored.remove(same[0])
            if seat.is_new:
                held.append(bool(same))
        return held

    def _games_of(self, number: int) -> list[tuple[int, int, int, int, int]]:
        games = self._state.games_of([number])
        return list(games[["white", "black", "round", "day", "start"]].tolist())

    def _is_same_game(self, appearance: Appearance, seat: Seat, game: Seat) -> bool:
        """The stored game's opponent is a player's number."""
        if seat.round != game.round or (seat.day and game.day and seat.day != game.day):
            return False
        if seat.opponent < 0:
            return not game.opponent
        if opponent := appearance.lineup.numbers[seat.opponent]:
            return self._register.kept(opponent) == game.opponent
        return game.opponent in self._recalled_players  # They wait for this same check.

    @cached_property
    def _recalled_players(self) -> set[int]:
        return {self._register.kept(number) for numbers in self._recalled.values() for number in numbers}
