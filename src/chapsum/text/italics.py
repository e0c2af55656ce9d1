"""Project Gutenberg's `_italics_`, which stay in a chapter's text and are never shown as underscores."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chapsum.text.paragraphs import BLANK_LINE
from chapsum.text.spans import Span

# Several underscores in a row are a blank ("Mr. B____"), and one in an address belongs to it.
_MARK = re.compile(r"(?<!_)_(?!_)(?![\w.]{0,60}(?:@|\.(?:com|org|net)\b))")
_INSIDE_A_WORD = re.compile(r"(?<=[^\W_])_(?=[^\W_])")
_CLOSES_IN_THE_WORD = re.compile(r"_[^\W\d_]+_")
_ENDS_A_WORD = re.compile(r"(?<=[\w.,;:!?])_(?![^\W_])")


class Run(NamedTuple):
    """Words that are all upright or all italic."""

    text: str
    italic: bool


def runs(text: str, span: Span | None = None) -> list[Run]:
    """The text, or a span of it, as upright and italic runs without their underscores.

    Given a span, italics that start or end outside it are still found. White space is left as it is.
    """
    start, end = span or (0, len(text))
    found: list[Run] = []
    for paragraph in _paragraphs_around(text, start, end):
        for piece, italic in _pieces(text, paragraph):
            words = text[max(piece.start, start) : min(piece.end, end)]
            if words and found and found[-1].italic == italic:
                found[-1] = Run(found[-1].text + words, italic)
            elif words:
                found.append(Run(words, italic))
    return found


def plain(text: str, span: Span | None = None) -> str:
    """The text, or a span of it, without the underscores that mark italics."""
    return "".join(run.text for run in runs(text, span))


def _paragraphs_around(text: str, start: int, end: int) -> Iterator[Span]:
    first = max(text.rfind("\n\n", 0, start), 0)
    for paragraph_break in BLANK_LINE.finditer(text, first):
        yield Span(first, paragraph_break.start())
        first = paragraph_break.start()
        if first >= end:
            return
    yield Span(first, len(text))


def _pieces(text: str, paragraph: Span) -> Iterator[tuple[Span, bool]]:
    """The stretches between a paragraph's marks, each with whether it is italic."""
    start, italic = paragraph.start, False
    for mark in _MARK.finditer(text, *paragraph):
        at = mark.start()
        if not italic and _INSIDE_A_WORD.match(text, at) and not _CLOSES_IN_THE_WORD.match(text, at):
            continue  # "file_name", unlike "im_pos_sible".
        # An extract may start in the middle of italics, so that its first mark closes them.
        closes = italic or _ENDS_A_WORD.match(text, at) is not None
        yield Span(start, at), italic or (closes and start == paragraph.start)
        start, italic = mark.end(), not closes
    yield Span(start, paragraph.end), italic
