"""One document of a book, into which pages and the targets of their links are put."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from chapsum.books.book import ADDED_BY_CHAPSUM
from chapsum.render.companion.xhtml import Element, like, name_of

ID_PREFIX = "chapsum-"
_LETTER = re.compile(r"[^\W_]")
_NO_LETTER = re.compile(r"[\W_]+")
_OPENING_MARKS = re.compile(r"[\"'“‘«(\[]*\Z")
_CLOSING_MARKS = re.compile(r"[^\w\s]*")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "hgroup"}
_HOLD_BLOCKS = {"body", "div", "section", "article", "main", "blockquote", "center", "td"}
_HOLD_NO_SPANS = {"script", "style", "textarea", "option", "rp"}
# A page number or a note's mark may interrupt a sentence, so fewer of its letters are tried next.
_LETTERS_TO_MATCH = (40, 10)
_DRAWN_LETTERS = 2  # An initial may be a picture, whose letter is in the chapter but not in the document.


class _Slot(NamedTuple):
    """The text at the start of an element or after it, and how many of the document's letters precede it."""

    element: Element
    attribute: str
    start: int


def letters_of(text: str) -> str:
    """The letters and digits, which a chapter's text and its markup have in common."""
    return _NO_LETTER.sub("", text)


class Document:
    """A document's tree. Elements go by `Origin.element`, and places by the letters before them."""

    def __init__(self, root: Element) -> None:
        self.root, self._body = root, root.find("{*}body")
        self._elements = list(self._body.iter("*"))
        self._slots: list[_Slot] = []
        self._extents: dict[Element, range] = {}
        self._letters = "".join(self._index())
        self._targets: dict[int, int] = {}

    def element(self, number: int) -> Element:
        """The element of an origin. In a document that had to be repaired, it may be a neighbour."""
        return self._elements[min(number, len(self._elements) - 1)]

    def find(self, number: int, skipped: int, words: str) -> int:
        """Where words stand in an element, after `skipped` letters or more; else where it starts."""
        element = self.element(number)
        start = self._extents[element].start
        end = self._extents[element.getparent() if name_of(element) == "br" else element].stop
        earliest = start + max(0, skipped - _DRAWN_LETTERS)
        for length in _LETTERS_TO_MATCH:
            if (found := self._letters.find(letters_of(words)[:length], earliest, end)) >= 0:
                return found
        return start

    def target(self, place: int, words: str) -> str:
        """The id that the words at a place will have after `mark_targets`, or "" if no text follows."""
        if place >= len(self._letters):
            return ""
        self._targets.setdefault(place, max(1, len(letters_of(words))))
        return f"{ID_PREFIX}{place}"

    def mark_targets(self) -> dict[str, Element]:
        """Wrap each target in a span, as far as its words go on without markup, and give the spans by id."""
        # From the last to the first, so that each slot still starts with the letters that were counted.
        spans = (self._wrap(place, count) for place, count in sorted(self._targets.items(), reverse=True))
        return {span.get("id"): span for span in spans}

    def insert(self, page: Element, heading: Element, story: Element | None) -> bool:
        """Put a page before a chapter's heading, and before the ornaments and anchors that lead up to it.

        `story` is the last paragraph of the chapter before. If nothing comes before, nothing is done and the
        result is False: the page can be a document of its own.
        """
        start = self._opening(heading, story)
        if start is self._body:
            return False
        while name_of(start.getparent()) not in _HOLD_BLOCKS:
            start = _split_parent(start)
        start.addprevious(page)
        return True

    def add_stylesheet(self, href: str) -> None:
        """Link a stylesheet, unless that has been done."""
        head = self.root.find("{*}head")
        if head is not None and all(link.get("href") != href for link in head.iter("{*}link")):
            attributes = {"class": ADDED_BY_CHAPSUM, "rel": "stylesheet", "type": "text/css", "href": href}
            head.append(like(head, "link", attributes))

    def _index(self) -> Iterator[str]:
        count, namespace = 0, etree.QName(self._body).namespace
        for event, element in etree.iterwalk(self._body, events=("start", "end", "comment", "pi")):
            if event == "start":
                self._extents[element] = range(count, count)
            elif event == "end":
                self._extents[element] = range(self._extents[element].start, count)
            if event == "end" and element is self._body:
                return
            holder, attribute = (element, "text") if event == "start" else (element.getparent(), "tail")
            letters = letters_of(getattr(element, attribute) or "")
            if (
                letters
                and etree.QName(holder).namespace == namespace
                and name_of(holder) not in _HOLD_NO_SPANS
            ):
                self._slots.append(_Slot(element, attribute, count))
                count += len(letters)
                yield letters

    def _wrap(self, place: int, count: int) -> Element:
        element, attribute, first = self._slots[bisect_right(self._slots, place, key=lambda s: s.start) - 1]
        text = getattr(element, attribute)
        letters = list(_LETTER.finditer(text))[place - first :][:count]
        start = _OPENING_MARKS.search(text, 0, letters[0].start()).start()  # type: ignore[union-attr]
        end = _CLOSING_MARKS.match(text, letters[-1].end()).end()  # type: ignore[union-attr]
        span = like(self._body, "span", {"id": f"{ID_PREFIX}{place}"})
        setattr(element, attribute, text[:start])
        span.text, span.tail = text[start:end], text[end:]
        if attribute == "text":
            element.insert(0, span)
        else:
            element.addnext(span)
        return span

    def _opening(self, element: Element, story: Element | None) -> Element:
        while element is not self._body:
            previous, parent = element.getprevious(), element.getparent()
            if ((parent.text if previous is None else previous.tail) or "").strip():
                break
            if previous is not None and (previous is story or _has_prose(previous)):
                break
            element = parent if previous is None else previous
        return element


def remove_additions(root: Element) -> None:
    """Take out all that an earlier run put into a document."""
    gone, unwrapped = "chapsum-gone", "chapsum-unwrapped"
    for element in root.iter("*"):
        if is_added(element):
            element.tag = gone
        elif name_of(element) == "span" and element.get("id", "").startswith(ID_PREFIX):
            element.tag = unwrapped
    etree.strip_elements(root, gone, with_tail=False)
    etree.strip_tags(root, unwrapped)


def is_added(element: Element) -> bool:
    """Whether chapsum added the element."""
    return ADDED_BY_CHAPSUM in element.get("class", "").split()


def _has_prose(element: Element) -> bool:
    if not name_of(element) or name_of(element) in _HEADINGS:
        return False
    return bool(letters_of("".join(element.itertext())))


def _split_parent(element: Element) -> Element:
    """Move an element and all after it into a second half of its parent, and give that half."""
    parent = element.getparent()
    attributes = {name: value for name, value in parent.attrib.items() if name not in ("id", "name")}
    half = parent.makeelement(parent.tag, attributes)
    half.extend([element, *element.itersiblings()])
    half.tail, parent.tail = parent.tail, None
    parent.addnext(half)
    return half
