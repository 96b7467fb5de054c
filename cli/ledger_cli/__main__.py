from ledger_cli.main import run

run()
