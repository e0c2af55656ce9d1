"""What is story and what stands around it, in each way that a file can set its headings."""

from functools import partial

import pytest
from books.makers import (
    ABOUT,
    MORE_OF_A,
    A,
    B,
    C,
    D,
    html,
    left_out,
    listed_epub,
    markdown,
    outline,
    prose,
    txt,
)

STATED = {
    "epub": listed_epub,
    "epub 2 without headings": partial(listed_epub, heading="p", version=2),
    "html": html,
    "markdown": markdown,
}
in_every_form = pytest.mark.parametrize("make", [*STATED.values(), txt], ids=[*STATED, "text"])
in_stated_forms = pytest.mark.parametrize("make", STATED.values(), ids=list(STATED))
NUMBERED = [("Chapter 1", A), ("Chapter 2", B), ("Chapter 3", C)]
TITLED = [("THE QUAY", A), ("THE INN", B), ("HOME", C)]
in_both_kinds = pytest.mark.parametrize("chapters", [NUMBERED, TITLED], ids=["numbered", "titled"])


@in_every_form
@in_both_kinds
def test_back_matter_by_its_name(make, chapters):
    for name in [
        *["Afterword by the Editor", "AUTHOR'S NOTE", "A Note on the Text", "Historical Note"],
        *["Reading Group Guide", "Questions for Discussion", "Also by Ann Author", "Transcriber’s Notes:"],
    ]:
        assert outline(make(*chapters, (name, MORE_OF_A))) == chapters, name


@in_every_form
@in_both_kinds
def test_back_matter_by_its_voice(make, chapters):
    for name in ["HOW IT CAME TO BE", "Postscript", "Notes", "Thanks", "THE END", "Appendix A"]:
        assert outline(make(*chapters, (name, ABOUT))) == chapters, name


@in_every_form
@in_both_kinds
def test_front_matter(make, chapters):
    front = [("Praise for The Ferry", "“A joy.”"), ("Dedication", "For my mother."), ("Introduction", D)]
    assert outline(make(*front, *chapters)) == chapters
    assert outline(make(("BEFORE YOU BEGIN", ABOUT), *chapters)) == chapters


@in_every_form
@in_both_kinds
@pytest.mark.parametrize(
    "announcement",
    [
        [("Sneak Peek: High Water", "")],
        [("Excerpt from High Water", "")],
        [("About the Author", "She keeps bees."), ("HIGH WATER", "")],
        [("Acknowledgments", "To all.\n\nTurn the page for an exclusive excerpt from High Water.")],
    ],
)
def test_the_next_books_preview(make, chapters, announcement):
    data = make(*chapters, *announcement, ("Chapter 1", D))
    assert outline(data) == chapters
    assert ("preview", f"Chapter 1\n\n{D}") in left_out(data)


@in_every_form
def test_a_preview_announced_by_a_sentence(make):
    last = ("Chapter 3", f"{C}\n\nKeep reading for a sneak peek at High Water!")
    assert outline(make(*NUMBERED[:2], last, ("Prologue", D), ("Chapter One", D))) == NUMBERED


@in_every_form
def test_a_second_book_is_no_preview(make):
    assert outline(make(*NUMBERED, ("Acknowledgments", ABOUT), *NUMBERED)) == NUMBERED * 2


@in_every_form
@pytest.mark.parametrize("line", ["Notes", "THE END", "The End of a Chapter", "Index", "Footnotes", "Finis"])
def test_a_line_never_drops_the_story_after_it(make, line):
    chapters = [("Chapter 1", f"{A}\n\n{line}\n\n{MORE_OF_A}"), ("Chapter 2", B)]
    assert outline(make(*chapters)) == chapters


@in_every_form
@pytest.mark.parametrize("line", ["Notes", "THE END", "The End of a Chapter"])
def test_nor_does_it_in_the_last_chapter(make, line):
    chapters = [("Chapter 1", A), ("Chapter 2", f"{B}\n\n{line}\n\n{D}")]
    assert outline(make(*chapters)) == chapters


@in_stated_forms
@pytest.mark.parametrize("name", ["Notes", "Dedication", "Acknowledgments", "The End", "Contents", "Index"])
def test_a_chapter_may_be_named_like_matter(make, name):
    chapters = [
        ("The Quay", A),
        (name, "Tom waited at the inn."),
        ("Home", C),
        ("The End", "Nell rowed home."),
    ]
    chapters = chapters[:3] if name == "The End" else chapters
    assert outline(make(*chapters)) == chapters


@in_stated_forms
def test_unnumbered_chapters_among_numbered_ones(make):
    chapters = [("Before", MORE_OF_A), NUMBERED[0], ("Ben's Dream", D), NUMBERED[1], ("Ten Years Later", C)]
    assert outline(make(*chapters)) == chapters


@in_every_form
def test_notes_within_chapters(make):
    first = f"A/N: Sorry this is late!\n\n{A}\n\nNotes\n\n1. A penny.\n\n2. A mile.\n\n{MORE_OF_A}"
    second = f"Author's Note\n\nThanks for all the reviews!\n\n{B}\n\nFOOTNOTES:\n\n* A kind of boat."
    chapters = outline(make(("Chapter 1", first), ("Chapter 2", second), NUMBERED[2]))
    assert chapters == [("Chapter 1", f"{A}\n\n{MORE_OF_A}"), *NUMBERED[1:]]


@in_every_form
def test_notes_sorted_by_chapter_are_no_chapters(make):
    notes = [("Notes", ""), ("Chapter 1", "1. A penny in those days."), ("Chapter 2", "1. He never did.")]
    assert outline(make(*NUMBERED, *notes)) == NUMBERED


@in_stated_forms
def test_an_anthology_says_who_wrote_each_story(make):
    stories = [("The Quay", A), ("The Inn", B), ("The Mill", C), ("Home", D)]
    pages = [page for story in stories for page in (story, ("About the Author", "The author keeps bees."))]
    assert outline(make(*pages)) == stories


@in_every_form
def test_an_epilogue_after_the_end(make):
    assert outline(make(*NUMBERED, ("THE END", ""), ("Epilogue", D))) == [*NUMBERED, ("Epilogue", D)]


def test_a_short_unheaded_opening_with_the_storys_people():
    opening = prose("Ada", 12)
    assert outline(txt([opening], *NUMBERED)) == [("Untitled", opening), *NUMBERED]


def test_joined_books_each_have_their_own_headings():
    def gutenberg(title, *chapters):
        header = (
            f"The Project Gutenberg eBook of {title}\n\n*** START OF THE PROJECT GUTENBERG EBOOK {title} ***"
        )
        footer = "*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nSection 1. Terms\n\nYou may copy it."
        return txt([header, "Produced by A. Typist", title], *chapters, [footer])

    numerals = [("I", C), ("II", D)]
    assert outline(gutenberg("EBB", *NUMBERED) + "\n" + gutenberg("FLOOD", *numerals)) == NUMBERED + numerals
    assert outline(txt(*NUMBERED) + "\n\n" + gutenberg("FLOOD", *numerals)) == NUMBERED + numerals
    long = [("I", prose("Ada", 100)), ("II", D)]
    assert outline(gutenberg("EBB", *NUMBERED) + "\n\n" + txt(*long)) == NUMBERED + long
