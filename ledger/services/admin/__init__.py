"""Looking after a ledger: its rules, status, backups and proof."""
