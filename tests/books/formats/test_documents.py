"""FB2, DOCX and Markdown."""

import io

import docx
import pytest
from books.makers import A, B, C, archive, book_of, left_out, outline
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from chapsum.books import parse_book
from chapsum.errors import InputWarning

FB2 = """<?xml version="1.0" encoding="{}"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" xmlns:l="http://www.w3.org/1999/xlink">
<description><title-info><book-title>Паром</book-title>
<annotation><p>Ada drowns.</p></annotation></title-info>
</description><body><title><p>Ann Author</p><p>Паром</p></title>
<section><title><p>Part One</p><p>Ebb</p></title>
<section><title><p>Chapter 1</p><p>Dusk</p></title>
<p>Ада <emphasis>paid</emphasis>.<a l:href="#n" type="note">1</a>
</p><empty-line/><poem><title><p>A Song</p></title>
<stanza><v>The tide came up,</v><v>And fell.</v></stanza></poem>
</section><section><title><p>Chapter 2</p></title><section><p>It rained.</p></section>
<section><p>It cleared.</p></section></section></section></body>
<body name="notes"><section id="n"><title><p>1</p></title><p>A penny.</p></section></body>
<binary id="cover.jpg" content-type="image/jpeg">QUJD</binary></FictionBook>"""


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1251", "utf-16"])
@pytest.mark.parametrize("zipped", [False, True])
def test_fb2(encoding, zipped):
    data = FB2.format(encoding).encode(encoding)
    data = archive({"ferry.fb2": data}) if zipped else data
    assert book_of(data).title == "Паром"
    assert outline(data) == [
        ("Part 1: Ebb, Chapter 1. Dusk", "Ада paid.\n\nA Song\n\nThe tide came up, And fell."),
        ("Part 1: Ebb, Chapter 2", "It rained.\n\nIt cleared."),
    ]
    assert left_out(data)[-2:] == [("note-number", "1"), ("note", "1\n\nA penny.")]


def test_fb2_that_is_cut_short_says_so():
    with pytest.warns(InputWarning, match="damaged at line"):
        parse_book(FB2.format("utf-8").partition("It cleared")[0].encode(), "ferry.fb2")


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("style", ["Heading 1", "Chapter Head", "Normal"])
def test_docx(style):
    document = docx.Document()
    own_style = document.styles.add_style("Chapter Head", WD_STYLE_TYPE.PARAGRAPH)
    own_style.base_style = document.styles["Heading 2"]
    document.add_paragraph("The Ferry", "Title")
    for title, text in [("Dusk", A), ("Night", B), ("Dawn", C)]:
        document.add_paragraph(title, style)
        document.add_paragraph(text)
        document.add_page_break()
    assert book_of(saved(document)).title == "The Ferry"
    assert outline(saved(document)) == [("Dusk", A), ("Night", B), ("Dawn", C)]


def test_docx_with_tracked_changes_and_a_table():
    document = docx.Document()
    changed = (
        f"<w:p {nsdecls('w')}><w:r><w:t xml:space='preserve'>Ada </w:t></w:r>"
        "<w:del><w:r><w:delText>stayed.</w:delText></w:r></w:del><w:ins><w:r><w:t>left.</w:t></w:r></w:ins></w:p>"
    )
    document.element.body.insert(0, parse_xml(changed))
    document.add_table(1, 1).cell(0, 0).text = "Tom waited."
    assert outline(saved(document)) == [("Untitled", "Ada left.\n\nTom waited.")]


@pytest.mark.parametrize(
    "text",
    [
        f"# The Ferry\n\n## it rains. ##\n{A}\n### Later\n{B}\n\n## Dawn {{#dawn}}\n\n{C}",
        f"---\ntitle: The Ferry\n---\n# it rains.\n{A}\n\nLater\n-----\n{B}\n\nDawn\n====\n\n{C}",
    ],
)
def test_markdown_headings(text):
    assert book_of(text).title == "The Ferry"
    assert outline(text) == [("it rains.", f"{A}\n\nLater\n\n{B}"), ("Dawn", C)]


def test_marks_that_are_no_markdown_headings():
    assert outline(f"{A}\n\n#\n\n#1 was late.\n---\n\n{B}") == [
        ("Untitled", f"{A}\n\n#1 was late. ---\n\n{B}")
    ]
