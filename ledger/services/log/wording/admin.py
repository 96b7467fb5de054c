"""Log lines about the ledger, its rules and its lists."""

from ledger.messages import Phrase

WORDING: dict[str, Phrase] = {
    "ledger-created": Phrase("new ledger"),
    "upgraded": Phrase("format {old} to {new}, backed up as {backup}"),
    "restored": Phrase("back to line {line}, from a backup"),
    "published": Phrase("list {list}, {digest}"),
    "unpublished": Phrase("{lists} taken back"),
    "settings-changed": Phrase("{changes}"),
    "ledger-named": Phrase("name: {name}"),
    "birth-years-shown": Phrase("show birth years: yes"),
    "birth-years-hidden": Phrase("show birth years: no"),
    "members-listed": Phrase("lists show: paid-up members"),
    "everyone-listed": Phrase("lists show: everyone"),
    "rules-set": Phrase("Rules from {list}: {changes}"),
    "rules-set-replacing": Phrase("Rules from {list}: {changes}. {replaced}"),
    "rule-changed": Phrase("{setting} {old} to {new}"),
    "rule-table-changed": Phrase("{setting}"),
    "no-rule-differs": Phrase("no setting differs"),
    "later-rules-replaced": Phrase("This replaces the change to {settings} from {list}"),
}
