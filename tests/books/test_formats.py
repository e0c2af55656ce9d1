import contextlib
import io
import zipfile

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from chapsum.books import parse_book
from chapsum.errors import InputError
from chapsum.io.files import SIZE_LIMIT

CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
ENCRYPTION = '<encryption><EncryptedData><EncryptionMethod Algorithm="{}"/></EncryptedData></encryption>'
BODIES = {
    "z.xhtml": "<h2>Chapter 1</h2><p>It rained.</p>",
    "a b.xhtml": "<h2>Chapter 2</h2><p>It cleared.</p>",
}
CHAPTERS = [("Chapter 1", "It rained."), ("Chapter 2", "It cleared.")]


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for path in sorted(members):
            if members[path] is not None:
                file.writestr(zipfile.ZipInfo(path), members[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def epub(bodies=BODIES, extra=None):
    items = "".join(
        f'<item id="i{n}" href="{path.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, path in enumerate(bodies)
    )
    spine = "".join(f'<itemref idref="i{n}"/>' for n in range(len(bodies)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><metadata><title>The Ferry</title></metadata>'
        f'<manifest>{items}<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
        f"<spine>{spine}</spine></package>"
    )
    pages = {
        f"OPS/{path}": f"<html><head><title/></head><body>{body}</body></html>"
        for path, body in bodies.items()
    }
    return archive({"META-INF/container.xml": CONTAINER, "OPS/book.opf": package, **pages, **(extra or {})})


def outline(data, name="ferry"):
    return [(chapter.title, chapter.text) for chapter in parse_book(data, name).chapters]


def test_html_without_page_numbers_captions_or_scripts():
    html = b"""<!DOCTYPE html><title>The Project Gutenberg eBook of The Ferry, by Ann Author</title>
    <H1>The Ferry</H1><h2>Contents</h2><p><a href="#1">Chapter I. Dusk</a><p><a href="#2">Chapter II. Dawn</a>
    <h2><span class="pagenum">p. 3</span>Chapter I<br>Dusk</h2><script>alert(1)</script>
    <p><img alt="I">t <i>rai</i>ned &amp; blew.<div class="figcenter"><p>The quay</p></div><p>We left.
    <h2>Chapter II</h2><h3>It clears at last.</h3><p>It cleared.</p><h2>Footnotes</h2><p>See above.</p>"""
    assert parse_book(html, "ferry").title == "The Ferry"
    assert outline(html) == [
        ("Chapter I. Dusk", "It rained & blew.\n\nWe left."),
        ("Chapter II. It clears at last.", "It cleared."),
    ]


def test_html_titles_without_numbers():
    html = b"<h1>The Ferry</h1><h2>Dusk</h2><p>It rained.<h3>Later</h3><p>It blew.<h2>Dawn</h2><p>It cleared."
    assert outline(html) == [("Dusk", "It rained.\n\nLater\n\nIt blew."), ("Dawn", "It cleared.")]


def test_epub_is_read_in_spine_order():
    colophon = '<section epub:type="colophon"><p>It was set in lead.</p></section>'
    data = epub({**BODIES, "c.xhtml": colophon})
    assert parse_book(data, "ferry.epub").title == "The Ferry"
    assert outline(data) == CHAPTERS


def test_epub_navigation_names_files_that_have_no_heading():
    point = '<navPoint><navLabel><text>{0}</text></navLabel><content src="{0}.xhtml"/></navPoint>'
    navigation = {"OPS/toc.ncx": f"<ncx>{point.format('Dusk')}{point.format('Dawn')}</ncx>"}
    data = epub({"Dusk.xhtml": "<p>It rained.</p>", "Dawn.xhtml": "<p>It cleared.</p>"}, navigation)
    assert outline(data) == [("Dusk", "It rained."), ("Dawn", "It cleared.")]


def test_obfuscated_fonts_are_not_drm():
    encryption = ENCRYPTION.format("http://www.idpf.org/2008/embedding")
    assert outline(epub(extra={"META-INF/encryption.xml": encryption})) == CHAPTERS


REFUSED = {
    "PDF": b"%PDF-1.7\n1 0 obj",
    "MOBI": b"\0" * 60 + b"BOOKMOBI",
    "Word document": archive({"word/document.xml": "<document/>"}),
    "Office document": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "DRM": epub(extra={"META-INF/encryption.xml": ENCRYPTION.format("aes128-cbc")}),
    "cut short": epub()[:300],
    "z.xhtml is missing": epub(extra={"OPS/z.xhtml": None}),
    "not XML": epub(extra={"OPS/book.opf": ""}),
    "ZIP archive": archive({"notes.txt": "It rained."}),
    "binary": bytes(range(256)) * 4,
    "empty": b"",
    "no text": b" \n* * *\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusal_is_one_line_with_the_file_and_the_cause(cause):
    with pytest.raises(InputError, match=rf"\Aferry: .*{cause}.*\Z"):
        parse_book(REFUSED[cause], "ferry")


def test_epub_that_unpacks_past_the_limit():
    buffer = io.BytesIO(epub())
    with (
        zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open("big", "w") as big,
    ):
        for _ in range(101):
            big.write(bytes(SIZE_LIMIT // 100))
    with pytest.raises(InputError, match="100 MB"):
        parse_book(buffer.getvalue(), "ferry.epub")


PIECES = [
    *["Chapter 1", "CHAPTER II.", "Chapter the Last", "I", "II.", "2", "Part One", "Book 2", "Letter I"],
    *["CONTENTS", "Preface", "Epilogue", "NOTE", "THE END", "THE QUAY", "by", "It rained.", "word " * 160],
    *["\n", "\n\n", "\n\n", "\n\n", "  ", "[Illustration", "]", "_", "* * *", "<h1>", "<h2>", "<p>", "<pre>"],
    *["<br>", "<nav>", "*** START OF THE PROJECT GUTENBERG", "End of Project Gutenberg"],
]
bookish = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join)
paragraphs = st.lists(st.sampled_from(PIECES), max_size=20).map("\n\n".join)


@st.composite
def damaged_epubs(draw):
    data = bytearray(epub())
    for _ in range(draw(st.integers(1, 3))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data)


inputs = st.one_of(
    st.binary(),
    (bookish | paragraphs).map(str.encode),
    (bookish | paragraphs).map(lambda text: f"<html>{text}".encode()),
    bookish.map(lambda text: epub({"a.xhtml": text})),
    damaged_epubs(),
)


@seed(0)
@settings(max_examples=300, deadline=None, database=None)
@given(inputs)
def test_any_input_gives_chapters_or_a_clear_error(data):
    with contextlib.suppress(InputError):
        chapters = parse_book(data, "ferry").chapters
        assert [chapter.number for chapter in chapters] == list(range(1, max(len(chapters), 1) + 1))
        assert all(chapter.title and chapter.text for chapter in chapters)
