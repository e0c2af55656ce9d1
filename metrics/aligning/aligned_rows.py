"""Aligning a whole ROWS file, streamed, on all cores."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from chapsum.errors import InputError
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import SummarizedRow, read_placed_rows
from chapsum.io.workers import map_on_cores
from chapsum.metrics.aligning.alignment import Aligner, Alignment
from chapsum.text.constituents import constituents
from chapsum.text.segments import sentences

_MOST_PROCESSES = 8  # Each holds about 200 MB, and more would wait for the one that reads and writes.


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
            yield {"id": self.row.id, "source": summary.source, "pairs": [pair.record() for pair in pairs]}


def align_rows(path: str | RowSource, aligner: Aligner, jobs: int | None = None) -> Iterator[AlignedRow]:
    """The rows of a file with their alignments, in the file's order."""
    # An encoder uses all cores by itself.
    most = jobs or (1 if aligner.metric == "bert" else _MOST_PROCESSES)
    aligned = map_on_cores(partial(_align, aligner), read_placed_rows(path, TreeRow), most)
    return (AlignedRow(row, alignment) for (_, row), alignment in aligned)


def _align(aligner: Aligner, placed: tuple[str, TreeRow]) -> Alignment:
    place, row = placed
    try:
        segments = None
        if row.trees is not None and aligner.unit == "constituent":
            segments = [*chain(*constituents(row.text, sentences(row.text), trees=row.trees))]
        return aligner.align(row.text, [summary.text for summary in row.summaries], segments)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
