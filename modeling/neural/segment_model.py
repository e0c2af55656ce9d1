"""What the paper's three extractors share: word embeddings in, a ranking of the segments out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import field
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from chapsum.modeling.extractor_model import (
    Example,
    ExtractorConfig,
    ExtractorModel,
    ExtractorOutput,
    LabelledChapter,
    Tensors,
)
from chapsum.modeling.selection import Summary, default_budget, select, select_in_context
from chapsum.text.segments import paragraphs, sentences
from chapsum.text.spans import Span
from chapsum.text.speech import quotations
from chapsum.text.units import to_units
from chapsum.text.word_arrays import WordArrays, locate, number_words
from chapsum.text.words import STOP_WORDS, stem, tokenize

UNKNOWN = 0
ROLES = 6


class SegmentConfig(ExtractorConfig):
    """Settings of the paper's extractors.

    Attributes:
        vocabulary: The known words; word `i` has the id `i + 1`. Training fills it.
        max_vocabulary: How many words training keeps.
        min_books: In how many training books a word must occur, which leaves out their casts.
        embedding_size: The width of a word's vector.
        word_roles: Whether a word's vector also tells its role in the chapter. Not in the paper.
        parser: The parser that cut the training constituents, and so cuts new text. None means spaCy.
    """

    vocabulary: list[str] = field(default_factory=list)
    max_vocabulary: int = 30000
    min_books: int = 4
    embedding_size: int = 128
    word_roles: bool = False
    parser: Literal["spacy", "bllip"] | None = None


class SegmentModel(ExtractorModel):
    """Scores each segment of a chapter. Subclasses add their layers and `logits`."""

    def __init__(self, config: SegmentConfig) -> None:
        super().__init__(config)
        self.embedding = nn.Embedding(len(config.vocabulary) + 1, config.embedding_size)
        self.roles = nn.Linear(ROLES, config.embedding_size, bias=False) if config.word_roles else None

    @classmethod
    def from_corpus(cls, config: Any, chapters: Iterable[LabelledChapter]) -> Self:
        """A new model that knows the commonest words of those that several books use."""
        by_book: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for chapter in chapters:
            by_book[chapter.book].update(tokenize(chapter.text))
        books = Counter(word for counts in by_book.values() for word in counts)
        enough = min(config.min_books, len(by_book))
        total: Counter[str] = Counter()
        for counts in by_book.values():
            total.update(counts)
        config.vocabulary = [word for word, _ in total.most_common() if books[word] >= enough]
        del config.vocabulary[config.max_vocabulary :]
        return cls(config)

    def encode(self, text: str, segments: list[Span]) -> Example:
        """Word ids, and the number of words in each segment."""
        words = WordArrays.of(text, segments)
        example = {
            "words": np.array([self._ids.get(token, UNKNOWN) for token in words.tokens], np.int64),
            "lengths": np.bincount(words.segment, minlength=len(segments)),
        }
        return example | ({"roles": _roles(text, words).ravel()} if self.config.word_roles else {})

    def encode_labelled(self, chapter: LabelledChapter) -> Example:
        """A chapter is read once, against the mean of its references' labels."""
        return self.encode(chapter.text, chapter.segments) | {"labels": chapter.mean_labels()}

    def forward(self, chapters: list[Tensors]) -> ExtractorOutput:
        """Binary cross-entropy, averaged within each chapter and then over the chapters."""
        logits = self.logits(chapters).float()
        losses = [
            functional.binary_cross_entropy_with_logits(row[: len(chapter["labels"])], chapter["labels"])
            for row, chapter in zip(logits, chapters, strict=True)
        ]
        return ExtractorOutput(loss=torch.stack(losses).mean())

    def logits(self, chapters: list[Tensors]) -> torch.Tensor:
        """A score for each segment, as `[chapter, segment]`."""
        raise NotImplementedError

    def rank(self, chapter: Tensors) -> Iterator[int]:
        """The segments' indices, best first."""
        return iter(self.logits([chapter])[0].argsort(descending=True, stable=True).tolist())

    @torch.no_grad()
    def choose(
        self, text: str, segments: list[Span], example: Example, words: int, in_context: bool = False
    ) -> Summary:
        """The best segments until the budget is reached: bare, or each within its sentence."""
        chapter = {name: torch.tensor(values, device=self.device) for name, values in example.items()}
        best_first = (segments[index] for index in self.rank(chapter))
        if in_context:
            return select_in_context(text, best_first, sentences(text), words)
        return select(text, best_first, words)

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Extract about `words` words, or as many as the model's table gives for the chapter's length."""
        return self._summarize(text, words, in_context=False)

    def summarize_in_context(self, text: str, words: int | None = None) -> Summary:
        """Like `summarize`, with each constituent shown in its sentence, all of which counts as spent."""
        return self._summarize(text, words, in_context=True)

    def _summarize(self, text: str, words: int | None, in_context: bool) -> Summary:
        segments = to_units(text, sentences(text), self.config.unit, self.config.parser or "spacy")
        if not segments:
            return Summary((), ())
        words = words or default_budget(text, self.config.budgets)
        return self.choose(text, segments, self.encode(text, segments), words, in_context)

    def embed(self, chapters: list[Tensors]) -> tuple[torch.Tensor, torch.Tensor]:
        """The vectors of all words of a batch in one run, and the length of each segment in it."""
        vectors = self.embedding(_joined(chapters, "words"))
        if self.roles is not None:
            vectors = vectors + self.roles(_joined(chapters, "roles").view(-1, ROLES))
        return vectors, _joined(chapters, "lengths")

    def average_words(self, chapters: list[Tensors]) -> tuple[torch.Tensor, torch.Tensor]:
        """Each segment as the mean of its words, in the form of `by_chapter`."""
        vectors, lengths = self.embed(chapters)
        words = torch.arange(len(vectors), device=vectors.device)
        return by_chapter(functional.embedding_bag(words, vectors, lengths.cumsum(0) - lengths), chapters)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.config.vocabulary, UNKNOWN + 1)}


def by_chapter(segments: torch.Tensor, chapters: list[Tensors]) -> tuple[torch.Tensor, torch.Tensor]:
    """Segment vectors padded to `[chapter, segment, width]`, and the mask of the real ones."""
    counts = [len(chapter["lengths"]) for chapter in chapters]
    mask = torch.arange(max(counts)) < torch.tensor(counts)[:, None]
    return pad_sequence(list(segments.split(counts)), batch_first=True), mask.to(segments.device)


def _joined(chapters: list[Tensors], name: str) -> torch.Tensor:
    return torch.cat([chapter[name] for chapter in chapters])


def _roles(text: str, words: WordArrays) -> np.ndarray:
    terms, _ = number_words(map(stem, words.tokens))
    counts = np.bincount(terms)
    content = np.array([token not in STOP_WORDS for token in words.tokens])
    name = (np.bincount(terms, words.capital & ~words.opens_segment) / counts)[terms] * content
    repeated = np.log(counts[terms]) * content
    first_use = np.zeros(len(terms))
    first_use[np.unique(terms, return_index=True)[1]] = 1
    spoken = locate(words.start, quotations(text, paragraphs(text))) >= 0
    return np.stack(
        [content, name, repeated, name * repeated, first_use * repeated, spoken], 1, dtype=np.float32
    )
