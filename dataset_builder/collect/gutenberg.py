"""Finding a title at Project Gutenberg, and reading its text."""

import csv
import io
import re
import warnings
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from chapsum.books import Book, parse_book
from chapsum.dataset_builder.collect import GUTENBERG
from chapsum.dataset_builder.collect.fetch import Fetcher, FetchError
from chapsum.dataset_builder.collect.lists import read_book_numbers
from chapsum.dataset_builder.titles import identify, main_title_key, title_key
from chapsum.errors import InputError, InputWarning
from chapsum.io.files import decode

# Gutenberg's policy for robots has them wait two seconds between files.
REQUESTS_A_MINUTE = 30
KNOWN_BOOKS = Path(__file__).with_name("gutenberg_numbers.tsv")
_SITE_FOR_PEOPLE = ("gutenberg.org", "www.gutenberg.org")
_COLUMNS = ("Text#", "Type", "Title", "Language", "Authors")
_EXCERPT = re.compile(r"\b(?:vol(?:ume)?|part|book|chapters?)\b\.?\s*(?:\d+|[ivx]+)\b", re.IGNORECASE)


class Mirror:
    """The files that Gutenberg generates, at one of its mirrors."""

    def __init__(self, fetcher: Fetcher, base: str) -> None:
        self._fetcher, self._base = fetcher, base.rstrip("/")
        if not re.match(r"https?://[^/\[]|https?://\[[\d:a-f]+\]", base, re.IGNORECASE):
            raise InputError(f"{base}: not the address of a mirror, such as {GUTENBERG}")
        if urlsplit(base).hostname in _SITE_FOR_PEOPLE:
            message = f"{base} is for people only, and blocks programs; leave --gutenberg out to use a mirror"
            warnings.warn(message, InputWarning, stacklevel=2)

    def text(self, number: int) -> str:
        """A book's plain text."""
        return self.file(f"{number}/pg{number}.txt")

    def file(self, path: str) -> str:
        """The text of a generated file."""
        url = f"{self._base}/cache/epub/{path}"
        try:
            data = self._fetcher.get(url).data
        except FetchError as error:
            raise FetchError(f"{url}: {error}") from None
        try:
            return decode(data, url)
        except InputError as error:
            raise FetchError(str(error)) from None


class Gutenberg:
    """Books by title: from the user's table of numbers, else from chapsum's, else from the catalogue."""

    def __init__(self, fetcher: Fetcher, base: str, numbers: dict[str, int]) -> None:
        self._mirror = Mirror(fetcher, base)
        self._tables = (numbers, read_book_numbers(KNOWN_BOOKS))

    def read(self, title: str) -> tuple[int, Book]:
        """The number and the chapters of a title."""
        number = self._listed(title) or self._look_up(title)
        try:
            chapters = parse_book(self._mirror.text(number).encode(), f"pg{number}.txt").chapters
        except InputError as error:
            raise FetchError(str(error)) from None
        return number, Book(title, chapters)

    def _listed(self, title: str) -> int | None:
        for table in self._tables:
            keys = identify((name, None) for name in (title, *table))
            if listed := [number for name, number in table.items() if keys[name] == keys[title]]:
                return listed[0]
        return None

    def _look_up(self, title: str) -> int:
        if isinstance(self._catalogue, FetchError):
            raise self._catalogue
        editions = self._catalogue.get(title_key(title)) or self._catalogue.get(main_title_key(title))
        if not editions:
            raise FetchError("not in Gutenberg's catalogue; give its number with --books")
        # Translators and illustrators follow the author.
        if len({authors.partition(";")[0] for _, authors in editions}) > 1:
            listed = "; ".join(
                f"{number} by {authors.partition(';')[0]}" for number, authors in sorted(editions)
            )
            raise FetchError(f"several books have this title ({listed}); choose one with --books")
        return min(editions)[0]

    @cached_property
    def _catalogue(self) -> dict[str, set[tuple[int, str]]] | FetchError:
        """Whole English texts by title, with and without subtitle; or the failure, so it is asked once."""
        try:
            rows = csv.DictReader(io.StringIO(self._mirror.file("feeds/pg_catalog.csv")), restval="")
        except FetchError as error:
            return error
        if not set(_COLUMNS) <= set(rows.fieldnames or ()):
            return FetchError(f"pg_catalog.csv: not a catalogue with the columns {', '.join(_COLUMNS)}")
        editions = defaultdict(set)
        for number, kind, title, language, authors in ([row[name] for name in _COLUMNS] for row in rows):
            if kind == "Text" and language == "en" and number.isdecimal() and not _EXCERPT.search(title):
                for key in (title_key(title), main_title_key(title.replace("\n", ": "))):
                    editions[key].add((int(number), authors))
        return dict(editions)
