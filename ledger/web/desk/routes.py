"""All the desk's pages."""

from ledger.web.desk import (
    changes,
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
