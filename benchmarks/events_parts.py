"""What each part of the events model is worth, and what more labels are worth, on validation.

events_parts.py parts DATA [MODEL]
events_parts.py labels DATA [MODEL]

DATA is what `chapsum train events --data` takes.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from results import write_table

from chapsum.modeling.events.chapter import word_counts
from chapsum.modeling.events.model import labelled_inputs
from chapsum.modeling.events.pieces import Vocabulary
from chapsum.modeling.events.scores import ScoredChapter
from chapsum.modeling.events.scout import scout_features, scout_logits
from chapsum.modeling.events.scout_fitting import fit_scout
from chapsum.modeling.events.selection import choose_sentences
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.selection import Summary
from chapsum.training.event_data import open_events

SCORES = {"events_all": "all events", "events_main": "main events", "events_turning": "turning points"}


class Bench:
    """The validation chapters, and a model."""

    def __init__(self, data: str, model: str = "events") -> None:
        self.name, (_, self.load) = model, open_events(data)
        self.model, self.split = load_extractor(model), self.load("validation")
        self.vocabulary = Vocabulary.stored(self.model.weights)
        self.chapters = list(self.split)
        self.inputs = [labelled_inputs(chapter, self.vocabulary) for chapter in self.chapters]

    def row(self, name: str, scored: Sequence[ScoredChapter], **changes: float) -> list[str]:
        """The scores and the length of the summaries, with some preferences changed."""
        counts, written, preferences = [], 0, replace(self.model.preferences, **changes)
        for chapter, scores, budget in zip(self.chapters, scored, self.split.budgets, strict=True):
            spans = choose_sentences(chapter.text, scores, budget, preferences)
            counts.append(self.split.score(chapter, Summary.from_spans(chapter.text, spans).text))
            written += word_counts(chapter.text, spans).sum()
        pooled = self.split.pool(counts)
        return [
            name,
            *(f"{pooled[score]:.1f}" for score in SCORES),
            f"{written / sum(self.split.budgets):.2f}",
        ]

    def by_model(self, shortlist: float) -> list[ScoredChapter]:
        """The whole model's scores, with a shortlist of so many budgets."""
        model = load_extractor(self.name)
        model.shortlist = shortlist
        return [model.score(chapter.text) for chapter in self.chapters]

    def by_scout(self, scout: Mapping[str, np.ndarray]) -> list[ScoredChapter]:
        """A scout's own scores."""
        scored = []
        for chapter, inputs in zip(self.chapters, self.inputs, strict=True):
            share = 1 / (1 + np.exp(-scout_logits(scout_features(inputs, scout), scout)))
            flaws = inputs["flaws"].tolist()
            scored.append(ScoredChapter(chapter.segments, share, 0 * share, 0 * share, (), (), flaws))
        return scored


def parts(bench: Bench) -> list[list[str]]:
    """Turn off one part at a time."""
    usual = bench.model.shortlist
    scored = bench.by_model(usual)
    singly = [replace(chapter, pairs=(), same=()) for chapter in scored]
    return [
        bench.row("The model as it ships", scored),
        bench.row("Without choosing pairs together", [replace(chapter, pairs=()) for chapter in scored]),
        bench.row("Without avoiding an event that is told already", scored, repeat=0),
        bench.row("Without both: each sentence by its own score", singly),
        bench.row("Without the preference for what can be made clear", scored, unclear=1, lead_in=1),
        bench.row("The scout alone, with no encoder and no judge", bench.by_scout(bench.model.weights)),
        bench.row("With half the shortlist", bench.by_model(usual / 2)),
        bench.row("With twice the shortlist", bench.by_model(usual * 2)),
    ]


def labels(bench: Bench) -> list[list[str]]:
    """Fit the scout to ever more of the training books."""
    chapters = list(bench.load("train"))
    inputs = [labelled_inputs(chapter, bench.vocabulary) for chapter in chapters]
    books, embeddings = sorted({c.book for c in chapters}), bench.model.weights["encoder_words"]
    trees, splits = bench.model.weights["scout_split_features"].shape
    rows = []
    for step in (8, 4, 2, 1):
        kept = [index for index, chapter in enumerate(chapters) if chapter.book in books[::step]]
        examples, their_books = [inputs[i] for i in kept], [chapters[i].book for i in kept]
        scout, _ = fit_scout(examples, their_books, embeddings.astype(np.float32), trees, splits.bit_length())
        rows.append(bench.row(f"{len(kept):,} chapters of {len(books[::step])} books", bench.by_scout(scout)))
    return rows


if __name__ == "__main__":
    tables: dict[str, Callable[[Bench], list[list[str]]]] = {"parts": parts, "labels": labels}
    if not sys.argv[2:] or sys.argv[1] not in tables:
        sys.exit(__doc__)
    rows = tables[sys.argv[1]](Bench(*sys.argv[2:]))
    write_table("events-model.md", sys.argv[1], ["", *SCORES.values(), "length"], rows)
