"""What training the judge and the encoder minimizes."""

import torch
from torch import nn
from torch.nn import functional

from chapsum.modeling.events.features import CONTENT
from chapsum.modeling.events.judge import (
    ALONE,
    MEMBER,
    SAME,
    SHARE,
    TOGETHER,
    TURNING,
    WORDING,
    Backend,
    Verdict,
)
from chapsum.modeling.extractor_model import Tensors

_SENTENCE_WEIGHTS = {SHARE: 2.0, ALONE: 1.0, TURNING: 1.5, MEMBER: 0.5, WORDING: 0.5}
_SAME_WEIGHT = 0.1
_WORD_WEIGHT = 0.1
# A chapter's loss is a sum, since it has about as many events whatever its length.
_USUAL_SUM = 100


def chapter_loss(verdict: Verdict, word_logits: torch.Tensor, chapter: Tensors) -> torch.Tensor:
    """`word_logits` say of each piece that was read whether the events' own texts use its word."""
    wanted, first, second = chapter["wanted"], chapter["first"], chapter["second"]
    by_output = _cross_entropy(verdict.sentences, wanted).sum(dim=0)
    loss = sum(weight * by_output[output] for output, weight in _SENTENCE_WEIGHTS.items())

    together = wanted.new_zeros(len(wanted), len(wanted))
    together[chapter["told_first"].long(), chapter["told_second"].long()] = chapter["told_worth"].float()
    loss += _cross_entropy(verdict.pairs[:, TOGETHER], together[first, second]).sum()

    same = (chapter["event_of"][first] * chapter["event_of"][second]).amax(dim=1)
    both_tell = wanted[first, MEMBER] * wanted[second, MEMBER]
    loss += _SAME_WEIGHT * (both_tell * _cross_entropy(verdict.pairs[:, SAME], same)).sum()

    content = chapter["read_features"][:, CONTENT]
    loss += _WORD_WEIGHT * (content * _cross_entropy(word_logits, chapter["read_used"])).sum()
    return loss / _USUAL_SUM


def torch_backend(dropout: nn.Module) -> Backend:
    """The judge's operations in torch."""
    return Backend(torch, lambda v, rows: v.index_select(0, rows), _means, lambda v: v.softmax(-1), dropout)


def _means(values: torch.Tensor, counts: torch.Tensor) -> torch.Tensor:
    sums = values.new_zeros(len(counts), values.shape[1]).index_add(
        0, torch.repeat_interleave(counts), values
    )
    return sums / counts[:, None]


def _cross_entropy(logits: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(logits.float(), shares, reduction="none")
