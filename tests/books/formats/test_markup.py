import pytest
from books.makers import A, B, book_of, left_out, outline, p


def text_of(markup):
    return book_of(f"<html><body>{markup}").chapters[0].text


def test_html_without_page_numbers_captions_or_scripts():
    html = """<!DOCTYPE html><title>The Project Gutenberg eBook of The Ferry, by Ann Author</title>
    <H1>The Ferry</H1><h2>Contents</h2><p><a href="#1">Chapter I. Dusk</a><p><a href="#2">Chapter II. Dawn</a>
    <h2><span class="pagenum">p. 3</span>Chapter I<br>Dusk</h2><script>alert(1)</script>
    <p><img alt="I">t <i>rai</i>ned &amp; blew.<div class="figcenter"><p>The quay</p></div><p>We left.
    <h2>Chapter II</h2><h3>It clears at last.</h3><p>It cleared.</p><h2>Footnotes</h2><p>See above.</p>"""
    assert book_of(html).title == "The Ferry"
    assert outline(html) == [
        ("Chapter I. Dusk", "It rained & blew.\n\nWe left."),
        ("Chapter II. It clears at last.", "It cleared."),
    ]
    assert [reason for reason, _ in left_out(html)] == [
        "title-page",
        "contents",
        "page-number",
        "caption",
        "note",
    ]


def test_titles_without_numbers():
    html = "<h1>The Ferry</h1><h2>Dusk</h2><p>It rained.<h3>Later</h3><p>It blew.<h2>Dawn</h2><p>It cleared."
    assert outline(html) == [("Dusk", "It rained.\n\nLater\n\nIt blew."), ("Dawn", "It cleared.")]


@pytest.mark.parametrize(
    "second",
    [
        '<div class="chapter pagebreak"><h2>II</h2><p>{}</p></div>',
        '<h2 class="page-break">II</h2><p class="pagebreak">{}</p>',
        '<h2>II</h2><p><span epub:type="pagebreak" title="9">{}</span></p>',
        '<h2>II</h2><p><a class="pagenum" id="p9"/>{}</p>',
        '<div class="footnote"><h2>II</h2><p>{}</p>',
        '<h2>II</h2><p class="citation">{}</p>',
        '<h2>II</h2><div class="caption">{}</div>',
    ],
)
def test_a_class_never_drops_what_does_not_fit_it(second):
    assert outline(f"<h2>I</h2>{p(A)}{second.format(B)}") == [("I", A), ("II", B)]


@pytest.mark.parametrize(
    "mark",
    [
        *["<sup>1</sup>", '<a href="#n1">1</a>', '<a href="n.html#n1"><sup>*</sup></a>', "[12]", "¹"],
        *[' <a href="#n1">[i]</a>', '<a role="doc-noteref">a</a>', '<span role="doc-pagebreak">xii</span>'],
    ],
)
def test_note_and_page_numbers(mark):
    assert text_of(f"<p>Ada paid the toll.{mark} Tom did not.</p>") == "Ada paid the toll. Tom did not."


def test_raised_and_linked_words_that_are_no_notes():
    markup = '<p>On the 1<sup>st</sup>, M<sup>lle</sup> Roux let 9 m<sup>2</sup> at No. <a href="#m">4</a>.'
    assert text_of(markup) == "On the 1st, Mlle Roux let 9 m2 at No. 4."


def test_an_unmarked_note_is_known_by_the_link_to_it():
    markup = '<p>Ada paid.<a href="#n1"><sup>1</sup></a></p><p id="n1">1. A penny.</p><p>Tom did not.</p>'
    assert text_of(markup) == "Ada paid.\n\nTom did not."


@pytest.mark.parametrize(
    ("markup", "paragraphs"),
    [
        ("It rained.<br>“Is it far?”<br/>“No.”", ["It rained.", "“Is it far?”", "“No.”"]),
        (f"<p>{A}<br>She said:<br>“Wait—”<br>{B}</p>", [A, "She said:", "“Wait—”", B]),
        ("<p>It rained on<br>Ada all day.<br><br>We left.</p>", ["It rained on Ada all day.", "We left."]),
        ("<p>The tide came up,<br>And took the lamp.</p>", ["The tide came up, And took the lamp."]),
    ],
)
def test_line_breaks_that_are_paragraphs_and_those_that_are_not(markup, paragraphs):
    assert text_of(markup).split("\n\n") == paragraphs


def test_a_whole_book_in_line_breaks():
    html = f"<html><div><b>Chapter 1</b><br>{A}<br>“No.”<br><b>Chapter 2</b><br>{B}</div>"
    assert outline(html) == [("Chapter 1", f"{A}\n\n“No.”"), ("Chapter 2", B)]


def test_tags_that_are_never_closed():
    assert text_of("<div><font>It rained." * 3000).count("It rained.") == 3000


def test_italics_that_were_underscored_are_read_back_so():
    assert text_of('<p>It was <i class="underscored">not</i> <i>late</i>.</p>') == "It was _not_ late."
