"""The clauses that Algorithm 1 would cut, found in spaCy's dependency parse."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from chapsum.errors import require
from chapsum.text.penn_trees import count_letters

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}


def spacy_cuts(sentences: list[str]) -> Iterator[set[int]]:
    """The places where each sentence's constituents begin and end."""
    for doc in _pipeline().pipe(sentences, batch_size=64):
        text = doc.text
        yield {count_letters(text[: doc[i].idx]) for i in _edges(doc) if i < len(doc)}


@cache
def _pipeline() -> Any:
    require("spacy", "pip install spacy")
    model = require("en_core_web_sm", "python -m spacy download en_core_web_sm")
    return model.load(exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])


def _edges(doc: Any) -> Iterator[int]:
    for sentence in doc.sents:
        yield sentence.start
        pending = list(sentence.root.children)
        while pending:
            word = pending.pop()
            if word.dep_ == "relcl" or any(child.dep_ in _SUBJECTS for child in word.children):
                yield from (word.left_edge.i, word.right_edge.i + 1)
            else:
                pending.extend(word.children)
