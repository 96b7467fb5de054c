"""How much the desk takes at a time, and what to do with more."""

from flask import request

from ledger.messages import Phrase

UPLOAD_MEGABYTES = 20
UPLOAD_BYTES = UPLOAD_MEGABYTES * 2**20
TOO_LARGE = Phrase("The upload is over {size} MB", size=UPLOAD_MEGABYTES)


def way_round() -> Phrase:
    """For the page that is being shown or sent."""
    if request.blueprint == "members":
        return Phrase(
            "A larger file, such as FIDE's whole list, is loaded with a command, which can also take just one "
            "federation. See “Running a federation” in the manual."
        )
    return Phrase("Send fewer or smaller files. The rating officer can import larger ones with a command.")
