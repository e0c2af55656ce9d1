"""The coverage model's inputs: the role of each term and sentence in its chapter.

A new book's names are unknown words, so what carries over is how a word behaves, more than which it is.
"""

import re
from typing import NamedTuple

import numpy as np

from chapsum.modeling.coverage.passages import Layout
from chapsum.modeling.coverage.terms import BOOKS, CHAPTERS, EXPOSURE, USES, Terms, find
from chapsum.text.speech import SPEECH_VERB
from chapsum.text.word_arrays import locate, number_words
from chapsum.text.words import STOP_WORDS

Column = np.ndarray


# Stored weights depend on the features and their order. A change to either needs a new model format.
class TermFeatures(NamedTuple):
    """What is known of both stems and pairs of stems. The network corrects the first, so it stays first."""

    guessed_log_rate: Column
    lift_in_summaries: Column
    log_count: Column
    log_narrated_count: Column
    narrated_share: Column
    log_tenths_reached: Column
    mean_position: Column
    log_training_books: Column
    log_training_chapters: Column
    log_uses_per_training_chapter: Column
    log_count_over_usual: Column


class StemRoles(NamedTuple):
    """Who acts, speaks and is spoken to. Most are shares of a stem's uses in the chapter."""

    looks_like_name: Column
    capitalized: Column
    stop_word: Column
    opens_sentence: Column
    after_title: Column
    after_article: Column
    after_place_word: Column
    log_beside_speech_verb: Column
    after_capitalized: Column
    before_capitalized: Column
    ends_in_ed: Column
    log_addressed: Column
    before_pause: Column
    after_possessive: Column
    first_position: Column
    last_position: Column
    count_against_top_name: Column
    letters: Column
    chapter_log_length: Column
    chapter_spoken_share: Column
    chapter_first_person: Column
    chapter_name_share: Column


class SentenceFeatures(NamedTuple):
    """Where a sentence stands, and what it holds."""

    log_length: Column
    position: Column
    at_start: Column
    near_start: Column
    at_end: Column
    near_end: Column
    opens_paragraph: Column
    closes_paragraph: Column
    log_paragraph_sentences: Column
    spoken_share: Column
    log_names: Column
    log_introduced_words: Column
    has_question: Column
    has_exclamation: Column


PAIR_FEATURES = len(TermFeatures._fields)
STEM_FEATURES = PAIR_FEATURES + len(StemRoles._fields)
SENTENCE_FEATURES = len(SentenceFeatures._fields)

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
    shared = np.stack(_term_features(terms, priors, spoken, budget))
    roles = _stem_roles(layout, terms, spoken)
    name = roles.looks_like_name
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


def _term_features(terms: Terms, priors: np.ndarray, spoken: np.ndarray, budget: int) -> TermFeatures:
    length, counts = max(len(terms.word_term), 1), terms.counts
    term = np.concatenate([terms.word_term, terms.pair_term])
    token = np.concatenate([np.arange(len(terms.word_term)), terms.pair_start])
    narrated = np.bincount(term, ~spoken[token], len(counts))
    in_part = np.bincount(term * _PARTS + token * _PARTS // length, minlength=len(counts) * _PARTS)
    lift = np.log((priors[:, USES] + 0.3) / (priors[:, EXPOSURE] + 0.6))
    return TermFeatures(
        guessed_log_rate=np.log(counts * budget / length) + lift,
        lift_in_summaries=lift,
        log_count=np.log(counts),
        log_narrated_count=np.log1p(narrated),
        narrated_share=narrated / counts,
        log_tenths_reached=np.log((in_part.reshape(-1, _PARTS) > 0).sum(axis=1)),
        mean_position=np.bincount(term, token / length, len(counts)) / counts,
        log_training_books=np.log1p(priors[:, BOOKS]) / 2,
        log_training_chapters=np.log1p(priors[:, CHAPTERS]) / 4,
        log_uses_per_training_chapter=np.log((priors[:, USES] + 0.1) / (priors[:, CHAPTERS] + 2)) / 2 + 1,
        log_count_over_usual=np.log(
            counts * budget / length * (priors[:, CHAPTERS] + 1) / (priors[:, EXPOSURE] + 0.1)
        ),
    )


def _stem_roles(layout: Layout, terms: Terms, spoken: np.ndarray) -> StemRoles:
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
    return StemRoles(
        looks_like_name=name,
        capitalized=share(capital),
        stop_word=share(stop),
        opens_sentence=share(opens),
        after_title=share(np.roll(among(_TITLES), 1)),
        after_article=share(np.roll(among(_ARTICLES), 1)),
        after_place_word=share(np.roll(among(_PLACE_WORDS), 1)),
        log_beside_speech_verb=np.log1p(
            np.bincount(term, (np.roll(verb, 1) | np.roll(verb, -1)) & ~spoken, size)
        ),
        after_capitalized=share(np.roll(capital & ~opens, 1)),
        before_capitalized=share(np.roll(capital & ~opens, -1)),
        ends_in_ed=share(np.array([token.endswith("ed") for token in forms], bool)[form]),
        log_addressed=np.log1p(np.bincount(term, pause & np.roll(pause, 1) & spoken, size)),
        before_pause=share(pause),
        after_possessive=share(np.roll(among(_POSSESSIVES), 1)),
        first_position=first,
        last_position=last,
        count_against_top_name=named / named.max(initial=1),
        letters=np.array([min(len(stem), 12) / 6 for stem in terms.stems]),
        chapter_log_length=np.full(size, np.log(length / 3000)),
        chapter_spoken_share=np.full(size, spoken.sum() / length),
        chapter_first_person=np.full(
            size, 50 * (among(frozenset({"i", "me", "my"})) & ~spoken).sum() / length
        ),
        chapter_name_share=np.full(size, 20 * named.sum() / length),
    )


def _sentence_features(
    layout: Layout, terms: Terms, spoken: np.ndarray, name: np.ndarray
) -> SentenceFeatures:
    text, sentences = layout.text, layout.sentences
    sentence, size = terms.words.segment, len(sentences)
    lengths = np.bincount(sentence, minlength=size)
    before, after = lengths.cumsum() - lengths, lengths.sum() - lengths.cumsum()
    paragraph = locate(np.array(sentences)[:, 0], layout.paragraphs) + 1
    first_use = np.zeros(len(sentence))
    first_use[np.unique(terms.word_term, return_index=True)[1]] = 1
    repeated = np.log(np.bincount(terms.word_term))[terms.word_term]
    return SentenceFeatures(
        log_length=np.log1p(lengths) - 3,
        position=before / max(lengths.sum(), 1),
        at_start=np.exp(-before / 40),
        near_start=np.exp(-before / 300),
        at_end=np.exp(-after / 40),
        near_end=np.exp(-after / 300),
        opens_paragraph=np.diff(paragraph, prepend=-1) > 0,
        closes_paragraph=np.diff(paragraph, append=len(layout.paragraphs) + 1) > 0,
        log_paragraph_sentences=np.log(np.bincount(paragraph)[paragraph]) / 2,
        spoken_share=np.bincount(sentence, spoken, size) / lengths.clip(min=1),
        log_names=np.log1p(np.bincount(sentence, name[terms.word_term], size)),
        log_introduced_words=np.log1p(np.bincount(sentence, first_use * repeated, size)) / 2,
        has_question=np.array([text.find("?", *span) >= 0 for span in sentences]),
        has_exclamation=np.array([text.find("!", *span) >= 0 for span in sentences]),
    )
