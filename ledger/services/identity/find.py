"""Finding a player by id or name."""

import re
from collections.abc import Collection

from ledger.errors import LedgerError, NotFound
from ledger.messages import SEMICOLON, Phrase, Problem, Series
from ledger.names import name_key, name_keys, rotations
from ledger.services.identity.lookup import id_spellings
from ledger.services.state import LedgerState
from ledger.store.database import Connection
from ledger.store.people import players
from ledger.store.people.players import Player

_BLOCK = 150  # Names read for each way that a name may begin, so that a search takes the same time in any ledger.
_SMALL_LEDGER = 3000
_MOST_ROTATIONS = 4
_MOST_OFFERED = 8

# Scores. A near miss scores up to 100.
EXACT = 200
BEGINS = 150
_LOWEST = 75


def id_hashes(state: LedgerState, own_id: str, fide_id: int) -> list[str]:
    hashes = []
    if own_id:
        hashes.append(state.hashed(f"id {id_spellings(own_id)[-1]}"))
    if fide_id:
        hashes.append(state.hashed(f"fide {fide_id}"))
    return hashes


def name_hashes(state: LedgerState, keys: list[str]) -> list[str]:
    return [state.hashed(f"name {key}") for key in keys]


def identity_hashes(state: LedgerState, own_id: str, fide_id: int, keys: list[str]) -> list[str]:
    """What recognises an erased player: ids first, then names."""
    return id_hashes(state, own_id, fide_id) + name_hashes(state, keys)


def player_with_id(state: LedgerState, text: str) -> Player | None:
    """By the ledger's own id, or else by FIDE id."""
    spellings = id_spellings(text)
    by_id = players.players_by(state.connection, "id", spellings)
    for spelling in spellings:
        if spelling in by_id:
            return by_id[spelling]
    if re.fullmatch("[1-9][0-9]{0,11}", spellings[-1]):
        fide_id = int(spellings[-1])
        return players.players_by(state.connection, "fide_id", [fide_id]).get(fide_id)
    return None


def known_players(connection: Connection, texts: Collection[str]) -> set[str]:
    """Those that are a player's own id or whole name."""
    ids = players.players_by(connection, "id", texts)
    keys = {key for key, _ in players.named(connection, map(name_key, texts))}
    return {text for text in texts if text in ids or name_key(text) in keys}


def split_label(state: LedgerState, text: str) -> tuple[str, Player | None]:
    """For "Alder, Ann (007)": the name, and the player with that id. Any other text is only a name."""
    if text.endswith(")"):
        for bracket in re.finditer(r" ?\(", text):
            if player := player_with_id(state, text[bracket.end() : -1]):
                return text[: bracket.start()], player
    return text, None


def id_in_label(state: LedgerState, text: str) -> str:
    """Or else the text itself."""
    _, player = split_label(state, text)
    return player.id if player else text


def name_scores(state: LedgerState, text: str) -> dict[int, float]:
    """How well each likely player fits a name, best first."""
    key = name_key(text)
    if not key:
        return {}
    exact = players.named(state.connection, name_keys(text))
    exact_numbers = {number for _, number in exact}
    forms = rotations(key)[:_MOST_ROTATIONS]
    scores: dict[int, float] = {}
    for stored, number in exact + _worth_scoring(state, forms):
        score = EXACT if number in exact_numbers else _score(key, forms, stored)
        if score >= _LOWEST:
            kept = state.holder(number)
            scores[kept] = max(score, scores.get(kept, 0))
    scores = _without_visitors(state, scores)
    best_first = sorted(scores, key=lambda number: (-scores[number], number))
    return {number: scores[number] for number in best_first}


def _without_visitors(state: LedgerState, scores: dict[int, float]) -> dict[int, float]:
    """An event abroad brings hundreds. One is found by their whole name, or by a part that fits nobody else."""
    visitors = state.visitors(list(scores))
    fits_another = any(score >= BEGINS for number, score in scores.items() if number not in visitors)
    needed = EXACT if fits_another else BEGINS
    return {number: score for number, score in scores.items() if number not in visitors or score >= needed}


def _worth_scoring(state: LedgerState, forms: list[str]) -> list[tuple[str, int]]:
    connection = state.connection
    if players.highest_number(connection) <= _SMALL_LEDGER:
        return players.names_of(connection)
    filed = []
    for form in forms:
        word, _, rest = form.partition(" ")
        for prefix in {form, f"{word} {rest[:2]}", word, word[: len(word) // 2 + 1]}:
            filed += players.names_beginning(connection, prefix, _BLOCK)
    return filed


def _score(key: str, forms: list[str], stored: str) -> float:
    from rapidfuzz import fuzz

    wanted = key.split()
    # Japanese may have no spaces, so there a word can stand anywhere.
    if all(f" {word}" in f" {stored}" or (not word.isascii() and word in stored) for word in wanted):
        return BEGINS + len(key) / len(stored)
    front = " ".join(stored.split()[: len(wanted)])
    return max(fuzz.ratio(form, part) for form in forms for part in (stored, front))


def find_player(state: LedgerState, who: str, follow_merge: bool = True, exactly: bool = False) -> Player:
    """WHO: an id, or a name that fits one player. Unless `exactly`, a part of the name will do."""
    if player := player_with_id(state, who):
        if follow_merge and player.merged_into:
            return _load(state, [state.merges[player.number]])[0]
        return player

    filed = players.named(state.connection, name_keys(who))
    fitting = sorted({state.holder(number) for _, number in filed})
    if not fitting:
        scores = name_scores(state, who)
        fitting = [number for number, score in scores.items() if score >= BEGINS]
        if exactly or not fitting:
            raise NotFound(_no_such_player(who, _load(state, list(scores))))
    candidates = _load(state, fitting)
    if len(candidates) > 1:
        phrase = Phrase('"{who}" fits several players, so give the id: {players}', who=who, players=_labels(candidates))
        raise LedgerError(Problem("several-players", phrase))
    return candidates[0]


def _load(state: LedgerState, numbers: list[int]) -> list[Player]:
    offered = numbers[:_MOST_OFFERED]
    by_number = players.players_by(state.connection, "number", offered)
    return [by_number[number] for number in offered]


def _labels(candidates: list[Player]) -> Series:
    return Series([player.label for player in candidates], SEMICOLON)


def _no_such_player(who: str, alike: list[Player]) -> Problem:
    phrase = Phrase('No player is called "{who}" or has that id', who=who)
    if alike:
        phrase = Phrase(
            'No player is called "{who}" or has that id. Did you mean {players}?', who=who, players=_labels(alike)
        )
    return Problem("no-such-player", phrase)
