"""From URL lists to a folder of ROWS files, with a list of all that was left out."""

import re
import shutil
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chapsum.books import Book, Chapter
from chapsum.books.labels import read_label
from chapsum.dataset_builder.collect import ARCHIVE, GUTENBERG
from chapsum.dataset_builder.collect.archive import Address
from chapsum.dataset_builder.collect.fetch import Fetcher, FetchError
from chapsum.dataset_builder.collect.guides import LAYOUTS, GuidePage, PageError, Section, read_sections
from chapsum.dataset_builder.collect.gutenberg import Gutenberg
from chapsum.dataset_builder.collect.lists import Page, read_book_numbers, read_lists
from chapsum.dataset_builder.collect.pairing import (
    Summaries,
    counts_straight_through,
    guides_out_of_step,
    pair_heading,
    pair_label,
    supply_parts,
)
from chapsum.dataset_builder.corpus import SPLITS
from chapsum.dataset_builder.splits import draw_splits, read_split_file
from chapsum.dataset_builder.titles import identify
from chapsum.errors import InputError, InputWarning
from chapsum.io.files import decode
from chapsum.io.ledger import Ledger
from chapsum.io.output import check_replaceable, replace_folder, reserve_folder, write_jsonl
from chapsum.text.words import fold

PROBLEMS = "problems.jsonl"
_CACHE = "chapsum-cache"
_MOST_PAGES = 20
_SPLIT_FILES = {split: f"{split}.jsonl" for split in SPLITS}


@dataclass
class Collection:
    """The rows of each split, and what could not be fetched, read or paired."""

    rows: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: {split: [] for split in SPLITS})
    problems: list[dict[str, str]] = field(default_factory=list)

    def report(self, pages: Iterable[Page], stage: str, reason: object) -> None:
        """Note the same problem for each of these rows of the lists."""
        self.problems += [{**vars(page), "stage": stage, "reason": str(reason)} for page in pages]


def collect(
    lists: Sequence[Path],
    output: Path,
    *,
    books: Path | None = None,
    splits: Path | None = None,
    rate: float = 30,
    archive: str = ARCHIVE,
    gutenberg: str = GUTENBERG,
    progress: Callable[[list[Any]], Iterable[Any]] = iter,
) -> Collection:
    """Fetch and pair the listed pages into `output`, which keeps a cache so that a second run resumes.

    Without `splits`, a splits.json beside the lists is used, else seed 0. `rate` is in requests a minute.
    """
    pages = read_lists(lists)
    numbers = read_book_numbers(books) if books else {}
    splits = splits or next(
        (path / "splits.json" for path in lists if (path / "splits.json").is_file()), None
    )
    listed = read_split_file(splits) if splits else {}
    keys = identify([*((page.book, None) for page in pages), *((t, None) for t in listed), *numbers.items()])
    by_book: dict[str, list[Page]] = {}
    for page in pages:
        by_book.setdefault(keys[page.book], []).append(page)
    split_of = (
        {keys[title]: split for title, split in listed.items()} if splits else draw_splits(list(by_book), 0)
    )

    check_replaceable(output, _CACHE)
    with reserve_folder(output):
        Ledger(output, _unrecorded_files).check([PROBLEMS, *_SPLIT_FILES.values()])
        fetcher = Fetcher(_make_cache(output), rate)
        library = Gutenberg(fetcher, gutenberg, numbers)
        found = Collection()
        for key, own in progress(list(by_book.items())):
            if key not in split_of:
                found.report(own, "split", f"{splits} does not list the book")
                continue
            try:
                number, book = library.read(
                    next((title for title in numbers if keys[title] == key), own[0].book)
                )
            except FetchError as error:
                found.report(own, "book", error)
                continue
            summaries = _summaries(
                supply_parts(own, book), book, lambda page: _read_page(page, fetcher, archive), found
            )
            for source in guides_out_of_step(summaries, book):
                message = (
                    f"{book.title}: many summaries of {source} fit other chapters of number {number} better. "
                    "The guide may follow another edition; name one with --books"
                )
                warnings.warn(message, InputWarning, stacklevel=2)
            found.rows[split_of[key]] += [_row(book, number, *item) for item in summaries]
        _write(found, output)
    return found


def _unrecorded_files(output: Path) -> dict[str, None]:
    return dict.fromkeys([PROBLEMS, *_SPLIT_FILES.values()])


def _make_cache(output: Path) -> Path:
    try:
        (output / _CACHE).mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{output}: cannot be written ({error.strerror})") from None
    return output / _CACHE


def _summaries(
    pages: list[Page], book: Book, read: Callable[[Page], tuple[str, list[Section]]], found: Collection
) -> Summaries:
    """Each run of chapters that has summaries, in the book's order, with one summary from each guide."""
    straight = counts_straight_through(pages, book)
    summaries: dict[tuple[Chapter, ...], dict[str, dict[str, str]]] = {}
    for rows, listed in _by_address(pages, book, straight, found):
        source = rows[0].source
        try:
            url, sections = read(rows[0])
        except (FetchError, PageError) as error:
            found.report(rows, "fetch" if isinstance(error, FetchError) else "read", error)
            continue
        for chapters, text in _pair(sections, listed, book, source in straight):
            if isinstance(chapters, str):
                found.report(rows[:1], "pair", chapters)
                continue
            kept = summaries.setdefault(chapters, {}).setdefault(
                source, {"source": source, "text": text, "url": url}
            )
            if kept["text"] != text:
                found.report(
                    rows[:1], "pair", f'"{chapters[0].title}" already has a summary from {kept["url"]}'
                )
    ordered = sorted(summaries, key=lambda run: [chapter.number for chapter in run])
    return [(run, list(summaries[run].values())) for run in ordered]


def _by_address(
    pages: list[Page], book: Book, straight: set[str], found: Collection
) -> Iterable[tuple[list[Page], list[Chapter]]]:
    """The rows that share each address, and their chapters. A page may still name those of a blank label."""
    addresses: dict[str, tuple[list[Page], list[Chapter]]] = {}
    for page in pages:
        chapters = pair_label(page.label, book, page.source in straight)
        if isinstance(chapters, str) and read_label(page.label).numbered:
            found.report([page], "pair", chapters)
            continue
        rows, listed = addresses.setdefault(Address.read(page.url).original, ([], []))
        rows.append(page)
        if isinstance(chapters, list):
            listed[:] = sorted({*listed, *chapters}, key=lambda chapter: chapter.number)
    return addresses.values()


def _pair(
    sections: list[Section], listed: list[Chapter], book: Book, straight_through: bool
) -> list[tuple[tuple[Chapter, ...] | str, str]]:
    """A page's summaries by their chapters, or by the reason that they have none."""
    headed = [pair_heading(s.label, listed, book, straight_through) if s.label else None for s in sections]
    named = {chapter for chapters in headed if isinstance(chapters, list) for chapter in chapters}
    # Text under no heading is about the listed chapters that have none of their own.
    rest = [chapter for chapter in listed if chapter not in named] or "a summary's chapter is not named"
    texts: dict[tuple[Chapter, ...] | str, list[str]] = {}
    for section, own in zip(sections, headed, strict=True):
        chapters = own or rest
        texts.setdefault(chapters if isinstance(chapters, str) else tuple(chapters), []).extend(
            section.paragraphs
        )
    return [(chapters, "\n\n".join(paragraphs)) for chapters, paragraphs in texts.items()]


def _read_page(row: Page, fetcher: Fetcher, archive: str) -> tuple[str, list[Section]]:
    """The final address of a listed page, and its summaries with what goes on in the pages after it."""

    def fetch(address: Address) -> tuple[Address, GuidePage]:
        fetched = fetcher.get(address.url(archive, raw=True))
        try:
            html = decode(fetched.data, "the page")
        except InputError:
            raise PageError("the page is not text") from None
        return Address.read(fetched.url), GuidePage(html, row.source)

    first, page = fetch(Address.read(row.url))
    address, blocks, seen = first, list(page.blocks), {first.original}
    while read_sections(blocks, row.source)[1] and (link := page.next_link()) and len(seen) < _MOST_PAGES:
        following = address.follow(link[0])
        if not following or following.original in seen:
            break
        seen.add(following.original)
        # ".../chapter-10" does not extend ".../chapter-1".
        extends = re.match(re.escape(first.original.rstrip("/")) + r"[^\w]", following.original)
        announced = bool(link[1] or extends)
        if LAYOUTS[row.source].container and not announced:
            break
        try:
            address, page = fetch(following)
        except (FetchError, PageError) as error:
            raise type(error)(f"the summary may go on at {following.original}: {error}") from None
        if not (announced or page.continues):
            break
        blocks += page.blocks
    if not (sections := read_sections(blocks, row.source)[0]):
        raise PageError("no summary was found on the page")
    return first.url(), sections


def _row(
    book: Book, number: int, chapters: tuple[Chapter, ...], summaries: list[dict[str, str]]
) -> dict[str, Any]:
    numbers = [chapter.number for chapter in chapters]
    is_range = len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    place = f"{numbers[0]}-{numbers[-1]}" if is_range else "+".join(map(str, numbers))
    return {
        "id": f"{fold(book.title).replace(' ', '-')}/{place}",
        "book": book.title,
        "gutenberg_id": number,
        "text": "\n\n".join(chapter.text for chapter in chapters),
        "summaries": summaries,
    }


def _write(found: Collection, output: Path) -> None:
    """A run that collects nothing replaces only the list of problems."""
    files = {_SPLIT_FILES[split]: rows for split, rows in found.rows.items() if rows}
    with replace_folder(output, None, _unrecorded_files) as folder:
        for name, records in {PROBLEMS: found.problems, **files}.items():
            with (folder / name).open("w", encoding="utf-8", newline="") as stream:
                write_jsonl(stream, records)
        for name in () if files else _SPLIT_FILES.values():
            if (output / name).is_file():
                shutil.copy(output / name, folder)
    if not files:
        raise InputError(
            f"{output / PROBLEMS}: no summary could be collected; first: {found.problems[0]['reason']}"
        )
