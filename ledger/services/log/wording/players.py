"""Log lines about editing, merging and erasing players."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {
    "player-edited": Phrase("{player}: {changes}"),
    "player-unlisted": Phrase("unlisted"),
    "player-listed-again": Phrase("listed again"),
    "alias-added": Phrase('alias "{alias}" added'),
    "alias-dropped": Phrase('alias "{alias}" dropped'),
    # The rating that a player began with. Its kind is one of the first four.
    "opening-rating": Phrase("{speed} opening rating"),
    "starting-rating": Phrase("{speed} starting rating"),
    "guest-rating": Phrase("{speed} guest rating"),
    "event-rating": Phrase("event {event} guest rating"),
    "rating-given": Phrase("{kind} none to {rating}"),
    "rating-changed": Phrase("{kind} {before} to {after}"),
    "rating-kept": Phrase("{kind} {rating}"),
    "rating-removed": Phrase("{kind} {rating} removed"),
    "rating-k": Phrase("k {k}"),
    "rating-career": Phrase("career {games}"),
    "rating-peak": Phrase("peak {peak}"),
    "made-guest": Phrase("as a guest"),
    "rating-as-member": Phrase("as a member"),
    "rating-adjusted": Phrase("{player}: {speed} rating set to {rating} on list {list}"),
    "adjustment-removed": Phrase("{player}: {speed} rating no longer set to {rating} on list {list}"),
    # Merges and erasures.
    "player-merged": Phrase("{dropped} merged into {kept}"),
    "player-unmerged": Phrase("{dropped} split from {kept}"),
    "player-erased": Phrase("{players} erased"),
    "player-erased-again": Phrase("{player} erased again, as a backup from before the erasure was restored"),
    "player-line-erased": Phrase("{player}: (erased)"),
}
