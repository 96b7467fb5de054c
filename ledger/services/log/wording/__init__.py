"""The phrase for each code that the log can hold. Ledgers store the codes and their values' names, so none may go."""

from ledger.services.log.wording import admin, desk, events, imports, members, players

WORDING = admin.WORDING | desk.WORDING | events.WORDING | imports.WORDING | members.WORDING | players.WORDING
