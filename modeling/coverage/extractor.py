"""The coverage extractor, run from its saved arrays with numpy alone."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import numpy as np

from chapsum.modeling.coverage.features import chapter_inputs
from chapsum.modeling.coverage.network import NUMPY, check_weights, predict
from chapsum.modeling.coverage.passages import Layout
from chapsum.modeling.coverage.selection import Preferences, choose_passages
from chapsum.modeling.coverage.terms import BOOKS, Priors, Terms
from chapsum.modeling.selection import Summary, default_budget
from chapsum.text.segments import paragraphs, sentences
from chapsum.text.spans import Span
from chapsum.text.speech import quotations
from chapsum.text.words import count_words

# Longer chapters are read in equal sections. The model saw few longer ones, and time stays linear.
_LONGEST_SECTION = 15_000
_LONGEST_SENTENCE = 250
_PIECE_OF_RUN_ON = re.compile(
    r"(?:\S+\s+){9,39}?\S*[,;:](?=\s)|(?:\S+\s+){24}\S+(?=(?:\s+\S+){4})|\S.*", re.DOTALL
)


class CoverageExtractor:
    """Predicts which terms a summary will use, and covers them with readable passages."""

    def __init__(self, settings: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> None:
        self._settings, self.weights = settings, weights
        self._priors = Priors(weights["prior_keys"], weights["prior_sums"])
        self.preferences = Preferences(**settings["preferences"])
        _check_types(settings)
        check_weights(weights)
        self.has_encoder = bool(settings["encoder"])

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Extract about `words` words, or as many as the model's table gives for the chapter's length."""
        layout = lay_out(text, [piece for span in sentences(text) for piece in _break_run_on(text, span)])
        words = words or default_budget(text, self._settings["budgets"])
        lengths = np.array([count_words(text[start:end]) for start, end in layout.sentences], int)
        if words >= lengths.sum():
            return layout.summary(layout.paragraphs)
        chosen: list[Span] = []
        spent = 0
        for section, share_so_far in _sections(layout, lengths):
            if (budget := round(words * share_so_far) - spent) > 0:
                terms = Terms.of(text, section.sentences)
                spans = self.choose(section, terms, self.inputs(section, terms), budget)
                spent += sum(count_words(text[start:end]) for start, end in spans)
                chosen += spans
        return layout.summary(chosen)

    def inputs(self, layout: Layout, terms: Terms, own_book: Priors | None = None) -> dict[str, np.ndarray]:
        """The network's inputs. A training book's own sums are taken out, so that it looks like a new one."""
        priors = self._priors.look_up(terms.keys)
        if own_book is not None:
            priors = (priors - own_book.look_up(terms.keys)).clip(min=0)
            priors[priors[:, BOOKS] < self._settings["min_books"]] = 0
        inputs = chapter_inputs(
            layout, terms, priors, self.weights["embedded_keys"], self.usual_budget(layout)
        )
        if self.has_encoder:
            from chapsum.metrics.aligning.encoder import load_encoder

            encoder = load_encoder(self._settings["encoder"])
            inputs["meaning"] = encoder.unit_vectors(
                [span.of(layout.text) for span in layout.sentences]
            ).ravel()
        return inputs

    def choose(
        self, layout: Layout, terms: Terms, inputs: Mapping[str, np.ndarray], words: int
    ) -> list[Span]:
        """The spans of a summary, from the network's inputs."""
        prediction, length = predict(self.weights, inputs, NUMPY), words / self.usual_budget(layout)
        return choose_passages(layout.passages(), terms, prediction, words, length, self.preferences)

    @staticmethod
    def usual_budget(layout: Layout) -> int:
        """The length of the summary for which the network predicts its rates."""
        return default_budget(layout.text[layout.sentences[0].start : layout.sentences[-1].end])


def lay_out(text: str, spans: list[Span]) -> Layout:
    """A chapter's layout around the given sentences."""
    blocks = paragraphs(text)
    return Layout(text, spans, blocks, quotations(text, blocks))


def _check_types(settings: Mapping[str, Any]) -> None:
    numbers = {"min_books": settings["min_books"], **settings["preferences"]}
    for name, value in numbers.items():
        if not isinstance(value, int | float) or not math.isfinite(value):
            raise TypeError(f'"{name}" must be a number')
    if not settings["budgets"]:
        raise TypeError('"budgets" must be a table')


def _break_run_on(text: str, sentence: Span) -> list[Span]:
    if count_words(text[sentence.start : sentence.end]) <= _LONGEST_SENTENCE:
        return [sentence]
    return [Span(*piece.span()) for piece in _PIECE_OF_RUN_ON.finditer(text, *sentence)]


def _sections(layout: Layout, lengths: np.ndarray) -> Iterator[tuple[Layout, float]]:
    """Runs of sentences, each with the share of the chapter that has passed at its end."""
    passed = lengths.cumsum() / lengths.sum()
    section_of = np.ceil(passed * np.ceil(lengths.sum() / _LONGEST_SECTION))
    for _, group in groupby(range(len(lengths)), section_of.__getitem__):
        members = list(group)
        yield layout.part(members[0], members[-1] + 1), passed[members[-1]]
