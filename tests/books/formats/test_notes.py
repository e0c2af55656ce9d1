"""Notes and authors' remarks, as converters and archives write them."""

import io

import docx
import pytest
from books.makers import A, B, book_of, epub, outline, p, txt

CHAPTERS = [("Chapter 1", A), ("Chapter 2", B)]


def text_of(markup):
    return book_of(f"<html><body>{markup}").chapters[0].text


@pytest.mark.parametrize(
    "mark",
    [
        *['<span class="sup">1</span>', '<span style="vertical-align: super">1</span>', "<sup>a</sup>"],
        *[
            "<sup>1,2</sup>",
            '<a href="#e"><sup>iv</sup></a>',
            '<a href="notes.html">1</a>',
            "[A]",
            "[*]",
            "12",
        ],
    ],
)
def test_marks(mark):
    assert text_of(f"<p>Ada paid the toll.{mark} Tom did not.</p>") == "Ada paid the toll. Tom did not."


@pytest.mark.parametrize(
    "text", ["She took No.4 Quay Street.", "It cost 3.50 Marks.", "She wrote: [t]he end."]
)
def test_what_only_looks_like_a_mark(text):
    assert text_of(p(text)) == text


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ('<a href="#n">1</a>', '<ol><li id="n"><p>A penny.</p></li></ol>'),
        ('<a href="#n">1</a>', '<h3 id="n">1</h3><p>A penny.</p>'),
        ("<sup>1</sup>", "<p><sup>1</sup> A penny.</p>"),
        ("", "<p>A penny.↩︎</p>"),
    ],
)
def test_notes_that_no_markup_names(mark, note):
    assert text_of(f"<p>Ada paid.{mark}</p>{note}<p>Tom did not.</p>") == "Ada paid.\n\nTom did not."


def test_a_link_leads_to_one_document_only():
    first = '<h2>I</h2><p>Ada paid.<a href="notes.xhtml#p1">1</a></p>'
    bodies = {
        "a.xhtml": first,
        "b.xhtml": f'<h2>II</h2><p id="p1">{B}</p>',
        "notes.xhtml": '<p id="p1">Cheap.</p>',
    }
    assert outline(epub(bodies)) == [("I", "Ada paid."), ("II", B)]


def test_a_raised_number_in_word():
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Ada paid the toll")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" and left.")
    document.save(file)
    assert book_of(file.getvalue()).chapters[0].text == "Ada paid the toll and left."


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("AN: Sorry for the wait!\n\nThanks for all the reviews.", "Please review!"),
        ("Disclaimer: I own none of them.", "Author’s Note - That is all."),
        ("Summary:\n\nSomebody drowns.", "Notes:\n\nComments and kudos make my day."),
        ("Chapter Notes\n\nSorry.\n\nChapter Text", "Chapter End Notes\n\nBye.\n\nTom finds the body next."),
    ],
)
def test_remarks_in_plain_text(above, below):
    assert outline(txt(*((title, above, text, below) for title, text in CHAPTERS))) == CHAPTERS


@pytest.mark.parametrize(
    "remark",
    [
        "<p>Chapter Notes</p><blockquote><p>Sorry.</p><p>Tom drowns.</p></blockquote>",
        '<div class="fff_chapter_notes"><b>Notes for the Chapter:</b><p>Tom drowns.</p></div>',
        "<h3>Notes:</h3><p>(See the end of the chapter for notes.)</p><h3>Chapter Text</h3>",
    ],
)
def test_remarks_in_markup(remark):
    assert outline("".join(f"<h3>{title}</h3>{remark}{p(text)}" for title, text in CHAPTERS)) == CHAPTERS


def test_a_storys_own_notes_stay():
    text = f"{A}\n\nNotes:\n\nThe rope was cut.\n\nAN OLD MAN: that was all she knew."
    assert outline(txt(("Chapter 1", text), CHAPTERS[1])) == [("Chapter 1", text), CHAPTERS[1]]


def test_markdowns_links_pictures_and_escapes():
    first = "![A boat](b.png)\n\nAda saw [the mill](mill.html)\\. <!-- mend -->"
    text = txt(("# One {#a .b}", first), ("# Two", "Tom left."))
    book = book_of(text, "ferry.md")
    assert [(c.title, c.text) for c in book.chapters] == [("One", "Ada saw the mill."), ("Two", "Tom left.")]
    assert [(stretch.reason, stretch.text) for stretch in book.left_out] == [("caption", "[Picture: A boat]")]
