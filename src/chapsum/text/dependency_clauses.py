"""The clauses that Algorithm 1 would cut, found in spaCy's dependency parse.

As in Algorithm 1 only the outermost clauses count: the members of a compound sentence, or else the clauses
that hang from a simple one.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from chapsum.errors import require
from chapsum.text.penn_trees import count_letters

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
_AUXILIARIES = {"aux", "auxpass"}
_FINITE = {"VBD", "VBP", "VBZ", "MD"}
_PARTICIPLES = {"VBG", "VBN"}
_STRONG_MARKS = {";", ":", "--"}


def spacy_cuts(sentences: list[str]) -> Iterator[set[int]]:
    """The places where each sentence's constituents begin and end."""
    return map(_cuts, _pipeline().pipe(sentences, batch_size=64))


@cache
def _pipeline() -> Any:
    require("spacy", "pip install spacy")
    model = require("en_core_web_sm", "python -m spacy download en_core_web_sm")
    return model.load(exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])


def _cuts(doc: Any) -> set[int]:
    edges = set()
    for part in doc.sents:
        edges |= {part.start, *(_compound_edges(part.root) or _inner_edges(part.root))}
    text = doc.text
    return {count_letters(text[: doc[_before_conjunction(doc, edge)].idx]) for edge in edges - {len(doc)}}


def _compound_edges(verb: Any) -> list[int]:
    """The edges between the clauses that stand side by side with this verb's."""
    edges = []
    for child in verb.children:
        if _is_coordinate(child):
            edges += [*_edges(child), *_compound_edges(child)]
        elif child.dep_ == "conj":
            edges += _compound_edges(child)
    return edges


def _is_coordinate(verb: Any) -> bool:
    if not _has_subject(verb):
        return False
    if verb.dep_ == "conj":
        return True
    beside = verb.right_edge.i + 1 if verb.i < verb.head.i else max(verb.left_edge.i - 1, 0)
    return verb.dep_ in {"ccomp", "parataxis", "advcl"} and verb.doc[beside].text in _STRONG_MARKS


def _inner_edges(head: Any) -> Iterator[int]:
    """The edges of the outermost clauses below a word."""
    for child in head.children:
        if _has_subject(child) and not _is_finite(child) and child.dep_ == "ccomp":
            # "She | heard him move": a clause that nothing introduces goes with the verb phrase above it.
            yield min(word.i for word in [head, *head.lefts] if word == head or word.dep_ in _AUXILIARIES)
        elif _has_subject(child) or _is_relative(child) or _is_participial(child):
            yield from _edges(child)
        else:
            yield from _inner_edges(child)


def _edges(verb: Any) -> list[int]:
    return [verb.left_edge.i, verb.right_edge.i + 1]


def _before_conjunction(doc: Any, edge: int) -> int:
    """Move an edge so that "and" or "but" opens the next piece rather than closing the last."""
    previous = next((i for i in reversed(range(edge)) if not doc[i].is_punct), edge)
    return previous if doc[previous].dep_ == "cc" else edge


def _has_subject(verb: Any) -> bool:
    return any(child.dep_ in _SUBJECTS for child in verb.children)


def _is_finite(verb: Any) -> bool:
    return verb.tag_ in _FINITE or any(w.dep_ in _AUXILIARIES and w.tag_ in _FINITE for w in verb.lefts)


def _is_relative(verb: Any) -> bool:
    return verb.dep_ == "relcl" and _is_finite(verb)


def _is_participial(verb: Any) -> bool:
    return (
        verb.dep_ in {"advcl", "xcomp"}
        and verb.tag_ in _PARTICIPLES
        and verb.left_edge.tag_ not in {"TO", "IN"}
    )
