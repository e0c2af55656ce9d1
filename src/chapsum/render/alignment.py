"""A page that sets summaries beside their chapters, with their links."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TextIO

from chapsum.render.pages import fill
from chapsum.text.spans import Span

if TYPE_CHECKING:
    from chapsum.metrics.aligning.aligned_rows import AlignedRow
    from chapsum.metrics.aligning.alignment import Link


class _Part(NamedTuple):
    """A stretch of a summary, with the number and the score of each highlight that it is linked to."""

    text: str
    links: list[tuple[int, float]]


class _Comparison(NamedTuple):
    title: str
    text: str
    marks: list[Span]
    summaries: list[tuple[str, list[_Part]]]


def write_alignment_page(stream: TextIO, aligned_rows: Iterable["AlignedRow"]) -> None:
    """Each row's summaries on the left and its chapter on the right."""
    fill(stream, "alignment.html", title="Alignment", chapters=[_compare(row) for row in aligned_rows])


def _compare(aligned: "AlignedRow") -> _Comparison:
    row, (segments, links) = aligned
    used = sorted({link.segment for own in links for link in own}, key=segments.__getitem__)
    marks = {segment: mark for mark, segment in enumerate(used)}
    summaries = [
        (summary.source, list(_parts(" ".join(summary.text.split()), own, marks)))
        for summary, own in zip(row.summaries, links, strict=True)
    ]
    return _Comparison(str(row.id), row.text, [segments[segment] for segment in used], summaries)


def _parts(summary: str, links: list["Link"], marks: dict[int, int]) -> Iterator[_Part]:
    """The whole summary in its own order, with what has no link too."""
    placed: dict[Span, list[tuple[int, float]]] = {}
    end = 0
    for link in links:
        later = summary.find(link.summary, end)
        start = later if later >= 0 else summary.rfind(link.summary)
        end = start + len(link.summary)
        placed.setdefault(Span(start, end), []).append((marks[link.segment], link.score))
    end = 0
    for span in [*sorted(placed), Span(len(summary), len(summary))]:
        if any(map(str.isalnum, between := summary[end : span.start])):
            yield _Part(between.strip(), [])
        if span in placed:
            yield _Part(span.of(summary), placed[span])
        end = max(end, span.end)
