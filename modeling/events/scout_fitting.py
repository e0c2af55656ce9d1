"""Fitting the scout: ridge regressions on words, and gradient-boosted trees."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from chapsum.errors import require
from chapsum.modeling.events.judge import SHARE, TURNING, WORDING
from chapsum.modeling.events.scout import (
    PHRASE_SCORES,
    PHRASE_SLOTS,
    damping,
    phrases,
    scout_features,
    single_pieces,
)

# Not imported by name, or transformers would demand them of everyone who loads an exported model.
lightgbm, sparse = (require(name, "pip install '.[all]'") for name in ("lightgbm", "scipy.sparse"))

Arrays = Mapping[str, np.ndarray]
_FOLDS = 4
_PIECE_PENALTY, _PHRASE_PENALTY = 30.0, 10.0
_TREES = {
    "objective": "cross_entropy",
    "learning_rate": 0.07,
    "min_data_in_leaf": 200,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def fit_scout(
    chapters: Sequence[Arrays], books: Sequence[str], embeddings: np.ndarray, trees: int, depth: int
) -> tuple[dict[str, np.ndarray], dict[str, Arrays]]:
    """The scout's weights, and for each book those of a scout that has not seen it.

    The trees and the judge learn from the latter's scores, which are no better than a new book's will be.
    """
    folds = {book: number % _FOLDS for number, book in enumerate(sorted(set(books)))}
    fold = np.repeat([folds[book] for book in books], [len(chapter["wanted"]) for chapter in chapters])
    # The last scout sees all. So does the only one of a corpus of one book.
    seen = {n: (fold != n) | (len(folds) == 1) for n in (*sorted(set(folds.values())), _FOLDS)}
    words = _WordScores(chapters, embeddings)
    scouts = {number: words.fit(rows) for number, rows in seen.items()}
    features = np.concatenate(
        [scout_features(chapter, scouts[folds[book]]) for chapter, book in zip(chapters, books, strict=True)]
    )
    share = np.concatenate([chapter["wanted"][:, SHARE] for chapter in chapters])
    for number, rows in seen.items():
        scouts[number] |= _fit_trees(features[rows], share[rows], trees, depth)
    return scouts[_FOLDS], {book: scouts[number] for book, number in folds.items()}


class _WordScores:
    """What words say beyond the sentence's other features."""

    def __init__(self, chapters: Sequence[Arrays], embeddings: np.ndarray) -> None:
        self._embeddings = embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True).clip(min=1e-6)
        pieces = sparse.vstack([_counts(c, *single_pieces(c), len(embeddings)) for c in chapters])
        self._meanings = pieces @ self._embeddings
        self._phrases = sparse.vstack([_counts(c, *phrases(c), PHRASE_SLOTS) for c in chapters]).tocsr()
        wanted = np.concatenate([chapter["wanted"] for chapter in chapters])
        neighbours = [np.roll(wanted[:, SHARE], step) for step in (1, -1)]
        targets = np.column_stack([wanted[:, [SHARE, TURNING, WORDING]], *neighbours])
        others = np.concatenate([chapter["sentence_features"] for chapter in chapters])
        others = np.column_stack([others, np.ones_like(others[:, 0])])
        self._targets = targets - others @ _ridge(others, targets, 1.0)

    def fit(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """A piece's scores follow from its embedding, so an unseen word is scored as its likes are."""
        meanings, targets, counts = self._meanings[rows], self._targets[rows], self._phrases[rows]
        direction = _ridge(meanings, targets, _PIECE_PENALTY)
        left = (targets - meanings @ direction).T[:PHRASE_SCORES]
        by_phrase = [
            sparse.linalg.lsqr(counts, column, damp=_PHRASE_PENALTY**0.5, iter_lim=25)[0] for column in left
        ]
        return {
            "scout_pieces": self._embeddings @ direction,
            "scout_phrases": np.stack(by_phrase, axis=1, dtype=np.float32),
        }


def _counts(chapter: Arrays, sentence: np.ndarray, column: np.ndarray, size: int) -> Any:
    values = damping(chapter)[sentence].astype(np.float32)
    return sparse.csr_array((values, (sentence, column)), (len(chapter["piece_counts"]), size))


def _ridge(inputs: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    squares = inputs.T @ inputs + penalty * np.eye(inputs.shape[1])
    return np.linalg.solve(squares, inputs.T @ targets).astype(np.float32)


def _fit_trees(features: np.ndarray, share: np.ndarray, trees: int, depth: int) -> dict[str, np.ndarray]:
    settings = _TREES | {"max_depth": depth, "num_leaves": 2**depth}
    fitted = lightgbm.train(settings, lightgbm.Dataset(features, share), trees)
    splits = 2**depth - 1
    columns, thresholds = np.zeros((trees, splits), np.int64), np.zeros((trees, splits), np.float32)
    leaves = np.zeros((trees, splits + 1), np.float32)

    def store(tree: int, at: int, node: dict[str, Any]) -> None:
        """A leaf above the last level is repeated below itself."""
        if at >= splits:
            leaves[tree, at - splits] = node["leaf_value"]
            return
        columns[tree, at], thresholds[tree, at] = node.get("split_feature", 0), node.get("threshold", 0)
        store(tree, 2 * at + 1, node.get("left_child", node))
        store(tree, 2 * at + 2, node.get("right_child", node))

    for number, tree in enumerate(fitted.dump_model()["tree_info"]):
        store(number, 0, tree["tree_structure"])
    return {"scout_split_features": columns, "scout_thresholds": thresholds, "scout_leaves": leaves}
