"""Finding where a book's chapters start, and what is no part of its story.

The headings come from the user's pattern, or else from what the file states, or else from a guess. Whichever
gave them, `nesting` then picks the level of chapters, and `story` tells the story from what is around it.
"""

import re
from dataclasses import dataclass

from chapsum.books.blocks import Block, leave_out
from chapsum.books.book import Part
from chapsum.books.omissions import Omission, Reason
from chapsum.books.outline.candidates import Heading
from chapsum.books.outline.divisions import Division
from chapsum.books.outline.evidence import Evidence
from chapsum.books.outline.guessed import find_run, guessed_outline
from chapsum.books.outline.nesting import find_divisions
from chapsum.books.outline.openings import with_openings, with_unnamed_endings
from chapsum.books.outline.pattern import HeadingPattern
from chapsum.books.outline.stated import pages_outline, stated_outline
from chapsum.books.outline.story import find_story
from chapsum.text.headings import Kind, looks_like_title
from chapsum.text.italics import plain

_SECTION_NUMBER = re.compile(r"(?:[IVX]{1,7}|[0-9]{1,3})\.?")
_SECTION = Omission(Reason.HEADING, "the number of a section")
_RUNNING_TITLE = Omission(Reason.HEADING, "the book's title, repeated")


@dataclass(frozen=True)
class Start:
    """Where a chapter starts. It runs to the next start, less the blocks that are left out."""

    first: Block
    heading_lines: list[Block]
    title: str
    parts: tuple[Part, ...] = ()
    part: int | None = None
    number: int | None = None


@dataclass(frozen=True)
class Outline:
    """A book's title, if it was found, and its chapters' starts."""

    title: str
    starts: list[Start]


def find_outline(blocks: list[Block], title: str, pattern: HeadingPattern | None) -> Outline:
    """The chapters among blocks that have no omission yet. Those that are in no chapter get one."""
    evidence = Evidence(blocks, title)
    divisions = with_unnamed_endings(evidence, with_openings(evidence, _divisions(evidence, pattern)))
    story = find_story(evidence, divisions)
    starts = [start for division in story if (start := _start(evidence, division))]
    title = evidence.title
    if (
        not title
        and divisions
        and divisions[0].heading.start == 1
        and looks_like_title(evidence.blocks[0].text)
    ):
        title = evidence.blocks[0].text  # One line stands above the first heading.
    return Outline(plain(title), starts)


def _divisions(evidence: Evidence, pattern: HeadingPattern | None) -> list[Division]:
    if pattern:
        return find_divisions(evidence, pattern.outline(evidence))
    run = find_run(evidence)
    stated = find_divisions(evidence, stated_outline(evidence, run))
    if _count_chapters(evidence, stated) > 1:
        return stated
    guessed = find_divisions(evidence, guessed_outline(evidence, run))
    if _count_chapters(evidence, guessed) > _count_chapters(evidence, stated):
        return guessed
    if _count_chapters(evidence, stated):
        return stated
    return find_divisions(evidence, pages_outline(evidence)) or guessed


def _count_chapters(evidence: Evidence, divisions: list[Division]) -> int:
    return sum(_may_be_a_chapter(evidence, d.heading) and d.end > d.heading.end for d in divisions)


def _may_be_a_chapter(evidence: Evidence, heading: Heading) -> bool:
    if heading.kind is Kind.TITLE:
        return not evidence.is_on_title_page(heading)
    return heading.kind is not Kind.MATTER


def _start(evidence: Evidence, division: Division) -> Start | None:
    heading, lines, body = division.heading, division.lines, division.body
    leave_out(
        [block for block in body if block.words == 1 and _SECTION_NUMBER.fullmatch(block.text)], _SECTION
    )
    body = [block for block in body if not block.omission]
    if heading.lead and len(body) > 1 and evidence.is_book_title(body[0].text):
        body.pop(0).omission = _RUNNING_TITLE
    while len(body) > 1 and body[-1].text.isupper() and evidence.is_in_book_title(body[-1].text):
        body.pop().omission = _RUNNING_TITLE
    if not body:
        leave_out(lines, _SECTION)
        return None
    first, title = division.blocks[0], plain(heading.text)
    if heading.kind is Kind.FRAME:
        return Start(first, lines, title)
    if heading.kind is Kind.PART:
        return Start(first, lines, title, division.parts, heading.number)
    number = None if heading.inserted else heading.number
    return Start(first, lines, title, division.parts, heading.part or division.part_number, number)
