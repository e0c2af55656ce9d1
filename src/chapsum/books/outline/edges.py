"""Where a story starts and ends, by the divisions whose headings leave no doubt."""

from bisect import bisect
from collections import Counter
from itertools import chain

from chapsum.books.blocks import Role, Zone, is_prose
from chapsum.books.omissions import Reason
from chapsum.books.outline.candidates import NUMBERED, Heading, is_closing
from chapsum.books.outline.divisions import Division
from chapsum.books.outline.evidence import Evidence
from chapsum.books.outline.names import Certainty, Matter
from chapsum.books.outline.voice import Voice, is_about_the_book, is_note, voice_of
from chapsum.text.headings import Kind

SURE_OPENING = 500
"""The words from which a text is too long for a title page, a dedication or a blurb."""

_MOST_CHAPTERS_IN_A_PREVIEW = 3
_FEWEST_NUMBERS_OF_A_NUMBERED_BOOK = 3


class Edges:
    """The sure chapters of a book, and the edges that they mark.

    Attributes:
        is_numbered: Whether the chapters have numbers, so that a mere title is not one of theirs.
        sure: The divisions that are story by their headings alone.
        first: The index of the first of them.
        closing: The index from which nothing is story, since the book's closing pages have begun.
    """

    def __init__(self, evidence: Evidence, divisions: list[Division]) -> None:
        self.divisions = divisions
        self._evidence = evidence
        with_text = [d for d in divisions if d.words and not d.is_page_of_part]
        unnamed = [division for division in with_text if not division.heading.matter]
        end = _start_of_samples(evidence, divisions)
        numbered = [d for d in unnamed if d.heading.kind in (*NUMBERED, Kind.PART) and d.heading.start < end]
        enough = min(_FEWEST_NUMBERS_OF_A_NUMBERED_BOOK, len(unnamed) / 4)
        self.is_numbered = bool(numbered) and len(numbered) >= enough
        self._first_number = numbered[0].heading.start if numbered else 0
        # With nothing but a preface's name or the like, the story must be what is under it.
        longest = sorted(unnamed or with_text, key=lambda division: division.words)[-1:]
        self.sure = set(filter(self._is_sure, with_text)) or set(longest)
        self._doubt_the_last(unnamed)
        indices = [index for index, division in enumerate(divisions) if division in self.sure]
        self._sure_indices = indices
        self.first = min(indices, default=len(divisions))
        self.closing = self._find_closing()
        self._last = max((index for index in indices if index < self.closing), default=0)

    def is_at_the_back(self, index: int) -> bool:
        """Whether a division stands after the last chapter of the book, or of one of its volumes."""
        if index > self._last:
            return True
        later = (self.divisions[at] for at in range(index + 1, self._last + 1))
        following = next(d for d in later if d in self.sure or d.is_page_of_part)
        return following.heading.kind is Kind.PART or following.heading.number == 1

    def _is_sure(self, division: Division) -> bool:
        heading = division.heading
        if heading.matter:
            return heading.role is Role.CHAPTER and heading.matter.certainty is not Certainty.CERTAIN
        if heading.kind is Kind.FRAME:  # An editor's introduction has its "Conclusion" too.
            return heading.start > self._first_number or not is_closing(heading)
        if heading.kind is not Kind.TITLE or heading.role or heading.number:
            return True
        is_outside = division.blocks[0].zone in (Zone.BEFORE_THE_STORY, Zone.AFTER_THE_STORY)
        if self.is_numbered or is_outside or not (heading.text or heading.stated):
            return False
        if division.words >= SURE_OPENING:
            return True
        if self._evidence.is_on_title_page(heading) or not any(map(is_prose, division.body)):
            return False
        return voice_of(division.body) is not Voice.APPARATUS

    def _doubt_the_last(self, unnamed: list[Division]) -> None:
        """Among mere titles, an afterword of any length is known only by its voice."""
        for division in reversed(unnamed[2:]):
            heading = division.heading
            if (
                heading.kind is not Kind.TITLE
                or heading.role
                or not is_about_the_book(heading.text, division.body)
            ):
                return
            if len(self.sure) > 1:
                self.sure.discard(division)

    def _find_closing(self) -> int:
        names = Counter(division.heading.marker for division in self.divisions)
        excerpts = sum(_may_be_a_documents_title(division.heading) for division in self.divisions)
        for index, division in enumerate(self.divisions[self.first + 1 :], self.first + 1):
            heading = division.heading
            if heading.matter is None or division in self.sure:
                continue
            if not heading.matter.closes:
                if not division.words and self._is_followed_by_notes(index):
                    return index
                continue
            # An anthology has "About the Author" after each story, and a novel may be made of excerpts.
            recurs = names[heading.marker] > 1 or (excerpts > 1 and _may_be_a_documents_title(heading))
            if not recurs and self._is_followed_by_no_story(index, heading.matter):
                return index
        return len(self.divisions)

    def _is_followed_by_notes(self, index: int) -> bool:
        """Whether the chapters' headings come again, each over the notes to its chapter."""
        after = (self.divisions[at] for at in self._sure_indices[bisect(self._sure_indices, index) :])
        first = next(after, None)
        return first is not None and all(is_note(division.body[0]) for division in chain([first], after))

    def _is_followed_by_no_story(self, index: int, matter: Matter) -> bool:
        """Whether the chapters after a closing page, if there are any, are the first few of another book."""
        passed = bisect(self._sure_indices, index)
        if len(self._sure_indices) - passed > _MOST_CHAPTERS_IN_A_PREVIEW:
            return False
        before = [self.divisions[at] for at in self._sure_indices[:passed]]
        after = [self.divisions[at] for at in self._sure_indices[passed:]]
        if not after:
            return True
        numbers = [division.heading.number for division in after if division.heading.number is not None]
        if numbers[:1] not in ([], [1]) or is_closing(after[0].heading):
            return False
        is_shorter = sum(d.words for d in after) <= sum(d.words for d in before)
        is_an_announcement = matter.certainty is Certainty.CERTAIN or not self.divisions[index].words
        if matter.reason is Reason.PREVIEW and is_an_announcement:
            return is_shorter or len(after) == 1
        if numbers or self.is_numbered:
            return is_shorter and len(after) < len(before)
        return is_shorter and matter.certainty is Certainty.CERTAIN and 2 * len(after) < len(before)


def _start_of_samples(evidence: Evidence, divisions: list[Division]) -> int:
    """The block from which numbered chapters may be another book's, and so say nothing of this one."""
    closing = (d.heading for d in divisions if evidence.may_close_the_book(d.heading))
    return next((heading.start for heading in closing), len(evidence.blocks))


def _may_be_a_documents_title(heading: Heading) -> bool:
    """Whether the heading is like "Excerpt from Ada's Diary"."""
    return heading.matter == Matter(Certainty.LIKELY, Reason.PREVIEW, closes=True)
