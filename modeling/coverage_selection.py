"""Choosing the passages that together are expected to share the most with a person's summary."""

from dataclasses import dataclass

import numpy as np

from chapsum.modeling.passages import Passage
from chapsum.modeling.terms import Terms
from chapsum.text.spans import Span
from chapsum.text.words import STOP_WORDS, stem

_STOP_STEMS = frozenset(map(stem, STOP_WORDS))
_LAST_RESORT = 1e-3
_END_SHARE = 0.2


@dataclass(frozen=True)
class Preferences:
    """How passages are weighed; the defaults were tuned on validation.

    Attributes:
        content: The worth of a content word; a stop word's is 1.
        pair: The worth of a pair of words.
        salience: The worth of a sentence that alignment would choose.
        dispersion: The negative binomial's shape: the lower, the more summaries differ.
        rate: A factor on all predicted rates.
        start_cost: Words charged for each passage, which favours a few whole thoughts over many bits.
        pronoun: What is left of a passage's worth if it opens with a stray pronoun.
        unattributed: The same for speech whose speaker the text does not name.
        cut: The same for a part of a sentence.
        cover_ends: Whether the first and the last fifth of the chapter each get a passage.
    """

    content: float = 3.0
    pair: float = 2.0
    salience: float = 2.0
    dispersion: float = 2.0
    rate: float = 1.0
    start_cost: float = 1.0
    pronoun: float = 0.8
    unattributed: float = 0.7
    cut: float = 0.97
    cover_ends: bool = True


class _Gains:
    """What each passage would add, given those chosen: a term's k-th use pays only if a summary has k."""

    def __init__(self, terms: Terms, rates: np.ndarray, spans: list[Span], preferences: Preferences) -> None:
        counts = terms.counts
        weights = np.full(len(counts), preferences.pair)
        weights[: len(terms.stems)] = [
            1 if word in _STOP_STEMS else preferences.content for word in terms.stems
        ]
        tails = _chance_of_more(rates * preferences.rate, counts, preferences.dispersion)
        self._worth = np.append(tails * np.repeat(weights, counts), 0)
        self._next, self._end = counts.cumsum() - counts, counts.cumsum()

        first, last = np.searchsorted(terms.words.start, np.array(spans).T)
        pair_first, pair_last = np.searchsorted(terms.pair_start, [first, np.maximum(last - 1, first)])
        word_owner, word = _ranges(first, last)
        pair_owner, pair = _ranges(pair_first, pair_last)
        uses = [
            word_owner * len(counts) + terms.word_term[word],
            pair_owner * len(counts) + terms.pair_term[pair],
        ]
        cells = np.sort(np.concatenate(uses))
        self._owner, self._term = np.divmod(cells, max(len(counts), 1))
        self._repeat = np.arange(len(cells)) - np.searchsorted(cells, cells)
        self._size = len(spans)

    def now(self) -> np.ndarray:
        slots = self._next[self._term] + self._repeat
        return np.bincount(
            self._owner, self._worth[np.where(slots < self._end[self._term], slots, -1)], self._size
        )

    def take(self, passage: int) -> None:
        np.add.at(self._next, self._term[self._owner == passage], 1)


def choose_passages(
    passages: list[Passage],
    terms: Terms,
    rates: np.ndarray,
    salience: np.ndarray,
    words: int,
    preferences: Preferences,
) -> list[Span]:
    """Add the passage with the most expected new overlap a word, with its support if that pays, until full.

    The first passages are the whole sentences, so a sentence's index is also its passage's.
    """
    spans, *columns = zip(*passages, strict=True)
    sentence, length, flaw, support = map(np.array, columns)
    gains = _Gains(terms, rates, list(spans), preferences)
    bonus = preferences.salience * salience[sentence] * length / length[sentence]
    alone = np.ones(len(passages))
    alone[flaw == "pronoun"], alone[flaw == "unattributed"] = preferences.pronoun, preferences.unattributed
    alone[flaw == "speaker"], alone[flaw == "scrap"] = _LAST_RESORT, _LAST_RESORT
    whole = np.where(np.arange(len(passages)) < len(salience), 1, preferences.cut)
    usable = (flaw != "scrap") | (flaw == "scrap").all()
    can_bring_support = (support >= 0) & usable[support]

    chosen: list[int] = []
    taken = np.zeros(len(salience), bool)
    ends = _ends(sentence, length[: len(salience)]) if preferences.cover_ends else []
    left, slack = words, 8 + words // 12
    while left > 0 and (free := usable & ~taken[sentence]).any():
        gain, supported = gains.now() + bonus + 1e-9, (support >= 0) & taken[support]
        # Two rows of options: a passage by itself, or together with the sentence that it leans on.
        cost = np.stack([length, length + length[support]])
        worth = np.stack([gain * np.where(supported, 1, alone), (gain + gain[support]) * alone[support]])
        worth = worth * whole / (cost + preferences.start_cost * np.array([[1], [2]]))
        allowed = np.stack([free, free & can_bring_support & ~supported])
        sound = np.stack([supported | (alone > _LAST_RESORT), alone[support] > _LAST_RESORT])
        uncovered = [end for end in ends if chosen and not end[chosen].any()]
        for wish in (sound, cost <= left + slack, *uncovered[:1]):
            allowed = allowed & wish if (allowed & wish).any() else allowed
        if cost[allowed].min() > left + slack:
            allowed &= cost <= 1.5 * cost[allowed].min()
        with_support, best = np.unravel_index(np.where(allowed, worth, -1).argmax(), worth.shape)
        for passage in [support[best], best] if with_support else [best]:
            gains.take(passage)
            chosen.append(int(passage))
            taken[sentence[passage]] = True
            left -= length[passage]
    return [spans[passage] for passage in chosen]


def _ends(sentence: np.ndarray, sentence_lengths: np.ndarray) -> list[np.ndarray]:
    """Which passages stand at the chapter's end, and which at its beginning."""
    after = sentence_lengths.cumsum() / sentence_lengths.sum()
    before = after - sentence_lengths / sentence_lengths.sum()
    return [
        (before >= min(1 - _END_SHARE, before[-1]))[sentence],
        (after <= max(_END_SHARE, after[0]))[sentence],
    ]


def _chance_of_more(rates: np.ndarray, counts: np.ndarray, shape: float) -> np.ndarray:
    """For each term, and k from 0 to below its count, the negative binomial chance of more than k uses."""
    term, k = _ranges(np.zeros_like(counts), counts)
    steps = np.arange(1, counts.max(initial=1))
    log_ways = np.concatenate([[0], np.cumsum(np.log((steps + shape - 1) / steps))])
    success = (rates / (rates + shape)).clip(1e-12, 1 - 1e-12)[term]
    exactly = np.exp(log_ways[k] + k * np.log(success) + shape * np.log1p(-success))
    running = exactly.cumsum()
    return (1 - running + (running - exactly)[np.arange(len(k)) - k]).clip(min=0)


def _ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All members of the ranges: which range each is from, and its value."""
    sizes = ends - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) - (sizes.cumsum() - sizes - starts)[owner]
