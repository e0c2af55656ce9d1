"""The coverage extractor as a `transformers` model, for training and for the Hub."""

from collections.abc import Iterable
from dataclasses import asdict, field
from typing import Any, Literal, Self

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import initialization

from chapsum.modeling.coverage.extractor import CoverageExtractor, lay_out
from chapsum.modeling.coverage.network import Backend, layer_sizes, predict
from chapsum.modeling.coverage.selection import Preferences
from chapsum.modeling.coverage.terms import (
    BOOKS,
    CHAPTERS,
    Priors,
    Terms,
    is_stem,
    priors_by_book,
    weigh_summaries,
)
from chapsum.modeling.extractor_model import (
    Example,
    ExtractorConfig,
    ExtractorModel,
    ExtractorOutput,
    LabelledChapter,
    Tensors,
)
from chapsum.modeling.selection import Summary, default_budget
from chapsum.text.spans import Span


class CoverageConfig(ExtractorConfig):
    """The coverage model's settings.

    Attributes:
        width: The size of every hidden layer.
        embedding_size: The width of a stem's vector.
        max_vocabulary: How many stems get a vector.
        min_books: In how many training books a term must occur for the model to know it.
        label_weight: The weight of the alignment labels in the loss.
        dropout: The share of each stem's and sentence's vector that training drops.
        encoder: A Hub encoder whose sentence vectors are a further input.
        preferences: How passages are weighed; see `Preferences`.
    """

    model_type = "chapsum-coverage"

    unit: Literal["sentence"] = "sentence"
    width: int = 64
    embedding_size: int = 24
    max_vocabulary: int = 6000
    min_books: int = 5
    label_weight: float = 1.0
    dropout: float = 0.3
    encoder: str | None = None
    preferences: dict[str, Any] = field(default_factory=dict)
    known_terms: int = 0
    known_words: int = 0
    encoder_size: int = 0


class CoverageModel(ExtractorModel):
    """Learns how often summaries use each term, and which sentences alignment chooses."""

    config_class = CoverageConfig
    preferences_class = Preferences
    description = (
        "It predicts how often a person's summary would use each word and pair of words, and covers those "
        "with readable passages."
    )

    def __init__(self, config: CoverageConfig) -> None:
        super().__init__(config)
        sizes = layer_sizes(config.width, config.embedding_size, config.encoder_size)
        self.layers = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
        self.embedding = nn.Embedding(config.known_words + 1, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        self.register_buffer("prior_keys", torch.zeros(config.known_terms, dtype=torch.int64))
        self.register_buffer("prior_sums", torch.zeros(config.known_terms, 4))
        self.register_buffer("embedded_keys", torch.zeros(config.known_words, dtype=torch.int64))
        self._training_books: dict[str, Priors] = {}
        self.post_init()

    @classmethod
    def from_corpus(cls, config: Any, chapters: Iterable[LabelledChapter]) -> Self:
        """A new model, with the priors of the terms that several training books share."""
        books = priors_by_book(
            (c.book, Terms.of(c.text, c.segments), c.summaries, default_budget(c.text)) for c in chapters
        )
        total = Priors.total(books.values())
        config.min_books = min(config.min_books, len(books))
        shared = total.sums[:, BOOKS] >= config.min_books
        keys, sums = total.keys[shared], total.sums[shared]
        commonest = keys[np.argsort(-sums[:, CHAPTERS], kind="stable")]
        embedded = np.sort(commonest[is_stem(commonest)][: config.max_vocabulary])
        config.known_terms, config.known_words = len(keys), len(embedded)
        config.preferences = asdict(Preferences(**config.preferences))
        if config.encoder:
            from chapsum.metrics.aligning.encoder import load_encoder

            config.encoder_size = load_encoder(config.encoder).size
        model = cls(config)
        tables = {"prior_keys": keys, "prior_sums": sums, "embedded_keys": embedded}
        model.load_state_dict({name: torch.from_numpy(table) for name, table in tables.items()}, strict=False)
        model._training_books = books
        return model

    def encode_labelled(self, chapter: LabelledChapter) -> Example:
        """The inputs, how often the summaries use each term, and the alignment labels."""
        layout, terms = lay_out(chapter.text, chapter.segments), Terms.of(chapter.text, chapter.segments)
        weights, length = weigh_summaries(chapter.summaries, CoverageExtractor.usual_budget(layout))
        term, use = terms.slots
        reached = weights @ [terms.uses(summary)[term] >= use for summary in chapter.summaries]
        return self._extractor().inputs(layout, terms, self._training_books.get(chapter.book)) | {
            "slot_term": term,
            "slot_use": use.astype(np.float32),
            "slot_reached": reached.astype(np.float32),
            "length": np.array([length], np.float32),
            "labels": chapter.mean_labels(),
        }

    def forward(self, chapters: list[Tensors]) -> ExtractorOutput:
        """Cross-entropy on whether the summaries reach each use of a term, and on the labels."""
        return ExtractorOutput(loss=torch.stack([self._loss(chapter) for chapter in chapters]).mean())

    def choose(self, text: str, segments: list[Span], example: Example, words: int) -> Summary:
        """The summary of an encoded chapter."""
        layout = lay_out(text, segments)
        return layout.summary(self._extractor().choose(layout, Terms.of(text, segments), example, words))

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """The same summary as the command line gives, which runs without torch."""
        return self._extractor().summarize(text, words)

    def _loss(self, chapter: Tensors) -> torch.Tensor:
        prediction = predict(dict(self.named_parameters()), chapter, torch_backend(self.dropout))
        # The summaries' length is given, so the network need not guess how wordy a guide is.
        log_length = chapter["length"].log()
        uses = prediction.use_logits(chapter["slot_term"], chapter["slot_use"].log(), log_length)
        loss = _cross_entropy(uses, chapter["slot_reached"])
        loss = loss + self.config.label_weight * _cross_entropy(
            prediction.salience + log_length, chapter["labels"]
        )
        return loss / (chapter["slot_reached"].sum() + 10)

    def _extractor(self) -> CoverageExtractor:
        weights = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        return CoverageExtractor(vars(self.config), weights)

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        outputs = (self.layers["stem_rate"], self.layers["pair_rate"], self.layers["salience"])
        if isinstance(module, nn.Linear) and module in outputs:
            initialization.zeros_(module.weight)  # Training starts from the priors' own guess.


def torch_backend(dropout: nn.Module) -> Backend:
    """The network's operations in torch."""
    return Backend(torch, _sum_by, lambda values, rows: values.index_select(0, rows), dropout)


def _cross_entropy(logits: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(logits.float(), shares, reduction="sum")


def _sum_by(values: torch.Tensor, groups: torch.Tensor, size: int) -> torch.Tensor:
    return values.new_zeros(size, values.shape[1]).index_add(0, groups, values)
