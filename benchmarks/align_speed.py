"""`chapsum align`, as a whole process, beside rouge-score-rs on the same sentence pairs.

align_speed.py CORPUS/train.jsonl.gz
"""

import sys
import time

from results import write_table
from rouge_score_rs import RougeScorer
from timing import CHAPSUM, run_timed

from chapsum.io.rows import SummarizedRow, read_records
from chapsum.text.segments import sentences, split_sentences

PEER_TAKES_EVERY = 40

if __name__ == "__main__":
    chapters = [
        (
            [span.of(row.text) for span in sentences(row.text)],
            [sentence for summary in row.summaries for sentence in split_sentences(summary.text)],
        )
        for row in read_records(sys.argv[1], SummarizedRow)
    ]
    pairs = sum(len(chapter) * len(summaries) for chapter, summaries in chapters)
    seconds, megabytes = run_timed(*CHAPSUM, "align", sys.argv[1], "--format", "jsonl")

    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    sample = [
        (a, b) for chapter, summaries in chapters[::PEER_TAKES_EVERY] for a in summaries for b in chapter
    ]
    started = time.perf_counter()
    for reference, segment in sample:
        scorer.score(reference, segment)
    peer = len(sample) / (time.perf_counter() - started)
    table = [
        ["`chapsum align`", f"{pairs:,}", f"{pairs / seconds:,.0f}", f"{megabytes:.0f} MB"],
        ["`rouge-score-rs`", f"{len(sample):,}", f"{peer:,.0f}", ""],
    ]
    write_table("alignment.md", "speed", ["", "pairs", "pairs a second", "peak memory"], table)
