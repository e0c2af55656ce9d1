"""`chapsum summarize`, as a whole process, beside a peer; on a long book; and on very long chapters.

summarize_speed.py CORPUS/test.jsonl.gz LONG_BOOK PEER_COMMAND...
"""

import sys
import time

from timing import CHAPSUM, run_timed

import chapsum

if __name__ == "__main__":
    rows, book, *peer = sys.argv[1:]
    ours, _ = run_timed(*CHAPSUM, "summarize", rows, "--format", "jsonl")
    print(f"chapsum: {ours:.1f} s", flush=True)
    print("the book: {:.1f} s, {:.0f} MB".format(*run_timed(*CHAPSUM, "summarize", book)), flush=True)

    words = "\n\n".join(chapter.text for chapter in chapsum.read_book(book).chapters).split(" ")
    chapsum.summarize(" ".join(words[:1000]))
    for length in (30_000, 300_000):
        text, started = " ".join(words[:length]), time.perf_counter()
        chapsum.summarize(text)
        print(f"one chapter of {length:,} words: {time.perf_counter() - started:.2f} s", flush=True)

    theirs, _ = run_timed(*peer, rows)
    print(f"the peer: {theirs:.1f} s; chapsum is {theirs / ours:.1f}x faster")
