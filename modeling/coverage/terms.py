"""A chapter's terms, its stems and pairs of stems, and what the training books say of each."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from chapsum.text.spans import Span
from chapsum.text.word_arrays import WordArrays, number_words
from chapsum.text.words import count_words, stem, tokenize

BOOKS, CHAPTERS, EXPOSURE, USES = range(4)


@dataclass(frozen=True)
class Terms:
    """Stems are numbered first, then pairs.

    Attributes:
        words: The tokens.
        stems: The distinct stems.
        word_term: Each token's stem.
        pair_start: The tokens that are followed by another in their sentence.
        pair_term: The pair that starts at each of those.
        pair_stems: The two stems of each distinct pair.
        keys: For each term, a number that is the same in every chapter.
    """

    words: WordArrays
    stems: list[str]
    word_term: np.ndarray
    pair_start: np.ndarray
    pair_term: np.ndarray
    pair_stems: tuple[np.ndarray, np.ndarray]
    keys: np.ndarray

    @classmethod
    def of(cls, text: str, sentences: list[Span]) -> "Terms":
        """The terms of a chapter's sentences."""
        words = WordArrays.of(text, sentences)
        word_term, stems = number_words(map(stem, words.tokens))
        pair_start = np.flatnonzero(words.segment[:-1] == words.segment[1:])
        pairs, pair = np.unique(
            word_term[pair_start] * len(stems) + word_term[pair_start + 1], return_inverse=True
        )
        first, second = np.divmod(pairs, max(len(stems), 1))
        hashes = np.fromiter(map(_hash, stems), np.int64)
        keys = np.concatenate([_key(hashes, 0), _key(hashes[first], hashes[second])])
        return cls(words, stems, word_term, pair_start, pair + len(stems), (first, second), keys)

    @property
    def counts(self) -> np.ndarray:
        """How often each term occurs."""
        return np.bincount(np.concatenate([self.word_term, self.pair_term]), minlength=len(self.keys))

    @property
    def slots(self) -> tuple[np.ndarray, np.ndarray]:
        """One slot for each occurrence, by term: the term, and the number k of that use of it, from 1."""
        return spread_ranges(np.ones_like(self.keys), self.counts + 1)

    def uses(self, summary: str) -> np.ndarray:
        """How often a summary uses each term."""
        hashes = np.fromiter(map(_hash, map(stem, tokenize(summary))), np.int64)
        keys, counts = np.unique(
            np.concatenate([_key(hashes, 0), _key(hashes[:-1], hashes[1:])]), return_counts=True
        )
        return np.append(counts, 0)[find(keys, self.keys)]


def weigh_summaries(summaries: list[str], budget: int) -> tuple[np.ndarray, float]:
    """A weight for each summary, and their mean length in budgets.

    A short summary counts for more than a long one, as a match with it does in an F-score.
    """
    lengths = np.array([count_words(summary) for summary in summaries])
    weights = 1 / (lengths + budget) / np.sum(1 / (lengths + budget))
    return weights, float(weights @ lengths / budget)


@dataclass(frozen=True)
class Priors:
    """Sums over training chapters for each term, by its sorted key.

    The columns are the books and the chapters that have the term, the uses that a summary would make of it
    if it merely shrank the chapter, and the uses that summaries made.
    """

    keys: np.ndarray
    sums: np.ndarray

    @classmethod
    def total(cls, parts: Iterable["Priors"]) -> "Priors":
        """Add up the sums of equal keys."""
        listed = list(parts)
        keys, rows = np.unique(np.concatenate([part.keys for part in listed]), return_inverse=True)
        columns = np.concatenate([part.sums for part in listed]).T
        return cls(keys, np.stack([np.bincount(rows, column) for column in columns], 1, dtype=np.float32))

    def look_up(self, keys: np.ndarray) -> np.ndarray:
        """The sums of each key; zeros for an unknown one."""
        rows = find(self.keys, keys)
        sums = np.zeros((len(keys), 4), np.float32)
        sums[rows >= 0] = self.sums[rows[rows >= 0]]
        return sums


def priors_by_book(chapters: Iterable[tuple[str, Terms, list[str], int]]) -> dict[str, Priors]:
    """Each book's sums, from its chapters' terms, summaries and budgets."""
    parts = defaultdict(list)
    for book, terms, summaries, budget in chapters:
        weights, length = weigh_summaries(summaries, budget)
        uses = weights @ [terms.uses(summary) for summary in summaries]
        exposure = terms.counts * length * budget / max(len(terms.word_term), 1)
        ones = np.ones(len(uses))
        parts[book].append(Priors(terms.keys, np.stack([ones, ones, exposure, uses], 1, dtype=np.float32)))
    books = {book: Priors.total(chapters) for book, chapters in parts.items()}
    for priors in books.values():
        priors.sums[:, BOOKS] = 1
    return books


def find(sorted_keys: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """The row of each key, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    rows = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[rows] == keys, rows, -1)


def spread_ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All members of the ranges: which range each is from, and its value."""
    sizes = ends - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) - (sizes.cumsum() - sizes - starts)[owner]


def is_stem(keys: np.ndarray) -> np.ndarray:
    """Whether each key is that of a single stem."""
    return keys & 0xFFFFFFFF == 0


def _key(first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
    return first << 32 | second


@lru_cache(maxsize=2**18)
def _hash(word: str) -> int:
    return crc32(word.encode())
