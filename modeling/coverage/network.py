"""The coverage model's network, written once for torch, which trains it, and numpy, which starts at once.

Stems describe the sentences that they stand in; sentences, read with their neighbours, get a salience; and
the salience of its sentences then tells how often a summary will use a stem or a pair.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from chapsum.modeling.coverage.features import PAIR_FEATURES, SENTENCE_FEATURES, STEM_FEATURES

Array = Any
_POOLED = 16


class Prediction(NamedTuple):
    """For each term, the log of its uses in a summary and how sure that is; for each sentence, a logit."""

    log_rates: Array
    sharpness: Array
    salience: Array

    def use_logits(self, term: Array, log_use: Array, log_length: Array) -> Array:
        """The logit that a summary of some length, in usual budgets, uses a term at least so many times."""
        return self.sharpness[term] * (self.log_rates[term] + log_length - log_use)


@dataclass(frozen=True)
class Backend:
    """The few operations that numpy and torch spell differently."""

    module: Any
    sum_by: Callable[[Array, Array, int], Array]
    take: Callable[[Array, Array], Array]
    dropout: Callable[[Array], Array]


def layer_sizes(width: int, embedding_size: int, encoder_size: int) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each linear layer."""
    return {
        "stem": (STEM_FEATURES + embedding_size, width),
        "word": (width, 3 * width),
        "spoken": (1, width),
        "sentence": (width + SENTENCE_FEATURES, width),
        **({"meaning": (2 * encoder_size, width)} if encoder_size else {}),
        "context": (4 * width, width),
        "salience": (width, 1),
        "word_out": (width, _POOLED),
        "sentence_out": (width, _POOLED),
        "stem_in_context": (width + _POOLED + 1, width),
        "stem_hidden": (width, width),
        "stem_rate": (width, 2),
        "pair_sides": (width, 2 * width),
        "pair": (PAIR_FEATURES + 1, width),
        "pair_rate": (width, 2),
    }


def check_weights(weights: Mapping[str, np.ndarray]) -> None:
    """Raise KeyError for a layer that is missing, and TypeError for one that does not fit the others."""
    meaning = weights.get("layers.meaning.weight")
    encoder_size = 0 if meaning is None else meaning.shape[-1] // 2
    sizes = layer_sizes(weights["layers.stem.bias"].size, weights["embedding.weight"].shape[-1], encoder_size)
    for name, (inputs, outputs) in sizes.items():
        found = (weights[f"layers.{name}.weight"].shape, weights[f"layers.{name}.bias"].shape)
        if found != ((outputs, inputs), (outputs,)):
            raise TypeError(f"the layer {name} has the wrong size")
    if len(weights["embedding.weight"]) != len(weights["embedded_keys"]) + 1:
        raise TypeError("the embedding has the wrong size")


def predict(weights: Mapping[str, Array], chapter: Mapping[str, Array], backend: Backend) -> Prediction:
    """Run the network on the arrays of `chapter_inputs`."""
    xp, sum_by, take = backend.module, backend.sum_by, backend.take

    def linear(name: str, *inputs: Array) -> Array:
        joined = xp.concatenate(inputs, axis=1) if len(inputs) > 1 else inputs[0]
        return joined @ weights[f"layers.{name}.weight"].T + weights[f"layers.{name}.bias"]

    def mean_by(values: Array, groups: Array, size: int) -> Array:
        return sum_by(values, groups, size) / sum_by(xp.ones_like(values[:, :1]), groups, size).clip(min=1)

    stem_features = chapter["stem_features"].reshape(-1, STEM_FEATURES)
    pair_features = chapter["pair_features"].reshape(-1, PAIR_FEATURES)
    sentence_features = chapter["sentence_features"].reshape(-1, SENTENCE_FEATURES)
    term, sentence = chapter["word_term"], chapter["word_sentence"]

    vectors = backend.dropout(take(weights["embedding.weight"], chapter["stem_ids"]))
    stems = _relu(linear("stem", stem_features, vectors))
    width = stems.shape[1]
    sides = linear("word", stems)
    words = _relu(
        take(sides[:, :width], term)
        + take(sides[:, width : 2 * width], xp.roll(term, 1, 0))
        + take(sides[:, 2 * width :], xp.roll(term, -1, 0))
        + linear("spoken", chapter["word_spoken"][:, None])
    )

    sentences = linear("sentence", mean_by(words, sentence, len(sentence_features)), sentence_features)
    if "meaning" in chapter:
        meaning = chapter["meaning"].reshape(len(sentences), -1) * 10
        sentences = sentences + linear("meaning", backend.dropout(meaning), meaning * meaning.mean(0))
    sentences = _relu(sentences)
    neighbours = (
        xp.roll(sentences, 1, 0),
        xp.roll(sentences, -1, 0),
        xp.zeros_like(sentences) + sentences.mean(0),
    )
    sentences = sentences + _relu(linear("context", sentences, *neighbours))
    salience = linear("salience", sentences) - 2
    chance = (1 + xp.tanh(salience / 2)) / 2

    places = mean_by(
        linear("word_out", words) + take(linear("sentence_out", sentences), sentence), term, len(stems)
    )
    reach = xp.log(sum_by(take(chance, sentence), term, len(stems)) + 0.01)
    stems = _relu(linear("stem_in_context", stems, places, reach))
    stems = stems + _relu(linear("stem_hidden", stems))

    sides = linear("pair_sides", stems)
    reach = xp.log(
        sum_by(take(chance, chapter["pair_sentence"]), chapter["pair_term"], len(pair_features)) + 0.01
    )
    pairs = _relu(
        take(sides[:, :width], chapter["pair_first"])
        + take(sides[:, width:], chapter["pair_second"])
        + linear("pair", pair_features, reach)
    )
    terms = xp.concatenate([linear("stem_rate", stems), linear("pair_rate", pairs)])
    guess = xp.concatenate([stem_features[:, 0], pair_features[:, 0]])
    return Prediction(guess + terms[:, 0], 1.2 * xp.exp(terms[:, 1]), salience[:, 0])


def _relu(values: Array) -> Array:
    return values.clip(min=0) if isinstance(values, np.ndarray) else values.relu()


def _sum_by(values: np.ndarray, groups: np.ndarray, size: int) -> np.ndarray:
    width = values.shape[1]
    cells = (groups[:, None] * width + np.arange(width)).ravel()
    return np.bincount(cells, values.ravel(), size * width).reshape(size, width).astype(values.dtype)


NUMPY = Backend(np, _sum_by, lambda values, rows: values[rows], lambda values: values)
