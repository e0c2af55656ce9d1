"""The chapters to summarize, from a book or from a ROWS file."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from chapsum.books import Book, Chapter, read_book
from chapsum.books.places import UnknownPlaceError, find_chapters
from chapsum.errors import InputError
from chapsum.io.files import STANDARD_INPUT, display_name
from chapsum.reading.language import warn_unless_english
from chapsum.reading.summaries import Task

_ROWS_NAME = re.compile(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE)
_PACKED_BOOK_NAME = re.compile(r"\.(?:txt|x?html?|epub)\.gz$", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_RANGE = re.compile(r"\s*(-?\d{1,18})\s*(?:[-–]\s*(\d{1,18})\s*)?")
_HEAD = 512


class Source(NamedTuple):
    """What a file holds. The number of rows is not known before they have been read."""

    title: str
    tasks: Iterable[Task]
    total: int | None


def open_source(path: str, chapter: str | None = None) -> Source:
    """All chapters or rows of a file, or those that `chapter` names."""
    name = display_name(path)
    if _holds_rows(path):
        return Source(Path(name).name, _rows(path, chapter), None)
    book = read_book(path)
    chosen = book.chapters if chapter is None else choose_chapters(book, chapter, name)
    warn_unless_english("\n".join(c.text for c in chosen), name)
    return Source(book.title, [Task(c.id, c.title, c.text) for c in chosen], len(chosen))


def choose_chapters(book: Book, place: str, name: str) -> Sequence[Chapter]:
    """The chapters of "3" or "3-5" by their running numbers, or of a label such as "Book 2, Chapter 3"."""
    numbers = _read_range(place, name)
    if numbers is None:
        return find_chapters(place, book)
    if numbers[-1] > len(book.chapters):
        raise UnknownPlaceError(f"{name}: has no chapter {numbers[-1]}; the last is {len(book.chapters)}")
    return book.chapters[numbers[0] - 1 : numbers[-1]]


def _read_range(place: str, name: str) -> range | None:
    match = _RANGE.fullmatch(place)
    if not match:
        return None
    first, last = int(match[1]), int(match[2] or match[1])
    if first < 1:
        raise InputError(f"{name}: has no chapter {first}; chapters count from 1")
    if last < first:
        raise InputError(f'{name}: "{place}" ends before it starts')
    return range(first, last + 1)


def _holds_rows(path: str) -> bool:
    if _ROWS_NAME.search(path):
        return True
    if path == STANDARD_INPUT:
        head = sys.stdin.buffer.peek(_HEAD)[:_HEAD]  # type: ignore[union-attr]
    else:
        try:
            with Path(path).open("rb") as file:
                head = file.read(_HEAD)
        except OSError:
            return False  # The book reader says what is wrong.
    if head.startswith(b"\x1f\x8b"):
        return not _PACKED_BOOK_NAME.search(path)
    return bool(_JSON.match(head.decode(json.detect_encoding(head), "ignore")))


def _rows(path: str, chapter: str | None) -> Iterator[Task]:
    # Imported late, so that a book does not wait for pydantic.
    from chapsum.io.rows import Row, read_records

    name = display_name(path)
    wanted = None if chapter is None else _read_range(chapter, name)
    if chapter is not None and wanted is None:
        raise InputError(f'{name}: rows are chosen by their numbers, such as 3 or 3-5, not by "{chapter}"')
    warned, number = False, 0
    for number, row in enumerate(read_records(path, Row), 1):
        if wanted is None or number in wanted:
            warned = warned or warn_unless_english(row.text, f"{name}, row {row.id}")
            yield Task(row.id, str(row.id), row.text, row.target_words)
        if wanted and number == wanted[-1]:
            return
    if wanted:
        raise InputError(f"{name}: has no row {wanted[-1]}; the last is {number}")
