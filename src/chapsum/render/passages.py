"""Laying out a summary's passages, the same way in every format."""

from collections.abc import Iterator
from typing import NamedTuple

from chapsum.reading.summaries import ChapterSummary
from chapsum.text.spans import Span
from chapsum.text.words import count_words

_PARAGRAPH_WORDS = 60


class Piece(NamedTuple):
    """Part of a passage: a chosen constituent, or what stands around one."""

    text: str
    chosen: bool = False


class Passage(NamedTuple):
    """A passage as it is shown, and its index in the summary."""

    mark: int
    pieces: list[Piece]


def lay_out(chapter: ChapterSummary) -> list[list[Passage]]:
    """The passages in paragraphs of a readable length, which part only where the chapter has a gap."""
    paragraphs: list[list[Passage]] = []
    words = end = 0
    for mark, (span, shown) in enumerate(zip(chapter.summary.spans, chapter.summary.passages, strict=True)):
        if not paragraphs or (words >= _PARAGRAPH_WORDS and chapter.text[end : span.start] != " "):
            paragraphs.append([])
            words = 0
        chosen = [part for part in chapter.summary.constituents if span.start <= part.start < span.end]
        pieces = list(_pieces(shown, [_within(chapter.text, span, part) for part in chosen]))
        paragraphs[-1].append(Passage(mark, pieces))
        words, end = words + count_words(shown), span.end
    return paragraphs


def _within(text: str, sentence: Span, part: Span) -> Span:
    """Where a part stands in its sentence once that is on one line."""
    end = len(Span(sentence.start, part.end).of(text))
    return Span(end - len(part.of(text)), end)


def _pieces(shown: str, chosen: list[Span]) -> Iterator[Piece]:
    at = 0
    for start, end in chosen:
        if at < start:
            yield Piece(shown[at:start])
        yield Piece(shown[start:end], chosen=True)
        at = end
    if at < len(shown):
        yield Piece(shown[at:])
