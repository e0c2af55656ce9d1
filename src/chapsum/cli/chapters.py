"""`chapsum chapters`."""

from chapsum.books import read_book
from chapsum.cli.options import BookFile, Output, PlainFormat
from chapsum.io.output import open_output, write_jsonl
from chapsum.text.words import count_words


def chapters(book: BookFile, format_: PlainFormat = "text", output: Output = None) -> None:
    """List the chapters of a book."""
    with open_output(output, [book]) as stream:
        found = read_book(book).chapters
        if format_ == "jsonl":
            write_jsonl(
                stream, ({"id": c.id, "number": c.number, "title": c.title, "text": c.text} for c in found)
            )
            return
        for chapter in found:
            stream.write(f"{chapter.number:>4}  {chapter.title}  ({count_words(chapter.text):,} words)\n")
