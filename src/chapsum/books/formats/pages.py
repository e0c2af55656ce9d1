"""A page of markup as a flat list of what a parser meets. No depth of nesting is a danger to a list."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

_VOID_TAGS = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSED = re.compile(
    rf"<(?=[^<>]*+(?<=/)>)(?!(?:{_VOID_TAGS})\b)([a-z][\w:]*+)((?:\s[^<>]*)?)/>", re.IGNORECASE
)
_TAG_PREFIX = re.compile(r"(</?)x?html:")
_OTHER_EPUB_PREFIX = re.compile(r"xmlns:(?!epub=)(\w+)=[\"']http://www.idpf.org/2007/ops")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")


@dataclass(slots=True)
class Element:
    """An element, whose content is `page.events[start + 1 : end]`. `number` counts from the body."""

    tag: str
    attributes: Mapping[str, str]
    number: int
    start: int
    end: int = 0


class Page:
    """Elements where they open, text, and None where an element closes. It serves as a parser's target."""

    def __init__(self) -> None:
        self.events: list[Element | str | None] = []
        self._open: list[Element] = []
        self._count = 0
        self._in_body = False
        self.data = self.events.append  # The parser adds text through this, and a method would be slower.

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Open an element."""
        if tag == "body" and not self._in_body:
            self._count, self._in_body = 0, True
        # The parser's stand-in for no attributes is slow to ask.
        element = Element(tag, attributes or {}, self._count, len(self.events))
        self._count += 1
        self._open.append(element)
        self.events.append(element)

    def end(self, tag: str = "") -> None:
        """Close the innermost element."""
        if self._open:
            self._open.pop().end = len(self.events)
            self.events.append(None)

    def close(self) -> "Page":
        """Close what is still open."""
        while self._open:
            self.end()
        return self

    def inside(self, element: Element) -> Iterator[Element | str | None]:
        """The events within an element."""
        return map(self.events.__getitem__, range(element.start + 1, element.end))

    def text(self, element: Element, most_events: int | None = None) -> str:
        """An element's text, or the start of it. A line break and a block's end count as spaces."""
        end = element.end if most_events is None else min(element.end, element.start + 1 + most_events)
        return "".join(map(_as_text, self.events[element.start + 1 : end]))


def _as_text(event: Element | str | None) -> str:
    if isinstance(event, Element):
        return " " if event.tag in ("br", "p", "div", "li", "td") else ""
    return event or ""


def parse_html(text: str) -> Page:
    """The page of an HTML or XHTML document."""
    # To an HTML parser, XHTML's <title/> or <script/> never closes, and its CDATA is a comment.
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    if "<![CDATA[" in text:
        text = _CDATA.sub("", text)
    if ":type=" in text and (prefix := _OTHER_EPUB_PREFIX.search(text)):
        text = text.replace(f" {prefix[1]}:type=", " epub:type=")
    if "html:" in text:
        text = _TAG_PREFIX.sub(r"\1", text)
    page = Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(text.encode() or b" ")
    parser.close()
    return page
