"""How chosen spans are shown, so that each reads as a whole sentence with whole quotation marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter

from chapsum.modeling.selection import Summary
from chapsum.text.spans import Span
from chapsum.text.speech import CLOSING_MARK

_CUT_MARK = re.compile(r"[,;:]|\s*(?:--|—)\s*(?:and|but|for)\b")


def show(text: str, spans: Iterable[Span], quotations: list[Span]) -> Summary:
    """Show the spans, with neighbours in one quotation joined and every quotation opened and closed."""
    joined: list[Span] = []
    for span in sorted(spans):
        quoted = joined and _quotation_at(joined[-1].end, quotations)
        if quoted and span.start < quoted.end and text[joined[-1].end : span.start].isspace():
            span = Span(joined.pop().start, span.end)
        joined.append(span)
    passages = (with_marks(_as_sentence(text, span), text, span, quotations) for span in joined)
    return Summary(tuple(joined), tuple(passages))


def with_marks(shown: str, text: str, span: Span, quotations: list[Span]) -> str:
    """What is shown of a span, with the marks of any quotation that opens before it or closes after it."""
    if opened := _quotation_at(span.start, quotations):
        shown = text[opened.start] + shown
    if last := _quotation_at(span.end - 1, quotations):
        mark = CLOSING_MARK[text[last.start]]
        same_kind = '"”' if mark in '"”' else "'’"
        if last.end > span.end or text[last.end - 1] not in same_kind:
            shown += mark
    return shown


def overlapping(spans: list[Span], extent: Span) -> list[Span]:
    """Those of the sorted spans that reach into `extent`."""
    first = bisect_right(spans, extent.start, key=itemgetter(1))
    return spans[first : bisect_left(spans, extent.end, first, key=itemgetter(0))]


def _as_sentence(text: str, span: Span) -> str:
    shown = span.of(text)
    if shown[0].islower():
        shown = shown[0].upper() + shown[1:]
    if _CUT_MARK.match(text, span.end) and shown[-1] not in "!?\"”’'":
        shown = shown.removesuffix(".") + "."
    return shown


def _quotation_at(offset: int, quotations: list[Span]) -> Span | None:
    """The quotation that runs across an offset."""
    return next(iter(overlapping(quotations, Span(offset, offset))), None)
