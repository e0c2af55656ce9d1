"""The sentences and pairs of sentences of a chapter that might stand in a recap."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from chapsum.modeling.events.clarity import CLEAR, LEAD_IN, SCRAP
from chapsum.modeling.events.scores import ScoredChapter
from chapsum.text.events import MAIN, SUPPORTING, TURNING_POINT, KeyEvent
from chapsum.text.spans import Span
from chapsum.text.words import content_stems, count_words

_SHORTLIST = 12
_LONGEST = 90
_OVERHEAD = 12
_WORTH_OF_A_SHARE = 0.5
_WORTH_OF_A_PLAIN_EVENT = 0.05
# A named event is certain to be told, and so outweighs every guess of the shipped model.
_WORTH_OF_NAMED = {SUPPORTING: 0.5, MAIN: 2.0, TURNING_POINT: 20.0}
_ENDS_AS_A_SENTENCE = re.compile(r"""[.!?…—-]["'”’)_\]]*$""")


class Telling(NamedTuple):
    """One to three sentences that may tell an event.

    Attributes:
        spans: The sentences.
        words: Their length.
        worth: How much of a turning point they are expected to tell, judged by their chapter alone.
        terms: Their stems, without stop words.
        event: The event that they tell, if a language model has named it.
    """

    spans: tuple[Span, ...]
    words: int
    worth: float
    terms: frozenset[str]
    event: KeyEvent | None = None

    @property
    def rate(self) -> float:
        """The worth of a word. A very short sentence says little, so each costs more than its own words."""
        return self.worth / (self.words + _OVERHEAD)


def shortlist(text: str, scored: ScoredChapter) -> list[Telling]:
    """The tellings of a chapter that give the most for their length."""
    named = [
        _telling(text, place, _WORTH_OF_NAMED[event.weight], event)
        for event in scored.events
        for place in event.places
    ]
    guessed = sorted(_guessed(text, scored), key=lambda telling: -telling.rate)
    return named + guessed[:_SHORTLIST]


def _guessed(text: str, scored: ScoredChapter) -> Iterator[Telling]:
    lengths = np.array([count_words(text[start:end]) for start, end in scored.sentences])
    weight = np.minimum(scored.turning / np.maximum(scored.share, 1e-4), 1) + _WORTH_OF_A_PLAIN_EVENT
    own = (scored.alone + _WORTH_OF_A_SHARE * scored.share) * weight
    groups: dict[tuple[int, ...], float] = {(index,): worth for index, worth in enumerate(own.tolist())}
    for first, second, together in scored.pairs:
        groups[first, second] = own[first] + own[second] + together * max(weight[first], weight[second])
    flaws = scored.flaws or [CLEAR] * len(lengths)
    best = sorted(groups, key=lambda group: -groups[group] / (sum(lengths[i] for i in group) + _OVERHEAD))
    for group in best[: 2 * _SHORTLIST]:
        spans = [scored.sentences[index] for index in group]
        whole = all(flaws[index] not in (SCRAP, LEAD_IN) for index in group)
        if whole and lengths[list(group)].sum() <= _LONGEST and all(_is_prose(s.of(text)) for s in spans):
            yield _telling(text, spans, groups[group])


def _is_prose(sentence: str) -> bool:
    """Not a heading, a letter's address or a signature."""
    return bool(_ENDS_AS_A_SENTENCE.search(sentence))


def _telling(text: str, spans: Sequence[Span], worth: float, event: KeyEvent | None = None) -> Telling:
    words = " ".join(span.of(text) for span in spans)
    return Telling(tuple(spans), count_words(words), float(worth), frozenset(content_stems(words)), event)
