"""From the scout's findings to the arrays that the encoder and the judge read."""

from collections.abc import Mapping

import numpy as np

from chapsum.modeling.events.encoder import windows
from chapsum.modeling.events.features import table
from chapsum.modeling.events.scout import scout_features, scout_logits, shortlist


def brief(
    inputs: Mapping[str, np.ndarray], scout: Mapping[str, np.ndarray], lengths: np.ndarray, words: float
) -> dict[str, np.ndarray]:
    """Shortlist about `words` words, and lay out their pieces. `lengths` are the sentences', in words."""
    features = scout_features(inputs, scout)
    logits = scout_logits(features, scout)
    listed = shortlist(logits, lengths, words)
    row = np.zeros(len(lengths), np.int64)
    row[listed] = 1 + np.arange(len(listed))
    piece_row = np.repeat(row, inputs["piece_counts"])
    ends_sentence = np.isin(
        np.arange(len(piece_row)), inputs["piece_counts"].cumsum() - 1, assume_unique=True
    )
    read = np.flatnonzero((piece_row > 0) & (inputs["piece_read"] | ends_sentence))
    counts = np.bincount(piece_row[read])[1:]
    first, second = (listed[side] for side in np.triu_indices(len(listed), 1))
    return {
        "scout_features": features,
        "scout_logits": logits,
        "meaning_row": row,
        "read_piece": inputs["piece"][read],
        "read_word": inputs["piece_word"][read],
        "read_features": inputs["piece_features"][read],
        "read_counts": counts,
        "windows": np.array(windows(counts)),
        "first": first,
        "second": second,
        "pair_features": table(_pair_features(first, second, inputs)),
    }


def _pair_features(
    first: np.ndarray, second: np.ndarray, inputs: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    gap, paragraphs = second - first, inputs["paragraph"][second] - inputs["paragraph"][first]
    return {
        "neighbours": gap == 1,
        "in one paragraph": paragraphs == 0,
        "in neighbouring paragraphs": paragraphs == 1,
        "closeness": 1 / gap,
        "distance": np.log(gap) / 2 - 1,
        "distance as a share": gap / len(inputs["paragraph"]),
        "shared words": 5 * (inputs["sketch"] @ inputs["sketch"].T)[first, second],
    }
