"""Cutting a document into chapters along its outline."""

import re
from dataclasses import replace
from itertools import pairwise

from chapsum.books.blocks import Block, Document, fold, looks_like_title
from chapsum.books.book import Book, Chapter
from chapsum.books.contents import split_contents
from chapsum.books.headings import Heading, Kind
from chapsum.books.outline import find_outline
from chapsum.books.runs import Evidence

_SECTION_NUMBER = re.compile(r"(?:[IVX]{1,6}|[0-9]{1,3})\.?")
_LONGEST_PART_PAGE = 300
_UNTITLED = "Untitled"


def _text(evidence: Evidence, start: int, end: int) -> str:
    """The paragraphs, without section numbers or a title page for what comes next."""
    paragraphs = [b.text for b in evidence.blocks[start:end] if not _SECTION_NUMBER.fullmatch(b.text)]
    while len(paragraphs) > 1 and paragraphs[-1].isupper() and len(paragraphs[-1]) < 100:
        if f" {fold(paragraphs[-1])} " not in f" {evidence.title} ":
            break
        paragraphs.pop()
    return "\n\n".join(paragraphs)


def _enter_part(parts: list[Heading], heading: Heading) -> list[Heading]:
    """The parts that are open after this heading, such as a volume and a book within it."""
    if heading.kind is Kind.FRAME:
        return [replace(heading, number=(parts[-1].number or 0) + 1 if parts else None)]
    labels = [part.label[:3] for part in parts]
    depth = labels.index(heading.label[:3]) if heading.label[:3] in labels else len(parts)
    return [*(part for part in parts[:depth] if part.kind is Kind.PART), heading]


def _part_name(part: Heading) -> str:
    if part.kind is Kind.FRAME or part.number is None:
        return part.marker.rstrip(".:-— ").title()
    return f"{'Volume' if part.label == 'vol' else part.label.title()} {part.number}"


def _cut(evidence: Evidence, outline: list[Heading], book_title: str) -> list[Chapter]:
    chapters: list[Chapter] = []
    parts: list[Heading] = []
    for index, (heading, words) in enumerate(evidence.sized(outline)):
        following = outline[index + 1] if index + 1 < len(outline) else None
        if heading.kind in (Kind.FRONT, Kind.BACK):
            continue
        if heading.kind is Kind.PART:
            parts = _enter_part(parts, heading)
            holds_chapters = following.kind is not Kind.PART if following else _has_parts(chapters)
            if holds_chapters and words < _LONGEST_PART_PAGE:
                continue
        elif heading.kind is Kind.FRAME and not words and following and following.number == 1:
            parts = parts if following.kind is Kind.PART else _enter_part(parts, heading)
        text = _text(evidence, heading.end, following.start if following else len(evidence.blocks))
        if not text:
            continue
        within = [] if heading.kind in (Kind.PART, Kind.FRAME) else parts
        title = ", ".join([*map(_part_name, within), heading.text or book_title])
        if heading.kind is Kind.PART:
            chapters.append(Chapter("", 0, title, text, heading.number))
        else:
            chapters.append(
                Chapter("", 0, title, text, within[-1].number if within else None, heading.number)
            )
    return chapters


def _has_parts(chapters: list[Chapter]) -> bool:
    return bool(chapters) and chapters[-1].number_in_part is not None


def _with_implied_parts(chapters: list[Chapter]) -> list[Chapter]:
    """Where the numbers start over with no part's heading in between, count the parts."""
    if any(chapter.part is not None for chapter in chapters):
        return chapters
    counted, part = [], 0
    for chapter in chapters:
        part += chapter.number_in_part == 1
        counted.append(chapter if chapter.number_in_part is None else replace(chapter, part=max(part, 1)))
    return counted if part > 1 else chapters


def _title_on_first_page(blocks: list[Block]) -> str:
    """The line above "by ...", or a top-level heading that stands over further headings."""
    for block, below in pairwise(blocks[:6]):
        has_byline = below.text.lower().strip("_").split(" ")[0] == "by" and below.words < 8
        if (has_byline and looks_like_title(block.text)) or block.level == 1 < below.level:
            return block.text
    return ""


def make_book(document: Document, stem: str) -> Book:
    """Cut the document into chapters. There are none only if it has no words."""
    worded = [block for block in document.blocks if any(map(str.isalnum, block.text))]
    title = document.title or _title_on_first_page(worded)
    blocks, contents = split_contents(worded)
    evidence = Evidence(blocks, contents, title)
    outline = find_outline(evidence)
    if not title and outline and outline[0].start == 1 and looks_like_title(blocks[0].text):
        title = blocks[0].text  # One line stands above the first heading.
    chapters = _with_implied_parts(_cut(evidence, outline, title or _UNTITLED))
    if worded and not chapters:
        chapters = [Chapter("", 0, title or _UNTITLED, "\n\n".join(block.text for block in worded))]
    numbered = (replace(chapter, id=f"{stem}-{n}", number=n) for n, chapter in enumerate(chapters, 1))
    return Book(title or stem, tuple(numbered))
