"""The section of a congress that a file's or a sheet's name speaks of."""

import re
import unicodedata
from pathlib import PureWindowsPath

SECTION_HEADINGS = ("section", "group", "division", "gruppe", "groep", "grupo", "groupe")
# Only such words are taken, as the rest of a file's name may be anything, and a section is shown to the public.
_SECTION = re.compile(
    r"""(?<![a-z0-9])(?:
        (?:section|group|division|div|class|gruppe|groupe|grupo|groep)\ ?(?:[a-h]|[0-9]{1,2})
      | (?:u|under|over)\ ?[0-9]{1,4}
      | open|premier|masters?|challengers?|championship|major|intermediate|minor|reserves?|amateurs?
      | novices?|beginners?|juniors?|seniors?|veterans?|women|ladies|girls|boys
      | [a-h]$
    )(?![a-z0-9])
    | [a-h](?:クラス|組|グループ) | オープン
    | (?:小学生|中学生|高校生|一般|女子|シニア|ジュニア|初級|中級|上級)(?:の部)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNNAMED_SHEET = re.compile(
    r"(?:sheet|table|tabelle|blad|feuil|foglio|hoja|planilha|лист|シート)? ?[0-9]*", re.IGNORECASE
)


def is_section_name(sheet: str) -> bool:
    return not _UNNAMED_SHEET.fullmatch(sheet)


def is_section_title(text: str) -> bool:
    """Such as "Group A" or "Major", with no word of the event."""
    return _SECTION.fullmatch(unicodedata.normalize("NFKC", text).strip(" :")) is not None


def section_in(file: str, event_name: str) -> str:
    """Such as "Major" from congress_major.trf. What the event's own name says is no section."""
    stem = unicodedata.normalize("NFKC", PureWindowsPath(file).stem)
    of_event = {word.casefold() for word in _SECTION.findall(event_name)}
    words = _SECTION.findall(re.sub(r"[\W_]+", " ", stem).strip())
    return " ".join(word.title() for word in words if word.casefold() not in of_event)
