"""Showing sentences out of their place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from chapsum.modeling.coverage.extractor import lay_out
from chapsum.modeling.coverage.passages import Layout
from chapsum.modeling.selection import Summary
from chapsum.text.events import KeyEvent
from chapsum.text.spans import Span


def quote(text: str, spans: Iterable[Span]) -> Summary:
    """Some sentences of a chapter, with every quotation among them opened and closed."""
    return _layout(text).summary(sorted(spans))


def retell(text: str, events: Sequence[KeyEvent]) -> Summary:
    """Some events of a chapter in a language model's words, with the sentences that first tell each."""
    return replace(quote(text, {span for event in events for span in event.places[0]}), retold=tuple(events))


def quotations_in(text: str) -> list[Span]:
    """The quotations of a chapter."""
    return _layout(text).quotations


@lru_cache(maxsize=64)
def _layout(text: str) -> Layout:
    """One recap after another draws on the same chapters."""
    return lay_out(text, [])
