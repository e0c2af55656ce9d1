"""The `datasets` builder: one row for each pair, judged by the rules and aligned once for each unit."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import Any

import datasets
import multiprocess
from datasets import List, Value

from chapsum.dataset_builder.configs import PROVENANCE
from chapsum.dataset_builder.corpus import Chapter
from chapsum.dataset_builder.mismatch import BookIndex
from chapsum.dataset_builder.rules import Drop, Rules
from chapsum.dataset_builder.splits import Staged
from chapsum.metrics.aligning.alignment import Aligner
from chapsum.metrics.aligning.similarity import LEXICAL
from chapsum.modeling.selection import default_budget
from chapsum.text.segments import sentences
from chapsum.text.spans import Span
from chapsum.text.units import to_units
from chapsum.text.words import count_words, tokenize
from chapsum.version import __version__

_PAIR_FEATURES = {
    **{name: Value("string") for name in ("id", "book", "source", "url", "text", "summary", "fits_better")},
    **{name: Value("int32") for name in ("gutenberg_id", "target_words", "chapter_words", "summary_words")},
    "word_overlap": Value("float64"),
    "events": List(
        {"text": Value("string"), "weight": Value("int8"), "places": List(List(List(Value("int32"))))}
    ),
    **{name: Value("string") for name in ("split", "place", "reason", "detail")},
}
_LABEL_FEATURES = {
    "segments": List(Value("string")),
    "spans": List(List(Value("int32"))),
    "labels": List(Value("int8")),
    "order": List(Value("int32")),
    **{name: Value("string") for name in PROVENANCE},
}

Book = tuple[str | None, list[Staged]]


@dataclass
class PairsConfig(datasets.BuilderConfig):
    """The staged rows, their books in shards of like size, and what to do with them."""

    rows: Path = Path()
    shards: list[list[Book]] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    aligners: Sequence[Aligner] = ()


class PairsBuilder(datasets.GeneratorBasedBuilder):
    """Builds every pair into one table, of which the configs are views.

    A dropped pair has a `reason`. The labels of each unit are in columns named `UNIT/labels` and so on.
    """

    BUILDER_CONFIG_CLASS = PairsConfig
    DEFAULT_WRITER_BATCH_SIZE = 100
    config: PairsConfig

    def _info(self) -> datasets.DatasetInfo:
        labels = {
            f"{a.unit}/{name}": kind for a in self.config.aligners for name, kind in _LABEL_FEATURES.items()
        }
        return datasets.DatasetInfo(features=datasets.Features(_PAIR_FEATURES | labels))

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        # One pool for all splits, so that each process loads the aligner's models once.
        return [datasets.SplitGenerator("pairs", gen_kwargs={"shards": self.config.shards})]

    def _generate_examples(self, shards: list[list[Book]]) -> Iterator[tuple[str, dict[str, Any]]]:  # type: ignore[override]
        _end_with_parent()
        blank = dict.fromkeys(self.info.features or ())
        for split, staged in (book for shard in shards for book in shard):
            chapters = read_staged(self.config.rows, staged)
            counts = [Counter(tokenize(chapter.text)) for chapter in chapters]
            index = BookIndex(counts)
            for number, chapter in enumerate(chapters):
                pairs = _pairs(chapter)
                for pair in pairs:
                    words = Counter(tokenize(pair["summary"]))
                    better = index.better_chapter(words, number)
                    pair["fits_better"] = None if better is None else str(chapters[better].id)
                    pair["word_overlap"] = len(words.keys() & counts[number].keys()) / max(1, len(words))
                spans = sentences(chapter.text)
                self._judge(chapter, len(spans), pairs, split)
                self._label(chapter, spans, [pair for pair in pairs if "reason" not in pair])
                origin = {"split": split, "place": staged[number].place}
                yield from ((f"{staged[number].offset}-{n}", blank | p | origin) for n, p in enumerate(pairs))

    def _judge(self, chapter: Chapter, length: int, pairs: list[dict[str, Any]], split: str | None) -> None:
        rules = self.config.rules
        if split is None:
            whole: Drop | None = Drop("book in no split", "the split file does not list it")
        else:
            whole = rules.judge_chapter(length, chapter.summaries)
        for pair in pairs:
            if drop := whole or rules.judge_pair(pair["chapter_words"], pair["summary"], pair["fits_better"]):
                pair.update(drop._asdict())

    def _label(self, chapter: Chapter, spans: list[Span], pairs: list[dict[str, Any]]) -> None:
        for aligner in self.config.aligners if pairs else ():
            segments = to_units(chapter.text, spans, aligner.unit, aligner.parser)
            alignment = aligner.align(chapter.text, [pair["summary"] for pair in pairs], segments)
            shared = {
                "segments": [span.of(chapter.text) for span in alignment.segments],
                "spans": [list(span) for span in alignment.segments],
                **provenance(aligner),
            }
            for pair, links in zip(pairs, alignment.links, strict=True):
                chosen = dict.fromkeys(link.segment for link in links)
                own = {
                    "order": list(chosen),
                    "labels": [int(i in chosen) for i in range(len(alignment.segments))],
                }
                pair.update({f"{aligner.unit}/{name}": value for name, value in (shared | own).items()})


def read_staged(rows: Path, staged: Sequence[Staged]) -> list[Chapter]:
    """These chapters of the scratch file."""
    chapters = []
    with rows.open("rb") as file:
        for row in staged:
            file.seek(row.offset)
            chapters.append(Chapter.model_validate_json(file.read(row.size)))
    return chapters


def event_records(chapter: Chapter) -> list[dict[str, Any]] | None:
    """A chapter's events as a column holds them; None if it is not labelled."""
    return None if chapter.events is None else [event.record() for event in chapter.events]


def provenance(aligner: Aligner) -> dict[str, str | None]:
    """How an aligner makes labels; None for a setting that plays no part."""
    metric = None if aligner.method in LEXICAL else aligner.metric
    return {
        "metric": metric,
        "method": aligner.method,
        "unit": aligner.unit,
        "encoder": aligner.encoder if metric == "bert" else None,
        "parser": aligner.parser if aligner.unit == "constituent" else None,
        "chapsum_version": __version__,
    }


def _end_with_parent() -> None:
    """The processes that `datasets` starts would outlive a parent that is killed."""

    def watch(parent: Any) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocess.parent_process():
        Thread(target=watch, args=(parent,), daemon=True).start()


def _pairs(chapter: Chapter) -> list[dict[str, Any]]:
    shared = {
        "id": str(chapter.id),
        "book": chapter.book,
        "gutenberg_id": chapter.gutenberg_id,
        "text": chapter.text,
        "target_words": chapter.target_words or default_budget(chapter.text),
        "chapter_words": count_words(chapter.text),
        "events": event_records(chapter),
    }
    return [
        shared | {"source": s.source, "url": s.url, "summary": s.text, "summary_words": count_words(s.text)}
        for s in chapter.summaries
    ]
