"""Pairing a guide's labels and sections with the chapters of a book."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from chapsum.books import Book, Chapter
from chapsum.books.labels import read_label
from chapsum.books.places import find_chapters
from chapsum.dataset_builder.collect.lists import Page
from chapsum.dataset_builder.mismatch import BookIndex
from chapsum.errors import InputError
from chapsum.text.words import tokenize

# Runs of chapters, each with its summaries.
Summaries = list[tuple[tuple[Chapter, ...], list[dict[str, str]]]]

_MISFIT_SHARE = 1 / 3
_FEWEST_MISFITS = 2


def counts_straight_through(pages: Sequence[Page], book: Book) -> set[str]:
    """The guides whose bare chapter numbers run past the highest that the book prints."""
    highest = max(chapter.number_in_part or 0 for chapter in book.chapters)
    return {
        page.source
        for page in pages
        for _, last in read_label(page.label).runs
        if len(last.steps) == 1 and last.steps[0].word == "chapter" and last.steps[0].number > highest
    }


def pair_label(label: str, book: Book, straight_through: bool) -> list[Chapter] | str:
    """The chapters that a label names, or why there are none."""
    try:
        return find_chapters(label, book, straight_through)
    except InputError as error:
        return str(error).removeprefix(f"{book.title}: ").replace("has no", "the book has no", 1)


def pair_heading(
    heading: str, listed: list[Chapter], book: Book, straight_through: bool
) -> list[Chapter] | str:
    """The chapters under a heading of a page, which the lists give for the chapters `listed`, if any."""
    found = pair_label(heading, book, straight_through)
    if not listed or (isinstance(found, list) and set(found) <= set(listed)):
        return found
    # On the page of "Book 2", a bare "Chapter 3" is that book's.
    if all(chapter.number_in_part for chapter in listed):
        within = pair_label(heading, Book(book.title, tuple(listed)), False)
        if isinstance(within, list):
            return within
    return (
        found
        if isinstance(found, str)
        else f'the page\'s "{heading}" is not among the chapters it is listed for'
    )


def guides_out_of_step(summaries: Summaries, book: Book) -> list[str]:
    """The guides whose summaries often fit other chapters far better, as when editions are cut otherwise."""
    index = BookIndex([Counter(tokenize(chapter.text)) for chapter in book.chapters])
    misfits: dict[str, list[bool]] = {}
    for run, own in summaries:
        positions = [book.chapters.index(chapter) for chapter in run]
        for summary in own:
            words = Counter(tokenize(summary["text"]))
            is_misfit = all(index.better_chapter(words, position) is not None for position in positions)
            misfits.setdefault(summary["source"], []).append(is_misfit)
    return [
        source
        for source, own in misfits.items()
        if sum(own) >= max(_FEWEST_MISFITS, _MISFIT_SHARE * len(own))
    ]


def supply_parts(pages: Sequence[Page], book: Book) -> list[Page]:
    """Put the part before bare chapter labels, where a guide's list starts over just as the book does."""
    lengths = {c.part: c.number_in_part for c in book.chapters if c.part and c.number_in_part}
    stretches: dict[str, list[dict[Page, int]]] = {}
    previous: dict[str, int] = {}
    for page in pages:
        runs = read_label(page.label).runs
        first, last = runs[0][0], runs[-1][1]
        if all(
            not place.name and [step.word for step in place.steps] == ["chapter"] for place in (first, last)
        ):
            if first.steps[0].number < previous.get(page.source, math.inf):
                stretches.setdefault(page.source, []).append({})
            previous[page.source] = first.steps[0].number
            stretches[page.source][-1][page] = last.steps[0].number
    parts: dict[Page, int] = {}
    for own in stretches.values():
        pairs = list(zip(own, lengths.items(), strict=False))
        whole = sum(max(stretch.values()) == length for stretch, (_, length) in pairs)
        # A last stretch may be of an epilogue that the book counts as one chapter.
        if 1 < len(own) <= len(lengths) + 1 and whole == len(pairs) > 1:
            parts |= {page: part for stretch, (part, _) in pairs for page in stretch}
    return [
        replace(page, label=f"Part {parts[page]}, {page.label}") if page in parts else page for page in pages
    ]
