"""Cutting sentences into constituents (Ladhak et al., appendix A.5).

A parser says where clauses begin and end. It names each place by the number of letters and digits before
it, which no tokenizer changes. The rest of Algorithm 1 is here: putting punctuation back, and joining short
pieces.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from chapsum.errors import InputError
from chapsum.text.dependency_clauses import spacy_cuts
from chapsum.text.penn_trees import bllip_cuts, count_letters, tree_cuts
from chapsum.text.spans import Span

PARSERS = {"spacy": spacy_cuts, "bllip": bllip_cuts}

_FEWEST_WORDS = 2  # The paper's Figure 6 lets "she asked," stand alone.
_MOST_PARSED_WORDS = 120  # BLLIP's time grows with the cube of the length.
_GAP = re.compile(r"(?<=[^\W_])[\W_]+(?=[^\W_])")
_SPACE_BEFORE_OPENING_MARKS = re.compile(r"(?<![\s“‘(\[])\s+")
_DASH = re.compile(r"-{2,}|[—–―]+")
_PLAIN_MARKS = str.maketrans("“”‘’", "\"\"''", "_")


def constituents(
    text: str, sentences: Sequence[Span], parser: str = "spacy", *, trees: Sequence[str] | None = None
) -> list[list[Span]]:
    """The constituents of each sentence: spans of `text` that cover the sentence exactly once, in order.

    With `trees`, one bracketed Penn Treebank tree a sentence, no parser is run.
    """
    if parser not in PARSERS:
        raise InputError(f"unknown parser {parser!r}; choose from {', '.join(PARSERS)}")
    if trees is not None:
        if len(trees) != len(sentences):
            raise InputError(f"one tree a sentence is needed, but {len(trees)} came for {len(sentences)}")
        return [cut_by_tree(text, sentence, tree) for sentence, tree in zip(sentences, trees, strict=True)]

    passages = [list(_passages(_words(text, sentence), text)) for sentence in sentences]
    divisible = [words for sentence in passages for words in sentence if len(words) >= 2 * _FEWEST_WORDS]
    found = PARSERS[parser]([_for_parser(_join(words).of(text)) for words in divisible])
    cuts = {words[0]: places for words, places in zip(divisible, found, strict=True)}
    return [
        [piece for words in sentence for piece in _cut(text, words, cuts.get(words[0], set()))]
        for sentence in passages
    ]


def cut_by_tree(text: str, sentence: Span, tree: str) -> list[Span]:
    """The constituents of one sentence, by Algorithm 1 on its bracketed Penn Treebank tree."""
    return _cut(text, _words(text, sentence), tree_cuts(tree, sentence.of(text)))


def _words(text: str, sentence: Span) -> list[Span]:
    """The smallest pieces: words with their punctuation, parted at white space or after a dash."""
    edges = [sentence.start]
    for gap in _GAP.finditer(text, *sentence):
        places = list(_SPACE_BEFORE_OPENING_MARKS.finditer(gap[0])) or list(_DASH.finditer(gap[0]))
        if places:
            edges.append(gap.start() + places[-1].end())
    words = (Span(*pair).stripped(text) for pair in pairwise([*edges, sentence.end]))
    return [word for word in words if word.start < word.end]


def _passages(words: list[Span], text: str) -> Iterator[list[Span]]:
    """Break a sentence that is too long to parse at its strongest marks."""
    start = 0
    while len(words) - start > _MOST_PARSED_WORDS:
        ends = range(start + _FEWEST_WORDS, start + _MOST_PARSED_WORDS - _FEWEST_WORDS)
        end = max(ends, key=lambda end: (";:".count(mark := text[words[end - 1].end - 1]), mark == ",", end))
        yield words[start:end]
        start = end
    if words:
        yield words[start:]


def _for_parser(sentence: str) -> str:
    """The sentence as the newspapers that parsers learn from would print it."""
    return " ".join(_DASH.sub(" -- ", sentence.translate(_PLAIN_MARKS)).split())


def _cut(text: str, words: list[Span], cuts: set[int]) -> list[Span]:
    """Cut between words; a piece that is too short joins the next, or at the end the one before."""
    if not words:
        return []
    letters = accumulate(count_letters(text[word.start : word.end]) for word in words[:-1])
    places = [place for place, before in enumerate(letters, 1) if before in cuts]
    kept = [
        place
        for previous, place in pairwise([0, *places])
        if min(place - previous, len(words) - place) >= _FEWEST_WORDS
    ]
    return [_join(words[start:end]) for start, end in pairwise([0, *kept, len(words)])]


def _join(words: list[Span]) -> Span:
    return Span(words[0].start, words[-1].end)
