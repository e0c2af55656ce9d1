"""A plain EPUB of a book that came in another format."""

from dataclasses import replace
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid5

from chapsum.books.book import Book, Chapter, Origin
from chapsum.books.formats.epub import CONTAINER
from chapsum.books.omissions import Reason
from chapsum.render.companion import xhtml
from chapsum.render.companion.package import zipped
from chapsum.render.pages import filled

_FOLDER = "EPUB"
# What is in no chapter but is worth keeping, with its title and the EPUB type that keeps it out again.
_MATTER = {
    Reason.FRONT_MATTER: ("Front matter", "frontmatter"),
    Reason.BACK_MATTER: ("Back matter", "backmatter"),
    Reason.PREVIEW: ("Preview", "backmatter"),
    Reason.NOTE: ("Notes", "endnotes"),
    Reason.LICENCE: ("Licence", "copyright-page"),
}


class _Section(NamedTuple):
    file: str
    title: str
    kind: str
    text: str


def clean_epub(book: Book) -> tuple[bytes, Book]:
    """The EPUB, and the book with the places that its chapters and paragraphs have there."""
    chapters = [_Section(f"chapter-{c.number}.xhtml", c.title, "chapter", c.text) for c in book.chapters]
    title_page = _Section("title.xhtml", book.title, "titlepage", "")
    sections = [title_page, *_matter(book, in_front=True), *chapters, *_matter(book, in_front=False)]
    identifier = uuid5(NAMESPACE_OID, ascii([book.title, *(chapter.text for chapter in chapters)]))
    files = {CONTAINER: _file("container.xml", folder=_FOLDER)}
    for name in ("package.opf", "nav.xhtml", "toc.ncx", "book.css"):
        files[f"{_FOLDER}/{name}"] = _file(
            name, title=book.title, sections=sections, identifier=identifier.urn
        )
    for section in sections:
        files[f"{_FOLDER}/{section.file}"] = _file("section.xhtml", section=section)
    paths = (f"{_FOLDER}/{section.file}" for section in chapters)
    placed = (_placed(chapter, path, files[path]) for chapter, path in zip(book.chapters, paths, strict=True))
    return zipped(files), replace(book, chapters=tuple(placed))


def _matter(book: Book, in_front: bool) -> list[_Section]:
    """What stands before the first chapter, or else all the rest, in one section for each kind."""
    texts: dict[str, list[str]] = {}
    for stretch in book.left_out:
        if stretch.reason in _MATTER and (stretch.after_chapter == 0) == in_front:
            texts.setdefault(stretch.reason, []).append(stretch.text)
    side = "front" if in_front else "back"
    return [
        _Section(f"{side}-{reason}.xhtml", *_MATTER[Reason(reason)], "\n\n".join(own))
        for reason, own in texts.items()
    ]


def _file(template: str, **values: Any) -> bytes:
    return xhtml.as_xml(filled(f"companion/{template}", **values))


def _placed(chapter: Chapter, path: str, data: bytes) -> Chapter:
    elements = xhtml.parse(data.decode()).find("{*}body").iter("*")
    heading, *paragraphs = (
        Origin(path, number)
        for number, element in enumerate(elements)
        if xhtml.name_of(element) in ("h2", "p")
    )
    return replace(chapter, origin=heading, paragraph_origins=tuple(paragraphs))
