"""Log lines about accounts and submissions."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {
    "arbiter-added": Phrase("{name} added as arbiter"),
    "officer-added": Phrase("{name} added as officer"),
    "password-changed": Phrase("{name} has a new password"),
    "user-removed": Phrase("{name} removed"),
    "submission": Phrase("submission {number}"),
    "submission-sent": Phrase("submission {number}: {title}"),
    "submission-accepted": Phrase("submission {number} from {sender}"),
}
