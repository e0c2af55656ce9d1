"""The automatic judge's speed and range on chapters: python benchmarks/pyramid_chapters.py ROWS."""

import argparse
import random
import time
from itertools import pairwise
from statistics import fmean

from results import write_table

from chapsum.io.rows import SummarizedRow, read_records
from chapsum.metrics.pyramids.auto import DEFAULT_MODEL, AutoJudge, sample_units
from chapsum.modeling.selection import default_budget, select
from chapsum.text.segments import sentences
from chapsum.text.words import count_words


def main() -> None:
    """Score three kinds of summary on units drawn from all guides but a chapter's first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows")
    parser.add_argument("--chapters", type=int, default=15)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    neighbours = [
        (row, following)
        for row, following in pairwise(read_records(options.rows, SummarizedRow))
        if row.book == following.book and len(row.summaries) > 1
    ]
    sample = random.Random(0).sample(neighbours, options.chapters)
    units = [sample_units([summary.text for summary in row.summaries[1:]]) for row, _ in sample]
    kinds = {
        "another guide": [row.summaries[0].text for row, _ in sample],
        "lead": [select(row.text, sentences(row.text), default_budget(row.text)).text for row, _ in sample],
        "a guide to the next chapter": [following.summaries[0].text for _, following in sample],
    }
    judge = AutoJudge(options.model)
    table = []
    for name, summaries in kinds.items():
        start = time.process_time()
        scores = judge.score_batch(summaries, units)
        speed = sum(map(len, units)) / (time.process_time() - start)
        words, score = fmean(map(count_words, summaries)), fmean(map(fmean, scores))
        table.append([name, f"{words:.0f}", f"{score:.2f}", f"{speed:.1f}"])
    write_table(
        "pyramid.md", "chapters", ["summary", "words", "automatic score", "units per CPU second"], table
    )


if __name__ == "__main__":
    main()
