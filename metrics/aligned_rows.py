"""Aligning a whole ROWS file, streamed, on all cores."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from chapsum.errors import InputError
from chapsum.metrics.alignment import Aligner, Alignment
from chapsum.rows import SummarizedRow, read_numbered
from chapsum.text.constituents import constituents
from chapsum.text.segments import sentences

_ROWS_PER_TASK = 16


class TreeRow(SummarizedRow):
    """A row that may bring a bracketed Penn Treebank tree for each sentence of its chapter."""

    trees: list[str] | None = None


class AlignedRow(NamedTuple):
    """A row, and the alignment of its summaries."""

    row: SummarizedRow
    alignment: Alignment

    def records(self) -> Iterator[dict[str, Any]]:
        """One record for each summary, with both sides of each link as text."""
        for summary, links in zip(self.row.summaries, self.alignment.links, strict=True):
            pairs = self.alignment.pairs(self.row.text, links)
            yield {"id": self.row.id, "source": summary.source, "pairs": [pair._asdict() for pair in pairs]}


def align_rows(path: str, aligner: Aligner, jobs: int | None = None) -> Iterator[AlignedRow]:
    """The rows of a file with their alignments, in the file's order."""
    rows = read_numbered(path, TreeRow)
    tasks = iter(lambda: list(islice(rows, _ROWS_PER_TASK)), [])
    first = list(islice(tasks, 3))
    # A short file is done before processes have started, and an encoder uses all cores by itself.
    if len(first) < 3 or (aligner.metric == "bert" and jobs is None):
        jobs = 1
    parallel = Parallel(jobs or -1, return_as="generator", batch_size=1)
    return chain.from_iterable(parallel(delayed(_align)(path, aligner, task) for task in chain(first, tasks)))


def _align(path: str, aligner: Aligner, rows: list[tuple[int, TreeRow]]) -> list[AlignedRow]:
    aligned = []
    for line, row in rows:
        segments = None
        if row.trees is not None and aligner.unit == "constituent":
            try:
                segments = [*chain(*constituents(row.text, sentences(row.text), trees=row.trees))]
            except InputError as error:
                raise InputError(f"{path}, line {line}: {error}") from None
        aligned.append(AlignedRow(row, aligner.align(row.text, [s.text for s in row.summaries], segments)))
    return aligned
