"""Finding a title at Project Gutenberg, and reading its text."""

import csv
import io
import re
from collections import defaultdict
from functools import cached_property

from chapsum.books import Book, parse_book
from chapsum.dataset_builder.collect.fetch import Fetcher, FetchError
from chapsum.dataset_builder.titles import identify, main_title_key, title_key
from chapsum.errors import InputError
from chapsum.io.files import decode

_COLUMNS = ("Text#", "Type", "Title", "Language", "Authors")
_EXCERPT = re.compile(r"\b(?:vol(?:ume)?|part|book|chapters?)\b\.?\s*(?:\d+|[ivx]+)\b", re.IGNORECASE)


class Gutenberg:
    """Books by title: from the user's table of numbers, else from Gutenberg's catalogue."""

    def __init__(self, fetcher: Fetcher, base: str, numbers: dict[str, int]) -> None:
        self._fetcher, self._base, self._numbers = fetcher, base.rstrip("/"), numbers

    def read(self, title: str) -> tuple[int, Book]:
        """The number and the chapters of a title."""
        keys = identify((name, None) for name in (title, *self._numbers))
        listed = [number for name, number in self._numbers.items() if keys[name] == keys[title]]
        number = listed[0] if listed else self._look_up(title)
        url = f"{self._base}/cache/epub/{number}/pg{number}.txt"
        data = self._get(url)
        try:
            return number, Book(title, parse_book(data, f"pg{number}.txt").chapters)
        except InputError as error:
            raise FetchError(str(error)) from None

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
        url = f"{self._base}/cache/epub/feeds/pg_catalog.csv"
        try:
            data = self._get(url)
        except FetchError as error:
            return error
        rows = csv.DictReader(io.StringIO(decode(data, url)), restval="")
        if not set(_COLUMNS) <= set(rows.fieldnames or ()):
            return FetchError(f"{url}: not a catalogue with the columns {', '.join(_COLUMNS)}")
        editions = defaultdict(set)
        for number, kind, title, language, authors in ([row[name] for name in _COLUMNS] for row in rows):
            if kind == "Text" and language == "en" and number.isdecimal() and not _EXCERPT.search(title):
                for key in (title_key(title), main_title_key(title.replace("\n", ": "))):
                    editions[key].add((int(number), authors))
        return dict(editions)

    def _get(self, url: str) -> bytes:
        try:
            return self._fetcher.get(url).data
        except FetchError as error:
            raise FetchError(f"{url}: {error}") from None
