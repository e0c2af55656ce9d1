"""Choosing the passages that together are expected to share the most with a person's summary."""

from dataclasses import dataclass, replace

import numpy as np

from chapsum.modeling.coverage.network import Prediction
from chapsum.modeling.coverage.passages import Passage
from chapsum.modeling.coverage.terms import Terms, spread_ranges
from chapsum.text.spans import Span
from chapsum.text.words import STOP_WORDS, stem

_STOP_STEMS = frozenset(map(stem, STOP_WORDS))
_STOP, _CONTENT, _PAIR = range(3)
_OVERRUN = 0.1
_LEEWAY = 6  # Where no passage fits, those this many words longer than the shortest also compete.
_END_SHARE = 0.2


@dataclass(frozen=True)
class Preferences:
    """How passages are weighed; the defaults were tuned on validation.

    Attributes:
        content: The worth of a content word that a summary shares; a stop word's is 1.
        content_cost: The cost of any content word, shared or not, since it lowers precision.
        pair: The worth of a shared pair of words.
        salience: The worth of a sentence that alignment would choose.
        pronoun: What is left of a passage's worth if it opens with a stray pronoun.
        unattributed: The same for speech whose speaker the text does not name.
        cut: The same for a part of a sentence.
        question: The same for a question, whose answer is seldom chosen with it.
        speech: The same for any passage with a quotation.
        fewest_words: A shorter passage is charged half of what it lacks to this length.
        cover_ends: Whether the first and the last fifth of the chapter each get a passage.
    """

    content: float = 3.0
    content_cost: float = 0.25
    pair: float = 3.5
    salience: float = 4.0
    pronoun: float = 0.8
    unattributed: float = 0.8
    cut: float = 1.0
    question: float = 0.9
    speech: float = 1.0
    fewest_words: float = 8.0
    cover_ends: bool = True

    def for_length(self, length: float) -> "Preferences":
        """The preferences for a budget of `length` usual ones.

        In a few lines the shared words would be mostly names, so narrated events weigh more there.
        """
        tight = max(0, 1 - length)
        return replace(
            self,
            salience=self.salience + 40 * tight**2,
            speech=self.speech * (1 - 0.4 * tight),
            fewest_words=self.fewest_words + 20 * tight,
        )


class _Gains:
    """What each passage would add, given those chosen: a term's k-th use pays only if a summary has k."""

    def __init__(
        self, terms: Terms, chances: np.ndarray, spans: list[Span], preferences: Preferences
    ) -> None:
        counts = terms.counts
        kind = np.full(len(counts), _PAIR)
        kind[: len(terms.stems)] = [_STOP if word in _STOP_STEMS else _CONTENT for word in terms.stems]
        weights = np.array([1, preferences.content, preferences.pair])[kind].repeat(counts)
        costs = preferences.content_cost * (kind == _CONTENT).repeat(counts)
        self._worth = chances * weights - costs
        self._next = counts.cumsum() - counts

        first, last = np.searchsorted(terms.words.start, np.array(spans).T)
        word_owner, word = spread_ranges(first, last)
        pair_owner, pair = spread_ranges(
            *np.searchsorted(terms.pair_start, [first, np.maximum(last - 1, first)])
        )
        term = np.concatenate([terms.word_term[word], terms.pair_term[pair]])
        cells = np.sort(np.concatenate([word_owner, pair_owner]) * len(counts) + term)
        self._owner, self._term = np.divmod(cells, max(len(counts), 1))
        self._repeat = np.arange(len(cells)) - np.searchsorted(cells, cells)
        self._bounds = np.searchsorted(self._owner, np.arange(len(spans) + 1))

    def now(self) -> np.ndarray:
        # Only a passage of a sentence that is already taken can run past its term's slots.
        worth = self._worth.take(self._next[self._term] + self._repeat, mode="clip")
        return np.bincount(self._owner, worth, len(self._bounds) - 1)

    def take(self, passage: int) -> None:
        np.add.at(self._next, self._term[self._bounds[passage] : self._bounds[passage + 1]], 1)


class _Draft:
    """A summary in the making. The first passages are the sentences, so both share their indices."""

    def __init__(
        self,
        passages: list[Passage],
        gains: _Gains,
        salience: np.ndarray,
        words: int,
        preferences: Preferences,
    ) -> None:
        _, self._sentence, self._length, flaw, self._support, question, speech = map(
            np.array, zip(*passages, strict=True)
        )
        self._gains, self._left, self._slack = gains, words, max(int(words * _OVERRUN), min(words, _LEEWAY))
        self._bonus = (
            preferences.salience * salience[self._sentence] * self._length / self._length[self._sentence]
        )
        flaws = {
            "pronoun": preferences.pronoun,
            "unattributed": preferences.unattributed,
            "speaker": 0,
            "lead-in": 0,
        }
        self._alone = np.array([flaws.get(name, 1) for name in flaw.tolist()], float)
        self._whole = np.where(np.arange(len(passages)) < len(salience), 1, preferences.cut)
        self._whole = self._whole * np.where(question, preferences.question, 1)
        self._whole *= np.where(speech, preferences.speech, 1)
        self._as_support = np.where(flaw == "lead-in", 1, self._alone)
        self._fewest = preferences.fewest_words
        self._usable = (flaw != "scrap") | (flaw == "scrap").all()
        self._ends = _ends(self._sentence, self._length[: len(salience)]) if preferences.cover_ends else []
        self._taken = np.zeros(len(salience), bool)
        self.chosen: list[int] = []

    def fill(self) -> None:
        while self._left > 0 and (free := self._usable & ~self._taken[self._sentence]).any():
            for passage in self._best(free):
                self.chosen.append(passage)
                self._gains.take(passage)
                self._taken[self._sentence[passage]] = True
                self._left -= self._length[passage]

    def _best(self, free: np.ndarray) -> list[int]:
        """The option with the most gain a word: a passage alone, or after the sentence that it leans on."""
        support, length = self._support, self._length
        gain = (self._gains.now() + self._bonus).clip(min=1e-9)
        supported = (support >= 0) & self._taken[support]
        cost = np.stack([length, length + length[support]])
        ease = np.stack([np.where(supported, 1, self._alone), self._as_support[support]])
        worth = (
            np.stack([gain, gain + gain[support]])
            * ease
            * self._whole
            / np.maximum(cost, (cost + self._fewest) / 2)
        )
        allowed = np.stack([free, free & (support >= 0) & self._usable[support] & ~supported])
        uncovered = [end for end in self._ends if self.chosen and not end[self.chosen].any()]
        for wish in (ease > 0, cost <= self._left + self._slack, *uncovered[:1]):
            allowed = allowed & wish if (allowed & wish).any() else allowed
        if (least := cost[allowed].min()) > self._left + self._slack:
            allowed &= cost <= least + _LEEWAY
        with_support, best = divmod(int(np.where(allowed, worth, -1).argmax()), len(length))
        return [int(support[best]), best] if with_support else [best]


def choose_passages(
    passages: list[Passage],
    terms: Terms,
    prediction: Prediction,
    words: int,
    length: float,
    preferences: Preferences,
) -> list[Span]:
    """Add the passage with the most expected new overlap a word, until the budget is reached.

    `length` is the budget `words` over the usual one, for which the prediction was made. A smaller budget
    still aims at the usual summary, since one of a few words would be sure to hold nothing but names.
    """
    spans, (term, use) = [passage.span for passage in passages], terms.slots
    logits = prediction.use_logits(term, np.log(use), np.log(max(length, 1)))
    gains = _Gains(terms, _chance(logits), spans, preferences)
    draft = _Draft(passages, gains, _chance(prediction.salience), words, preferences.for_length(length))
    draft.fill()
    return [spans[passage] for passage in draft.chosen]


def _ends(sentence: np.ndarray, sentence_lengths: np.ndarray) -> list[np.ndarray]:
    """Which passages stand at the chapter's end, and which at its beginning."""
    after = sentence_lengths.cumsum() / sentence_lengths.sum()
    before = after - sentence_lengths / sentence_lengths.sum()
    return [
        (before >= min(1 - _END_SHARE, before[-1]))[sentence],
        (after <= max(_END_SHARE, after[0]))[sentence],
    ]


def _chance(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2
