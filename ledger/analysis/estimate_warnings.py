"""Which estimated ratings should not be taken at face value."""

from dataclasses import dataclass

from ledger.analysis.estimate_fit import FEWEST_GAMES, FittedRatings
from ledger.array_types import Mask, PlayerNumbers
from ledger.messages import SEMICOLON, Blank, Note, Phrase, Plural, Series, SetOption
from ledger.records import MAX_RATING
from ledger.services.state import LedgerState

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Caveat:
    note: str  # Beside each player in the table.
    players: Mask
    phrase: Phrase  # `warning` fills in its players.

    def warning(self, state: LedgerState, numbers: PlayerNumbers, is_hidden: Mask) -> Note:
        shown = numbers[self.players & ~is_hidden][:_NAMES_SHOWN]
        names = [player.name for player in state.named(shown.tolist()).values()]
        values = self.phrase.values | {"players": _some_players(names, int(self.players.sum()))}
        return Note(self.note.replace(" ", "-"), self.phrase.filled(**values))


def caveats(fit: FittedRatings, is_anchor: Mask, is_erased: Mask, floor: int) -> list[Caveat]:
    is_free = fit.is_rated & ~is_anchor
    too_few = Phrase(
        "{players} played fewer than {fewest} games, too few for a rating.", players="", fewest=FEWEST_GAMES
    )
    won_all = Phrase("{players} won every game: the true rating may be far higher.", players="")
    lost_all = Phrase("{players} lost every game: the true rating may be far lower.", players="")
    too_low = Phrase(
        "{players} came out below the floor of {floor}, and got the floor. "
        "A higher average, or the club rules, avoids that.",
        players="",
        floor=floor,
    )
    too_high = Phrase("{players} came out above {top}, and got that.", players="", top=MAX_RATING)
    return [
        Caveat("not enough games", ~fit.is_rated & ~is_erased, too_few),
        Caveat("won every game", is_free & (fit.points == fit.games), won_all),
        Caveat("lost every game", is_free & (fit.points == 0), lost_all),
        Caveat("raised to the floor", is_free & (fit.rating < floor), too_low),
        Caveat("held at the top", is_free & (fit.rating > MAX_RATING), too_high),
    ]


def separate_groups(count: int, mean: int) -> Note:
    phrase = Phrase(
        "The players are {count:,} groups that no game links, so their ratings cannot be compared. "
        "A group without an anchor is given an average of {mean}.",
        count=count,
        mean=mean,
    )
    remedy = SetOption(Phrase("Give one player's rating in each group"), anchor=Blank('"WHO=RATING"'))
    return Note("separate-groups", phrase, remedies=[remedy])


def _some_players(names: list[str], count: int) -> Phrase:
    """`count` players, of whom only these are named."""
    if not names:
        return Plural("{count:,} player", "{count:,} players", count=count)
    listed: Phrase = Series(names, SEMICOLON)
    if count > len(names):
        listed = Phrase("{items} and {count:,} more", items=listed, count=count - len(names))
    return Plural("{count:,} player ({names})", "{count:,} players ({names})", count=count, names=listed)
