import posixpath
import shutil
import subprocess
import zipfile
from urllib.parse import unquote

import pytest
from lxml import etree

from chapsum import read_book

STORY = [
    ["Ada Quill kept the ferry at the quay.", "Ada had a brother, and Tom was his name. She feared him."],
    ["Tom sold the oars to a pedlar.", "Ada found the boat adrift. She wept for it."],
    ["Zebedee came at last & burned the quay.", "Nobody saw Zebedee again."],
]
OPF = """<package xmlns="http://www.idpf.org/2007/opf" version="2.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>The Quay</dc:title>
<dc:identifier id="id">quay</dc:identifier><dc:language>en</dc:language></metadata>
<manifest><item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
<item id="css" href="own.css" media-type="text/css"/>{items}</manifest>
<spine toc="ncx">{references}</spine></package>"""
NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="quay"/></head><docTitle><text>The Quay</text></docTitle><navMap>
<navPoint id="n" playOrder="1"><navLabel><text>Start</text></navLabel>
<content src="t%C3%A9xt/0.html"/></navPoint>
</navMap></ncx>"""
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles>
<rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
PAGE = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">
<html xmlns="http://www.w3.org/1999/xhtml"><head><title>The Quay</title></head><body>{body}</body></html>"""


def chapters(form, paragraph="<p>{}</p>"):
    return [
        form.format(n=n, text="".join(paragraph.format(text.replace("&", "&amp;")) for text in paragraphs))
        for n, paragraphs in enumerate(STORY, 1)
    ]


LAYOUTS = {
    "a file for each chapter": chapters("<h2>Chapter {n}</h2>{text}"),
    "one file": ["".join(chapters('<p><a id="c{n}"></a></p><div><h2>Chapter&nbsp;{n}</h2>{text}</div>'))],
    "line breaks": ["<p>" + "".join(chapters("Chapter {n}<br/><br/>{text}", "{}<br/><br/>")) + "</p>"],
    "preformatted": ["<pre>" + "".join(chapters("Chapter {n}\n\n{text}", "{}\n\n")) + "</pre>"],
    "markup in sentences": [
        page.replace("Ada", "<b>A</b>da<!-- she -->") for page in chapters("<h2>Chapter {n}</h2>{text}")
    ],
    "tag soup": ["".join(chapters("<h2>Chapter {n}</h2>{text}<hr>", "<p>{}"))],
}


def write_epub(path, bodies, encoding="utf-8"):
    numbers = range(len(bodies))
    items = [
        f'<item id="p{n}" href="t%C3%A9xt/{n}.html" media-type="application/xhtml+xml"/>' for n in numbers
    ]
    references = [f'<itemref idref="p{n}"/>' for n in numbers]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/epub+zip")
        archive.writestr("META-INF/container.xml", CONTAINER)
        archive.writestr("OPS/book.opf", OPF.format(items="".join(items), references="".join(references)))
        archive.writestr("OPS/toc.ncx", NCX)
        archive.writestr("OPS/own.css", "p { margin: 0 }")
        for n, body in enumerate(bodies):
            archive.writestr(f"OPS/téxt/{n}.html", PAGE.format(encoding=encoding, body=body).encode(encoding))
    return path


def files_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def in_reading_order(path):
    """Each document's name and tree."""
    files = files_of(path)
    [opf] = [name for name in files if name.endswith(".opf")]
    package = etree.fromstring(files[opf])
    hrefs = {item.get("id"): item.get("href") for item in package.iter("{*}item")}
    names = [beside(opf, hrefs[reference.get("idref")]) for reference in package.iter("{*}itemref")]
    return {name: etree.fromstring(files[name]) for name in names}


def beside(name, href):
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(href)))


def pages_of(documents):
    return [
        (name, page)
        for name, root in documents.items()
        for page in root.xpath("//*[@xml:lang][*='Previously']")
        if page.tag.endswith("div")
    ]


def text_of(element):
    return "".join(element.itertext())


def story_of(path):
    return [(chapter.title, chapter.text) for chapter in read_book(path).chapters]


@pytest.fixture
def companion(run, tmp_path):
    def write(book, *flags, name="companion.epub"):
        result = run("companion", book, "-o", tmp_path / name, "--model", "lead", *flags)
        assert result.status == 0, result.err
        return tmp_path / name

    return write


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_page_stands_before_each_later_chapter_and_links_back(companion, tmp_path, layout):
    book = write_epub(tmp_path / "quay.epub", LAYOUTS[layout])
    written = companion(book, "--no-notes")
    documents = in_reading_order(written)
    whole = " ".join(text_of(root.find("{*}body")) for root in documents.values()).replace("\xa0", " ")
    first, second, third = whole.split("Previously")
    assert "She feared him." in first
    assert "pedlar" not in first + second.partition("Chapter 2")[0]
    assert "Chapter 2" not in first and "Chapter 3" not in second and "Chapter 3" in third
    for name, page in pages_of(documents):
        assert "Zebedee" not in text_of(page) and page.findall(".//{*}a")
        for link in page.iter("{*}a"):
            path, _, id_ = link.get("href").partition("#")
            [target] = documents[beside(name, path)].xpath("//*[@id=$id]", id=id_)
            assert text_of(link).startswith(target.text)
    assert story_of(written) == story_of(book)
    again = companion(written, "--no-notes", name="again.epub")
    assert list(map(text_of, in_reading_order(again).values())) == list(map(text_of, documents.values()))
    assert files_of(again).keys() == files_of(written).keys()


def test_an_epub_keeps_its_other_files_and_its_accents(companion, tmp_path):
    bodies = [body.replace("Tom", "Léon") for body in LAYOUTS["a file for each chapter"]]
    book = write_epub(tmp_path / "quay.epub", bodies, "iso-8859-1")
    before, after = files_of(book), files_of(companion(book))
    assert all(after[name] == before[name] for name in ("OPS/toc.ncx", "OPS/own.css"))
    assert "Léon" in text_of(etree.fromstring(after["OPS/téxt/0.html"]))


def test_no_page_depends_on_what_follows_it(companion, tmp_path):
    bodies = LAYOUTS["a file for each chapter"]
    pages = []
    for ending in (bodies[2], "<h2>Chapter 3</h2><p>Ada Quill was Mrs. Tom Pargeter all along.</p>"):
        written = companion(write_epub(tmp_path / "quay.epub", [*bodies[:2], ending]))
        pages.append([etree.tostring(page) for _, page in pages_of(in_reading_order(written))])
    assert pages[0] == pages[1] and len(pages[0]) == 2


def test_a_text_gets_a_clean_epub_in_which_text_stays_text(companion, tmp_path):
    book = tmp_path / "quay.txt"
    book.write_text(
        "Chapter 1\n\nAda wrote <b> &amp; {{ 1 }}, and did _not_ stop.\n\nChapter 2\n\nTom left.\n"
    )
    written = companion(book)
    assert story_of(written) == story_of(book)
    [(_, page)] = pages_of(in_reading_order(written))
    assert "Ada wrote <b> &amp; {{ 1 }}, and did not stop." in text_of(page)
    assert page.find(".//{*}i").text == "not"


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not on PATH")
@pytest.mark.parametrize("source", ["text", "EPUB 2"])
def test_epubcheck_finds_no_error(companion, examples, tmp_path, source):
    apart, together = (
        chapters("<h2>Chapter {n}</h2>{text}"),
        chapters("Chapter {n}<br/><br/>{text}", "{}<br/><br/>"),
    )
    epub = write_epub(tmp_path / "quay.epub", [apart[0], f"<p>{together[1]}{together[2]}</p>"])
    written = companion(examples / "the-ferry.txt" if source == "text" else epub)
    # Debian's command is the JAR file itself.
    program = shutil.which("epubcheck")
    command = ["java", "-jar", program] if zipfile.is_zipfile(program) else [program]
    checked = subprocess.run([*command, written], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_bad_requests_are_refused_and_write_nothing(run, tmp_path):
    book = write_epub(tmp_path / "quay.epub", LAYOUTS["one file"])
    assert "must end in .epub" in run("companion", book, "-o", tmp_path / "quay.pdf").err
    assert "overwrite its own input" in run("companion", book, "-o", book).err
    book.write_bytes(book.read_bytes()[:200])
    result = run("companion", book, "-o", tmp_path / "out.epub")
    assert (result.status, "broken" in result.err, list(tmp_path.iterdir())) == (2, True, [book])
