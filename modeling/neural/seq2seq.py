"""K: the sequence-to-sequence extractor with attention of Kedzie et al. (2018)."""

import torch
from torch import nn
from torch.nn import functional

from chapsum.modeling.extractor_model import Tensors
from chapsum.modeling.neural.recurrent import TwoWayRecurrent
from chapsum.modeling.neural.segment_model import SegmentConfig, SegmentModel


class Seq2SeqConfig(SegmentConfig):
    """K's sizes: the GRUs' units in each direction, and those of the layer before the logit."""

    model_type = "chapsum-seq2seq"

    embedding_size: int = 200
    hidden_size: int = 300
    classifier_size: int = 100
    dropout: float = 0.25


class Seq2SeqModel(SegmentModel):
    """An encoder and a decoder read the same averaged segments; the decoder attends to the encoder."""

    config_class = Seq2SeqConfig
    description = (
        "It is the sequence-to-sequence extractor of Kedzie et al. (2018), as Ladhak et al. (2020) use it."
    )

    def __init__(self, config: Seq2SeqConfig) -> None:
        super().__init__(config)
        self.dropout = nn.Dropout(config.dropout)
        self.encoder = TwoWayRecurrent(nn.GRU, config.embedding_size, config.hidden_size)
        self.decoder = TwoWayRecurrent(nn.GRU, config.embedding_size, config.hidden_size)
        self.start = nn.Parameter(torch.empty(config.embedding_size))
        self.classifier = nn.Sequential(
            nn.Linear(4 * config.hidden_size, config.classifier_size),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(config.classifier_size, 1),
        )
        self.post_init()

    def logits(self, chapters: list[Tensors]) -> torch.Tensor:
        """A score for each segment."""
        segments, mask = self.average_words(chapters)
        segments = self.dropout(segments)
        encoded = self.encoder(segments, mask)
        ahead, back = encoded.chunk(2, dim=-1)
        final = torch.stack([ahead[torch.arange(len(mask)), mask.sum(1) - 1], back[:, 0]])
        started = torch.cat([self.start.expand(len(mask), 1, -1), segments], dim=1)
        decoded = self.decoder(started, functional.pad(mask, (1, 0), value=True), final)[:, 1:]
        memory = encoded[:, None]
        attended = functional.scaled_dot_product_attention(
            decoded[:, None], memory, memory, attn_mask=mask[:, None, None], scale=1.0
        )
        return self.classifier(self.dropout(torch.cat([decoded, attended[:, 0]], dim=-1))).squeeze(-1)
