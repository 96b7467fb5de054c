"""What the ledger makes of a person in a file, before any answer."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ledger.services.identity.people import Description
from ledger.store.people.players import Player

MOST_CANDIDATES = 8  # That a question offers.


class Cause(Enum):
    # A known id, beside something that is not its player's.
    IDS_OF_TWO_PLAYERS = auto()
    ID_WITH_OTHER_NAME = auto()
    ID_WITH_OTHER_YEAR = auto()
    ID_WITH_OTHER_FIDE_ID = auto()
    # A known name.
    NAME_WITH_OTHER_ID = auto()
    NAME_WITH_OTHER_YEAR = auto()
    NAME_WITH_OTHER_FEDERATION = auto()
    SPELT_OTHERWISE = auto()
    REVERSED = auto()
    ACCENTS = auto()
    SHARED_NAME = auto()
    SAID_TO_BE_NEW = auto()
    ERASED = auto()
    BUSY_IN_ROUND = auto()
    # Neither.
    UNKNOWN_ID = auto()
    LIKE_NAME = auto()
    SAME_GAMES = auto()

    @property
    def is_for_one_roll(self) -> bool:
        """Whether the answer may be another in the next event."""
        return self in (Cause.SHARED_NAME, Cause.ERASED)


class Doubt(NamedTuple):
    cause: Cause
    candidates: list[Player]
    is_about_fide_id: bool = False


Conclusion = Player | Doubt | None  # None is somebody new.


@dataclass(eq=False)
class Finding:
    description: Description
    conclusion: Conclusion
    is_remembered: bool = False  # The conclusion is an earlier answer.
    tells_more: bool = False  # The spelling has a comma or accents that the player's lacks.
    has_namesakes: bool = False  # Among the import's other people.
