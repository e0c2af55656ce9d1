"""`chapsum chapters`."""

from dataclasses import asdict
from textwrap import shorten
from typing import Annotated

import typer

from chapsum.books import Chapter, read_book
from chapsum.books.book import LeftOut
from chapsum.cli.book_options import HeadingPattern, Keep
from chapsum.cli.options import BookFile, Output, PlainFormat
from chapsum.io.output import open_output, write_jsonl
from chapsum.text.italics import plain
from chapsum.text.words import count_words

_OPENING_CHARACTERS = 90

ShowLeftOut = Annotated[
    bool, typer.Option("--left-out", help="List what is in no chapter, and why, in place of the chapters.")
]


def chapters(
    book: BookFile,
    format_: PlainFormat = "text",
    output: Output = None,
    left_out: ShowLeftOut = False,
    heading: HeadingPattern = None,
    keep: Keep = None,
) -> None:
    """List the chapters of a book."""
    with open_output(output, [book]) as stream:
        found = read_book(book, heading=heading, keep=keep)
        if format_ == "jsonl":
            write_jsonl(stream, map(asdict, found.left_out) if left_out else map(_record, found.chapters))
        elif left_out:
            stream.write("".join(map(_describe, found.left_out)) or "Nothing was left out.\n")
        else:
            for chapter in found.chapters:
                stream.write(f"{chapter.number:>4}  {chapter.title}  ({_length(chapter.text)})\n")


def _record(chapter: Chapter) -> dict[str, str | int]:
    return {"id": chapter.id, "number": chapter.number, "title": chapter.title, "text": chapter.text}


def _length(text: str) -> str:
    words = count_words(text)
    return "1 word" if words == 1 else f"{words:,} words"


def _describe(stretch: LeftOut) -> str:
    place = f"in or after chapter {stretch.after_chapter}" if stretch.after_chapter else "before chapter 1"
    opening = shorten(plain(stretch.text[: 2 * _OPENING_CHARACTERS]), _OPENING_CHARACTERS, placeholder=" …")
    about = f"{stretch.reason}, {place}: {stretch.why}  ({_length(stretch.text)})"
    return f"{stretch.number:>4}  {about}\n      {opening}\n"
