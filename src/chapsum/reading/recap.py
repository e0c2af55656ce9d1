"""The story so far, within one budget."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from chapsum.books import Book, Chapter
from chapsum.modeling.selection import Extractor, Summary
from chapsum.people import People
from chapsum.reading.bookmark import describe_place, full_stop, read_so_far
from chapsum.reading.cast import Profile, profile
from chapsum.reading.language import warn_unless_english
from chapsum.reading.progress import Progress, unwatched
from chapsum.reading.scans import scan_once
from chapsum.reading.summaries import ChapterSummary
from chapsum.text.segments import all_sentences
from chapsum.text.spans import Span
from chapsum.text.words import count_words

_SMALLEST_SHARE = 32
_LEEWAY = 1.15
_LAST_WORDS = 25


@dataclass(frozen=True)
class Recap:
    """The story so far. Nothing in it depends on what follows the reader's place.

    Attributes:
        title: The book's title.
        place: The title of the last chapter read.
        last_words: The end of the last sentence read.
        chapters: The summaries of the chapters that it draws on, in the book's order.
        characters: The main characters, the most important first.
        partway: Whether the reader stopped before the end of that chapter.
        since: Where the recap starts, such as "the end of Chapter 4", or None if at the book's start.
    """

    title: str
    place: str
    last_words: str
    chapters: tuple[ChapterSummary, ...]
    characters: tuple[Profile, ...]
    partway: bool = False
    since: str | None = None

    @property
    def text(self) -> str:
        """The summaries, a paragraph for each chapter."""
        return "\n\n".join(chapter.summary.text for chapter in self.chapters)

    @property
    def scope(self) -> str:
        """Two sentences for the reader: what the recap covers, and that it skips."""
        covered = f"From {self.since or 'the start'} to {describe_place(self.place, self.partway)}"
        return (
            f"{full_stop(covered)} These are a few of the author's sentences; much is skipped between them."
        )

    def records(self) -> list[dict[str, Any]]:
        """A line of JSON for each chapter; the last one also lists the characters."""
        records = [chapter.record() for chapter in self.chapters]
        records[-1]["characters"] = [
            {"name": c.name, "last_chapter": c.last_chapter} for c in self.characters
        ]
        return records


def make_recap(
    book: Book,
    through: int | str,
    words: int,
    extractor: Extractor,
    since: int | str | None = None,
    notes: bool = True,
    progress: Progress = unwatched,
) -> Recap:
    """At most `words` words on the book up to a place, most of them on the latest chapters."""
    read = read_so_far(book, through)
    warn_unless_english("\n".join(chapter.text for chapter in read), book.title)
    people = People()
    for chapter in progress(read, "chapters", len(read)):
        people.read(chapter.text, chapter.title, scan_once(chapter.text))
    characters = [profile(person, read, people if notes else None) for person in people.cast(10)]
    stretches = _stretches(read, _count_entries(len(read), words))
    chosen = [max(stretch, key=lambda chapter: _importance(chapter, characters)) for stretch in stretches]
    numbers = {chapter.id: chapter.number for chapter in read}
    summaries = [
        ChapterSummary.of(read[numbers[c.id] - 1], c.summary, people if notes else None)
        for c in reversed(list(_spend(words, chosen, extractor)))
    ]
    partway = read[-1].text != book.chapters[len(read) - 1].text
    return Recap(
        book.title, read[-1].title, _last_words(read[-1].text), tuple(summaries), tuple(characters), partway
    )


def make_recaps(book: Book, words: int, extractor: Extractor, notes: bool = True) -> Iterator[Recap]:
    """The recap at the end of each chapter in turn, as `make_recap` would give it."""
    for chapter in book.chapters:
        yield make_recap(book, chapter.number, words, extractor, notes=notes)


def _weight(age: int) -> float:
    return 1 / (age + 1.5)


def _count_entries(chapters: int, words: int) -> int:
    """How many chapters to draw on, so that the oldest still gets a sentence or two."""
    count = 1
    while count < chapters and words * _weight(count) >= _SMALLEST_SHARE * sum(
        map(_weight, range(count + 1))
    ):
        count += 1
    return count


def _stretches(read: Sequence[Chapter], count: int) -> list[Sequence[Chapter]]:
    """Runs of chapters, the latest first: single ones, then ever longer ones back to the start."""
    single, spare = math.ceil(count / 3), len(read) - count + 1
    growth = [spare ** (max(0, entry - single) / max(1, count - single)) for entry in range(count + 1)]
    starts = [len(read) + 1 - entry - round(extra) for entry, extra in enumerate(growth)]
    return [read[start:end] for end, start in pairwise(starts)]


def _importance(chapter: Chapter, characters: list[Profile]) -> float:
    """A chapter matters if the main characters meet in it, and more if they are new."""
    presence = sum(
        math.sqrt(character.mentions.get(chapter.number, 0) / rank)
        * (3 if chapter.number == min(character.mentions) else 1)
        for rank, character in enumerate(characters, 1)
    )
    return presence / len(chapter.text) ** 0.25


def _spend(words: int, latest_first: list[Chapter], extractor: Extractor) -> Iterator[ChapterSummary]:
    """What one chapter leaves, or takes beyond its share, is shared among the earlier ones."""
    lengths = [count_words(chapter.text) for chapter in latest_first]
    for age, chapter in enumerate(latest_first):
        share = round(words * _weight(age) / sum(map(_weight, range(age, len(lengths)))))
        share = max(share, words - sum(lengths[age + 1 :]), 1)
        limit = min(words, round(share * _LEEWAY))
        summary = _within(limit, share, chapter.text, extractor)
        if not summary.spans and not age:
            summary = _cut_short(limit, chapter.text, extractor)
        if summary.spans:
            words -= count_words(summary.text)
            yield ChapterSummary(chapter.id, chapter.title, chapter.text, summary)


def _within(limit: int, share: int, text: str, extractor: Extractor) -> Summary:
    """Whole segments of at most `limit` words. An extractor stops only once it has passed its budget."""
    for part in (1, 0.85, 0.7, 0.5):
        summary = extractor.summarize(text, max(1, round(part * share)))
        if count_words(summary.text) <= limit:
            return summary
    # The best segments are too long, so the longest that fits among the next best must do.
    wider = extractor.summarize(text, 4 * limit + 1)
    fitting = [
        Summary((span,), (passage,))
        for span, passage in zip(wider.spans, wider.passages, strict=True)
        if limit / 3 <= count_words(passage) <= limit
    ]
    return max(fitting, key=lambda summary: len(summary.text), default=Summary((), ()))


def _cut_short(limit: int, text: str, extractor: Extractor) -> Summary:
    """The first words of the best segment, for a budget that holds no whole one."""
    [best, *_] = extractor.summarize(text, 1).spans or [Span(0, len(text))]
    *_, last = islice(re.compile(r"\S+").finditer(text, *best), limit)
    span = Span(best.start, last.end())
    return Summary((span,), (span.of(text) + "…" * (span != best),))


def _last_words(text: str) -> str:
    words = all_sentences(text)[-1].of(text).split()
    return "…" * (len(words) > _LAST_WORDS) + " ".join(words[-_LAST_WORDS:])
