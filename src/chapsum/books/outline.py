"""From the run of chapters to all of a book's divisions: parts, prologues, epilogues and end matter."""

from collections.abc import Iterator
from dataclasses import replace

from chapsum.books.blocks import ends_sentence, fold, is_prose, looks_like_title
from chapsum.books.headings import Heading, Kind
from chapsum.books.runs import Evidence, find_run, shape

_SHORTEST_OPENING = 500
_LONGEST_PREFACE = 25_000


def _fits_title_page(evidence: Evidence, index: int) -> bool:
    text = evidence.blocks[index].text
    if index == 0 and ends_sentence(text) and not text.isupper():
        return evidence.is_book_title(text)  # "Help!" is how the story starts.
    return looks_like_title(text) or evidence.is_byline(index) or evidence.is_book_title(text)


def _opening(evidence: Evidence, start: int, end: int) -> Heading | None:
    """A heading for text that has none, after whatever title page stands in front of it."""
    blocks = evidence.blocks
    first = next((i for i in range(start, end) if blocks[i].words > 12 or is_prose(blocks[i])), None)
    if first is None:
        return None
    if not all(_fits_title_page(evidence, index) for index in range(start, first)):
        first = start
    titled = first > start and not evidence.is_byline(first - 1)
    return Heading(Kind.TITLE, blocks[first - 1].text.strip("#= ") if titled else "", start=first, end=first)


def _story_before(evidence: Evidence, first: Heading) -> Heading | None:
    """The part of the story in front of the first heading: a frame, or a chapter 1 with no number."""
    start: int | None = 0
    last_title = 0
    for heading in evidence.candidates:
        if heading.start >= first.start or (
            start is not None and evidence.words(start, heading.start) > 1500
        ):
            break
        if heading.kind in (Kind.FRONT, Kind.BACK):
            start = None
        elif heading.kind is Kind.TITLE and evidence.opens_prose(heading):
            last_title = heading.start
            if evidence.is_book_title(heading.marker) or evidence.contents.number_of(heading.marker) == 1:
                start = heading.start
    if first.number == 2:
        opening = _opening(evidence, last_title if start is None else start, first.start)
        return replace(opening, number=1) if opening else None
    opening = None if start is None else _opening(evidence, start, first.start)
    if opening is None:
        return None
    has_own_title = opening.marker and opening.start > 1 and not evidence.is_book_title(opening.marker)
    if has_own_title and first.kind is Kind.CHAPTER:
        return None  # "To the Reader", ahead of a heading that says it is the first chapter.
    prose = sum(block.words for block in evidence.blocks[opening.end : first.start] if is_prose(block))
    return opening if prose >= _SHORTEST_OPENING else None


def _unnumbered_chapter(
    evidence: Evidence, heading: Heading, previous: Heading, following: int
) -> Heading | None:
    """A title among numbered chapters, if the contents list or the markup makes it a chapter."""
    block, model = evidence.blocks[heading.start], evidence.blocks[previous.start]
    number = (previous.number or 0) + 1
    if heading.start == previous.end or evidence.is_book_title(heading.marker):
        return None
    if evidence.contents.number_of(heading.marker) == number != following:
        return (
            replace(heading, number=number) if shape(evidence, heading) == shape(evidence, previous) else None
        )
    if model.level:
        vouched = block.listed or evidence.contents.lists_unnumbered(heading.marker)
        return heading if block.level and block.level < model.level + vouched else None
    return heading if evidence.contents.lists_unnumbered(heading.marker) and block.text.isupper() else None


def _divisions(evidence: Evidence, run: list[Heading]) -> Iterator[Heading]:
    """The run, with the other candidates that divide the book, in order."""
    passed = 0
    in_later_story = False
    latest = run[0] if run else None
    numbered = latest is not None and latest.kind is not Kind.TITLE
    last_end = max((heading.start for heading in evidence.of_kind(Kind.BACK)), default=-1)
    for heading in evidence.candidates:
        upcoming = run[passed] if passed < len(run) else None
        if upcoming and heading.start == upcoming.start:
            passed += 1
            # A story that follows the novel may number its own sections.
            if not in_later_story or upcoming.kind is not Kind.NUMERAL or _follows(latest, upcoming):
                latest, in_later_story = upcoming, False
                yield upcoming
        elif heading.kind in (Kind.PART, Kind.FRAME, Kind.BACK):
            in_later_story = in_later_story and heading.kind is not Kind.PART
            yield heading
        elif not passed and heading.kind in (Kind.LETTER, Kind.FRONT):
            yield replace(heading, number=None)
        elif passed and not upcoming and fold(heading.marker) == "note" and heading.start < last_end:
            yield replace(heading, kind=Kind.FRAME)  # The narrator's last word, ahead of "The End".
        elif passed and latest and numbered and heading.kind is Kind.TITLE:
            chapter = _unnumbered_chapter(evidence, heading, latest, (upcoming and upcoming.number) or 0)
            if chapter:
                heads_run = upcoming is not None and upcoming.start == chapter.end
                in_later_story |= chapter.number is None and not heads_run
                yield chapter


def _follows(previous: Heading | None, heading: Heading) -> bool:
    return previous is not None and heading.number == (previous.number or 0) + 1


def find_outline(evidence: Evidence) -> list[Heading]:
    """Every heading at which a chapter starts or stops."""
    run = find_run(evidence)
    outline = list(_divisions(evidence, run))
    story = [heading for heading in outline if heading.kind not in (Kind.FRONT, Kind.BACK)]
    if not story:
        end = next((h.start for h in outline if h.kind is Kind.BACK), len(evidence.blocks))
        opening = _opening(evidence, 0, end)
        return [opening, *(h for h in outline if h.start >= end)] if opening else []
    opening = _story_before(evidence, story[0])
    if opening is None and evidence.words(0, story[0].start) > _LONGEST_PREFACE:
        opening = _opening(evidence, 0, story[0].start)  # The story runs on from its preface, unheaded.
    if opening is None:
        return outline
    return [opening, *(heading for heading in outline if heading.start >= story[0].start)]
