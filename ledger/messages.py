"""Messages as data. The library says what is so and what would mend it, and each interface words that its own way."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from ledger.language import current_language, translations


class Phrase:
    """An English template and its values. `str` words it in the current language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def filled(self, /, **values: object) -> Self:
        """The same template with other values."""
        phrase = copy.copy(self)
        phrase.values = values
        return phrase

    def __str__(self) -> str:
        translated = translations(current_language()).gettext(self.template)
        return translated.format(**self.values)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)


class Plural(Phrase):
    """A phrase with one template for a `count` of 1, and another for the rest."""

    def __init__(self, one: str, many: str, /, *, count: int = 0, **values: object) -> None:
        super().__init__(one, count=count, **values)
        self.many = many

    def __str__(self) -> str:
        count = int(str(self.values["count"]))
        translated = translations(current_language()).ngettext(self.template, self.many, count)
        return translated.format(**self.values)


class Verbatim(Phrase):
    """Text that is the same in every language, such as a name."""

    def __init__(self, text: str) -> None:
        super().__init__(text)

    def __str__(self) -> str:
        return self.template


COMMA = Phrase(", ")
SEMICOLON = Phrase("; ")  # Between names, which have commas of their own.


class Series(Phrase):
    """Several things in a row. Past `most` of them, the rest are only counted."""

    def __init__(self, items: Iterable[object], separator: Phrase = COMMA, most: int | None = None) -> None:
        super().__init__(separator.template)
        self.items = list(items)
        self.most = most

    def __str__(self) -> str:
        shown = self.items[: self.most]
        text = super().__str__().join(map(str, shown))
        if len(shown) == len(self.items):
            return text
        return str(Phrase("{items} and {count:,} more", items=text, count=len(self.items) - len(shown)))


class Blank(str):
    """In a remedy, a value that the user has to supply, such as Blank("YYYY-MM")."""


@dataclass
class Remedy:
    """A way to put something right. The phrase is an order that could stand on a button."""

    phrase: Phrase
    options: dict[str, object]
    action: str = ""  # With none, the same request is made again.
    subject: tuple[str, ...] = ()

    def worded(self, how_to: Callable[["Remedy"], str]) -> Phrase:
        """`how_to` says how this interface applies a remedy, or nothing if it cannot."""
        how = how_to(self)
        return Phrase("{remedy}: {how}", remedy=self.phrase, how=how) if how else self.phrase


class SetOption(Remedy):
    def __init__(self, phrase: Phrase, /, **options: object) -> None:
        super().__init__(phrase, options)


class TakeAction(Remedy):
    def __init__(self, phrase: Phrase, action: str, /, *subject: str | int, **options: object) -> None:
        words = tuple(word if isinstance(word, str) else str(word) for word in subject)
        super().__init__(phrase, options, action, words)


def as_keywords(remedy: Remedy) -> str:
    """A remedy as Python would apply it. Another action is left to its phrase."""
    if remedy.action:
        return ""
    keywords = []
    for name, value in remedy.options.items():
        shown = "..." if isinstance(value, Blank) else repr(value)
        keywords.append(f"{name}={shown}")
    return ", ".join(keywords)


@dataclass(unsafe_hash=True)
class Message:
    code: str  # For programs: it never changes, however the phrase is reworded.
    phrase: Phrase
    file: str = ""
    line: int = 0
    remedies: Sequence[Remedy] = field(default=(), hash=False)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file

    def details(self) -> list[Phrase]:
        """Lines to show under the phrase."""
        return []

    def worded(self, how_to: Callable[[Remedy], str] = as_keywords, with_place: bool = True) -> str:
        """The phrase, then a line for each remedy. `how_to` says how this interface applies one."""
        lines = [f"{self.place}: {self.phrase}" if self.place and with_place else str(self.phrase)]
        lines += [f"      {detail}" for detail in self.details()]
        for remedy in self.remedies:
            lines.append(f"    {remedy.worded(how_to)}")
        return "\n".join(lines)

    @property
    def message(self) -> str:
        return self.worded(with_place=False)

    def __str__(self) -> str:
        return self.worded()


class Problem(Message):
    """Something that stops the work."""


class Note(Message):
    """Something worth knowing, which stops nothing."""
