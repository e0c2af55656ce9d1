"""An EPUB's files and their list, which can be added to and written again."""

import io
import posixpath
import zipfile
from contextlib import suppress
from urllib.parse import quote

from lxml import etree

from chapsum.books.formats.archive import Archive
from chapsum.books.formats.epub import CONTAINER
from chapsum.books.formats.navigation import resolve
from chapsum.io.files import decode
from chapsum.render.companion import xhtml
from chapsum.render.companion.document import ID_PREFIX, is_added, remove_additions
from chapsum.render.companion.xhtml import Element, like

_MIMETYPE = "mimetype"
_FOLDER = "chapsum-companion"
_NAME_IS_UTF8 = 0x800
_READABLE_FILE = 0o100644 << 16


class Package:
    """The files of an EPUB. Those that are not replaced keep their bytes."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._files = {path: archive.read(path) for path in archive.files if not path.endswith("/")}
        self._path, _ = resolve(archive, "", archive.xml(CONTAINER).find(".//{*}rootfile").get("full-path"))
        self._root = archive.xml(self._path)
        self._manifest, self._spine = self._root.find("{*}manifest"), self._root.find("{*}spine")
        self._items = {
            resolve(archive, self._path, item.get("href", ""))[0]: item
            for item in self._manifest.iter("{*}item")
        }
        self._references = {ref.get("idref"): ref for ref in reversed(self._spine.findall("{*}itemref"))}
        layouts = self._root.iterfind(".//{*}meta[@property='rendition:layout']")
        self._fixed_layout = any((meta.text or "").strip() == "pre-paginated" for meta in layouts)

    def own_path(self, name: str) -> str:
        """Where a file of chapsum's goes."""
        return posixpath.join(posixpath.dirname(self._path), _FOLDER, name)

    def read(self, path: str) -> Element:
        """The root of an XHTML document."""
        return xhtml.parse(decode(self._files[path], f"{self._archive.name} ({path})"))

    def replace(self, path: str, root: Element) -> None:
        """Store an XHTML document anew."""
        self._files[path] = xhtml.serialize(root)

    def add(self, path: str, data: bytes, media_type: str) -> str:
        """Add a file to the manifest, and give its id there."""
        id_ = ID_PREFIX + posixpath.basename(path)
        attributes = {"id": id_, "href": href(path, self._path), "media-type": media_type}
        self._manifest.append(like(self._manifest, "item", attributes))
        self._files[path] = data
        return id_

    def add_page(self, path: str, data: bytes, before: str) -> None:
        """Add a document to the reading order, just before another."""
        attributes = {"idref": self.add(path, data, "application/xhtml+xml")}
        if self._fixed_layout:
            attributes["properties"] = "rendition:layout-reflowable"
        self._references[self._items[before].get("id")].addprevious(like(self._spine, "itemref", attributes))

    def remove_additions(self) -> bool:
        """Undo an earlier run, and tell whether there was one."""
        found = False
        for path, item in self._items.items():
            if posixpath.dirname(path).endswith(_FOLDER):
                self._remove(path)
            elif "html" in item.get("media-type", "") and ID_PREFIX.encode() in self._files.get(path, b""):
                root = self.read(path)
                if is_added(root.find("{*}body")):  # A converter has moved the page.
                    self._remove(path)
                else:
                    remove_additions(root)
                    self.replace(path, root)
            else:
                continue
            found = True
        return found

    def to_bytes(self) -> bytes:
        """The EPUB file."""
        self._files[self._path] = etree.tostring(
            self._root.getroottree(), encoding="utf-8", xml_declaration=True
        )
        return zipped({self._real_name(path): data for path, data in self._files.items()})

    def _remove(self, path: str) -> None:
        self._files.pop(path, None)
        for element in (self._items[path], self._references.get(self._items[path].get("id"))):
            if element is not None:
                element.getparent().remove(element)

    def _real_name(self, path: str) -> str:
        """Names in an EPUB are UTF-8, but zipfile takes them for another encoding unless a flag says so."""
        member = self._archive.files.get(path)
        if member and not member.flag_bits & _NAME_IS_UTF8:
            with suppress(UnicodeError):
                return path.encode("cp437").decode()
        return path


def href(path: str, source: str) -> str:
    """The link to a file from the file `source`."""
    return quote(posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}"))


def zipped(files: dict[str, bytes]) -> bytes:
    """An EPUB of these files. They carry no time, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in ({_MIMETYPE: b""} | files | {_MIMETYPE: b"application/epub+zip"}).items():
            member = zipfile.ZipInfo(path)
            member.external_attr = _READABLE_FILE
            archive.writestr(member, data, zipfile.ZIP_STORED if path == _MIMETYPE else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
