"""spaCy's cuts against BLLIP's and Algorithm 1: python benchmarks/constituent_agreement.py ROWS [N]."""

import random
import sys
import time

from results import write_table

from chapsum.io.rows import Row, read_records
from chapsum.text.constituents import constituents
from chapsum.text.segments import sentences
from chapsum.text.spans import Span
from chapsum.text.words import count_words


def cut(sample: list[str], parser: str) -> tuple[set[int], list[str]]:
    """The boundaries inside the sentences, as offsets in one text; and the parser's row of the table."""
    text, spans = "", []
    for sentence in sample:
        spans.append(Span(len(text), len(text) + len(sentence)))
        text += sentence + "\n"
    constituents("It is loaded now.", [Span(0, 17)], parser)
    began = time.process_time()
    pieces = constituents(text, spans, parser)
    speed = len(sample) / (time.process_time() - began)
    length = count_words(text) / sum(map(len, pieces))
    boundaries = {piece.start for sentence in pieces for piece in sentence[1:]}
    return boundaries, [str(len(boundaries)), f"{speed:.1f}", f"{length:.1f}"]


def main(path: str, count: int) -> None:
    """Print boundary precision, recall and F1 on a seeded sample of sentences."""
    every = [span.of(row.text) for row in read_records(path, Row) for span in sentences(row.text)]
    sample = random.Random(0).sample(every, min(count, len(every)))
    (fast, fast_row), (slow, slow_row) = cut(sample, "spacy"), cut(sample, "bllip")
    header = ["", "boundaries", "sentences a CPU second", "words a constituent"]
    table = [["spaCy's rules", *fast_row], ["Algorithm 1 on BLLIP", *slow_row]]
    write_table("alignment.md", "parsers", header, table)
    shared = len(fast & slow)
    print(f"{len(sample)} sentences; boundaries: spacy {len(fast)}, bllip {len(slow)}, both {shared}")
    print(f"precision {shared / len(fast):.3f}, recall {shared / len(slow):.3f}", end=", ")
    print(f"F1 {2 * shared / (len(fast) + len(slow)):.3f}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 500)
