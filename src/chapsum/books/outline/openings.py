"""Where text that has no heading of its own starts: a story's opening, and an afterword by any name."""

from dataclasses import replace
from itertools import pairwise

from chapsum.books.blocks import Block, Zone, is_prose
from chapsum.books.outline.candidates import WITHIN_A_CHAPTER, Heading, title_of
from chapsum.books.outline.divisions import Division
from chapsum.books.outline.evidence import Evidence
from chapsum.books.outline.names import Certainty, Matter
from chapsum.books.outline.voice import is_about_the_book, is_notice
from chapsum.text.headings import Kind, ends_sentence, looks_like_title

_LONGEST_LINE_OF_A_TITLE_PAGE = 12
_FIRST_PARAGRAPHS = 3
_MOST_LAST_TITLES = 20


def with_openings(evidence: Evidence, divisions: list[Division]) -> list[Division]:
    """The divisions, and one for each stretch before the first chapter that may be the story's opening."""
    first = next((d.heading for d in divisions if _is_chapter(evidence, d)), None)
    end = divisions[0].heading.opens_at if divisions else len(evidence.blocks)
    opening = _opening(evidence, 0, end)
    found = [Division(evidence, opening, end), *divisions] if opening else list(divisions)
    for division in [d for d in found if first and d.end <= first.opens_at]:
        if restart := _restart(evidence, division, first):
            found.insert(found.index(division) + 1, Division(evidence, restart, division.end))
            division.end = restart.opens_at
    return found


def with_unnamed_endings(evidence: Evidence, divisions: list[Division]) -> list[Division]:
    """The divisions, the last chapter of each count cut where its text stops being the story."""
    story = [division for division in divisions if division.heading.kind is not Kind.MATTER]
    last_ones = [last for last, following in pairwise(story) if _starts_over(last, following)] + story[-1:]
    endings = {last: ending for last in last_ones if (ending := _cut_ending(evidence, last))}
    return [each for division in divisions for each in (division, endings.get(division)) if each]


def _starts_over(last: Division, following: Division) -> bool:
    is_a_start = following.heading.number == 1 or following.is_page_of_part
    return last.heading.kind is Kind.FRAME or (is_a_start and (last.heading.number or 0) > 1)


def _cut_ending(evidence: Evidence, last: Division) -> Division | None:
    """The rest of a chapter from a title, a new page or a notice on, if that speaks of the book."""
    blocks = evidence.blocks
    starts = [
        index
        for index in range(last.heading.end + 1, last.end)
        if blocks[index].opens_page
        or _leaves_the_story(blocks, index)
        or _is_set_off(evidence, index)
        or is_notice(blocks[index])
    ]
    for start in starts[-_MOST_LAST_TITLES:]:
        title = evidence.candidate_at.get(start)
        rest = blocks[title.end if title else start : last.end]
        is_matter = _leaves_the_story(blocks, start) or _speaks_of_the_book(title.text if title else "", rest)
        if is_matter and any(map(is_prose, rest)):
            heading = replace(
                title or title_of("", start, start),
                kind=Kind.MATTER,
                matter=Matter(Certainty.LIKELY),
                depth=WITHIN_A_CHAPTER,
                number=None,
            )
            ending, last.end = Division(evidence, heading, last.end), start
            return ending
    return None


def _leaves_the_story(blocks: list[Block], index: int) -> bool:
    return blocks[index].zone is Zone.AFTER_THE_STORY is not blocks[index - 1].zone


def _speaks_of_the_book(title: str, blocks: list[Block]) -> bool:
    """The first words must do so too, or a story's last lines would go with the notice below them."""
    first = next((index for index, block in enumerate(blocks) if is_prose(block)), None)
    if first is None:
        return False
    opening = blocks[: first + 1] if any(map(is_notice, blocks[first + 1 :])) else blocks[:_FIRST_PARAGRAPHS]
    return is_about_the_book(title, blocks) and (is_notice(blocks[0]) or is_about_the_book(title, opening))


def _is_set_off(evidence: Evidence, index: int) -> bool:
    title = evidence.candidate_at.get(index)
    if title is None or title.kind is not Kind.TITLE:
        return False
    above = evidence.blocks[index - 1].text
    is_heading = title.marker.isupper() or not ends_sentence(title.marker)
    return bool(evidence.blocks[index].level) or (is_heading and ends_sentence(above))


def _is_chapter(evidence: Evidence, division: Division) -> bool:
    return division.heading.kind is not Kind.MATTER and not evidence.is_book_title(division.heading.text)


def _restart(evidence: Evidence, division: Division, first: Heading | None) -> Heading | None:
    """Where the story starts after a preface: at the book's title, or at chapter 1 that lacks its number."""
    titles = [
        title
        for index in range(division.heading.end, division.end)
        if (title := evidence.candidate_at.get(index))
        and title.kind is Kind.TITLE
        and evidence.opens_prose(title)
    ]
    sure = [
        t for t in titles if evidence.is_book_title(t.marker) or evidence.contents.number_of(t.marker) == 1
    ]
    lacks_first = first is not None and first.number == 2 and division.heading.kind is Kind.MATTER
    chosen = sure or (titles if lacks_first else [])
    return chosen[-1] if chosen else None


def _fits_title_page(evidence: Evidence, index: int) -> bool:
    text = evidence.blocks[index].text
    if index == 0 and ends_sentence(text) and not text.isupper():
        return evidence.is_book_title(text)  # "Help!" is how the story starts.
    return looks_like_title(text) or evidence.is_byline(index) or evidence.is_book_title(text)


def _opening(evidence: Evidence, start: int, end: int) -> Heading | None:
    """A heading for text that has none, after whatever title page stands in front of it."""
    blocks = evidence.blocks
    is_text = (
        blocks[i].words > _LONGEST_LINE_OF_A_TITLE_PAGE or is_prose(blocks[i]) for i in range(start, end)
    )
    first = next((index for index, found in enumerate(is_text, start) if found), None)
    if first is None:
        return None
    if not all(_fits_title_page(evidence, index) for index in range(start, first)):
        first = start
    if first > start and not evidence.is_byline(first - 1):
        return title_of(blocks[first - 1].text, first - 1, first)
    return title_of("", first, first)
