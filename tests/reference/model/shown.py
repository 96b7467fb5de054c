"""What the ledger should show: a row for each player, under the names of its CSV columns."""

from tests.reference.model.change import starts_from
from tests.reference.model.entries import is_inactive, is_provisional, k_factor


def rated(record, month, speed):
    entries = record.entries(month)
    return {who: entries[who, speed] for who in record.facts.players if entries[who, speed].rating}


def change_since(record, month, card, rating):
    before = record.entries(month)[card].rating
    return rating - before if before else None


def past_list(facts, month, speed):
    """It is kept as it was published."""
    return {who: {"rating": given.rating} for (who, its), given in facts.loaded[month].items() if its == speed}


def published_list(record, month, speed):
    rows = {}
    for who, entry in rated(record, month, speed).items():
        rows[who] = {
            "rating": entry.rating,
            "games": entry.games,
            "k": k_factor(record.facts, who, entry, month),
            "peak": entry.peak,
            "inactive": "yes" if is_inactive(entry, month) else None,
            "provisional": "yes" if is_provisional(record.facts, entry) else None,
        }
        if month != record.facts.first:  # The rules do not say what the first list's change is measured from.
            rows[who]["change"] = change_since(record, month - 1, (who, speed), entry.rating)
    return rows


def coming_list(record, published, speed):
    """The last list of a record that looks ahead, with changes and games since the published one."""
    months = range(published + 1, record.facts.published + 1)
    rows = {}
    for who, entry in rated(record, months[-1], speed).items():
        rows[who] = {
            "rating": entry.rating,
            "games": sum(record.entries(month)[who, speed].games for month in months),
            "change": change_since(record, published, (who, speed), entry.rating),
        }
    return rows


def rating_before(record, card, months):
    """The rating on the list before the span, or else the first that they played on within it."""
    list_before = max(months[0] - 1, record.facts.opening or 0)
    if rating := record.entries(list_before)[card].rating:
        return rating
    for month in months:
        sides = [side for side in record.sides if side.card == card and side.own and side.game.list == month]
        if sides:
            return record.entries(month - 1)[card].rating or starts_from(record.facts, sides).rating
    return None


def report(record, months, speed):
    """The games that went to each player's rating, or towards their first."""
    rows = {}
    for who in record.facts.players:
        card = who, speed
        scores = [side.score for side in record.sides if side.card == card and side.game.list in months]
        if scores:
            rows[who] = {
                "games": len(scores),
                "wins": scores.count(2),
                "draws": scores.count(1),
                "losses": scores.count(0),
                "points": sum(scores) / 2,
                "before": rating_before(record, card, months),
                "after": record.entries(months[-1])[card].rating,
            }
    return rows
