"""Write the size of the open corpus, and how far its two labellings agree. It needs no book.

python benchmarks/open_corpus_labels.py
"""

from itertools import groupby

from results import write_table

from chapsum.dataset_builder.card import format_agreement
from chapsum.dataset_builder.corpus import SPLITS
from chapsum.dataset_builder.events.agreement import compare
from chapsum.dataset_builder.events.anchors import AnchoredChapter
from chapsum.dataset_builder.events.label_files import SECOND_LABELLING, SHIPPED, read_labels
from chapsum.metrics.scores.events import LEAST_WEIGHTS

PAGE = "open-corpus.md"


def size(name: str, chapters: list[AnchoredChapter]) -> list[str]:
    """A row of the table of sizes."""
    weights = [event.weight for chapter in chapters for event in chapter.events]
    events = [sum(weight >= least for weight in weights) for least in LEAST_WEIGHTS.values()]
    return [name, *(f"{count:,}" for count in (len({c.book for c in chapters}), len(chapters), *events))]


def main() -> None:
    """Fill the page's tables."""
    labelled = read_labels(SHIPPED)
    parts: dict[str, list[AnchoredChapter]] = {}
    for chapter in sorted(labelled, key=lambda own: (SPLITS.index(own.split), own.round)):
        parts.setdefault(f"{chapter.split}, round {chapter.round}", []).append(chapter)
    header = ["Part", "Books", "Chapters", "Events", "Main events", "Turning points"]
    write_table(PAGE, "size", header, [size(*part) for part in (*parts.items(), ("all", labelled))])

    # The tables are those of the card, so that the two cannot differ.
    lines = format_agreement(compare(labelled, read_labels([SECOND_LABELLING]))).splitlines()
    tables = [list(run) for is_table, run in groupby(lines, lambda line: line.startswith("|")) if is_table]
    for name, table in zip(("labellings", "agreement"), tables, strict=True):
        header, _, *rows = (line.strip("| ").split(" | ") for line in table)
        write_table(PAGE, name, header, rows)


if __name__ == "__main__":
    main()
