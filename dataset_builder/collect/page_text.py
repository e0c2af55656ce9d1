"""The lines of text that a browser would show of a page, whether or not they are in a paragraph's tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    {
        "p",
        *HEADINGS,
        "div",
        "center",
        "blockquote",
        "pre",
        "hr",
        "address",
        "article",
        "section",
        "main",
        "form",
    }
    | {"table", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "body"}
)
_BOLD, _ITALIC = ("b", "strong"), ("i", "em")
_UNSEEN = "title, script, style, noscript, noframes, iframe, object, select, textarea, button, label"
_FURNITURE = "nav, aside, footer, ul.links, #comments"
_FURNITURE_CLASS = re.compile(
    r"(?:^|[-_])(?:breadcrumbs?|pager|navigation|share|social|comment|sidebar|fivestar|ads?|adsbygoogle)(?:$|[-_])"
)
_MOST_FURNITURE_SHARE = 0.5


@dataclass
class Line:
    """Text up to a line break or the edge of a block."""

    strings: list[NavigableString] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The words, with one space between them."""
        return " ".join("".join(self.strings).split())

    @property
    def bold_runs(self) -> set[str]:
        """The text of each bold element, as far as it is in this line."""
        runs: dict[int, Line] = {}
        for string in self.strings:
            if bold := string.find_parent(_BOLD):
                runs.setdefault(id(bold), Line()).strings.append(string)
        return {run.text for run in runs.values()}

    @property
    def bold(self) -> float:
        """The share of its letters that is bold."""
        return self._share(_BOLD)

    @property
    def italic(self) -> float:
        """The share of its letters that is italic."""
        return self._share(_ITALIC)

    @property
    def linked(self) -> float:
        """The share of its letters that is in links."""
        return self._share(("a",), href=True)

    def _share(self, names: tuple[str, ...], **attributes: bool) -> float:
        sizes = [
            (sum(map(str.isalnum, own)), own.find_parent(names, dict(attributes))) for own in self.strings
        ]
        return sum(size for size, parent in sizes if parent) / max(1, sum(size for size, _ in sizes))


@dataclass
class Paragraph:
    """A run of lines that no block interrupts, and the name of the block that it is in."""

    tag: str
    lines: list[Line]


def parse(html: str) -> BeautifulSoup:
    """A page without what a reader does not see as its text."""
    # As in a browser, a </p> breaks the line even if a table has already closed its paragraph.
    soup = BeautifulSoup(re.sub("</p>", "</p><p></p>", html, flags=re.IGNORECASE), "lxml")
    for unseen in soup.select(_UNSEEN):
        unseen.extract()
    return soup


def remove_furniture(root: Tag) -> None:
    """Take out menus, buttons for sharing, advertisements and comments. What wraps most of the text stays."""
    most = _MOST_FURNITURE_SHARE * len(root.get_text())
    named = [element for element in root(class_=_FURNITURE_CLASS) if len(element.get_text()) <= most]
    for element in (*root.select(_FURNITURE), *named):
        element.extract()


def paragraphs(root: Tag) -> Iterator[Paragraph]:
    """The paragraphs in an element, in order."""
    lines, block = [Line()], root
    for node in root.descendants:
        # Comments are of a subclass.
        if type(node) is NavigableString:
            owner = node.find_parent(_BLOCKS) or root
            if owner is not block:
                yield Paragraph(block.name, lines)
                lines, block = [Line()], owner
            lines[-1].strings.append(node)
        elif isinstance(node, Tag) and node.name in _BLOCKS:
            yield Paragraph(block.name, lines)
            lines = [Line()]
        elif isinstance(node, Tag) and node.name == "br":
            if block.name in HEADINGS:
                lines[-1].strings.append(NavigableString(" "))
            else:
                lines.append(Line())
    yield Paragraph(block.name, lines)
