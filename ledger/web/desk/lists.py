"""Publishing a list, taking an early one back, and printing or downloading any."""

from dataclasses import replace

from flask import Blueprint
from werkzeug import Response

from ledger.dates import Month, parse_month
from ledger.errors import LedgerError
from ledger.messages import Phrase, Plural, Series
from ledger.services.admin.status import status
from ledger.services.admin.unpublish import revocable_lists, unpublish
from ledger.services.desk.submissions import unsent_drafts
from ledger.services.lists.publish import publish
from ledger.services.lists.read import rating_list, todays_list
from ledger.services.lists.revisions import latest_changes
from ledger.services.lists.selection import Selection
from ledger.services.players.register import clubs
from ledger.views.rating_list import RatingList
from ledger.web.desk.frame import fields
from ledger.web.desk.frame.access import database, user
from ledger.web.desk.frame.changes import Proposal, propose, shown_ledger
from ledger.web.desk.frame.downloads import download
from ledger.web.desk.frame.forms import once
from ledger.web.desk.frame.pages import desk_page, to_desk
from ledger.web.desk.frame.paging import paged
from ledger.web.public_pages import DOWNLOADS
from ledger.web.serving import asked_speed, front, number, one_of, public, text
from ledger.writers.list_formats import FORMATS, write_list
from ledger.writers.list_table import heading

routes = Blueprint("lists", __name__, url_prefix="/desk")
_TODAY = "today"
_MOVES_SHOWN = 20
_REVISIONS_SHOWN = 5
_MOST_SHOWN = 2000  # Rows of a list. A download has them all.


@routes.get("/lists")
def overview() -> Response:
    page = paged(lambda offset, limit: front().months[offset : offset + limit])
    return desk_page("lists.html", status=status(database()), page=page, early=revocable_lists(database()))


@routes.get("/publish")
def to_coming_list() -> Response:
    """A page that publishes has its list in its address. So Back, or a second officer, never lands on the next."""
    if not front().coming:
        return to_desk("lists", Phrase("There is nothing to publish until some results are accepted."))
    return to_desk(f"publish/{front().coming}", to=text("to"))


@routes.get("/publish/<name>")
def preview(name: str) -> Response:
    month = parse_month(name)
    if name in front().months:
        publication = publish(database(), month, dry_run=True)
        return desk_page("published.html", month=name, publication=publication)
    if name != front().coming:
        return to_coming_list()
    last = fields.month("to")
    publication = publish(database(), last, early=True, dry_run=True, limit=_MOVES_SHOWN)
    if not publication.lists:  # None is due.
        publication = publish(database(), month, early=True, dry_run=True, limit=_MOVES_SHOWN)
    if any(summary.new_ratings.count for summary in publication.lists):
        # A child's year would change the rating that they start from, and so revise this list.
        publication.notes += [note for note in status(database()).attention if note.code == "no-birth-year"]
    return desk_page("publish.html", publication=publication, first=name, unsent=unsent_drafts(database(), user()))


@routes.post("/publish/<name>")
@once
def publish_up_to(name: str) -> Response:
    fields.required("to")
    try:
        published = publish(shown_ledger(), fields.month("to"), early=fields.is_ticked("early")).lists
    except LedgerError:
        if name not in public().front().months:
            raise
        published = []
    if not published:  # Somebody else was quicker, and that page says who.
        return to_desk(f"publish/{name}")
    months = [summary.list for summary in published]
    said = Plural("List {lists} is published.", "Lists {lists} are published.", count=len(months), lists=Series(months))
    return to_desk(f"lists/{months[-1]}", said)


@routes.post("/lists/<name>/take-back")
def take_back(name: str) -> Response:
    month = parse_month(name)
    title = Phrase("Take the list back")
    return propose(Proposal(title, lambda ledger, consent: unpublish(ledger, month, consent), then="lists"))


@routes.get("/lists/<name>")
def one_list(name: str) -> Response:
    """A published list, or today's ratings."""
    month = None if name == _TODAY else parse_month(name)
    if format_name := one_of("format", *DOWNLOADS):
        whole = _listing(month, _asked_selection())
        file_name = f"{whole.month}-{whole.speed}{'' if month else '-unofficial'}{FORMATS[format_name].ending}"
        return download(file_name, lambda stream: write_list(whole, format_name, stream))
    selection = _asked_selection()
    listing = _listing(month, replace(selection, top=min(selection.top or _MOST_SHOWN, _MOST_SHOWN)))
    shown = {"name": name, "listing": listing, "heading": heading(listing), "downloads": DOWNLOADS}
    return desk_page("list.html", **shown, clubs=clubs(database()))


def _listing(month: Month | None, selection: Selection) -> RatingList:
    return rating_list(database(), month, selection) if month else todays_list(database(), selection)


def _asked_selection() -> Selection:
    """Unlike the public, the officer may ask for any age, and for birth years."""
    shown = one_of("shown", "members", "everyone")
    return Selection(
        speed=asked_speed(),
        active=fields.is_ticked("active"),
        top=number("top", least=1),
        club=text("club")[:200],
        federation=text("federation")[:200],
        women=fields.is_ticked("women"),
        under=number("under", 150),
        over=number("over", 150),
        birth_years=fields.is_ticked("birth_years"),
        original=fields.is_ticked("original"),
        members=shown == "members",
        everyone=shown == "everyone",
    )


@routes.get("/revisions")
def revisions() -> Response:
    month = fields.month("list")
    page = paged(lambda offset, limit: latest_changes(database(), month, offset, limit), _REVISIONS_SHOWN)
    return desk_page("revisions.html", page=page)
