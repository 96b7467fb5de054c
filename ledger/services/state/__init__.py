"""What every use case needs to know of a ledger."""

from ledger.services.state.given import LedgerState

__all__ = ["LedgerState"]
