"""Telling a file's format from its content, and reading it as a book."""

import re
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import PurePath

from chapsum.books.blocks import Document
from chapsum.books.boilerplate import remove_credits
from chapsum.books.book import Book
from chapsum.books.chapters import make_book
from chapsum.books.plain import read_plain
from chapsum.errors import InputError
from chapsum.io.files import OVER_THE_LIMIT, SIZE_LIMIT, STANDARD_INPUT, decode, display_name, read_bytes

_UNSUPPORTED = {
    rb"\s*%PDF-": "a PDF; convert it to text (with pdftotext, for example) or use an EPUB of the book",
    rb".{60}(?:BOOKMOBI|TEXtREAd)": "a MOBI (Kindle) book; convert it to EPUB (with Calibre, for example)",
    rb"\xeaDRMION\xee": "a Kindle book locked with DRM; use a DRM-free EPUB of the book",
    rb"\xd0\xcf\x11\xe0": "a Word or other Office document; save it as plain text or HTML",
    rb"\{\\rtf": "an RTF document; save it as plain text or HTML",
    rb"\x1f\x8b": "a gzip file; unpack it first",
}
_HTML = re.compile(r"\s*+<(?:[?!]|(?:html|head|body|meta|title|h[1-6]|p|div|section|article|pre)\b)", re.I)
_TAG = re.compile(r"<(?:html|body|p|br|h[1-6])\b", re.IGNORECASE)


def _read_document(data: bytes, name: str) -> Document:
    for signature, description in _UNSUPPORTED.items():
        if re.match(signature, data[:1024], re.DOTALL):
            raise InputError(f"{name}: this is {description}")
    # The markup readers are imported late, so that plain text does not wait for lxml.
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from chapsum.books.epub import read_epub

        return read_epub(data, name)
    if name.lower().endswith(".epub"):
        raise InputError(f"{name}: this EPUB is broken (not a ZIP archive); download it again")
    text = decode(data, name)
    if _HTML.match(text) or (name.lower().endswith((".htm", ".html", ".xhtml")) and _TAG.search(text)):
        from chapsum.books.markup import read_html

        return read_html(text)
    return read_plain(text)


def parse_book(
    data: bytes, name: str, *, heading: str | None = None, keep: Collection[str] | None = None
) -> Book:
    """Read plain text, HTML or EPUB. The file's `name` goes into chapter ids and messages.

    Raises:
        InputError: If the data is not a book that can be read.
    """
    if not data:
        raise InputError(f"{name}: the file is empty")
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{name}: the file is {OVER_THE_LIMIT}")
    document = _read_document(data, name)
    stem = "stdin" if name in (STANDARD_INPUT, display_name(STANDARD_INPUT)) else PurePath(name).stem
    book = make_book(replace(document, blocks=remove_credits(document.blocks)), stem)
    if not book.chapters:
        raise InputError(f"{name}: the file has no text")
    return book


def read_book(
    path: str | PathLike[str], *, heading: str | None = None, keep: Collection[str] | None = None
) -> Book:
    """Read a plain-text, HTML or EPUB file, or standard input for "-".

    Raises:
        InputError: If the file is not a book that can be read.
    """
    return parse_book(read_bytes(path), display_name(path), heading=heading, keep=keep)
