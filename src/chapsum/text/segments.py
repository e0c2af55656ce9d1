"""Paragraphs and sentences, as spans of a chapter that leave out its heading."""

import re

from chapsum.text.headings import count_heading_paragraphs, is_number_alone
from chapsum.text.honorifics import ABBREVIATED
from chapsum.text.paragraphs import BLANK_LINE, sign_in_chapter, split_at
from chapsum.text.spans import Span
from chapsum.text.speech import SPEECH_VERB

_WORD_CHARACTER = re.compile(r"[^\W_]")
_HEADING_PARAGRAPHS = 4

# Rules, since splitters trained on news or law take "sleep." and "I." for abbreviations and part speech
# from its speaker.
_SENTENCE_END = re.compile(
    r"""(?P<stop>[.!?…—-])(?:(?<![—-])|(?=["'”’]))(?P<closing>["'”’)_\]]{0,4})(?:\[\d+\])?\s+"""
    r"""(?=["'“‘(_\[]{0,4}[A-ZÀ-Þ])"""
)
_TITLES = "|".join((*ABBREVIATED, "mt", "viz", "vs", "cf", "vol", "chap"))
_TITLE = re.compile(rf"(?<![\w'’.])(?:{_TITLES}|i\.e|e\.g)$", re.IGNORECASE)
_INITIAL = re.compile(r"(?<![\w'’])[A-HJ-Z]$|(?<![a-z,;]\s)(?<![\w'’])I$")
_COMMON_OPENING = re.compile(
    r"""(?:An|And|As|At|But|For|He|Her|His|How|If|In|It|My|Now|Oh|She|So|That|The|Then|There|They|This|We"""
    r"""|What|When|Why|Yes|You|[AI](?!\.))\b|["'“‘]""",
    re.IGNORECASE,
)
_ATTRIBUTION = re.compile(rf"(?:(?:{_TITLES})\.\s+)?(?:[\w'’]+\s+){{0,2}}{SPEECH_VERB}\b", re.IGNORECASE)
_NEW_SUBJECT = re.compile(r"(?:He|She|They|We|It|The|And|But|Then)\b")


def paragraphs(text: str) -> list[Span]:
    """The paragraphs of a chapter, without its heading, section numbers and rows of asterisks."""
    spans = _blocks(text, sign_in_chapter(text))
    spans = [*_split_off_number(text, spans[0]), *spans[1:]] if spans else []
    opening = [span.of(text) for span in spans[: _HEADING_PARAGRAPHS + 1]]
    body = spans[count_heading_paragraphs(opening) :]
    return [span for span in body if not is_number_alone(text[span.start : span.end])] or body


def sentences(text: str) -> list[Span]:
    """The sentences of a chapter, without its heading."""
    return [span for paragraph in sentences_by_paragraph(text) for span in paragraph]


def sentences_by_paragraph(text: str) -> list[list[Span]]:
    """The sentences of each paragraph of a chapter."""
    return [_split_paragraph(text, paragraph) for paragraph in paragraphs(text)]


def split_sentences(text: str) -> list[str]:
    """The sentences of a text that has no heading, such as a summary, each on one line."""
    return [span.of(text) for span in all_sentences(text)]


def all_sentences(text: str) -> list[Span]:
    """The sentences of a text that has no heading, as spans."""
    return [span for block in _blocks(text, BLANK_LINE) for span in _split_paragraph(text, block)]


def _split_off_number(text: str, paragraph: Span) -> list[Span]:
    line_end = text.find("\n", *paragraph)
    if line_end < 0 or not is_number_alone(text[paragraph.start : line_end]):
        return [paragraph]
    return [Span(paragraph.start, line_end), Span(line_end, paragraph.end).stripped(text)]


def _blocks(text: str, sign: re.Pattern[str]) -> list[Span]:
    return [span.stripped(text) for span in split_at(text, sign) if _WORD_CHARACTER.search(text, *span)]


def _split_paragraph(text: str, paragraph: Span) -> list[Span]:
    spans, start = [], paragraph.start
    for end in _SENTENCE_END.finditer(text, *paragraph):
        if _ends_sentence(text, end) and _WORD_CHARACTER.search(text, start, end.start()):
            spans.append(Span(start, end.start() + len(end[0].rstrip())))
            start = end.end()
    return [*spans, Span(start, paragraph.end)]


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    if end["closing"]:
        attributed = _ATTRIBUTION.match(text, end.end()) and not _NEW_SUBJECT.match(text, end.end())
        return end["stop"] == "." or not attributed
    if end["stop"] != ".":
        return True
    before = text[max(0, end.start() - 8) : end.start()]
    if len(before) == 8 and before.isalpha():
        return True
    if _TITLE.search(before):
        return False
    return not _INITIAL.search(before) or bool(_COMMON_OPENING.match(text, end.end()))
