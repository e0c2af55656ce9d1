"""The scout, which skims every sentence cheaply and draws up a shortlist for the encoder.

Linear models score a sentence's words. Trees weigh those scores with the sentence's place in the chapter.
"""

from collections.abc import Mapping

import numpy as np

from chapsum.modeling.events.features import LENGTH, NAMES, NEW_WORDS, SPEECH, SPOKEN, table

PHRASE_SLOTS = 2**18
# What the word scores predict. Single pieces give all five, and phrases improve the first two.
SHARE, TURNING, WORDING, SHARE_BEFORE, SHARE_AFTER = range(5)
PHRASE_SCORES = 2
SCOUT_FEATURES = 60

_SCALE = 20  # Word scores are small numbers, and the judge wants inputs near 1.
_FAR = 10
_LENGTH_POWER = 0.7
_MULTIPLIER, _PRIME = 2654435761, 4294967291


def phrases(inputs: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's distinct phrases, as the sentence and the phrase's slot.

    A phrase is a piece alone, a piece in or out of speech, or a piece with the one before.
    """
    piece, sentence = inputs["piece"], _sentence_of(inputs)
    before = np.where(np.diff(sentence, prepend=-1) > 0, 0, np.roll(piece, 1))
    contexts = [np.zeros_like(piece), 1 + inputs["piece_features"][:, SPOKEN].astype(np.int64), 3 + before]
    keys = (np.concatenate(contexts) * _MULTIPLIER % _PRIME + np.tile(piece, 3) * 40503) % _PRIME
    return _distinct(np.tile(sentence, 3), keys * 31 % _PRIME % PHRASE_SLOTS, PHRASE_SLOTS)


def single_pieces(inputs: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's distinct pieces, as the sentence and the piece."""
    return _distinct(_sentence_of(inputs), inputs["piece"], inputs["piece"].max() + 1)


def damping(inputs: Mapping[str, np.ndarray]) -> np.ndarray:
    """What each word of a sentence counts for, so that a long sentence does not win by its length."""
    return 1 / np.sqrt(inputs["piece_counts"] + 10)


def _sentence_of(inputs: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.repeat(np.arange(len(inputs["piece_counts"])), inputs["piece_counts"])


def _distinct(sentence: np.ndarray, item: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    cells = np.sort(sentence * size + item)
    return np.divmod(cells[np.diff(cells, prepend=-1) > 0], size)


def scout_features(inputs: Mapping[str, np.ndarray], weights: Mapping[str, np.ndarray]) -> np.ndarray:
    """The sentences' own features, their word scores, and what surrounds them."""

    def scores(name: str, sentence: np.ndarray, row: np.ndarray) -> np.ndarray:
        starts = np.flatnonzero(np.diff(sentence, prepend=-1))
        return _SCALE * np.add.reduceat(weights[name][row], starts) * damping(inputs)[:, None]

    own = inputs["sentence_features"]
    by_piece = scores("scout_pieces", *single_pieces(inputs))
    by_phrase = by_piece[:, :PHRASE_SCORES] + scores("scout_phrases", *phrases(inputs))
    share = by_phrase[:, SHARE]
    shown = np.column_stack([share, by_piece[:, WORDING], own[:, [LENGTH, SPEECH, NAMES, NEW_WORDS]]])
    before = np.pad(np.column_stack([shown, by_piece[:, SHARE_AFTER]]), ((1, 0), (0, 0)))[:-1]
    after = np.pad(np.column_stack([shown, by_piece[:, SHARE_BEFORE]]), ((0, 1), (0, 0)))[1:]
    standing = table(_standing(share, inputs))
    return np.concatenate([own, by_piece, by_phrase, before, after, standing], axis=1, dtype=np.float32)


def _standing(share: np.ndarray, inputs: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """How a sentence's word score compares with those around it, and with those of the sentences like it."""
    here, speech = np.arange(len(share)), inputs["sentence_features"][:, SPEECH]
    distance = np.abs(here[:, None] - here).astype(np.float32)
    near, wide = (np.exp(-distance.clip(max=30 * reach) / reach) for reach in (2, 8))
    paragraph = inputs["paragraph"] - inputs["paragraph"].min()
    of_paragraph = (np.bincount(paragraph, share) / np.bincount(paragraph).clip(min=1))[paragraph]
    rank = (-share).argsort(kind="stable").argsort()
    likeness = inputs["sketch"] @ inputs["sketch"].T * (distance > 0)
    promise = np.exp(0.75 * (share - share.max()))
    return {
        "score nearby": near @ share / near.sum(axis=1),
        "score around": wide @ share / wide.sum(axis=1),
        "speech nearby": near @ speech / near.sum(axis=1),
        "speech around": wide @ speech / wide.sum(axis=1),
        "paragraph's score": of_paragraph,
        "score over the paragraph's": share - of_paragraph,
        "score over the chapter's": share - share.mean(),
        "rank as a share": rank / len(share),
        "rank": np.log1p(rank) / 2 - 2,
        "closest likeness": 3 * likeness.max(axis=1),
        "closest likeness far off": 3 * (likeness * (distance > _FAR)).max(axis=1),
        "likeness to the promising": 30 * likeness @ promise / promise.sum(),
    }


def scout_logits(features: np.ndarray, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    """The trees' logit of each sentence's share. Trees are full: node n has the children 2n+1 and 2n+2."""
    trees, splits = weights["scout_split_features"].shape
    columns, thresholds = weights["scout_split_features"].ravel(), weights["scout_thresholds"].ravel()
    roots, rows = np.arange(trees) * splits, np.arange(len(features))[:, None] * features.shape[1]
    node = np.zeros((len(features), trees), np.int64)
    for _ in range(splits.bit_length()):
        at = roots + node
        node = 2 * node + 1 + (features.take(rows + columns.take(at)) > thresholds.take(at))
    return weights["scout_leaves"].take(np.arange(trees) * (splits + 1) + node - splits).sum(axis=1)


def shortlist(logits: np.ndarray, lengths: np.ndarray, words: float) -> np.ndarray:
    """The sentences that promise most for their length, `words` words of them, in the chapter's order."""
    best_first = np.argsort(_LENGTH_POWER * np.log(lengths + 2) - logits, kind="stable")
    before = lengths[best_first].cumsum() - lengths[best_first]
    return np.sort(best_first[before < words])
