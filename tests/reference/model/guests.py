"""The rating that a guest plays on."""


def reported_rating(who, game):
    """The rating in the game's own row, else the event's last before it, else the event's first on its list."""
    if who in game.ratings:
        return game.ratings[who]
    rows = game.event.games
    earlier = reversed(rows[: rows.index(game)])
    on_its_list = [row for row in rows if row.list == game.list]
    for row in [*earlier, *on_its_list]:
        if who in row.ratings:
            return row.ratings[who]
    return None


def guest_rating(guest, game, speeds):
    """The report's rating, else their fixed one at the first of these speeds that has one, else none."""
    if rating := reported_rating(guest.id, game):
        return rating
    for speed in speeds:
        if speed in guest.fixed:
            return guest.fixed[speed]
    return None
