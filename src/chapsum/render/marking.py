"""A chapter's whole text, cut where its highlights start and end."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from chapsum.render.passages import Piece
from chapsum.text.italics import runs
from chapsum.text.segments import paragraphs
from chapsum.text.spans import Span


class Run(NamedTuple):
    """Text within one paragraph.

    Attributes:
        mark: The index of the highlight that holds it, or None.
        opens: Whether the highlight starts here; one may go on in the next paragraph.
        pieces: The text, cut where italics and chosen constituents start and end.
    """

    mark: int | None
    opens: bool
    pieces: list[Piece]


def mark_up(text: str, marks: Sequence[Span], constituents: Sequence[Span] = ()) -> list[list[Run]]:
    """The runs of each paragraph. Both kinds of span are in order, and none overlaps one of its kind."""
    cuts = sorted({*chain(*marks, *constituents)})
    edges = sorted({0, len(text), *chain(*paragraphs(text))})
    marked, opened = [], set()
    for start, end in pairwise(edges):
        if text[start:end].isspace():
            continue
        pieces = pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
        paragraph = []
        for mark, group in groupby(pieces, key=lambda piece: _holder(marks, piece[0])):
            held = [
                Piece(run.text, _holder(constituents, at) is not None, run.italic)
                for at, to in group
                for run in runs(text, Span(at, to))
            ]
            paragraph.append(Run(mark, mark not in opened, held))
            opened.add(mark)
        marked.append(paragraph)
    return marked


def mark_up_around(text: str, mark: Span) -> list[list[Run]]:
    """The runs of only the paragraphs that hold one highlight."""
    holding = [span for span in paragraphs(text) if span.start < mark.end and mark.start < span.end]
    start, end = holding[0].start, holding[-1].end
    return mark_up(text[start:end], [Span(max(0, mark.start - start), mark.end - start)])


def _holder(spans: Sequence[Span], offset: int) -> int | None:
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return index if index >= 0 and offset < spans[index].end else None
