"""Text that holds every language at once, so that a static page is drawn once and then taken apart.

Most of a page is names and figures, which are the same in each.
"""

from collections.abc import Callable

from ledger.language import LANGUAGES

# It stands before each language's words, and after the last. Half a character cannot be in any stored text.
_MARK = "\udc00"
_PLACES = {language: place for place, language in enumerate(LANGUAGES, 1)}


def side_by_side(words_in: Callable[[str], str]) -> str:
    return _MARK + _MARK.join(map(words_in, LANGUAGES)) + _MARK


def taken_apart(text: str) -> dict[str, str]:
    """By language."""
    pieces = text.split(_MARK)
    step = len(LANGUAGES) + 1
    shared = pieces[::step]
    texts = {}
    for language, place in _PLACES.items():
        its_pieces = [""] * (2 * len(shared) - 1)
        its_pieces[::2] = shared
        its_pieces[1::2] = pieces[place::step]
        texts[language] = "".join(its_pieces)
    return texts
