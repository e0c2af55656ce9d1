"""Which of the candidate headings form the book's run of chapters.

A heading is judged by the text before it and by its own chapter, so that a file cut after any
chapter gives the same chapters up to there.
"""

import re
from dataclasses import replace
from itertools import accumulate, pairwise

from chapsum.books.blocks import Block, ends_sentence, fold, is_prose
from chapsum.books.contents import Contents
from chapsum.books.headings import Heading, Kind, find_candidates

_BYLINE = re.compile(r"\W?(?:by|(?:translated|illustrated|edited) (?:by|from))\b", re.IGNORECASE)
_LONGEST_SYNOPSIS = 120
_LONGEST_FRONT_MATTER = 15_000
_SHORTEST_UNLISTED_CHAPTER = 150
_LARGEST_GAP = 3


class Evidence:
    """A book's blocks, its candidate headings and its contents list."""

    def __init__(self, blocks: list[Block], contents: Contents, title: str) -> None:
        self.blocks = blocks
        self.contents = contents
        self.title = fold(title)
        self.candidates = find_candidates(blocks)
        self._offsets = [0, *accumulate(block.words for block in blocks)]

    def words(self, start: int, end: int) -> int:
        """The length of a range of blocks."""
        return self._offsets[end] - self._offsets[start]

    def sized(self, headings: list[Heading]) -> list[tuple[Heading, int]]:
        """Each heading with the number of words between it and the next."""
        ends = [heading.start for heading in headings[1:]] + [len(self.blocks)]
        return [(heading, self.words(heading.end, end)) for heading, end in zip(headings, ends, strict=False)]

    def of_kind(self, *kinds: Kind) -> list[Heading]:
        """The candidates of some kinds, in order."""
        return [heading for heading in self.candidates if heading.kind in kinds]

    def is_book_title(self, text: str) -> bool:
        """Whether the text is the book's title, or the start of it."""
        return len(text) < 200 and bool(key := fold(text)) and f"{self.title} ".startswith(f"{key} ")

    def is_byline(self, index: int) -> bool:
        """Whether the block names the author, after a "by" on its own line or on the line above."""
        if not index or is_prose(self.blocks[index - 1]):  # "By the River" is a chapter.
            return False
        return (
            bool(_BYLINE.match(self.blocks[index].text))
            or self.blocks[index - 1].text.strip("_").lower() == "by"
        )

    def opens_prose(self, heading: Heading) -> bool:
        """Whether running text follows the heading."""
        if heading.end == len(self.blocks):
            return False
        following = self.blocks[heading.end]
        if self.blocks[heading.start].level or self.contents.lists(heading.marker):
            return not 0 < following.level <= self.blocks[heading.start].level
        return is_prose(following) or (following.text.isupper() and following.words > 12)


def _without_contents(evidence: Evidence, headings: list[Heading]) -> list[Heading]:
    """Drop an opening list of headings that have at most a synopsis each, if the numbers start over."""
    sized = evidence.sized(headings)
    first_long = next((i for i, (_, words) in enumerate(sized) if words > _LONGEST_SYNOPSIS), 0)
    if first_long >= 2:
        longest = max(words for _, words in sized[:first_long])
        # The last entry seems long when a preface follows it.
        for index, (heading, words) in enumerate(sized[first_long : first_long + 2], first_long):
            if heading.number == headings[0].number and words > 5 * longest:
                return headings[index:]
    return headings


def _labelled_run(evidence: Evidence, kind: Kind) -> list[Heading]:
    headings = _without_contents(evidence, evidence.of_kind(kind))
    # "Episode 1" inside a book of chapters is a subheading.
    label = "chap" if any(heading.label.startswith("chap") for heading in headings[:5]) else ""
    return [
        heading for heading, words in evidence.sized(headings) if words and heading.label.startswith(label)
    ]


def _continues(previous: Heading | None, heading: Heading, words: int, between: Kind | None) -> bool:
    """Whether a bare numeral is the next chapter's, rather than a list item, a year or a page number."""
    number = heading.number or 0
    lone_roman = heading.style == "roman" and not heading.title and number < 50
    if previous is None:
        return number == 1 or (number == 2 and words > _SHORTEST_UNLISTED_CHAPTER) or lone_roman
    step = number - (previous.number or 0)
    if step == 1 or (number == 1 and between is Kind.PART):
        return True
    alike = (
        bool(heading.title) == bool(previous.title) and heading.marker.isalnum() == previous.marker.isalnum()
    )
    if between is Kind.BACK or not alike:
        return False
    return lone_roman or 0 < step <= _LARGEST_GAP or (number == 1 and words > _SHORTEST_UNLISTED_CHAPTER)


def _numeral_run(evidence: Evidence, style: str) -> list[Heading]:
    numerals = [heading for heading in evidence.of_kind(Kind.NUMERAL) if heading.style == style]
    numerals = _without_contents(evidence, numerals)
    list_items = {b.start for a, b in pairwise(numerals) if a.end == b.start and b.number != 1}
    sizes = {heading.start: words for heading, words in evidence.sized(numerals)}
    run: list[Heading] = []
    between = None
    for heading in evidence.candidates:
        if heading.kind in (Kind.PART, Kind.FRAME, Kind.BACK):
            between = Kind.BACK if heading.kind is Kind.BACK else Kind.PART
        elif (
            sizes.get(heading.start)
            and heading.start not in list_items
            and _continues(run[-1] if run else None, heading, sizes[heading.start], between)
        ):
            run.append(heading)
            between = None
    # Page numbers rise too, but they fall in the middle of sentences.
    broken = sum(evidence.blocks[heading.end].text[0].islower() for heading in run)
    return [] if broken > 1 and 4 * broken > len(run) else run


def shape(evidence: Evidence, heading: Heading) -> tuple[int, bool, bool]:
    """How a title is set: its level in the markup, and whether it is in capitals or italics."""
    block = evidence.blocks[heading.end - 1]
    return (block.level, False, False) if block.level else (0, block.text.isupper(), block.text[0] == "_")


def _title_run(evidence: Evidence) -> list[Heading]:
    """Titles without numbers: those that are set like the first, and listed if it is."""
    titles = [
        heading
        for heading in evidence.of_kind(Kind.TITLE)
        if evidence.opens_prose(heading) and not evidence.is_byline(heading.start)
    ]
    if any(evidence.blocks[heading.start].level for heading in titles):
        titles = [heading for heading in titles if evidence.blocks[heading.start].level]
    run: list[Heading] = []
    for heading, words in evidence.sized(titles):
        level = evidence.blocks[heading.start].level
        vouched = bool(level) or evidence.contents.lists(heading.marker)
        if not vouched and (heading.marker[0] in "\"'“‘(" or heading.marker.count(" ") > 12):
            continue
        if not run:
            opening = (
                heading.marker.isupper() and evidence.words(0, heading.start) < _SHORTEST_UNLISTED_CHAPTER
            )
            title_page = evidence.is_book_title(heading.marker) and words < _SHORTEST_UNLISTED_CHAPTER
            if not title_page and (vouched or opening or not ends_sentence(heading.marker)):
                run.append(heading)
        elif _is_like(evidence, run, heading):
            run.append(heading)
    return run


def _is_like(evidence: Evidence, run: list[Heading], heading: Heading) -> bool:
    model = run[1] if len(run) > 1 and evidence.is_book_title(run[0].marker) else run[0]
    level, model_level = evidence.blocks[heading.start].level, evidence.blocks[model.start].level
    after_book_title = len(run) == 1 and evidence.is_book_title(model.marker)
    if level:
        return level <= model_level or after_book_title
    if evidence.contents.lists(model.marker):
        if not evidence.contents.lists(heading.marker):
            return False
        if evidence.contents.has_entry(heading.marker):
            return shape(evidence, heading) == shape(evidence, model)
    # A signature or a shout ends in a full stop where the titles do not.
    stops_alike = heading.marker.endswith(".") == model.marker.endswith(".")
    above = evidence.blocks[heading.start - 1].text
    introduced = above.endswith((",", ":", ":--", ":—"))
    return stops_alike and not introduced and shape(evidence, heading) == shape(evidence, model)


def _is_established(evidence: Evidence, run: list[Heading], rival: list[Heading]) -> bool:
    """Whether too much of the book runs under these headings, before the rival's, to be front matter."""
    earlier = [heading for heading in run if heading.start < rival[0].start]
    return len(earlier) >= 3 and evidence.words(earlier[0].start, rival[0].start) > _LONGEST_FRONT_MATTER


def find_run(evidence: Evidence) -> list[Heading]:
    """The chapters' headings: of the kinds that the book has, the one that says most plainly what it is."""
    numerals = [run for style in ("roman", "arabic", "spelled") if (run := _numeral_run(evidence, style))]
    numerals.sort(
        key=lambda run: (len(run) == 1 and run[0].marker == "I" and bool(run[0].title), run[0].start)
    )
    runs = [
        _labelled_run(evidence, Kind.CHAPTER),
        *numerals,
        _labelled_run(evidence, Kind.LETTER),
        _title_run(evidence),
    ]
    best: list[Heading] = []
    for run in runs:
        if not best or _is_established(evidence, run, best):
            best = run
    for index in range(1, len(best)):
        if best[index].kind is not Kind.TITLE and best[index].number is None:  # "Chapter the Last"
            best[index] = replace(best[index], number=(best[index - 1].number or 0) + 1)
    return best
