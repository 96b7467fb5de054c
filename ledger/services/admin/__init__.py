"""Looking after a ledger: its rules, status, log, backups and proof."""
