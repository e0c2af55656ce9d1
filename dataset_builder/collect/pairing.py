"""Pairing a guide's labels and sections with the chapters of a book."""

from collections.abc import Sequence

from chapsum.books import Book, Chapter
from chapsum.dataset_builder.collect.lists import Page
from chapsum.errors import InputError
from chapsum.labels import read_label
from chapsum.places import find_chapters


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
