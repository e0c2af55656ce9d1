"""The judge, a small network written once for torch, which trains it, and numpy, which runs it.

It joins what the encoder made of the shortlist to what the scout saw, views the whole chapter, and corrects
the scout's scores. It also scores pairs of sentences, since most events take two to tell.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from chapsum.modeling.events.features import WORD_FEATURES
from chapsum.modeling.events.scout import SCOUT_FEATURES

Array = Any
# A sentence's outputs: its share of an event, whether it tells one alone, its share of a turning point,
# whether it helps to tell any, and how much of an event's wording it has. The last two only help training.
SHARE, ALONE, TURNING, MEMBER, WORDING = range(5)
# A pair's outputs: whether the two tell an event together, and whether they are about the same one.
TOGETHER, SAME = range(2)

_DILATIONS = (1, 2, 4)
_PAIR_WIDTH = 32
_PAIR_FEATURES = 8


class Backend(NamedTuple):
    """What numpy and torch spell differently."""

    xp: Any
    take: Callable[[Array, Array], Array]
    means: Callable[[Array, Array], Array]
    softmax: Callable[[Array], Array]
    dropout: Callable[[Array], Array]


def _means(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return np.add.reduceat(values, counts.cumsum() - counts) / counts[:, None].astype(np.float32)


def _softmax(values: np.ndarray) -> np.ndarray:
    raised = np.exp(values - values.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)


NUMPY = Backend(np, lambda values, rows: values[rows], _means, _softmax, lambda values: values)


class Verdict(NamedTuple):
    """The logits of every sentence, and of the pairs `first[n]` and `second[n]` of the shortlist."""

    sentences: Array
    pairs: Array


def layer_sizes(encoder_size: int, width: int) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each layer. Those whose names end in "out" start at zero."""
    return {
        "word_features_out": (WORD_FEATURES, encoder_size),
        "word_used": (encoder_size, 1),
        "meaning": (encoder_size, width),
        "meaning_out": (encoder_size, WORDING + 1),
        "features_hidden": (SCOUT_FEATURES, width),
        "features": (width, width),
        **{f"near_{step}": (3 * width, width) for step in _DILATIONS},
        **{f"near_{step}_out": (width, width) for step in _DILATIONS},
        "attend": (width, width),
        "far": (3 * width, width),
        "far_out": (width, width),
        "scores_out": (width, WORDING + 1),
        "first": (width, 2 * _PAIR_WIDTH),
        "second": (width, 2 * _PAIR_WIDTH),
        "pair_hidden": (_PAIR_FEATURES, _PAIR_WIDTH),
        "pair_hidden_out": (_PAIR_WIDTH, SAME + 1),
        "pair_features_out": (_PAIR_FEATURES, SAME + 1),
    }


class Judge:
    """The network over a model's weights."""

    def __init__(self, weights: Mapping[str, Array], backend: Backend = NUMPY) -> None:
        self._weights, self._backend = weights, backend

    def layer(self, name: str, values: Array) -> Array:
        """One linear layer."""
        return values @ self._weights[f"judge.{name}.weight"].T + self._weights[f"judge.{name}.bias"]

    def embed(self, inputs: Mapping[str, Array]) -> Array:
        """The encoder's input: each piece's embedding, and what the whole chapter shows of its word."""
        piece = inputs["read_piece"]
        vectors = self._weights["encoder_words"][piece] * self._weights["encoder_words_scale"][piece][:, None]
        return vectors + 0.1 * self.layer("word_features_out", inputs["read_features"])

    def judge(self, encoded: Array, inputs: Mapping[str, Array]) -> Verdict:
        """Score the sentences and pairs, given the encoder's vector for each piece that it read."""
        xp, take, means, _, dropout = self._backend
        meanings = self._normed(means(encoded, inputs["read_counts"]))
        # Row 0 stands for every sentence that the encoder did not read.
        known = take(xp.concatenate([xp.zeros_like(meanings[:1]), dropout(meanings)]), inputs["meaning_row"])
        features = self.layer("features", self._relu("features_hidden", inputs["scout_features"]))
        state = self._view_chapter(features + 0.5 * self.layer("meaning", known))
        logits = self.layer("scores_out", state) + 0.3 * self.layer("meaning_out", known)
        logits = logits + inputs["scout_logits"][:, None]
        return Verdict(logits, self._score_pairs(state, meanings, logits[:, SHARE], inputs))

    def _view_chapter(self, state: Array) -> Array:
        """Each sentence's vector once it has seen its neighbours, and all that is like it in the chapter."""
        xp, _, _, softmax, _ = self._backend
        for step in _DILATIONS:
            near = self._relu(f"near_{step}", self._with_neighbours(self._normed(state), step))
            state = state + self.layer(f"near_{step}_out", near)
        normed = self._normed(state)
        keys = self.layer("attend", normed - normed.mean(axis=0))
        others = -1e4 * xp.diag(xp.ones_like(keys[:, 0]))
        alike = softmax(keys @ keys.T / keys.shape[1] ** 0.5 + others) @ normed
        far = self._relu("far", xp.concatenate([normed, alike, normed * alike], axis=1))
        return self._normed(state + self.layer("far_out", far))

    def _score_pairs(self, state: Array, meanings: Array, share: Array, inputs: Mapping[str, Array]) -> Array:
        xp, take = self._backend.xp, self._backend.take
        first, second, row = inputs["first"], inputs["second"], inputs["meaning_row"] - 1
        own = self._normed(meanings - meanings.mean(axis=0))
        likeness = take((own @ own.T).reshape(-1), row[first] * len(own) + row[second]) / own.shape[1]
        features = xp.concatenate([inputs["pair_features"], 3 * likeness[:, None]], axis=1)
        left, right = take(self.layer("first", state), first), take(self.layer("second", state), second)
        summed = left[:, :_PAIR_WIDTH] + right[:, :_PAIR_WIDTH]
        product = left[:, _PAIR_WIDTH:] * right[:, _PAIR_WIDTH:]
        hidden = (0.3 * (summed + product) + self.layer("pair_hidden", features)).clip(min=0)
        learned = self.layer("pair_hidden_out", hidden) + self.layer("pair_features_out", features)
        # Learning starts from a guess: two good sentences that stand close tell an event, and the same one.
        closeness = -xp.log(1.0 * (second - first))
        both = take(share, first) + take(share, second)
        return learned + xp.stack([0.8 * both + closeness, closeness + 1.5], axis=1)

    def _relu(self, name: str, values: Array) -> Array:
        return self.layer(name, values).clip(min=0)

    def _with_neighbours(self, values: Array, step: int) -> Array:
        xp = self._backend.xp
        edge = [xp.zeros_like(values[:1])] * step
        padded = xp.concatenate([*edge, values, *edge])
        return xp.concatenate([padded[: len(values)], values, padded[2 * step :]], axis=1)

    @staticmethod
    def _normed(values: Array) -> Array:
        return values / ((values * values).mean(axis=1, keepdims=True) + 1e-6) ** 0.5
