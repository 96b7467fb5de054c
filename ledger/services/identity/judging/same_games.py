"""Unknown names that have the games of an event's players, as when it comes again in another script."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.services.identity.judging.event_games import Side

MOST_OF_A_FIELD = 0.75  # A slip in one result spoils the cards of two people.
_PEOPLE_IN_A_GAME = 2


class Entry(NamedTuple):
    """A game on somebody's card, with only what both accounts of the event give."""

    when: tuple[int, int]  # The round and the day.
    result: int
    colour: str
    opponent: int  # 0 unless both accounts have them.


Card = tuple[Entry, ...]
Opponents = dict[int, list[int]]  # By person, in the order of their card.


def with_same_games(
    ours: Sequence[Side],
    players: Sequence[int],
    theirs: Sequence[Side],
    may_be: Callable[[int, int], bool],
    has_same_name: bool,
) -> dict[int, list[int]]:
    """For positions in a roll, the players whom the roll lacks and whose games they have.

    `ours` are the roll's games, by position, and `players` are those found for it. `may_be` takes a position and a
    player. `has_same_name` is said of the two events.
    """
    both = [*ours, *theirs]
    has_rounds = all(side.round for side in both)
    has_days = all(side.day for side in both)
    has_colours = all(side.colour for side in both)
    if not has_rounds and not has_days:
        return {}

    def when(side: Side) -> tuple[int, int]:
        return side.round if has_rounds else 0, side.day if has_days else 0

    shared_times = set(map(when, ours)) & set(map(when, theirs))
    shared_players = set(players) & {side.player for side in theirs}

    def cards(sides: Sequence[Side], player_of: Callable[[int], int]) -> tuple[dict[int, Card], Opponents]:
        games = defaultdict(list)
        for side in sides:
            if when(side) in shared_times and player_of(side.player) not in shared_players:
                opponent = player_of(side.opponent) if player_of(side.opponent) in shared_players else 0
                entry = Entry(when(side), side.result, side.colour if has_colours else "", opponent)
                games[side.player].append((entry, side.opponent))
        by_person = {person: tuple(entry for entry, _ in sorted(card)) for person, card in games.items()}
        return by_person, {person: [opponent for _, opponent in sorted(card)] for person, card in games.items()}

    our_cards, our_opponents = cards(ours, players.__getitem__)
    their_cards, their_opponents = cards(theirs, int)
    matches = _equal_cards(our_cards, their_cards, may_be)
    if _fills_the_field(matches, our_cards, their_cards):
        _narrow_by_opponents(matches, our_opponents, their_opponents)
        return matches | _left_over(matches, our_cards, their_cards, may_be)
    return _with_known_opponent(matches, our_cards, has_same_name) if has_rounds else {}


def _with_known_opponent(
    matches: dict[int, list[int]], our_cards: dict[int, Card], has_same_name: bool
) -> dict[int, list[int]]:
    """A few equal cards are chance, unless somebody would have played both their holders in one round."""
    telling = {}
    for position, matched in matches.items():
        card = our_cards[position]
        is_asked_as_a_copy = has_same_name and len(card) == 1
        if any(entry.opponent for entry in card) and not is_asked_as_a_copy:
            telling[position] = matched
    return telling


def _equal_cards(
    ours: dict[int, Card], theirs: dict[int, Card], may_be: Callable[[int, int], bool]
) -> dict[int, list[int]]:
    holders = defaultdict(list)
    for player, card in theirs.items():
        holders[card].append(player)
    matches = {}
    for position, card in ours.items():
        if matched := [player for player in holders[card] if may_be(position, player)]:
            matches[position] = matched
    return matches


def _fills_the_field(matches: dict[int, list[int]], ours: dict[int, Card], theirs: dict[int, Card]) -> bool:
    """Whether most people of each account have a card of the other's. A single game is like too many others."""
    filled = (Counter(ours[position] for position in matches) & Counter(theirs.values())).total()
    return filled > _PEOPLE_IN_A_GAME and filled >= MOST_OF_A_FIELD * max(len(ours), len(theirs))


def _narrow_by_opponents(matches: dict[int, list[int]], ours: Opponents, theirs: Opponents) -> None:
    """Of several players with one card, keeps those whose opponents match too."""
    has_changed = True
    while has_changed:
        has_changed = False
        possible = {position: set(matched) for position, matched in matches.items()}
        for position, matched in matches.items():
            fitting = []
            for player in matched:
                opponents = zip(ours[position], theirs[player], strict=True)
                if all(mine not in possible or other in possible[mine] for mine, other in opponents):
                    fitting.append(player)
            if 0 < len(fitting) < len(matched):
                matches[position] = fitting
                has_changed = True


def _left_over(
    matches: dict[int, list[int]], ours: dict[int, Card], theirs: dict[int, Card], may_be: Callable[[int, int], bool]
) -> dict[int, list[int]]:
    """The rest of one field may be the rest of the other. Those with most games in common come first."""
    taken = {matched[0] for matched in matches.values() if len(matched) == 1}
    rest = {}
    for position in ours.keys() - matches.keys():
        card = set(ours[position])
        free = [player for player in theirs if player not in taken and may_be(position, player)]
        if free:
            rest[position] = sorted(free, key=lambda player: len(card.difference(theirs[player])))
    return rest
