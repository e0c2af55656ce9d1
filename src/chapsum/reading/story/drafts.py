"""What a recap has taken of one chapter so far: its own sentences, or a language model's."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from chapsum.modeling.events.scores import ScoredChapter
from chapsum.modeling.language_model.retelling import fit_retelling
from chapsum.modeling.selection import Summary
from chapsum.reading.quoting import quote, retell
from chapsum.reading.story.legibility import for_a_recap
from chapsum.reading.story.tellings import Telling
from chapsum.text.events import KeyEvent
from chapsum.text.spans import Span
from chapsum.text.words import count_words


class Extract:
    """Some of a chapter's sentences. `words` is their length."""

    def __init__(self, text: str, scored: ScoredChapter, extractor: Any) -> None:
        self._text, self._scored, self._extractor = text, scored, extractor
        self._spans: list[Span] = []
        self.words = 0

    def has(self, telling: Telling) -> bool:
        """Whether any of a telling is here, or its event is told in another place."""
        places = telling.event.places if telling.event else ()
        return any(map(self._holds, telling.spans)) or any(all(map(self._holds, place)) for place in places)

    def take(self, telling: Telling) -> None:
        """Add a telling."""
        self._spans += telling.spans
        self.words += telling.words

    def extend(self, words: int, limit: int) -> None:
        """Add about `words` words of the chapter's own summary, and at most `limit`."""
        spans = self._choose(self.words + words, self._spans, self.words + limit)
        spans = spans or (self._choose(1) if words < limit else ())
        length = sum(count_words(span.of(self._text)) for span in spans)
        if length <= self.words + limit:
            self._spans, self.words = list(spans), length

    def summary(self) -> Summary:
        """The sentences as they are shown."""
        return quote(self._text, self._spans)

    @cached_property
    def _weighed(self) -> ScoredChapter:
        return for_a_recap(self._text, self._scored)

    def _choose(self, *arguments: Any) -> Sequence[Span]:
        return self._extractor.choose(self._text, self._weighed, *arguments).spans

    def _holds(self, span: Span) -> bool:
        return any(span.start < other.end and other.start < span.end for other in self._spans)


class Retelling:
    """Some of a chapter's events in a language model's words. `words` is their length."""

    def __init__(self, text: str, events: Sequence[KeyEvent]) -> None:
        self._text, self._events = text, events
        self._taken: list[KeyEvent] = []

    @property
    def words(self) -> int:
        """The length of the events taken."""
        return _length(self._taken)

    def has(self, telling: Telling) -> bool:
        """Whether a telling's event is here."""
        return telling.event in self._taken

    def take(self, telling: Telling) -> None:
        """Add a telling's event."""
        self._taken += filter(None, [telling.event])

    def extend(self, words: int, limit: int) -> None:
        """Add the weightiest other events in about `words` words, and at most `limit`."""
        more = fit_retelling([event for event in self._events if event not in self._taken], words)
        if _length(more) <= limit:
            self._taken += more

    def summary(self) -> Summary:
        """The events, with the sentences that tell them."""
        return retell(self._text, [event for event in self._events if event in self._taken])


def _length(events: Iterable[KeyEvent]) -> int:
    return sum(count_words(event.text) for event in events)
