"""The sentences and pairs of sentences of a chapter that might stand in a recap."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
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
_WORTH_OF_NAMED = {SUPPORTING: 0.02, MAIN: 0.1, TURNING_POINT: 1.5}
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
        return self.worth / (self.words + _OVERHEAD * len(self.spans))


def shortlist(text: str, scored: ScoredChapter, retold: bool = False) -> list[Telling]:
    """The places of a chapter's named events, or else the sentences that give the most for their length.

    If the events are `retold`, each costs the words of its own text.
    """
    if not scored.events:
        return list(islice(_guessed(text, scored), _SHORTLIST))
    turning = dict(zip(scored.sentences, scored.turning.tolist(), strict=True))
    tellings = []
    for event in scored.events:
        for place in event.places[: 1 if retold else None]:
            # The shipped model decides between events of one weight.
            worth = _WORTH_OF_NAMED[event.weight] * (1 + sum(turning.get(span, 0) for span in place))
            telling = _telling(text, place, worth, event)
            tellings.append(telling._replace(words=count_words(event.text)) if retold else telling)
    return tellings


def _guessed(text: str, scored: ScoredChapter) -> Iterator[Telling]:
    """Sentences and pairs, the best first."""
    lengths = [count_words(text[start:end]) for start, end in scored.sentences]
    weight = np.minimum(scored.turning / np.maximum(scored.share, 1e-4), 1) + _WORTH_OF_A_PLAIN_EVENT
    own = ((scored.alone + _WORTH_OF_A_SHARE * scored.share) * weight).tolist()
    groups: dict[tuple[int, ...], tuple[float, int]] = {
        (i,): pair for i, pair in enumerate(zip(own, lengths, strict=True))
    }
    for first, second, together in scored.pairs:
        worth = own[first] + own[second] + together * max(weight[first], weight[second])
        groups[first, second] = worth, lengths[first] + lengths[second] + _OVERHEAD
    flaws = scored.flaws or [CLEAR] * len(lengths)
    for group, (worth, length) in sorted(
        groups.items(), key=lambda item: -item[1][0] / (item[1][1] + _OVERHEAD)
    ):
        spans = [scored.sentences[index] for index in group]
        whole = all(flaws[index] not in (SCRAP, LEAD_IN) for index in group)
        if whole and length <= _LONGEST and all(_is_prose(span.of(text)) for span in spans):
            yield _telling(text, spans, worth)


def _is_prose(sentence: str) -> bool:
    """Not a heading, a letter's address or a signature."""
    return bool(_ENDS_AS_A_SENTENCE.search(sentence))


def _telling(text: str, spans: Sequence[Span], worth: float, event: KeyEvent | None = None) -> Telling:
    words = " ".join(span.of(text) for span in spans)
    return Telling(tuple(spans), count_words(words), float(worth), frozenset(content_stems(words)), event)
