import io
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest
from books.makers import A, B, C, D, book_of, prose

from chapsum.books import parse_book, read_book


def read(*paragraphs):
    return book_of("\n\n".join(paragraphs), "ferry.txt").chapters


def outline(*paragraphs):
    return [(chapter.title, chapter.text) for chapter in read(*paragraphs)]


@pytest.mark.parametrize(
    "headings",
    [
        ("Chapter 1", "Chapter 2", "Chapter 3"),
        ("CHAPTER I.", "CHAPTER II", "CHAPTER THE LAST"),
        ("Chapter One: Dusk", "Chapter Two: Night", "Chapter Three: Dawn"),
        ("THE FIRST CHAPTER", "THE SECOND CHAPTER", "THE THIRD CHAPTER"),
        ("STAVE I--DUSK", "STAVE II--NIGHT", "STAVE III--DAWN"),
        ("I", "II", "III"),
        ("C H A P. I", "C H A P. II", "C H A P. III"),
        ("1. The Quay", "2. The Crossing", "3. Home"),
        ("One", "Two", "Three"),
        ("LETTER I.", "LETTER II.", "LETTER III."),
        ("PART ONE", "PART TWO", "PART THREE"),
        ("THE QUAY", "BY THE RIVER", "HOME"),
        ("The Quay", "A Long Crossing", "Home"),
        ("Prologue", "Chapter 1", "Epilogue"),
    ],
)
@pytest.mark.parametrize("with_contents", [False, True])
@pytest.mark.parametrize("kept", [1, 2, 3])
def test_headings_whole_and_cut(headings, with_contents, kept):
    chapters = list(zip(headings, (A, B, C), strict=True))[:kept]
    front = ["THE FERRY", "by Ann Author", "CONTENTS", *headings] if with_contents else []
    assert outline(*front, *(paragraph for chapter in chapters for paragraph in chapter)) == chapters


def test_parts_and_the_books_own_numbers():
    chapters = read(
        *["Book the First--the Quay", "CHAPTER I", "Dusk", A, "CHAPTER II", "I Go Aboard", B],
        *["END OF BOOK ONE", "BOOK II.", "THE SEA", "CHAPTER I", "The Epilogue", C],
        *["EPILOGUE", "CHAPTER I", D],
    )
    assert [(c.id, c.number, c.title, c.part, c.number_in_part, c.text) for c in chapters] == [
        ("ferry-1", 1, "Book 1: The Quay, CHAPTER I. Dusk", 1, 1, A),
        ("ferry-2", 2, "Book 1: The Quay, CHAPTER II. I Go Aboard", 1, 2, B),
        ("ferry-3", 3, "Book 2: THE SEA, CHAPTER I. The Epilogue", 2, 1, C),
        ("ferry-4", 4, "Epilogue, CHAPTER I", 3, 1, D),
    ]


def test_numbers_that_start_over_imply_parts():
    chapters = read("I", A, "II", B, "I", C)
    assert [(c.part, c.number_in_part) for c in chapters] == [(1, 1), (1, 2), (2, 1)]


def test_gutenberg_matter_is_left_out():
    text = "\n\n".join(
        [
            *["Title: The Ferry", "*** START OF THE PROJECT GUTENBERG EBOOK\nTHE FERRY ***"],
            *["Produced by A. Typist", "PREFACE", D, "CHAPTER I", "[Illustration: The quay\n\nat dusk]"],
            *["It was[3] late [Pg 4] that night.", "CHAPTER II", B, "THE END", "Buy our other books today."],
            *["*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***", "Chapter 3", "The licence follows."],
        ]
    )
    book = parse_book(text.encode(), "ferry.txt")
    assert book.title == "The Ferry"
    assert [chapter.text for chapter in book.chapters] == ["It was late that night.", B]


@pytest.mark.parametrize(
    "contents",
    [
        ["CONTENTS", "I. Dusk . . . 1\nII. Night . . . 9\nIII. Dawn . . . 20"],
        ["Contents", "CHAPTER I", "Dusk 1", "CHAPTER II", "Night 9", "Epilogue", "PREFACE", D],
        ["Part One", "Chapter 1", "Chapter 2", "Part Two", "Chapter 3", "About the Author"],
        ["CHAPTER I", "They wait at the quay.", "CHAPTER II", "They cross.", "CHAPTER III", "They land."],
    ],
)
def test_contents_are_not_chapters(contents):
    assert outline(*contents, "CHAPTER I", A, "CHAPTER II", B) == [("CHAPTER I", A), ("CHAPTER II", B)]


def test_contents_supply_a_missing_number():
    contents = ["CONTENTS", "I. DUSK\nII. NIGHT\nIII. DAWN\nIV. NOON"]
    chapters = read(*contents, "DUSK", A, "II", "NIGHT", B, "DAWN", C, "IV", "NOON", D)
    assert [(c.number_in_part, c.text) for c in chapters] == [(1, A), (2, B), (3, C), (4, D)]


def test_first_chapter_without_a_heading():
    front = ["THE FERRY", "by", "ANN AUTHOR"]
    assert outline(*front, A, "Chapter 2", B) == [("THE FERRY", A), ("Chapter 2", B)]
    assert outline(*front, A) == [("THE FERRY", A)]


def test_stories_after_the_novel_keep_their_sections():
    contents = ["Contents", "The Ferry\nThe Kite\nThe Well"]
    chapters = outline(*contents, "I", A, "II", B, "THE KITE", C, "THE WELL", "I", D, "II", A)
    assert chapters == [("I", A), ("II", B), ("THE KITE", C), ("THE WELL", f"{D}\n\n{A}")]


@pytest.mark.parametrize(
    "inside",
    [
        ["1. Rope", "2. Oars", "3. Bread"],
        ["ANN AUTHOR."],
        ["Chapter 3 was dull."],
        ["Part one of it"],
        ["1848"],
    ],
)
@pytest.mark.parametrize("headings", [("1. Dusk", "2. Night"), ("Chapter 1", "Chapter 2"), ("DUSK", "NIGHT")])
def test_lookalikes_stay_in_the_text(inside, headings):
    text = "\n\n".join([B, *inside, C])
    assert outline(headings[0], A, headings[1], text) == [(headings[0], A), (headings[1], text)]


LAYOUTS = {
    "wrapped": lambda paragraphs: "\n\n".join(textwrap.fill(p, 60) for p in paragraphs),
    "indented": lambda paragraphs: "\n".join(textwrap.fill(p, 72, initial_indent="   ") for p in paragraphs),
    "one per line": "\n".join,
    "tabs": lambda paragraphs: "\n".join(f"\t{p}" for p in paragraphs),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_layout_and_encoding_do_not_matter(layout, encoding):
    paragraphs = ["Chapter 1", "Dusk", A, "“Who is there?”", B, "Chapter 2", C, D]
    data = LAYOUTS[layout](paragraphs).replace("\n", "\r\n").encode(encoding)
    assert parse_book(data, "ferry.txt").chapters == read(*paragraphs)


@pytest.mark.parametrize(
    "text",
    [
        "It rained. We left. It cleared.",
        "It rained.\n\nWe left.\n\nIt cleared.",
        "no full stop anywhere",
        "Rain on the quay\n\nWind in the ropes\n\nNobody comes",
        "Preface",
        f"{A}\n\nHE WAITED.\n\n{B}".upper(),
        f"Help!\n\n{A}",
    ],
)
def test_text_without_headings_is_one_whole_chapter(text):
    assert [chapter.text for chapter in read(text)] == [text]


def test_book_in_capitals():
    first = f"IT WAS LATE.\n\n{A}\n\nHE WAITED.\n\n{B}".upper()
    assert outline("CHAPTER 1", first, "CHAPTER 2", C.upper()) == [
        ("CHAPTER 1", first),
        ("CHAPTER 2", C.upper()),
    ]


def test_heading_with_no_blank_line_around_it():
    text = "Chapter 1\nIt rained.\nChapter 2\nIt cleared."
    assert outline(text) == [("Chapter 1", "It rained."), ("Chapter 2", "It cleared.")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(b"<p>It rained.</p>")))
    assert [(c.id, c.text) for c in read_book("-").chapters] == [("stdin-1", "It rained.")]


def test_plain_text_loads_no_markup_library():
    code = "import sys, chapsum.books as b; b.parse_book(b'Hi.', 'a'); sys.exit('lxml' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_stray_control_characters_are_dropped():
    assert outline(f"\x1b[32m{A}\x1b[0m\0\x1a") == [("Untitled", A)]


def test_unheaded_story_after_a_preface_is_kept():
    chapters = read("PREFACE", *[A] * 120, "EPILOGUE", B)
    assert [chapter.text for chapter in chapters] == ["\n\n".join([A] * 120), B]


def test_one_line_above_the_first_heading_is_the_title(examples):
    assert parse_book((examples / "the-ferry.txt").read_bytes(), "a.txt").title == "THE FERRY AT WICKEN LODE"


@pytest.mark.parametrize(
    "headings",
    [
        ("CHAPTER I. THE QUAY", "CHAPTER II. THE INN", "III. THE MILL", "IV. HOME"),
        ("1", "2", "Chapter 3", "Chapter 4"),
        ("Chapter One", "II", "Chapter 3", "Stave Four"),
        ("I", "II", "3", "4"),
        ("Chapter 1", "Chapter 1.5", "Chapter 2", "Chapter 2a: The Cat"),
        ("1", "2", "2.5", "3"),
        ("Day 1", "Day 2", "Day 9", "Day 10"),
        ("CHAPTER I. THE QUAY", "CHAPTER II. THE INN", "III", "IV"),
        ("Chapter 1", "Chapter 2", "III. THE MILL", "IV. HOME"),
        ("1. The Quay", "2. The Inn", "Chapter 3", "Chapter 4"),
        ("Chapter One", "Chapter One and a Half", "Chapter 2.2.1", "Chapter 3"),
        ("3 May 1897", "5 May 1897", "1 June 1897", "2nd June"),
    ],
)
@pytest.mark.parametrize("kept", [2, 3, 4])
def test_headings_whose_form_changes(headings, kept):
    chapters = list(zip(headings, (A, B, C, D), strict=True))[:kept]
    assert outline(*(paragraph for chapter in chapters for paragraph in chapter)) == chapters


def test_an_inserted_chapter_takes_no_other_chapters_number():
    chapters = read("Chapter 2", A, "Chapter 2.5", B, "Chapter 3", C)
    assert [chapter.number_in_part for chapter in chapters] == [2, None, 3]


@pytest.mark.parametrize("stanzas", [["I.", "II."], ["I", "II", "III"], ["1.", "2.", "3.", "4."]])
@pytest.mark.parametrize(
    "headings", [("I", "II", "III"), ("Chapter 1", "Chapter 2", "Chapter 3"), ("DUSK", "NIGHT", "DAWN")]
)
def test_stanzas_are_no_chapters(stanzas, headings):
    verse = "The tide came up the sand, And took the lamp away."
    poem = [line for number in stanzas for line in (number, verse)]
    second = "\n\n".join([B, *[verse] * len(stanzas), D])
    assert outline(B, *poem, D) == [("Untitled", second)]
    chapters = outline(headings[0], A, headings[1], B, *poem, D, headings[2], C)
    assert chapters == list(zip(headings, (A, second, C), strict=True))


def test_stanzas_that_a_short_text_introduces():
    assert outline("Ada sang:", "1", "The tide came up.", "2", "The tide went out.") == [
        ("Untitled", "Ada sang:\n\nThe tide came up.\n\nThe tide went out.")
    ]


def test_a_year_on_the_title_page_heads_no_chapter():
    text = f"The Ferry\n\n2019\n\n# Anna\n\n{A}\n\n# Tom\n\n{B}"
    assert outline(text) == [("Anna", A), ("Tom", B)]


@pytest.mark.parametrize("line", ["“ADA!”", "'No.'", "BANG!", "Who?", "Silence.", "“Ada”, he said."])
def test_an_opening_outcry_is_no_title(line):
    assert outline("CHAPTER I", line, A, "CHAPTER II", line, B) == [
        ("CHAPTER I", f"{line}\n\n{A}"),
        ("CHAPTER II", f"{line}\n\n{B}"),
    ]


def test_among_titled_chapters_an_outcry_is_a_title():
    assert [c.title for c in read("I", "THE QUAY", A, "II", "“ADA!”", B)] == ["I. THE QUAY", "II. “ADA!”"]


def test_italics_stay_in_the_text_but_not_in_a_title():
    text = f"It was _not_ late. {prose('Ada')}"
    assert outline("Chapter 1. On the _Heron_ Again", text) == [("Chapter 1. On the Heron Again", text)]


@pytest.mark.parametrize("front", [(), ("CONTENTS", "CHAPTER I", "CHAPTER II", "CHAPTER III")])
def test_a_book_in_capitals_is_no_list_of_contents(front):
    long = "IT WAS WIDE THERE, AND BROWN, AND IN MAY IT HAD A SMELL OF COLD IRON, SO THAT NO ONE SWAM IT."
    story = (f"SO {long}", "SHE KNEW EVERY POST.", long)
    chapters = outline(*front, *(line for n in ("I", "II", "III", "IV") for line in (f"CHAPTER {n}", *story)))
    assert [text for _, text in chapters] == ["\n\n".join(story)] * 4
