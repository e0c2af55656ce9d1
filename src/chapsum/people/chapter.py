"""What one chapter's text shows of people, before anything is known of the rest of the book."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import Any

from chapsum.people.lexicon import FEMALE, MALE
from chapsum.people.mentions import ADDRESSED, Mention, find_mentions
from chapsum.people.page import Page
from chapsum.people.tags import Tag
from chapsum.people.turns import Turn, find_turns
from chapsum.text.segments import sentences
from chapsum.text.spans import Span

PRONOUN = re.compile(r"[HhSs](?<!\w.)(?:(?<=[Hh])(?:e|im|is)|(?<=[Ss])he|(?<=[Hh])er)\b(?!-\w)")


def scan(text: str) -> dict[str, Any]:
    """All that is slow to find in a chapter, from its text alone, as JSON."""
    chapter = ScannedChapter(text)
    page = chapter.page
    return {
        "paragraphs": page.paragraphs,
        "quotations": page.quotations,
        "mentions": chapter.mentions,
        "turns": chapter.turns,
    }


def sex_of(pronoun: str) -> str:
    """The sex of a match of PRONOUN."""
    return FEMALE if pronoun.lower() in ("she", "her") else MALE


class ScannedChapter:
    """A chapter with its mentions and turns, found anew or taken from a result of `scan`."""

    def __init__(self, text: str, scanned: dict[str, Any] | None = None) -> None:
        self.text = text
        if scanned is None:
            self.page = Page.of(text)
            self.mentions = find_mentions(self.page)
            self.turns = find_turns(self.page, self.mentions)
        else:
            blocks, spoken = (list(map(Span._make, scanned[key])) for key in ("paragraphs", "quotations"))
            self.page = Page(text, blocks, spoken)
            self.mentions = list(map(Mention._make, scanned["mentions"]))
            self.turns = [Turn(first, last, tag and Tag(*tag)) for first, last, tag in scanned["turns"]]
        quotations = self.page.quotations
        self.turn_spans = [
            Span(quotations[first].start, quotations[last].end) for first, last, _ in self.turns
        ]
        self._mention_starts = [mention.start for mention in self.mentions]
        self._turn_starts = [span.start for span in self.turn_spans]

    @cached_property
    def sentences(self) -> list[Span]:
        """The chapter's sentences."""
        return sentences(self.text)

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        """The mentions that start in a stretch."""
        return self.mentions[
            bisect_left(self._mention_starts, start) : bisect_left(self._mention_starts, end)
        ]

    def turn_before(self, offset: int) -> int:
        """The index of the last turn that starts at or before an offset, or -1."""
        return bisect_left(self._turn_starts, offset + 1) - 1

    @cached_property
    def addressed(self) -> list[list[str]]:
        """For each turn, the forms that it calls its listener by."""
        addressed: list[list[str]] = [[] for _ in self.turns]
        for mention in self.mentions:
            if mention.use == ADDRESSED:
                turn = self.turn_before(mention.start)
                if turn >= 0 and mention.start < self.turn_spans[turn].end:
                    addressed[turn].append(mention.form)
        return addressed
