"""Which pairs are kept (Ladhak et al., section 3), and which look wrongly paired."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chapsum.rows import Reference
from chapsum.text.words import STOP_WORDS, count_words

# How many times closer to another chapter a summary must be, and how close at least.
MISMATCH_RATIO = 1.5
_MISMATCH_FLOOR = 0.1


class Drop(NamedTuple):
    """Why a pair was left out: the rule's name, and the figures behind it."""

    reason: str
    detail: str


@dataclass(frozen=True)
class Rules:
    """The filters, with the paper's defaults. Zero turns a limit off."""

    max_sentences: int = 700
    min_compression: float = 2.0
    min_sources: int = 1
    drop_mismatched: bool = False

    def judge_chapter(self, sentences: int, summaries: Sequence[Reference]) -> Drop | None:
        """Why every pair of a chapter goes, if they do. As in the paper, sources are counted first."""
        sources = len({summary.source for summary in summaries})
        if sources < self.min_sources:
            return Drop("too few sources", f"{sources}, under {self.min_sources}")
        if not sentences:
            return Drop("no words", "the chapter has no sentence")
        if 0 < self.max_sentences < sentences:
            return Drop("chapter too long", f"{sentences} sentences, over {self.max_sentences}")
        return None

    def judge_pair(self, chapter_words: int, summary: str, fits_better: str | None) -> Drop | None:
        """Why one pair goes, if it does."""
        if not any(map(str.isalnum, summary)):
            return Drop("no words", "the summary has no sentence")
        words = count_words(summary)
        if chapter_words < self.min_compression * words:
            return Drop("summary too long", f"{words} words for a chapter of {chapter_words}")
        if self.drop_mismatched and fits_better is not None:
            return Drop("fits another chapter", fits_better)
        return None


class BookIndex:
    """The chapters of one book as tf-idf vectors, to ask which of them a summary is about."""

    def __init__(self, chapters: Sequence[Counter[str]]) -> None:
        frequencies = Counter(word for counts in chapters for word in counts)
        self._idf = {
            word: math.log((len(chapters) + 1) / frequency)
            for word, frequency in frequencies.items()
            if word not in STOP_WORDS
        }
        self._chapters = [self._vector(counts) for counts in chapters]

    def better_chapter(self, summary: Counter[str], own: int) -> int | None:
        """The chapter that the summary fits far better than its own, if there is one."""
        vector = self._vector(summary)
        fits = [
            sum(vector[w] * chapter[w] for w in vector.keys() & chapter.keys()) for chapter in self._chapters
        ]
        best = max(fits)
        return fits.index(best) if best > max(MISMATCH_RATIO * fits[own], _MISMATCH_FLOOR) else None

    def _vector(self, counts: Counter[str]) -> dict[str, float]:
        weights = {w: (1 + math.log(count)) * self._idf[w] for w, count in counts.items() if w in self._idf}
        length = math.hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items()}
