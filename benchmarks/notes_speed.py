"""The processor time of the notes, beside that of the summaries that they are for.

notes_speed.py ROWS BOOK
"""

from pathlib import Path
from time import process_time

import typer
from results import write_table

import chapsum
from chapsum.io.rows import Row, read_records
from chapsum.modeling.extractors import load_extractor
from chapsum.people import People
from chapsum.text.words import count_words

_MILLION = 1e6
_USUAL_WORDS = 150


def main(rows: Path, book: Path) -> None:
    """Write the speed table of docs/results/people.md."""
    chapters, extractor = list(read_records(rows, Row)), load_extractor("coverage")
    start = process_time()
    summaries = [extractor.summarize(row.text, row.target_words or _USUAL_WORDS) for row in chapters]
    summarized = process_time()
    for row, summary in zip(chapters, summaries, strict=True):
        People().read(row.text).notes(summary.spans)
    noted = process_time()
    words = sum(count_words(row.text) for row in chapters)
    table = [("`coverage` summaries", words, summarized - start), ("their notes", words, noted - summarized)]

    whole = chapsum.read_book(book).chapters
    for label, part in (("its first half", whole[: len(whole) // 2]), ("all of it", whole)):
        start, people = process_time(), People()
        for chapter in part:
            people.read(chapter.text, chapter.title).cast(10)
        words = sum(count_words(chapter.text) for chapter in part)
        table.append((f"the cast after each chapter of a book, {label}", words, process_time() - start))
    lines = [(work, f"{words:,}", f"{seconds * _MILLION / words:.1f}") for work, words, seconds in table]
    write_table("people.md", "speed", ("work", "words", "processor seconds per million words"), lines)


if __name__ == "__main__":
    typer.run(main)
