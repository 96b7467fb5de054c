"""The log's actions, for the terminal."""

from ledger.language import current_language
from ledger.messages import Phrase
from ledger.services.log.actions import ACTIONS


def action_name(code: str) -> Phrase | str:
    """In English the code itself, as that is what the command is called."""
    if current_language() == "en":
        return code
    return ACTIONS.get(code, code)
