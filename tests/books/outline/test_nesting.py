"""Parts, stories and sections."""

import pytest
from books.makers import A, B, C, D, book_of, epub, html, listed_epub, outline, p, titles, txt

from chapsum.books.book import Part

flat = pytest.mark.parametrize("make", [txt, html, listed_epub])


def nested(*parts):
    """HTML with an h2 for each part or story, over its text or over an h3 for each pair."""
    return "<h1>The Ferry</h1>" + "".join(
        f"<h2>{name}</h2>" + (p(inner) if isinstance(inner, str) else html(*inner, heading="h3")[12:])
        for name, inner in parts
    )


@flat
@pytest.mark.parametrize("numbers", [("I", "II", "I", "II"), ("Chapter 1", "Chapter 2") * 2])
def test_parts_that_have_only_names(make, numbers):
    first, second, third, fourth = zip(numbers, (A, B, C, D), strict=True)
    book = book_of(make(("EBB", ""), first, second, ("FLOOD", ""), third, fourth))
    names = ["EBB", "EBB", "FLOOD", "FLOOD"]
    assert [c.title for c in book.chapters] == [f"{a}, {b}" for a, b in zip(names, numbers, strict=True)]
    assert [(c.part, c.number_in_part) for c in book.chapters] == [(1, 1), (1, 2), (2, 1), (2, 2)]


@flat
def test_a_part_keeps_its_number_and_its_name(make):
    pages = [("Volume I", ""), ("Book Two: Ebb", ""), ("Chapter 7", A), ("Book Three", ""), ("Chapter 8", B)]
    chapters = book_of(make(*pages)).chapters
    assert [c.title for c in chapters] == ["Volume 1, Book 2: Ebb, Chapter 7", "Volume 1, Book 3, Chapter 8"]
    assert chapters[0].parts == (Part("volume", 1), Part("book", 2, "Ebb"))
    assert chapters[0].own_title == "Chapter 7"


def test_parts_over_chapters_named_for_narrators():
    data = nested(("Ebb", [("Ada", A), ("Ben", B)]), ("Flood", [("Ada", C), ("Ben", D)]))
    assert titles(data) == ["Ebb, Ada", "Ebb, Ben", "Flood, Ada", "Flood, Ben"]


@flat
def test_a_collection_counts_stories_and_not_their_sections(make):
    pages = [("THE KITE", A), ("THE WELL", ""), ("I", B), ("II", C), ("THE MILL", D)]
    assert outline(make(*pages)) == [("THE KITE", A), ("THE WELL", f"{B}\n\n{C}"), ("THE MILL", D)]


def test_a_collection_in_which_every_story_has_sections():
    names = ["The Kite", "The Well", "The Mill", "The Gate"]
    assert titles(nested(*((name, [("1", A), ("2", B)]) for name in names))) == names


@flat
def test_numbered_stories_with_numbered_sections(make):
    pages = [
        ("I. THE KITE", ""),
        ("I.", A),
        ("II.", B),
        ("III.", C),
        ("II. THE WELL", D),
        ("III. THE MILL", A),
    ]
    assert titles(make(*pages)) == ["I. THE KITE", "II. THE WELL", "III. THE MILL"]


@flat
@pytest.mark.parametrize("numbers", [("I", "II"), ("I. THE QUAY", "II. THE INN")])
def test_a_prologues_sections(make, numbers):
    chapters = list(zip(numbers, (C, D), strict=True))
    assert outline(make(("PROLOGUE", ""), ("I", A), ("II", B), *chapters)) == [
        ("PROLOGUE", f"{A}\n\n{B}"),
        *chapters,
    ]


@flat
def test_parts_within_chapters(make):
    pages = [("Chapter 1", ""), ("Part 1", A), ("Part 2", B), ("Chapter 2", ""), ("Part 1", C), ("Part 2", D)]
    assert titles(make(*pages)) == ["Chapter 1", "Chapter 2"]


@flat
def test_a_novel_in_letters(make):
    letter = "Bath, May 4.\n\nMy dear Ben,\n\n{}\n\nYours ever,\n\nADA."
    for names in (["LETTER I", "LETTER II", "LETTER III"], ["ADA TO BEN", "BEN TO ADA", "ADA TO CORA"]):
        letters = [(name, letter.format(text)) for name, text in zip(names, (A, B, C), strict=True)]
        assert outline(make(*letters)) == letters


@flat
def test_chapters_named_for_their_narrators(make):
    chapters = [("ADA", A), ("BEN", "My mother is a boat."), ("ADA", C), ("BEN", D)]
    assert outline(make(*chapters)) == chapters


def test_sections_give_the_depth_where_every_heading_is_an_h1():
    chapters = "".join(f"<section><h1>{n}</h1>{p(A)}</section>" for n in ("Dusk", "Dawn"))
    data = "".join(f"<section><h1>{name}</h1>{chapters}</section>" for name in ("Ebb", "Flood"))
    assert titles(data) == ["Ebb, Dusk", "Ebb, Dawn", "Flood, Dusk", "Flood, Dawn"]


def test_careless_levels_yield_to_the_words():
    front = f"<h1>The Ferry</h1><h2>Ann Author</h2><h2>Preface</h2>{p(D)}"
    chapters = f"<h3>Chapter 1</h3>{p(A)}<h4>Chapter 2</h4>{p(B)}<h2>Chapter 3</h2>{p(C)}"
    assert titles(front + chapters) == ["Chapter 1", "Chapter 2", "Chapter 3"]


def test_a_part_that_only_the_navigation_names():
    bodies = {f"{n}.xhtml": f"<h2>{n}</h2>{p(A)}" for n in range(1, 5)}
    toc = [
        ("Ebb", "", ("1", "1.xhtml"), ("2", "2.xhtml")),
        ("Flood", "3.xhtml", ("3", "3.xhtml"), ("4", "4.xhtml")),
    ]
    assert titles(epub(bodies, toc)) == ["Ebb, 1", "Ebb, 2", "Flood, 3", "Flood, 4"]


@flat
def test_the_paragraphs_that_open_a_part_go_with_its_first_chapter(make):
    pages = [("Part 1", "“All rivers run.”"), ("Chapter 1", A), ("Part 2", B), ("Chapter 2", C)]
    assert outline(make(*pages)) == [("Part 1, Chapter 1", A), ("Part 2, Chapter 2", f"{B}\n\n{C}")]


@flat
def test_headings_that_name_their_part_and_their_chapter(make):
    names = ["Book 1, Chapter 1", "Book 1: Ebb, Chapter 2. Dusk", "Book Two: Chapter One"]
    chapters = book_of(make(*zip(names, (A, B, C), strict=True))).chapters
    assert [chapter.title for chapter in chapters] == names
    assert [(c.part, c.number_in_part) for c in chapters] == [(1, 1), (1, 2), (2, 1)]
