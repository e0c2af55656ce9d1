"""A chapter's whole text, cut where its highlights start and end."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from chapsum.text.segments import paragraphs
from chapsum.text.spans import Span


class Run(NamedTuple):
    """Text within one paragraph.

    Attributes:
        mark: The index of the highlight that holds it, or None.
        opens: Whether the highlight starts here; one may go on in the next paragraph.
        pieces: The text in pieces, each with whether it is a chosen constituent.
    """

    mark: int | None
    opens: bool
    pieces: list[tuple[str, bool]]


def mark_up(text: str, marks: Sequence[Span], constituents: Sequence[Span] = ()) -> list[list[Run]]:
    """The runs of each paragraph. Both kinds of span are in order, and none overlaps one of its kind."""
    cuts = sorted({*chain(*marks, *constituents)})
    edges = sorted({0, len(text), *chain(*paragraphs(text))})
    marked, opened = [], set()
    for start, end in pairwise(edges):
        if text[start:end].isspace():
            continue
        pieces = pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
        runs = []
        for mark, group in groupby(pieces, key=lambda piece: _holder(marks, piece[0])):
            held = [(text[at:to], _holder(constituents, at) is not None) for at, to in group]
            runs.append(Run(mark, mark not in opened, held))
            opened.add(mark)
        marked.append(runs)
    return marked


def _holder(spans: Sequence[Span], offset: int) -> int | None:
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return index if index >= 0 and offset < spans[index].end else None
