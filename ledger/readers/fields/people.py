"""What files say about a person: name, id, sex, title, birth year and rating. None stands for "unreadable"."""

import re
from datetime import date
from functools import lru_cache

from ledger.dates import FIRST_YEAR, LAST_YEAR
from ledger.messages import Note, Phrase, Problem, SetOption
from ledger.names import is_ideographic, words
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import meanings
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT, STAND_IN_IDS
from ledger.records import MAX_RATING

_SEXES = dict.fromkeys(["m", "male", "man", "men", "boy", "männlich", "男", "男性", "男子"], "M")
_SEXES |= dict.fromkeys(["f", "w", "female", "woman", "women", "girl", "weiblich", "女", "女性", "女子"], "F")
_OLD_TITLES = {"g": "GM", "m": "IM", "i": "IM", "f": "FM", "c": "CM", "wg": "WGM", "wm": "WIM", "wi": "WIM"}
_OLD_TITLES |= {"wf": "WFM", "wc": "WCM"}
_DUMMIES = "bye|b y e|spielfrei|freilos|dummy|exempt|exento|descanso|descansa|riposo|vrij|not paired|no opponent"
_DUMMIES += "|unpaired|nicht ausgelost|sin emparejar|no emparejado|non apparié|non abbinato|oneven|без пары"
_DUMMIES += "|no ?player|nobody|no one|va[ck]ant|vacante|unbesetzt|niemand|kein gegner|kein spieler|sin rival"
_DUMMIES += "|draw(?= ?[0-9])|default(?:ed)?|forfeit|walkover|kampflos|absent|afwezig(?: \\w+ bericht)?|ausente"
_DUMMIES += "|不戦勝|不戦|バイ|休み|抜け番|相手なし|対戦なし|欠席"
_DUMMY = re.compile(
    rf"[-(\[<*, ]*(?:(?:half|full|zero|1/2)[- ]?(?:point )?)?(?:{_DUMMIES})(?: ?[0-9]{{1,2}})?[-)\]>*,. ]*(?:bye)?"
)
_TITLES = "W?[GIFCN]M|A[GIFC]M"
# Before one word, "FM" may be initials and "IM" a surname.
_TITLED_NAMES = (
    re.compile(rf"(?P<title>{_TITLES})\.? +(?P<name>[^ ,]+[ ,\u3000]+[^ ,].*)"),
    re.compile(rf"[(\[](?P<title>{_TITLES})[)\]] *(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?) *[(\[](?P<title>{_TITLES})[)\]]"),
)
NOTHING = frozenset(("", "-", "--", "---", "?", "n/a", "na", "#n/a", "none", "null", "nan", "unknown", "なし", "不明"))
_UNRATED = frozenset(("unrated", "unr", "unr.", "ur", "nr", "new", "ug", "nnnn"))
_RATING_AND_MORE = re.compile(r"([0-9]{3,4})(?:[.,]([0-9]+)| ?[a-z*?]| ?[-/p] ?[0-9]{1,3}| ?\(.*\))")
_YES = frozenset(("yes", "y", "true", "1", "x", "i", "wi", "inactive", "guest", "rated", "forfeit"))
_YES |= {"ja", "oui", "si", "sí", "wahr", "はい", "○", "〇", "✓", "✔", "☑", "✅"}
_NO = NOTHING | {"no", "n", "false", "0", "w", "active", "unrated", "nein", "non", "falsch", "いいえ", "×"}
TOTAL = re.compile(r"(?:(?:sub|grand )?totals?|sum|summe|gesamt|average|mean|合計|小計|平均|計)(?![^ :(])")
_GUARDED = tuple(f"'{sign}" for sign in "=+-@\t\r\n")


def typed(text: str) -> str:
    """A cell as it was typed, without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = text.strip()
    return text[1:].strip() if text.startswith(_GUARDED) else text


def too_long(text: str) -> Problem:
    phrase = Phrase(
        "{text} is longer than {most} characters: shorten it, or look for a stray quotation mark",
        text=quoted(text),
        most=LONGEST_TEXT,
    )
    return Problem("text-too-long", phrase)


def is_dummy(name: str) -> bool:
    """The stand-in that pairing programs add to make the numbers even."""
    return _DUMMY.fullmatch(plain(name)) is not None


def split_title(name: str) -> tuple[str, str]:
    """The title and the name in "CM Arden, Lio". The title is "" if there is none."""
    if "M" in name and len(name) <= LONGEST_TEXT:
        for pattern in _TITLED_NAMES:
            if match := pattern.fullmatch(name):
                return match["title"], match["name"]
    return "", name


def yes_or_no(text: str) -> bool | None:
    if plain(text) in _YES:
        return True
    return False if plain(text) in _NO else None


def whole_number(text: str, most: int) -> int | None:
    """0 for an empty cell. Spreadsheets write 1500 as "1,500" or "1500.0" too."""
    text = plain(text).removeprefix("'")
    if text in NOTHING:
        return 0
    match = re.fullmatch(r"([0-9]{1,12}|[0-9]{1,3}(?:[,. '][0-9]{3}){1,3})(?:[.,]0{1,2})?", text)
    if not match:
        return None
    number = int(re.sub(r"[^0-9]", "", match[1]))
    return number if number <= most else None


@lru_cache(maxsize=8192)
def rating(text: str) -> int | None:
    return 0 if plain(text) in _UNRATED else whole_number(text, MAX_RATING)


@lru_cache(maxsize=8192)
def reported_rating(text: str) -> int:
    """0 for none. Beside a game it may have decimals, or say more: "1850.4", "1850P", "1850 (1843)"."""
    match = _RATING_AND_MORE.fullmatch(plain(text))
    if not match:
        return rating(text) or 0
    is_rounded_up = (match[2] or "") >= "5"
    return rating(str(int(match[1]) + is_rounded_up)) or 0


def fide_id(text: str) -> int | None:
    if text.isdigit() and text.isascii() and len(text) < 10:
        return int(text)
    text = text.strip("'\" ")
    number = 0 if text in ("", "-1") else whole_number(text, 2**31 - 1)
    # A pairing program hands back the numbers of the list that it loaded.
    return 0 if number and number in STAND_IN_IDS else number


def own_id(text: str) -> str:
    """Programs write 0 or -1 for "none"."""
    return text if text.strip("0-") and text != "-1" else ""


def report_id(text: str, context: Context, line: int) -> tuple[str, int]:
    """The ledger id and the FIDE id in a report's id column, which holds what the options say."""
    if context.options.ids == "own":
        return own_id(text), 0
    if context.options.ids == "none":
        return "", 0
    number = fide_id(text)
    if number is None:
        remedy = SetOption(Phrase("If these are your own ids, say so"), ids="own")
        context.warn(_ignored_id(text, remedy), line)
    return "", number or 0


def fide_id_or_warning(text: str, context: Context, line: int, column: int | None) -> int:
    number = fide_id(text)
    if number is None:
        context.warn(_ignored_id(text), line, column)
    return number or 0


def _ignored_id(text: str, *remedies: SetOption) -> Note:
    """No question: the player is still known by name, and a name in doubt is asked about."""
    phrase = Phrase("{text} is not a FIDE id, and was ignored", text=quoted(text))
    return Note("fide-id-ignored", phrase, remedies=remedies)


@lru_cache(maxsize=1024)
def sex(text: str) -> str:
    return _SEXES.get(plain(text), "")


@lru_cache(maxsize=1024)
def title(text: str) -> str:
    text = plain(text)
    return "" if text in NOTHING or text == "0" else _OLD_TITLES.get(text, text.upper())


@lru_cache(maxsize=4096)
def federation(text: str) -> str:
    text = text.strip()
    return plain(text).upper() if len(text) <= 3 else text


@lru_cache(maxsize=65536)
def birth_year(text: str) -> int | None:
    """From a year or a whole date. A year of two digits could be a child's or a veteran's, so it is unreadable."""
    text = plain(text)
    if text in NOTHING or not text.strip("0?./- "):
        return 0
    match = re.search(r"(?<![0-9])([0-9]{4})(?:[01][0-9][0-3][0-9])?(?![0-9])", text)
    if not match and (text.isdigit() or text.startswith(tuple("令平昭rhs"))) and (days := meanings(text)):
        return date.fromordinal(min(days.values())).year
    year = int(match[1]) if match else whole_number(text, LAST_YEAR)
    return year if year and FIRST_YEAR <= year <= LAST_YEAR else None


def full_name(name: str, last: str, first: str) -> str:
    """Beside a surname column, "Name" may hold the whole name or the given name; beside a given name, the surname."""
    if name and bool(last) == bool(first):
        return name
    if name and set(words(last or first)) < set(words(name)):
        return name
    if last:
        first = first or name
    else:
        last = name
    separator = " " if is_ideographic(last) else ", "
    return separator.join(part for part in (last, first) if part)
