"""The page on which the officer does what a command does. A remedy that names an action links to it."""

from collections.abc import Mapping

from ledger.messages import Blank, Remedy
from ledger.store.people.former_details import DATED_DETAILS
from ledger.web.serving import link

# Where each is done, when no player, event, game or list is named.
PAGES = {
    "status": "",
    "settings": "settings",
    "import": "upload",
    "game add": "night",
    "undo": "imports",
    "preview": "publish",
    "publish": "publish",
    "unpublish": "lists",
    "list": "lists",
    "changes": "revisions",
    "player add": "players/add",
    "player import": "members",
    "player duplicates": "duplicates",
    "player merge": "merge",
    "player rename-club": "clubs",
    **dict.fromkeys(("player find", "player edit", "player adjust", "player unmerge", "player erase"), "players"),
    **dict.fromkeys(("player show", "player explain", "player games", "player versus", "player season"), "players"),
    **dict.fromkeys(("event list", "event show", "event correct", "event withdraw", "event merge"), "events"),
    **dict.fromkeys(("game correct", "game exclude", "game keep"), "events"),
    **dict.fromkeys(("rules show", "rules set"), "rules"),
    **dict.fromkeys(("user list", "user add", "user password", "user remove"), "accounts"),
    **dict.fromkeys(("analyse health", "analyse players", "analyse compare", "analyse estimate"), "studies"),
    "verify": "verify",
    "log": "log",
    "backup": "backups",
    "site": "site",
}
PUBLIC_PAGES = {"calc": "calculator", "report": "report"}
_OF_FIRST_RATING = {"rating", "k", "career_games", "peak", "guest", "opening"}


def officers_page(remedy: Remedy) -> str:
    """With what the remedy knows filled in. Nothing, for what only a command can do."""
    action = remedy.action
    if action in PUBLIC_PAGES:
        return link(PUBLIC_PAGES[action])
    if action not in PAGES:
        return ""
    subjects = ["" if isinstance(word, Blank) else word for word in remedy.subject]
    path = PAGES[action]
    query: dict[str, str] = {}
    if subjects and subjects[0]:
        path, query = _page_of(remedy, subjects[0], subjects[-1]) or (path, query)
    elif action == "player edit" and "birth_year" in remedy.options:
        query = {"no_birth_year": "1"}
    return link("desk", path, **_as_fields(remedy.options) | query)


def _as_fields(options: Mapping[str, object]) -> dict[str, str]:
    known = {name: value for name, value in options.items() if not isinstance(value, Blank)}
    return {name: "1" if value is True else str(value) for name, value in known.items() if value}


def _page_of(remedy: Remedy, subject: str, other: str) -> tuple[str, dict[str, str]] | None:
    """The path and the query, for an action on this subject."""
    pages: dict[str, tuple[str, dict[str, str]]] = {
        "publish": ("publish", {"to": subject}),
        "list": (f"lists/{subject}", {}),
        "changes": ("revisions", {"list": subject}),
        "rules set": ("rules", {"preset": subject}),
        "user password": ("accounts/password", {"name": subject}),
        "player find": ("players", {"q": subject}),
        "player edit": _editing_page(remedy, subject),
        "player adjust": ("player/adjust", {"who": subject}),
        "player merge": ("merge", {"keep": subject, "drop": other}),
        "player rename-club": ("clubs", {"old": subject, "new": other}),
        "player games": ("games", {"player": subject}),
        **dict.fromkeys(("player show", "player unmerge", "player erase"), ("player", {"who": subject})),
        **dict.fromkeys(("event show", "event withdraw"), (f"events/{subject}", {})),
        "event correct": (f"events/{subject}/correct", {}),
        "event merge": (f"events/{subject}/merge", {"drop": other}),
        **dict.fromkeys(("game correct", "game exclude"), (f"games/{subject}", {})),
        "game keep": (f"games/{subject}", {"doubled": "1"}),
    }
    return pages.get(remedy.action)


def _editing_page(remedy: Remedy, who: str) -> tuple[str, dict[str, str]]:
    options = remedy.options
    if options.keys() & _OF_FIRST_RATING:
        return "player/first-rating", {"who": who}
    if options.keys() & {"since", "to"}:
        detail = next((name for name in DATED_DETAILS if name in options), "")
        return "player/on-lists", {"who": who, "detail": detail}
    return "player", {"who": who}
