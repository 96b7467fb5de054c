"""Log lines about imported members, and about a player's details."""

from ledger.messages import Phrase, Plural

WORDING: dict[str, Phrase] = {
    "members-imported": Phrase("{added}, {updated:,} updated, {ratings}"),
    "member-added": Phrase("{player} added"),
    "members-added": Plural("{count:,} player added", "{count:,} players added"),
    "member-ratings-stored": Plural("{count:,} rating stored", "{count:,} ratings stored"),
    "ratings-on-lists": Phrase("{ratings} on {count:,} lists, from {first} to {last}"),
    "ratings-on-past-list": Phrase("{ratings} on past list {month}"),
    "changed-also": Phrase("{first}, {second}"),
    "changed-id": Phrase('id "{before}" to "{after}"'),
    "changed-name": Phrase('name "{before}" to "{after}"'),
    "changed-native-name": Phrase('native name "{before}" to "{after}"'),
    "changed-fide-id": Phrase('fide id "{before}" to "{after}"'),
    "changed-birth-year": Phrase("birth year"),
    "changed-sex": Phrase('sex "{before}" to "{after}"'),
    "changed-federation": Phrase('federation "{before}" to "{after}"'),
    "changed-club": Phrase('club "{before}" to "{after}"'),
    "changed-title": Phrase('title "{before}" to "{after}"'),
    "on-all-lists": Phrase("{change} on all lists"),
    "on-lists-from": Phrase("{change} from list {first} on"),
    "on-lists-between": Phrase("{change} on lists {first} to {last}"),
    "on-lists-up-to": Phrase("{change} up to list {last}"),
    "club-renamed": Plural("{change}, for {count:,} player", "{change}, for {count:,} players"),
    "changed-member-until": Phrase('member until "{before}" to "{after}"'),
}
