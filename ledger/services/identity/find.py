"""Finding a player by id or name."""

import re

from ledger.errors import LedgerError, NotFound
from ledger.names import name_key, name_keys, rotations
from ledger.services.identity.lookup import id_spellings
from ledger.services.state import LedgerState
from ledger.store import players
from ledger.store.players import Player

_BLOCK = 150  # Names read for each way that a name may begin, so that a search takes the same time in any ledger.
_SMALL_LEDGER = 3000
EXACT, BEGINS = 200, 150  # Scores; a near miss scores up to 100.


def identity_hashes(state: LedgerState, own_id: str, fide_id: int, keys: list[str]) -> list[str]:
    """What recognises an erased player: ids first, then names."""
    ids = [f"id {id_spellings(own_id)[-1]}"] * bool(own_id) + [f"fide {fide_id}"] * bool(fide_id)
    return [state.hashed(each) for each in (*ids, *(f"name {key}" for key in keys))]


def player_with_id(state: LedgerState, text: str) -> Player | None:
    spellings = id_spellings(text)
    found = players.players_by(state.connection, "id", spellings)
    player = next((found[each] for each in spellings if each in found), None)
    if not player and re.fullmatch("[1-9][0-9]{0,11}", spellings[-1]):
        player = next(iter(players.players_by(state.connection, "fide_id", [int(spellings[-1])]).values()), None)
    return player


def name_scores(state: LedgerState, text: str) -> dict[int, float]:
    """How well each likely player fits a name, best first."""
    from rapidfuzz import fuzz

    key, connection = name_key(text), state.connection
    if not key:
        return {}
    filed = players.named(connection, name_keys(text))
    exact = {number for _, number in filed}
    if players.highest_number(connection) <= _SMALL_LEDGER:
        filed = players.names_of(connection)
    else:
        for rotation in rotations(key)[:4]:
            word, _, rest = rotation.partition(" ")
            for prefix in {rotation, f"{word} {rest[:2]}", word, word[: len(word) // 2 + 1]}:
                filed += players.names_beginning(connection, prefix, _BLOCK)
    scores: dict[int, float] = {}
    wanted, forms = key.split(), rotations(key)[:4]
    for stored, number in filed:
        if number in exact:
            score: float = EXACT
        elif all(f" {word}" in f" {stored}" or (not word.isascii() and word in stored) for word in wanted):
            score = BEGINS + len(key) / len(stored)
        else:
            front = " ".join(stored.split()[: len(wanted)])
            score = max(fuzz.ratio(form, each) for form in forms for each in (stored, front))
        if score >= 75:
            kept = state.merges.get(number, number)
            scores[kept] = max(score, scores.get(kept, 0))
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


def find_player(state: LedgerState, who: str, follow_merge: bool = True, exactly: bool = False) -> Player:
    """WHO: an id, or a name that fits one player. Unless `exactly`, a part of the name will do."""
    player = player_with_id(state, who)
    if player and not (follow_merge and player.merged_into):
        return player
    if player:
        fitting = [state.merges[player.number]]
    else:
        filed = players.named(state.connection, name_keys(who))
        fitting = sorted({state.merges.get(number, number) for _, number in filed})
    alike = fitting
    if not fitting:
        scores = name_scores(state, who)
        fitting, alike = [number for number, score in scores.items() if score >= BEGINS and not exactly], list(scores)
    found = players.players_by(state.connection, "number", alike[:8])
    if len(fitting) == 1:
        return found[fitting[0]]
    labels = "; ".join(found[number].label for number in (fitting or alike)[:8])
    if fitting:
        raise LedgerError(f'"{who}" fits several players, so give the id: {labels}')
    raise NotFound(f'No player is called "{who}" or has that id' + (f". Did you mean {labels}?" if labels else ""))
