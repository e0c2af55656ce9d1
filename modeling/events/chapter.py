"""A chapter as the events model reads it: whole sentences, in sections of bounded length."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from chapsum.text.segments import sentences
from chapsum.text.spans import Span
from chapsum.text.words import count_words

# The model saw few longer chapters, and within a section its time grows with the square.
_LONGEST_SECTION = 12_000
# A sentence counts for at least this many words, which bounds the sentences of a section too.
_LEAST_WEIGHT = 10
# Only text with next to no full stops has longer ones, and no budget would hold them.
_LONGEST_SENTENCE = 400
_PIECE_OF_RUN_ON = re.compile(
    r"(?:\S+\s+){19,79}?\S*[;:](?=\s)|(?:\S+\s+){39}\S+(?=(?:\s+\S+){4})|\S.*", re.DOTALL
)


def units(text: str) -> list[Span]:
    """The sentences from which a summary is chosen."""
    found = []
    for sentence in sentences(text):
        if count_words(text[sentence.start : sentence.end]) > _LONGEST_SENTENCE:
            found += [Span(*piece.span()) for piece in _PIECE_OF_RUN_ON.finditer(text, *sentence)]
        else:
            found.append(sentence)
    return found


def word_counts(text: str, spans: Sequence[Span]) -> np.ndarray:
    """The length of each span, as budgets count it."""
    return np.array([count_words(text[start:end]) for start, end in spans], np.int64)


def sections(lengths: np.ndarray) -> list[slice]:
    """Runs of sentences of about equal length."""
    passed = lengths.clip(min=_LEAST_WEIGHT).cumsum()
    if not len(passed):
        return []
    count = -(-passed[-1] // _LONGEST_SECTION)
    edges = np.searchsorted(passed, np.linspace(0, passed[-1], count + 1), side="right")
    return [slice(*pair) for pair in pairwise(np.unique(edges).tolist())]
