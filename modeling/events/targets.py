"""What the networks should say of a chapter whose key events are known."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from chapsum.modeling.events.judge import ALONE, MEMBER, SHARE, TURNING, WORDING
from chapsum.modeling.events.pieces import Words, content_terms
from chapsum.text.events import KeyEvent
from chapsum.text.spans import Span

# What telling an event is worth, by its weight.
_WORTH = {1: 0.35, 2: 0.85, 3: 1.0}
# Two sentences of a place of three go some way to telling its event.
_PART_OF_THREE = 0.3


def targets(events: Sequence[KeyEvent], sentences: Sequence[Span], words: Words) -> dict[str, np.ndarray]:
    """The sentences' outputs, the pairs that tell an event, each sentence's events, and the events' words."""
    wanted = np.zeros((len(sentences), WORDING + 1), np.float32)
    together = np.zeros((len(sentences), len(sentences)), np.float32)
    event_of = np.zeros((len(sentences), max(len(events), 1)), np.float32)
    used = np.zeros(len(words.term), np.float32)
    for number, event in enumerate(events):
        worth, row = _WORTH[event.weight], np.zeros_like(wanted)
        for place in _places(event, sentences):
            event_of[place, number] = row[place, MEMBER] = 1
            row[place, SHARE] = row[place, SHARE].clip(min=worth / len(place))
            if len(place) == 1:
                row[place, ALONE] = worth
            for pair in combinations(place, 2):
                together[pair] = max(together[pair], worth if len(place) == 2 else worth * _PART_OF_THREE)
        row[:, TURNING] = row[:, SHARE] * (event.weight == 3)
        in_event, row[:, WORDING] = _wording(event.text, words)
        wanted, used = np.maximum(wanted, row), np.maximum(used, in_event)
    first, second = np.nonzero(together)
    return {
        "wanted": wanted,
        "event_of": event_of,
        "word_used": used,
        "told_first": first,
        "told_second": second,
        "told_worth": together[first, second],
    }


def _places(event: KeyEvent, sentences: Sequence[Span]) -> list[list[int]]:
    """Each place as the sentences that it overlaps, since its labeller may have cut the text otherwise."""
    starts, ends = np.array(sentences).T
    places = []
    for place in event.places:
        if place and starts[0] < min(end for _, end in place) and max(start for start, _ in place) < ends[-1]:
            touched = [(starts < end) & (start < ends) for start, end in place]
            places.append(np.flatnonzero(np.any(touched, axis=0)).tolist())
    return [place for place in places if place]


def _wording(event: str, words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Whether each word is in the event's text, and the share of that text, rare words first, by sentence."""
    terms = content_terms(event)
    in_event = np.array([*(stem in terms for stem in words.stems), False])[words.term]
    cells = np.unique(words.sentence[in_event] * len(words.term) + words.term[in_event])
    sentence, term = np.divmod(cells, len(words.term))
    size = words.sentence[-1] + 1
    spread = np.bincount(term)
    rarity = np.log((size + 1) / spread.clip(min=1)) * (spread > 0)
    return in_event, np.bincount(sentence, rarity[term], size) / (rarity.sum() + 2)
