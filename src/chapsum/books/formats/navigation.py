"""An EPUB's navigation: the table of contents of EPUB 3 or the NCX of EPUB 2, the landmarks and the guide."""

import html
import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from chapsum.books.blocks import unwrap
from chapsum.books.formats.archive import Archive
from chapsum.books.formats.pages import Element, Page, parse_html
from chapsum.books.formats.semantics import types_of
from chapsum.errors import InputError
from chapsum.io.files import decode

_DEEPEST = 8

Target = tuple[str, str]
"""A document's path in the archive, and an id in it or ""."""


class Link(NamedTuple):
    """An entry of the contents, or a landmark, whose label is its type. A mere heading has no target."""

    label: str
    target: Target | None
    depth: int = 1


class Navigation(NamedTuple):
    """All that the navigation says."""

    contents: list[Link]
    landmarks: list[Link]


def resolve(archive: Archive, base: str, href: str) -> Target:
    """Where a link in the file `base` leads."""
    path, _, fragment = href.strip().partition("#")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))) if path else base
    return archive.spelling(path.lstrip("/")), unquote(fragment)


def read_navigation(archive: Archive, package: etree._Element, package_path: str) -> Navigation:
    """The navigation. A book can do without it, so a file that is missing or damaged counts as empty."""
    contents: list[Link] = []
    older_contents: list[Link] = []
    landmarks: list[Link] = []
    for item in package.iter("{*}item"):
        try:
            if "nav" in item.get("properties", "").split():
                path = resolve(archive, package_path, item.get("href", ""))[0]
                contents, landmarks = _read_nav(archive, path)
            elif "dtbncx" in item.get("media-type", ""):
                older_contents = list(
                    _read_ncx(archive, resolve(archive, package_path, item.get("href", ""))[0])
                )
        except InputError:
            continue
    for reference in package.iterfind("{*}guide/{*}reference"):
        target = resolve(archive, package_path, reference.get("href", ""))
        landmarks.append(Link(reference.get("type", "").lower().removeprefix("other."), target))
    return Navigation(contents if len(contents) > 1 else older_contents or contents, landmarks)


def _read_nav(archive: Archive, path: str) -> Navigation:
    page = parse_html(decode(archive.read(path), archive.name))
    navs = [event for event in page.events if isinstance(event, Element) and event.tag == "nav"]
    toc = [nav for nav in navs if "toc" in types_of(nav)] or [nav for nav in navs if not types_of(nav)]
    contents = [
        Link(_label(page, item), _target(archive, path, item), min(depth, _DEEPEST))
        for nav in toc[:1]
        for item, depth in _items(page, nav)
    ]
    landmarks = [
        Link(name, _target(archive, path, item))
        for nav in navs
        if "landmarks" in types_of(nav)
        for item, _ in _items(page, nav)
        for name in types_of(item)
    ]
    return Navigation(contents, landmarks)


def _items(page: Page, nav: Element) -> Iterator[tuple[Element, int]]:
    """Each link, or `span` that heads a list of them, with the number of list items around it."""
    item_ends: list[int] = []
    elements = [event for event in page.inside(nav) if isinstance(event, Element)]
    taken_to = 0
    for element, following in zip(elements, [*elements[1:], None], strict=False):
        while item_ends and item_ends[-1] < element.start:
            item_ends.pop()
        holds_link = following is not None and following.start < element.end and following.tag == "a"
        if element.tag == "li":
            item_ends.append(element.end)
        elif element.start > taken_to and (
            element.tag == "a" or (element.tag == "span" and item_ends and not holds_link)
        ):
            taken_to = element.end
            yield element, max(len(item_ends), 1)


def _label(page: Page, item: Element) -> str:
    return unwrap(page.text(item) or item.attributes.get("title", ""))


def _target(archive: Archive, path: str, item: Element) -> Target | None:
    return resolve(archive, path, item.attributes["href"]) if "href" in item.attributes else None


def _read_ncx(archive: Archive, path: str) -> Iterator[Link]:
    for point in archive.xml(path).iter("{*}navPoint"):
        content, label = point.find("{*}content"), point.find("{*}navLabel/{*}text")
        target = None if content is None else resolve(archive, path, content.get("src", ""))
        depth = 1 + sum(1 for _ in point.iterancestors("{*}navPoint"))
        text = "" if label is None else html.unescape("".join(label.itertext()))
        yield Link(unwrap(text), target, min(depth, _DEEPEST))
