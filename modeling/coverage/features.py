"""The coverage model's inputs: the role of each term and sentence in its chapter.

A new book's names are unknown words, so what carries over is how a word behaves, more than which it is.
"""

import re

import numpy as np

from chapsum.modeling.coverage.passages import Layout
from chapsum.modeling.coverage.terms import BOOKS, CHAPTERS, EXPOSURE, USES, Terms, find
from chapsum.text.speech import SPEECH_VERB
from chapsum.text.word_arrays import locate, number_words
from chapsum.text.words import STOP_WORDS

STEM_FEATURES, PAIR_FEATURES, SENTENCE_FEATURES = 33, 11, 14

_SPEECH_VERB = re.compile(SPEECH_VERB)
_TITLES = frozenset({"mr", "mrs", "miss", "dr", "sir", "lady", "lord", "madame", "captain", "aunt", "uncle"})
_ARTICLES = frozenset({"the", "a", "an"})
_POSSESSIVES = frozenset({"my", "his", "her", "their", "s"})
_PLACE_WORDS = frozenset({"in", "at", "from", "into"})
_PAUSES = [ord(mark) for mark in ",.!?;"]
_PARTS = 10


def chapter_inputs(
    layout: Layout, terms: Terms, priors: np.ndarray, embedded: np.ndarray, budget: int
) -> dict[str, np.ndarray]:
    """Flat arrays for the network. `priors` has a row for each term; `embedded` is the stems with vectors."""
    words, stem_count = terms.words, len(terms.stems)
    spoken = locate(words.start, layout.quotations) >= 0
    shared = _term_features(terms, priors, spoken, budget)
    roles, name = _stem_roles(layout, terms, spoken)
    return {
        "stem_features": _flat(*shared[:, :stem_count], *roles),
        "stem_ids": np.where(name < 0.5, find(embedded, terms.keys[:stem_count]) + 1, 0),
        "pair_features": _flat(*shared[:, stem_count:]),
        "pair_first": terms.pair_stems[0],
        "pair_second": terms.pair_stems[1],
        "pair_sentence": words.segment[terms.pair_start],
        "pair_term": terms.pair_term - stem_count,
        "word_term": terms.word_term,
        "word_sentence": words.segment,
        "word_spoken": _flat(spoken),
        "sentence_features": _flat(*_sentence_features(layout, terms, spoken, name)),
    }


def _flat(*columns: np.ndarray) -> np.ndarray:
    return np.stack(columns, axis=1, dtype=np.float32).ravel()


def _term_features(terms: Terms, priors: np.ndarray, spoken: np.ndarray, budget: int) -> np.ndarray:
    """What stems and pairs have in common, as `[feature, term]`. The first is a guess at the log rate."""
    length, counts = max(len(terms.word_term), 1), terms.counts
    term = np.concatenate([terms.word_term, terms.pair_term])
    token = np.concatenate([np.arange(len(terms.word_term)), terms.pair_start])
    narrated = np.bincount(term, ~spoken[token], len(counts))
    in_part = np.bincount(term * _PARTS + token * _PARTS // length, minlength=len(counts) * _PARTS)
    lift = np.log((priors[:, USES] + 0.3) / (priors[:, EXPOSURE] + 0.6))
    return np.stack(
        [
            np.log(counts * budget / length) + lift,
            lift,
            np.log(counts),
            np.log1p(narrated),
            narrated / counts,
            np.log((in_part.reshape(-1, _PARTS) > 0).sum(axis=1)),
            np.bincount(term, token / length, len(counts)) / counts,
            np.log1p(priors[:, BOOKS]) / 2,
            np.log1p(priors[:, CHAPTERS]) / 4,
            np.log((priors[:, USES] + 0.1) / (priors[:, CHAPTERS] + 2)) / 2 + 1,
            np.log(counts * budget / length * (priors[:, CHAPTERS] + 1) / (priors[:, EXPOSURE] + 0.1)),
        ]
    )


def _stem_roles(layout: Layout, terms: Terms, spoken: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Who acts, speaks and is spoken to; and how much each stem looks like a name."""
    words, term, size = terms.words, terms.word_term, len(terms.stems)
    length, counts = max(len(term), 1), np.bincount(term)
    form, forms = number_words(words.tokens)

    def share(flags: np.ndarray) -> np.ndarray:
        return np.bincount(term, flags, size) / counts

    def among(members: frozenset[str]) -> np.ndarray:
        return np.array([token in members for token in forms], bool)[form]

    stop, opens = among(STOP_WORDS), words.opens_segment
    capital = words.capital & (words.capital.sum() < 0.8 * length)  # Text in capitals shows no names.
    inner = np.bincount(term, ~opens, size)
    name = (
        (np.bincount(term, capital & ~opens, size) + 0.3 * share(capital)) / (inner + 0.7) * (1 - share(stop))
    )
    verb = np.array([bool(_SPEECH_VERB.fullmatch(token)) for token in forms], bool)[form] & ~spoken
    first, last = np.ones(size), np.zeros(size)
    np.minimum.at(first, term, np.arange(len(term)) / length)
    np.maximum.at(last, term, np.arange(len(term)) / length)
    ends = words.start + np.array([len(token) for token in forms], int)[form]
    start, end = layout.sentences[0].start, layout.sentences[-1].end
    pause = np.isin(
        np.frombuffer(f"{layout.text[start:end]}.".encode("utf-32-le", "replace"), np.uint32)[ends - start],
        _PAUSES,
    )
    named = counts * (name > 0.5)
    chapter = [
        np.log(length / 3000),
        spoken.sum() / length,
        50 * (among(frozenset({"i", "me", "my"})) & ~spoken).sum() / length,
        20 * named.sum() / length,
    ]
    return [
        name,
        share(capital),
        share(stop),
        share(opens),
        share(np.roll(among(_TITLES), 1)),
        share(np.roll(among(_ARTICLES), 1)),
        share(np.roll(among(_PLACE_WORDS), 1)),
        np.log1p(np.bincount(term, (np.roll(verb, 1) | np.roll(verb, -1)) & ~spoken, size)),
        share(np.roll(capital & ~opens, 1)),
        share(np.roll(capital & ~opens, -1)),
        share(np.array([token.endswith("ed") for token in forms], bool)[form]),
        np.log1p(np.bincount(term, pause & np.roll(pause, 1) & spoken, size)),
        share(pause),
        share(np.roll(among(_POSSESSIVES), 1)),
        first,
        last,
        named / named.max(initial=1),
        np.array([min(len(stem), 12) / 6 for stem in terms.stems]),
        *(np.full(size, value) for value in chapter),
    ], name


def _sentence_features(
    layout: Layout, terms: Terms, spoken: np.ndarray, name: np.ndarray
) -> list[np.ndarray]:
    text, sentences = layout.text, layout.sentences
    sentence, size = terms.words.segment, len(sentences)
    lengths = np.bincount(sentence, minlength=size)
    before, after = lengths.cumsum() - lengths, lengths.sum() - lengths.cumsum()
    paragraph = locate(np.array(sentences)[:, 0], layout.paragraphs) + 1
    first_use = np.zeros(len(sentence))
    first_use[np.unique(terms.word_term, return_index=True)[1]] = 1
    repeated = np.log(np.bincount(terms.word_term))[terms.word_term]
    return [
        np.log1p(lengths) - 3,
        before / max(lengths.sum(), 1),
        np.exp(-before / 40),
        np.exp(-before / 300),
        np.exp(-after / 40),
        np.exp(-after / 300),
        np.diff(paragraph, prepend=-1) > 0,
        np.diff(paragraph, append=len(layout.paragraphs) + 1) > 0,
        np.log(np.bincount(paragraph)[paragraph]) / 2,
        np.bincount(sentence, spoken, size) / lengths.clip(min=1),
        np.log1p(np.bincount(sentence, name[terms.word_term], size)),
        np.log1p(np.bincount(sentence, first_use * repeated, size)) / 2,
        np.array([text.find("?", *span) >= 0 for span in sentences]),
        np.array([text.find("!", *span) >= 0 for span in sentences]),
    ]
