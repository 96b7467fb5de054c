"""One detail of one player, such as their club, from list to list."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.dates import FOR_EVER, Month


class Span(NamedTuple):
    """A run of lists that show the same value. It includes the first and the last."""

    first: Month
    last: Month
    value: str


class Timeline:
    """Its spans leave no gap. The last one holds today's value, and lasts for ever."""

    def __init__(self, former: Iterable[tuple[Month, str]], today: str) -> None:
        """`former` has each earlier value with the last list that shows it, the oldest first."""
        self.spans: list[Span] = []
        for last, value in (*former, (FOR_EVER, today)):
            self._extend(last, value)

    @property
    def today(self) -> str:
        return self.spans[-1].value

    @property
    def is_always_blank(self) -> bool:
        return not any(span.value for span in self.spans)

    def on(self, month: Month) -> Span:
        return next(span for span in self.spans if month <= span.last)

    def within(self, first: Month, last: Month = FOR_EVER) -> list[Span]:
        """The spans, cut down to these lists."""
        cut = [Span(max(span.first, first), min(span.last, last), span.value) for span in self.spans]
        return [span for span in cut if span.first <= span.last]

    def put(self, new: Span) -> None:
        """The lists outside the new span stay as they are."""
        spans = [*self.within(0, new.first - 1), new, *self.within(new.last + 1)]
        self.spans = []
        for span in spans:
            self._extend(span.last, span.value)

    def replace(self, old: str, new: str, since: Month = 0) -> None:
        """On every list from `since` on that shows the old value."""
        for span in self.within(since):
            if span.value == old:
                self.put(span._replace(value=new))

    def _extend(self, last: Month, value: str) -> None:
        first = self.spans[-1].last + 1 if self.spans else 0
        if self.spans and self.spans[-1].value == value:
            first = self.spans.pop().first
        self.spans.append(Span(first, last, value))
