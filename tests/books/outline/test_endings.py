"""What follows a book's last chapter, in unusual words, and the story that looks like it."""

import pytest
from books.makers import MORE_OF_A, A, B, C, D, epub, html, listed_epub, markdown, outline, p, titles, txt

in_every_form = pytest.mark.parametrize("make", [txt, markdown, html, listed_epub])
CHAPTERS = [("Chapter 1", A), ("Chapter 2", B), ("Chapter 3", C)]


def ending_with(*paragraphs):
    return [*CHAPTERS[:2], ("Chapter 3", "\n\n".join([C, *paragraphs]))]


@in_every_form
@pytest.mark.parametrize(
    "page",
    [
        ("A Letter from Ann", "I hope you enjoyed meeting Cora. Please leave a review."),
        ("Ann Author", "Ann Author was born in 1961, and lives in Ely with her two cats."),
        ("Book Club Discussion", "Was Cora right to wait?"),
        ("Behind the Book", "Cora came to me on a bus."),
        ("Closing Remarks by the Translator", "Cora’s dialect could not be kept."),
        ("Fact and Fancy", "The flood happened, but Cora and Ben are fictional."),
        ("An Extract from High Water", D),
    ],
    ids=lambda page: page[0],
)
def test_closing_pages(make, page):
    assert outline(make(*CHAPTERS, page)) == CHAPTERS


@in_every_form
@pytest.mark.parametrize(
    "line",
    [
        "Cora returns in High Water, coming next spring.",
        "Now enjoy the opening pages of Ann Author’s new novel.",
        "A Taste of High Water",
    ],
)
def test_words_about_another_book_above_a_second_chapter_one(make, line):
    assert outline(make(*ending_with(line), ("Chapter 1", D))) == CHAPTERS


@in_every_form
def test_a_narrator_may_promise_the_next_book(make):
    first = ending_with("What Cora did there will be told in the next book.")
    chapters = outline(make(("Book I", ""), *first, ("Book II", ""), ("Chapter 1", D)))
    assert [text for _, text in chapters] == [*(text for _, text in first), D]


@in_every_form
@pytest.mark.parametrize(
    "notice",
    [
        "Copyright 2019 Ann Author. All rights reserved.",
        "This ebook is licensed for your own use, and this book may not be resold.",
        "Thank you for reading The Ferry! Please leave a review.",
    ],
)
def test_a_notice_after_a_book_or_between_two(make, notice):
    assert outline(make(*ending_with(notice))) == CHAPTERS
    assert outline(make(*ending_with(notice), *CHAPTERS)) == CHAPTERS * 2


@in_every_form
@pytest.mark.parametrize(
    "lines",
    [
        ["The card on the door said:", "COMING SOON", "Nell tore it down."],
        ["Excerpt from Cora’s Diary", D],
        ["The sequel may be guessed."],
        ["Printed in Leeds, the label said."],
        ["If you loved me, Cora, you would have come."],
    ],
    ids=lambda lines: lines[0],
)
def test_story_that_looks_like_an_ending(make, lines):
    assert outline(make(*ending_with(*lines))) == ending_with(*lines)


def test_a_marked_up_note_does_not_drop_the_story_below_it():
    markup = f"<h2>Chapter 1</h2>{p(A)}<h3>Footnotes</h3>{p(MORE_OF_A)}<h2>Chapter 2</h2>{p(B)}"
    assert outline(markup) == [("Chapter 1", f"{A}\n\nFootnotes\n\n{MORE_OF_A}"), CHAPTERS[1]]


@pytest.mark.parametrize("make", [markdown, html, listed_epub])
def test_a_few_lines_after_the_last_chapter_need_some_sign_of_the_story(make):
    assert outline(make(*CHAPTERS, ("More from Fen Press", "Ask for the list at any shop."))) == CHAPTERS
    for ending in [("After", "I row home."), ("Years Later", "Cora is home."), ("Dusk", "The tide turned.")]:
        assert outline(make(*CHAPTERS, ending)) == [*CHAPTERS, ending]


CATS = "<p>She has two cats.</p>"


@pytest.mark.parametrize(
    ("pages", "landmarks"),
    [
        ({"about_the_author.xhtml": CATS}, []),
        ({"z.xhtml": f'<div class="backmatter">{CATS}</div>'}, []),
        ({"z.xhtml": f'<div xmlns:o="http://www.idpf.org/2007/ops" o:type="afterword">{CATS}</div>'}, []),
        ({"y.xhtml": CATS, "z.xhtml": CATS}, [("backmatter", "y.xhtml")]),
    ],
)
def test_back_matter_that_only_the_files_own_names_show(pages, landmarks):
    bodies = {f"{n}.xhtml": f"<h2>{title}</h2>{p(text)}" for n, (title, text) in enumerate(CHAPTERS)}
    assert outline(epub(bodies | pages, landmarks=landmarks)) == CHAPTERS


def test_what_a_web_page_has_after_its_main_content():
    story = "".join(f"<h2>{title}</h2>{p(text)}" for title, text in CHAPTERS)
    assert outline(f"<html><main>{story}</main><aside>{CATS}</aside>") == CHAPTERS


@pytest.mark.parametrize("kept", [2, 3, 4])
def test_a_book_of_named_parts_cut_after_a_chapter(kept):
    names = [("Ebb", "The Quay"), ("Ebb", "The Inn"), ("Flood", "The Mill"), ("Flood", "Home")][:kept]
    bodies, parts = {}, {}
    for n, (part, title) in enumerate(names):
        bodies |= {f"{part}.xhtml": f"<h1>{part}</h1>", f"{n}.xhtml": f"<h2>{title}</h2>{p(A)}"}
        parts.setdefault(part, [part, f"{part}.xhtml"]).append((title, f"{n}.xhtml"))
    assert titles(epub(bodies, parts.values())) == [f"{part}, {title}" for part, title in names]
