"""All the desk's pages."""

from ledger.web.desk import (
    events,
    games,
    home,
    keeping,
    lists,
    log,
    members,
    merging,
    night,
    players,
    ratings,
    rules,
    settings,
    submitting,
)
from ledger.web.desk.frame import changes

FEATURES = (
    home,
    changes,
    night,
    submitting,
    players,
    members,
    ratings,
    merging,
    events,
    games,
    lists,
    rules,
    settings,
    keeping,
    log,
)
