"""Which pairs are kept (Ladhak et al., section 3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chapsum.io.rows import Reference
from chapsum.text.words import count_words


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
