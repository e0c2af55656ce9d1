"""Showing sentences out of their place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from chapsum.modeling.selection import Summary
from chapsum.modeling.showing import show
from chapsum.text.events import KeyEvent
from chapsum.text.segments import paragraphs
from chapsum.text.spans import Span
from chapsum.text.speech import speeches


def quote(text: str, spans: Iterable[Span]) -> Summary:
    """Some sentences of a chapter, with every quotation among them opened and closed."""
    return show(text, spans, quotations_in(text))


def retell(text: str, events: Sequence[KeyEvent]) -> Summary:
    """Some events of a chapter in a language model's words, with the sentences that first tell each."""
    return replace(quote(text, {span for event in events for span in event.places[0]}), retold=tuple(events))


@lru_cache(maxsize=64)
def quotations_in(text: str) -> list[Span]:
    """The speeches of a chapter. One recap after another draws on the same chapters."""
    return speeches(text, paragraphs(text))
