"""The 1997 paper's evaluation on chapters with two guides: python benchmarks/paragraph_overlap.py ROWS.

Nobody made extracts of these chapters. The paragraphs that a guide's summary aligns with stand in for a
person's extract.
"""

import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from results import write_table

from chapsum.io.rows import Row, read_records
from chapsum.metrics.aligning.alignment import Aligner, Link
from chapsum.metrics.scores.overlap import extract_overlap, mean_overlap
from chapsum.modeling.paragraphs.map import ParagraphMap
from chapsum.modeling.paragraphs.paths import PATHS, ParagraphExtractor
from chapsum.text.spans import Span
from chapsum.text.words import count_words

MEASURES = ["optimistic", "pessimistic", "intersection", "union"]


def guide_extract(paragraphs: Sequence[Span], segments: list[Span], links: list[Link]) -> list[int]:
    """The paragraphs with the highest summed alignment scores: at most a fifth of the chapter's."""
    starts = [paragraph.start for paragraph in paragraphs]
    scores: dict[int, float] = defaultdict(float)
    for link in links:
        scores[bisect_right(starts, segments[link.segment].start) - 1] += link.score
    return sorted(scores, key=scores.__getitem__, reverse=True)[: ceil(len(paragraphs) / 5)]


def main(path: str) -> None:
    """Write a table of percentages. As in the paper, an extract has the mean length of the two people's."""
    scores = defaultdict(list)
    for row in read_records(path, Row):
        guides = list({summary.source: summary.text for summary in row.summaries}.values())[:2]
        if len(guides) < 2:
            continue
        chart, alignment = ParagraphMap.of(row.text), Aligner().align(row.text, guides)
        people = [guide_extract(chart.paragraphs, alignment.segments, links) for links in alignment.links]
        orders = {f"`{name}`": ParagraphExtractor(name).rank(chart) for name in PATHS}
        lengths = [count_words(paragraph.of(row.text)) for paragraph in chart.paragraphs]
        orders["the longest paragraphs"] = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
        for name, order in orders.items():
            scores[name].append(extract_overlap(order[: ceil(sum(map(len, people)) / 2)], people))

    table = []
    for name, rows in scores.items():
        means = {measure: f"{100 * (mean or 0):.1f}" for measure, mean in mean_overlap(rows).items()}
        table.append([name, *(means[measure] for measure in MEASURES)])
    write_table("paragraphs.md", "overlap", ["extract", *MEASURES], table)
    common = sum(row["intersection"] is not None for row in rows)
    print(
        f"\n{len(rows)} chapters, {common} with an intersection; the two guides overlap by {means['human']}%"
    )


if __name__ == "__main__":
    main(sys.argv[1])
