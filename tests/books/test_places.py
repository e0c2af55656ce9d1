from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chapsum.books import Book, Chapter
from chapsum.books.places import AmbiguousPlaceError, UnknownPlaceError, find_chapters
from chapsum.errors import InputError


def book_of(*chapters):
    return Book(
        "Tides", tuple(Chapter(f"t-{n}", n, c[0], "Text.", *c[1:]) for n, c in enumerate(chapters, 1))
    )


PLAIN = book_of(
    ("LETTER I.", None, None),
    ("LETTER II.", None, None),
    *((f"CHAPTER {n}", None, n) for n in range(1, 24)),
    ("CHAPTER THE LAST", None, None),
)
PARTS = book_of(
    ("PRELUDE", None, None),
    ("Book 1, I. The Ebb", 1, 1),
    ("Book 1, II. The Mail", 1, 2),
    ("Book 2, I. The Flood", 2, 1),
    ("Book 2, II. A Sight", 2, 2),
    ("Book 2, III. Hands", 2, 3),
    ("Second Epilogue, CHAPTER I", 3, 1),
    ("Second Epilogue, CHAPTER II", 3, 2),
    ("FINALE.", None, None),
)
VOLUMES = book_of(*((f"Volume {v}, Book {b}, I", b, 1) for v in (1, 2) for b in (1, 2)))
NOVELLA = book_of(("TIDES", None, None), ("I", None, 1), ("II", None, 2))
STORIES = book_of(("THE SISTERS", None, None), ("AN ENCOUNTER", None, None), ("ARABY", None, None))


@pytest.mark.parametrize(
    ("book", "label", "numbers"),
    [
        (PLAIN, "Chapter 1", [3]),
        (PLAIN, " ch. 2 ", [4]),
        (PLAIN, "Chapter15", [17]),
        (PLAIN, "chapter xiv", [16]),
        (PLAIN, "Chapter Twenty-One: Echoes", [23]),
        (PLAIN, "the third chapter", [5]),
        (PLAIN, "Chapter 2 - I Observe", [4]),
        (PLAIN, "Chapters 1-3", [3, 4, 5]),
        (PLAIN, "Chapters I – III", [3, 4, 5]),
        (PLAIN, "Chapter 1 to Chapter 3", [3, 4, 5]),
        (PLAIN, "Chapter 1-2-3", [3, 4, 5]),
        (PLAIN, "Chapters 1 & 3", [3, 5]),
        (PLAIN, "Chapters 1, 2, and 5", [3, 4, 7]),
        (PLAIN, "Chapter the Last", [26]),
        (PLAIN, "Chapters 23-Last", [25, 26]),
        (PLAIN, "Letter 1-letter 2", [1, 2]),
        (PLAIN, "Preface-chapter 2", [1, 2, 3, 4]),
        (PLAIN, "Preface and Chapter 1", [3]),
        (PARTS, "Book 2, Chapter 3", [6]),
        (PARTS, "Part II: Chapter 1-2", [4, 5]),
        (PARTS, "Book the Second", [4, 5, 6]),
        (PARTS, "Book 1 Section 2-book 2 Section 1", [3, 4]),
        (PARTS, "Books 1-2", [2, 3, 4, 5, 6]),
        (PARTS, "Book 1, Chapter the Last", [3]),
        (PARTS, "Chapter Two: The Mail", [3]),
        (PARTS, "Chapter 5", [6]),
        (PARTS, "Second Epilogue", [7, 8]),
        (PARTS, "Second Epilogue: Chapter 2", [8]),
        (PARTS, "Prelude-book 1, Chapter 2", [1, 2, 3]),
        (PARTS, "Book 3, Chapter 1-2-finale", [7, 8, 9]),
        (PARTS, "the flood", [4]),
        (VOLUMES, "Volume 2, Book 1", [3]),
        (VOLUMES, "Volume 1, Books 1-2", [1, 2]),
        (NOVELLA, "Part 2", [3]),
        (NOVELLA, "Prologue", [1]),
        (STORIES, "Story 3 - Araby", [3]),
        (STORIES, "The Sisters, an Encounter", [1, 2]),
    ],
)
def test_a_label_names_its_chapters(book, label, numbers):
    assert [chapter.number for chapter in find_chapters(label, book)] == numbers


@pytest.mark.parametrize(
    ("book", "label", "candidates"),
    [
        (PARTS, "Chapter 2", ["Book 1, II. The Mail", "Book 2, II. A Sight"]),
        (PARTS, "Chapter 3", ["Book 2, I. The Flood", "Book 2, III. Hands"]),
        (PARTS, "Chapters 1-2", ["2-3", "4-5"]),
        (VOLUMES, "Book 2", ["Volume 1, Book 2", "Volume 2, Book 2"]),
    ],
)
def test_an_ambiguous_label_lists_the_candidates(book, label, candidates):
    with pytest.raises(AmbiguousPlaceError) as raised:
        find_chapters(label, book)
    assert all(candidate in str(raised.value) for candidate in candidates)


def test_a_guide_may_count_straight_through():
    assert [c.number for c in find_chapters("Chapters 2-3", PARTS, straight_through=True)] == [3, 4]


@pytest.mark.parametrize(
    "label",
    [
        "",
        "Chapter",
        "Chapter 0",
        "Chapter 99",
        "Chapters 3-1",
        "Chapter 1 Part 2",
        "Part 2",
        "Preface",
        "he left",
    ],
)
def test_a_place_that_the_book_lacks_is_never_guessed(label):
    with pytest.raises(UnknownPlaceError, match="Tides"):
        find_chapters(label, PLAIN)


WORDS = [
    "book",
    "Chapters",
    "letter",
    "2",
    "0",
    "IV",
    "one",
    "last",
    "the",
    "-",
    ",",
    ":",
    "&",
    "preface",
    "x(",
]


@given(st.lists(st.sampled_from(WORDS), max_size=7), st.sampled_from([PLAIN, PARTS, VOLUMES, NOVELLA]))
def test_any_label_gives_chapters_or_a_clear_error(words, book):
    with suppress(InputError):
        assert find_chapters(" ".join(words), book)


def test_two_levels_of_parts_are_not_found_in_a_book_with_one():
    with pytest.raises(UnknownPlaceError):
        find_chapters("Volume 2, Part 2", PARTS)
