"""What the games of an event say about conclusions that were drawn from names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ledger.services.identity.judging.candidates import Candidates, is_stand_in
from ledger.services.identity.judging.doubts import MOST_CANDIDATES, Cause, Doubt, Finding
from ledger.services.identity.judging.event_games import EventGames, Side, by_player, fresh_sides
from ledger.services.identity.judging.rules import agrees
from ledger.services.identity.judging.same_games import with_same_games
from ledger.services.identity.names.spellings import Fit
from ledger.services.identity.people import Lineup
from ledger.store.people.players import Player

ByPosition = dict[int, Finding]


class Evidence:
    """Games only ever turn a conclusion into a doubt."""

    def __init__(self, known: Candidates, of_stand_in: Mapping[int, Finding]) -> None:
        self._known = known
        self._of_stand_in = of_stand_in

    def weigh(self, lineups: Sequence[Lineup], findings: Sequence[Finding]) -> None:
        newcomers = _by_lineup([finding for finding in findings if _may_be_new(finding)])
        respelt = _by_lineup([finding for finding in findings if self._is_spelt_otherwise(finding)])
        if not newcomers and not respelt:
            return
        games = EventGames(self._known.register, lineups, list(newcomers | respelt))
        for lineup, by_position in respelt.items():
            if theirs := games.stored(lineup) + games.in_other_files(lineup):
                self._doubt_spellings(lineup, by_position, games.players(lineup), theirs)
        for lineup, by_position in newcomers.items():
            if theirs := games.stored(lineup) + games.in_other_files(lineup, only_earlier=True):
                self._doubt_newcomers(lineup, by_position, games.players(lineup), theirs, has_same_name=True)
            for theirs in games.stored_under_other_names(lineup):
                self._doubt_newcomers(lineup, by_position, games.players(lineup), theirs, has_same_name=False)

    def _is_spelt_otherwise(self, finding: Finding) -> bool:
        """Whether a player was found by nothing but a poorer or richer spelling of their name."""
        player = finding.conclusion
        if not isinstance(player, Player) or finding.is_remembered or finding.description.has_id:
            return False
        namesakes = self._known.namesakes(finding.description)
        fits = [namesake.fit for namesake in namesakes if namesake.player.number == player.number]
        return finding.tells_more or any(fit is not Fit.EXACT for fit in fits)

    def _doubt_newcomers(
        self, lineup: Lineup, newcomers: ByPosition, players: list[int], theirs: list[Side], has_same_name: bool
    ) -> None:
        self._known.register.load(side.player for side in theirs if not is_stand_in(side.player))

        def may_be(position: int, number: int) -> bool:
            player = self._known.player(number)
            is_unknown = players[position] <= 0
            return is_unknown and not player.erased_from and agrees(lineup.roll.people[position], player)

        for position, numbers in with_same_games(fresh_sides(lineup), players, theirs, may_be, has_same_name).items():
            finding = newcomers.get(position)
            if finding and _may_be_new(finding):
                by_name = finding.conclusion.candidates if isinstance(finding.conclusion, Doubt) else []
                if {player.number for player in by_name}.isdisjoint(numbers):
                    by_games = [self._known.player(number) for number in numbers[:MOST_CANDIDATES]]
                    finding.conclusion = Doubt(Cause.SAME_GAMES, by_games + by_name)

    def _doubt_spellings(self, lineup: Lineup, respelt: ByPosition, players: list[int], theirs: list[Side]) -> None:
        """Somebody who has another opponent in a round, and none of the player's games, may be another person."""
        our_sides = by_player(fresh_sides(lineup))
        their_sides = by_player(theirs)
        for position, finding in respelt.items():
            have_same_opponent = [
                other.opponent in self._whoever_it_may_be(players[side.opponent])
                for side in our_sides[position]
                for other in their_sides[players[position]]
                if side.is_in_round_of(other)
            ]
            if have_same_opponent and not any(have_same_opponent) and isinstance(finding.conclusion, Player):
                finding.conclusion = Doubt(Cause.BUSY_IN_ROUND, [finding.conclusion])

    def _whoever_it_may_be(self, number: int) -> list[int]:
        doubt = self._of_stand_in[number].conclusion if is_stand_in(number) else None
        candidates = doubt.candidates if isinstance(doubt, Doubt) else []
        return [number, *(self._known.register.kept(player.number) for player in candidates)]


def _may_be_new(finding: Finding) -> bool:
    conclusion = finding.conclusion
    return conclusion is None or (isinstance(conclusion, Doubt) and conclusion.cause is Cause.LIKE_NAME)


def _by_lineup(findings: Sequence[Finding]) -> dict[Lineup, ByPosition]:
    by_lineup: dict[Lineup, ByPosition] = defaultdict(dict)
    for finding in findings:
        for lineup, position, is_needed in finding.description.appearances:
            if is_needed and lineup.roll.pairings is not None:
                by_lineup[lineup][position] = finding
    return by_lineup
