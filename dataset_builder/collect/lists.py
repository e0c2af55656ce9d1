"""The URL lists and the table of Gutenberg numbers."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from chapsum.errors import InputError
from chapsum.files import decode, read_bytes

# What shows a guide in an address, or else in the name of its list. Pinkmonkey hosts two.
_GUIDES = ("barrons", "monkeynotes", "pinkmonkey", "bookwolf", "cliffsnotes", "gradesaver", "novelguide")
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    """A row of a URL list."""

    book: str
    label: str
    url: str
    source: str
    place: str


def read_lists(paths: Sequence[Path]) -> list[Page]:
    """The rows of title, label and URL in these files, or in the .tsv files of these folders."""
    pages = []
    for path in paths:
        files = sorted(f for f in path.iterdir() if f.suffix.lower() == ".tsv") if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path}: has no .tsv file")
        for file in files:
            for place, (book, label, url) in _table(file, "title, label and URL", 3, _ADDRESS):
                source = next((g for name in (url, file.stem) for g in _GUIDES if g in name.lower()), None)
                if not source:
                    raise InputError(
                        f"{place}: neither the URL nor the file names a guide ({', '.join(_GUIDES)})"
                    )
                pages.append(Page(book, label, url, source, place))
    return pages


def read_book_numbers(path: Path) -> dict[str, int]:
    """Gutenberg numbers by title."""
    numbers: dict[str, int] = {}
    for place, (title, number) in _table(
        path, "title and Gutenberg number", 2, re.compile(r"[1-9][0-9]{0,8}")
    ):
        if numbers.setdefault(title, int(number)) != int(number):
            raise InputError(f'{place}: "{title}" already has the number {numbers[title]}')
    return numbers


def _table(path: Path, columns: str, width: int, last: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
    """Rows that end in a cell like `last`, as a spreadsheet may save them: with a header, or as CSV."""
    text = decode(read_bytes(path), str(path))
    reader = csv.reader(
        io.StringIO(text), delimiter=max("\t;,", key=lambda mark: _rows_with(mark, text, last))
    )
    started = False
    try:
        for cells in reader:
            row = [" ".join(cell.split()) for cell in cells]
            if len(row) >= width and row[0] and last.fullmatch(row[width - 1]):
                started = True
                yield f"{path}, line {reader.line_num}", row[:width]
            elif any(row) and (started or any(map(last.fullmatch, row)) or reader.line_num > 5):
                raise InputError(f"{path}, line {reader.line_num}: expected {columns}, between tabs")
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    if not started:
        raise InputError(f"{path}: has no row of {columns}")


def _rows_with(delimiter: str, text: str, last: re.Pattern[str]) -> int:
    return len(re.findall(rf'{delimiter}[" ]*(?:{last.pattern})[" ]*(?:{delimiter}|$)', text, re.MULTILINE))
