"""What the log's page calls each action. The log stores the keys."""

from ledger.messages import Phrase

ACTIONS = {
    "init": Phrase("New ledger"),
    "settings": Phrase("Settings changed"),
    "rules set": Phrase("Rules changed"),
    "restore": Phrase("Backup restored"),
    "upgrade": Phrase("Ledger upgraded"),
    "publish": Phrase("List published"),
    "import": Phrase("Results imported"),
    "undo": Phrase("Import undone"),
    "game correct": Phrase("Game corrected"),
    "game exclude": Phrase("Game's exclusion changed"),
    "event correct": Phrase("Event corrected"),
    "event withdraw": Phrase("Event's withdrawal changed"),
    "player import": Phrase("Members imported"),
    "player add": Phrase("Player added"),
    "player edit": Phrase("Player edited"),
    "player merge": Phrase("Records merged"),
    "player unmerge": Phrase("Records split"),
    "player erase": Phrase("Player erased"),
    "user add": Phrase("Account added"),
    "user password": Phrase("Password changed"),
    "user remove": Phrase("Account removed"),
    "upload": Phrase("Uploaded"),
    "answer": Phrase("Answered"),
    "submit": Phrase("Submitted"),
    "amend": Phrase("Amended"),
    "take back": Phrase("Taken back"),
    "return": Phrase("Returned"),
    "accept": Phrase("Accepted"),
}
