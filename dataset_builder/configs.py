"""The configs, and the columns that each takes from a built pair."""

from dataclasses import dataclass

_PAIR = (
    *("id", "book", "gutenberg_id", "source", "url", "text", "target_words"),
    *("chapter_words", "summary_words", "word_overlap", "fits_better"),
)
PROVENANCE = ("metric", "method", "unit", "encoder", "parser", "chapsum_version")
_LABELS = ("spans", "labels", "order", *PROVENANCE)


@dataclass(frozen=True)
class Config:
    """A view of the pairs. Its columns are listed, so no summary gets into one by default."""

    description: str
    columns: tuple[str, ...]
    unit: str | None = None


CONFIGS = {
    "pairs": Config("Chapters and their summaries", (*_PAIR, "summary")),
    "sentences": Config(
        "Pairs with a label for each sentence", (*_PAIR, "summary", "segments", *_LABELS), "sentence"
    ),
    "constituents": Config(
        "Pairs with a label for each constituent", (*_PAIR, "summary", "segments", *_LABELS), "constituent"
    ),
    "labels": Config("Chapters and labels without the summaries", (*_PAIR, *_LABELS), "sentence"),
}
DEFAULT_CONFIGS = ("pairs", "sentences", "labels")
