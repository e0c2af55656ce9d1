"""Where a summary comes closest to saying a content unit, and how much of the unit's wording is there."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from chapsum.text.segments import split_sentences
from chapsum.text.words import content_stems, count_words, stems

READ_WHOLE_WORDS = 150
WINDOW_WORDS = 40
WINDOWS_IN_PREMISE = 2

_SPELLINGS = {
    "-lrb-": "(",
    "-rrb-": ")",
    "``": '"',
    "''": '"',
    "“": '"',
    "”": '"',
    "‘": "'",
    "’": "'",
    "`": "'",
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_TOKENIZER_SPACE = re.compile(r" (?=[.,;:!?%)]|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)|(?<=[($£€]) ")
_SENTENCE_TAG_OR_ACCENT = re.compile(r"</?t>|[\u0300-\u036f]")


class Window(NamedTuple):
    """A sentence of a summary, or a part of a long one."""

    text: str
    stems: frozenset[str]


class Evidence(NamedTuple):
    """What an entailment model is asked, and the weighted share of the unit's words in its best windows."""

    premise: str
    unit: str
    coverage: float


def find_evidence(summary: str, units: Sequence[str], exhaustive: bool = False) -> list[list[Evidence]]:
    """For each unit, a short summary whole or a long one's best windows; if `exhaustive`, every window too.

    There is no evidence for a unit without words, or in a summary without words.
    """
    summary, units = normalize(summary), [normalize(unit) for unit in units]
    candidates, read_whole = windows(summary), count_words(summary) <= READ_WHOLE_WORDS
    found = []
    for unit, weights in zip(units, word_weights(units), strict=True):
        premises = [best_premise(weights, candidates)] if weights and candidates else []
        if read_whole:
            premises = [best._replace(text=summary) for best in premises]
        premises += candidates if exhaustive and weights else []
        found.append([Evidence(p.text, unit, coverage(weights, p.stems)) for p in premises])
    return found


def normalize(text: str) -> str:
    """One spelling for a text, whether it came cased or not, and tokenized or not."""
    text = _SENTENCE_TAG_OR_ACCENT.sub("", unicodedata.normalize("NFD", text.lower().replace("<n>", " ")))
    text = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], unicodedata.normalize("NFC", text))
    return _TOKENIZER_SPACE.sub("", " ".join(text.split()))


def windows(summary: str) -> list[Window]:
    """Cut a normalized summary into windows that between them hold every word of it."""
    # The sentence splitter looks for capitals.
    sentences = split_sentences(summary.upper()) if stems(summary) else []
    if sentences and count_words(summary) <= WINDOW_WORDS:
        sentences = [summary]
    parts = [part for sentence in sentences for part in _overlapping_parts(sentence.lower().split())]
    return [Window(part, frozenset(stems(part))) for part in parts]


def word_weights(units: Sequence[str]) -> list[dict[str, float]]:
    """The share of each content word in each unit.

    A word that several units use, such as their common subject, says little about which of them a summary
    conveys, so its weight is divided among them.
    """
    words = {unit: dict.fromkeys(content_stems(unit) or stems(unit)) for unit in units}
    uses = Counter(word for unit_words in words.values() for word in unit_words)
    totals = {unit: sum(1 / uses[word] for word in words[unit]) for unit in words}
    return [{word: 1 / uses[word] / totals[unit] for word in words[unit]} for unit in units]


def coverage(weights: dict[str, float], present: frozenset[str]) -> float:
    """The weight of the unit's words that are present."""
    return sum(weight for word, weight in weights.items() if word in present)


def best_premise(weights: dict[str, float], candidates: Sequence[Window]) -> Window:
    """The window that holds most of a unit's words, joined to the one that adds most of the rest."""
    chosen: list[Window] = []
    for _ in range(WINDOWS_IN_PREMISE):
        # Ties go by length and spelling, so that no place in the summary is favoured.
        best = min(candidates, key=lambda w: (-coverage(weights, w.stems), len(w.text), w.text))
        if chosen and not coverage(weights, best.stems):
            break
        chosen.append(best)
        weights = {word: weight for word, weight in weights.items() if word not in best.stems}
    chosen.sort(key=candidates.index)
    return Window(" ".join(w.text for w in chosen), frozenset().union(*(w.stems for w in chosen)))


def _overlapping_parts(words: list[str]) -> list[str]:
    last = max(0, len(words) - WINDOW_WORDS)
    starts = [*range(0, last, WINDOW_WORDS // 2), last]
    return [" ".join(words[start : start + WINDOW_WORDS]) for start in starts]
