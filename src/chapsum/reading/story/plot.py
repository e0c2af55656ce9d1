"""A recap chosen across all the chapters read: how it began, its turning points, and where things stand."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from chapsum.books import Chapter
from chapsum.modeling.events.scores import ScoredChapter
from chapsum.modeling.selection import Summary
from chapsum.people import Clarity
from chapsum.reading.quoting import quote
from chapsum.reading.story.sampling import cut_short
from chapsum.reading.story.tellings import Telling, shortlist
from chapsum.text.spans import Span
from chapsum.text.words import count_words

ClarityOf = Callable[[Sequence[Span], int], list[Clarity]]


@dataclass(frozen=True)
class Balance:
    """How a recap's words are shared out.

    Attributes:
        latest: The least share of the latest chapter.
        least_latest: Its least number of words.
        short_chapter: A latest chapter of fewer words leaves some of its share to the one before it.
        opening: The premise is sought in the first chapters that have this many words together.
        unclear: The share of its worth that a telling keeps if its notes leave a speaker or a pronoun open.
        crowding: The share that it keeps for each telling that is taken from its chapter.
        alike: Two tellings that have more than this share of their terms in common say the same.
    """

    latest: float = 0.25
    least_latest: int = 35
    short_chapter: int = 800
    opening: int = 2000
    unclear: float = 0.5
    crowding: float = 0.7
    alike: float = 0.5


class _Read(NamedTuple):
    chapter: Chapter
    scored: ScoredChapter
    words: int


class Plot:
    """The chapters read so far, with the tellings of each. `extractor` has `score` and `choose`."""

    def __init__(self, extractor: Any, balance: Balance | None = None) -> None:
        self._extractor, self._balance = extractor, balance or Balance()
        self._read: list[_Read] = []
        self._tellings: list[Telling] = []
        self._homes: list[int] = []
        self._rates: list[float] = []

    def add(self, chapter: Chapter, scored: ScoredChapter) -> None:
        """Take in the next chapter."""
        tellings = shortlist(chapter.text, scored)
        self._tellings += tellings
        self._homes += [len(self._read)] * len(tellings)
        self._rates += [telling.rate for telling in tellings]
        self._read.append(_Read(chapter, scored, count_words(chapter.text)))

    def tell(self, words: int, clarity_of: ClarityOf, premise: bool) -> dict[int, Summary]:
        """The summaries of some chapters, by their numbers, in at most `words` words."""
        taken: dict[int, list[Span]] = defaultdict(list)
        left = words
        for home, share in self._latest_shares(words):
            left -= self._extend(taken, home, min(share, left), left)
        last = self._read[-1].chapter
        if not taken[len(self._read) - 1]:
            return {last.number: cut_short(words, last.text, self._extractor)}
        left -= self._turning_points(taken, left, clarity_of, premise)
        self._spread(taken, left)
        chapters = ((self._read[home].chapter, spans) for home, spans in taken.items() if spans)
        return {chapter.number: quote(chapter.text, spans) for chapter, spans in chapters}

    def _latest_shares(self, words: int) -> Iterator[tuple[int, int]]:
        balance, last = self._balance, len(self._read) - 1
        length = self._read[last].words
        share = words * max(balance.latest, length / sum(read.words for read in self._read))
        own = max(balance.least_latest, share * min(1, length / balance.short_chapter))
        yield last, round(own)
        if last and share - own >= balance.least_latest:
            yield last - 1, round(share - own)

    def _extend(self, taken: dict[int, list[Span]], home: int, words: int, limit: int) -> int:
        """Add about `words` words of a chapter's own summary, and return how many it took."""
        chapter, scored, _ = self._read[home]
        before = _length(chapter, taken[home])
        summary = self._extractor.choose(chapter.text, scored, before + words, taken[home], before + limit)
        if not summary.spans and words < limit:
            summary = self._extractor.choose(chapter.text, scored, 1)
        if _length(chapter, summary.spans) <= before + limit:
            taken[home] = list(summary.spans)
        return _length(chapter, taken[home]) - before

    def _spread(self, taken: dict[int, list[Span]], words: int) -> None:
        """Share what a large budget leaves among the chapters by their lengths, the rest to the latest."""
        untaken = [read.words - _length(read.chapter, taken[home]) for home, read in enumerate(self._read)]
        remaining = sum(untaken)
        for home, length in enumerate(untaken):
            share = min(words, words * length // max(remaining, 1))
            if share >= min(length, self._balance.least_latest) or home == len(untaken) - 1:
                words -= self._extend(taken, home, share, share)
            remaining -= length

    def _turning_points(
        self, taken: dict[int, list[Span]], words: int, clarity_of: ClarityOf, premise: bool
    ) -> int:
        """Add the tellings that are worth most to the whole story, and return how many words they took."""
        balance, homes = self._balance, np.array(self._homes, int)
        rates, unchecked = np.array(self._rates), np.ones(len(homes), bool)
        lengths = np.array([telling.words for telling in self._tellings])
        passed = np.cumsum([read.words for read in self._read])
        wanted = homes <= (np.searchsorted(passed, balance.opening) if premise else len(passed))
        chosen: list[Telling] = []
        left = words
        while True:
            offers = rates * wanted * (lengths <= left)
            if not offers.any():
                if wanted.all():
                    return words - left
                wanted[:] = True
                continue
            best = int(offers.argmax())
            telling, home = self._tellings[best], self._homes[best]
            if _overlaps(telling.spans, taken[home]) or any(self._repeats(telling, old) for old in chosen):
                rates[best] = 0
            elif unchecked[best]:
                # Only the few that are about to be taken are looked into, since that is slow.
                unchecked[best] = False
                if any(clarity_of(telling.spans, self._read[home].chapter.number)[0]):
                    rates[best] *= balance.unclear
            else:
                chosen.append(telling)
                taken[home] += telling.spans
                left -= telling.words
                rates[homes == home] *= balance.crowding
                wanted[:] = True

    def _repeats(self, telling: Telling, old: Telling) -> bool:
        if telling.event is not None and old.event is not None:
            return telling.event is old.event
        return len(telling.terms & old.terms) > self._balance.alike * len(telling.terms | old.terms)


def _length(chapter: Chapter, spans: Sequence[Span]) -> int:
    return sum(count_words(chapter.text[start:end]) for start, end in spans)


def _overlaps(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for span in spans for other in others)
