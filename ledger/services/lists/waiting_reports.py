"""Reports that arbiters have sent to the desk, whose games are on no list until the officer accepts them."""

from ledger.messages import Note, Phrase, TakeAction
from ledger.records import CASUAL_GAMES
from ledger.services.state import LedgerState
from ledger.store import desk
from ledger.views.publication import WaitingReport


def waiting_reports(state: LedgerState) -> list[WaitingReport]:
    submissions = desk.waiting_submissions(state.connection)
    return [WaitingReport(report.number, report.title, report.sender, report.sent) for report in submissions]


def report_notes(reports: list[WaitingReport]) -> list[Note]:
    notes = []
    for report in reports:
        phrase = Phrase(
            'Report {number}, "{title}", sent by {sender} on {day}, waits on the desk. '
            "Its games are on no list until it is accepted.",
            number=report.id,
            title=report.title or CASUAL_GAMES,
            sender=report.sender,
            day=report.sent[:10],
        )
        notes.append(Note("report-waiting", phrase))
    if notes:
        notes[-1].remedies = [TakeAction(Phrase("Open the desk"), "serve")]
    return notes
