"""The people whom an id settles at once. They are nearly all of a large import, so this is kept fast."""

from collections.abc import Sequence

from ledger.services.identity.lookup import Register, keys_of
from ledger.services.identity.people import Roll
from ledger.store.people import players


def by_fide_id(register: Register, rolls: Sequence[Roll]) -> list[list[int]]:
    """Each person of a report whose FIDE id, name and birth year are all as stored. 0 for the rest."""
    reports = [roll for roll in rolls if roll.pairings is not None]
    fide_ids = {person.fide_id for roll in reports for person in roll.people if not person.id} - {0}
    if not fide_ids:
        return [[0] * len(roll.people) for roll in rolls]
    number_of = players.numbers_by_identity(register.state.connection, sorted(fide_ids)).get
    return [
        [0 if person.id else number_of((person.fide_id, person.name, person.birth_year), 0) for person in roll.people]
        for roll in rolls
    ]


def fill_in_known(register: Register, roll: Roll, numbers: list[int]) -> None:
    """A known id beside the same name, with nothing to contradict it."""
    for position in blanks(numbers):
        person = roll.people[position]
        player = register.by_id.get(person.id) if person.id else register.by_fide_id.get(person.fide_id)
        if not player or player.erased_from:
            continue
        is_proved = player.number in roll.known_by_fide_id and player.id == str(person.fide_id)
        if is_proved or (
            player.name == person.name
            and person.birth_year in (0, player.birth_year)
            and person.fide_id in (0, player.fide_id)
        ):
            numbers[position] = player.number


def add_new_members(register: Register, roll: Roll, numbers: list[int], first_of_import: int) -> None:
    """Most of a long member list: a new id, where no earlier player could be the same person without it."""
    connection = register.state.connection
    if players.has_recognitions(connection) or players.lacks_fide_id(connection, first_of_import):
        return
    was_empty = first_of_import == 1
    for position in blanks(numbers):
        person = roll.people[position]
        is_told_apart = person.fide_id or (person.id and was_empty)
        if is_told_apart and person.fide_id not in register.by_fide_id and not register.with_id(person.id):
            numbers[position] = register.add(person, keys_of(person)).number


def blanks(numbers: list[int]) -> list[int]:
    return [position for position, number in enumerate(numbers) if not number]
