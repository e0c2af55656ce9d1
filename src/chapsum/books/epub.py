"""EPUB 2 and 3: the documents of the spine, in reading order."""

import io
import posixpath
import zipfile
import zlib
from dataclasses import replace
from urllib.parse import unquote, urldefrag

from lxml import etree

from chapsum.books.blocks import Block, Document, fold, unwrap
from chapsum.books.headings import parse_heading
from chapsum.books.markup import parse_markup, without_gutenberg
from chapsum.errors import InputError
from chapsum.io.files import OVER_THE_LIMIT, SIZE_LIMIT, decode

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document; save it as plain text or HTML",
    "content.xml": "an OpenDocument file; save it as plain text or HTML",
}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_LARGEST_INDEX = 10_000_000


def _resolve(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(urldefrag(href).url)))


class _Archive:
    """An EPUB's files, read within the size limit."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.files = {member.filename: member for member in self._zip.infolist()}
        if sum(member.file_size for member in self._zip.infolist()) > SIZE_LIMIT:
            raise InputError(f"{name}: unpacked, the EPUB is {OVER_THE_LIMIT}; use a copy without images")

    def broken(self, cause: str) -> InputError:
        return InputError(f"{self.name}: this EPUB is broken ({unwrap(cause)}); download it again")

    def read(self, path: str) -> bytes:
        if path not in self.files:
            raise self.broken(f"{path} is missing")
        member = self.files[path]
        # The format allows only these two, and zipfile can cap no other's output.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.broken(f"{path} is not compressed with Deflate")
        with self._zip.open(member) as file:
            return file.read(member.file_size + 1)  # The cap holds even if the stated size is false.

    def xml(self, path: str) -> etree._Element:
        data = self.read(path)
        if len(data) > _LARGEST_INDEX:
            raise self.broken(f"{path} is too large for an index")
        try:
            root = etree.fromstring(data, etree.XMLParser(recover=True, resolve_entities=False))
        except etree.XMLSyntaxError:
            root = None
        if root is None:
            raise self.broken(f"{path} is not XML")
        return root


def _check_readable(archive: _Archive) -> None:
    if _CONTAINER not in archive.files:
        for path, description in _OTHER_ARCHIVES.items():
            if path in archive.files:
                raise InputError(f"{archive.name}: this is {description}")
        if "mimetype" not in archive.files and not archive.name.lower().endswith(".epub"):
            raise InputError(f"{archive.name}: this is a ZIP archive, not an EPUB; unpack the book from it")
    locked = any(member.flag_bits & 1 for member in archive.files.values())
    if _ENCRYPTION in archive.files:
        methods = archive.xml(_ENCRYPTION).iter("{*}EncryptionMethod")
        locked |= any(method.get("Algorithm") not in _FONT_OBFUSCATION for method in methods)
    if locked:
        raise InputError(f"{archive.name}: this EPUB is locked with DRM; use a DRM-free copy of the book")


def _navigation_labels(archive: _Archive, path: str) -> dict[str, str]:
    """The first label that the navigation file gives each whole document."""
    try:
        root = archive.xml(path)
    except InputError:
        return {}  # The headings can do without it.
    links = [(link.get("href", ""), "".join(link.itertext())) for link in root.iterfind(".//{*}nav[1]//{*}a")]
    for point in root.iter("{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            links.append((content.get("src", ""), point.findtext("{*}navLabel/{*}text", "")))
    return {_resolve(path, href): unwrap(label) for href, label in reversed(links) if "#" not in href}


def _with_heading(blocks: list[Block], label: str) -> list[Block]:
    """A document's blocks, headed by its label from the navigation if it has no heading of its own."""
    if not blocks or not label:
        return blocks
    first = blocks[0]
    if first.level or parse_heading(first.text) or (first.words < 30 and fold(first.text) == fold(label)):
        return [replace(first, level=first.level or 2, listed=True), *blocks[1:]]
    if any(block.level or parse_heading(block.text) for block in blocks[1:4]):
        return blocks
    return [Block(label, 2, listed=True), *blocks]


def _read_spine(archive: _Archive) -> Document:
    rootfile = archive.xml(_CONTAINER).find(".//{*}rootfile")
    package_path = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(package_path or "the package document")
    paths, navigation = {}, ""
    for item in package.iter("{*}item"):
        path, media_type = _resolve(package_path, item.get("href", "")), item.get("media-type", "html")
        if "nav" in item.get("properties", "").split() or ("dtbncx" in media_type and not navigation):
            navigation = path
        elif "html" in media_type:
            paths[item.get("id")] = path
    labels = _navigation_labels(archive, navigation)
    spine = [ref.get("idref") for ref in package.iter("{*}itemref") if ref.get("linear") != "no"]
    blocks: list[Block] = []
    # Each file is read once, so that a spine that repeats one cannot multiply the size.
    for path in dict.fromkeys(paths[item_id] for item_id in spine if item_id in paths):
        text = decode(archive.read(path), f"{archive.name} ({unwrap(path)})")
        blocks += _with_heading(parse_markup(text).blocks, labels.get(path, ""))
    return Document(blocks, unwrap(package.findtext(".//{*}title", "")))


def read_epub(data: bytes, name: str) -> Document:
    """An EPUB's text in reading order. A ZIP file of another kind is refused by name."""
    try:
        archive = _Archive(data, name)
        _check_readable(archive)
        return without_gutenberg(_read_spine(archive))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{name}: this EPUB is broken (damaged or cut short); download it again") from error
