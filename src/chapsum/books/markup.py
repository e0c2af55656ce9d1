"""HTML and XHTML into paragraphs and headings."""

import re
from dataclasses import replace

from lxml import etree

from chapsum.books.blocks import Block, Document, unwrap
from chapsum.books.boilerplate import gutenberg_body, remove_insertions
from chapsum.books.plain import text_blocks

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = re.compile(
    "address|article|blockquote|body|center|dd|div|dl|dt|footer|h[1-6]|header|hgroup|hr|li|main|ol|p|pre"
    "|section|table|tr|ul"
)
_SKIPPED_TAGS = re.compile("script|style|nav|figcaption|svg|template|noscript|rt|button|select")
_SKIPPED_CLASSES = re.compile(
    r"\w*page-?(?:num|no|number|break)|caption|fig(?:center|left|right)|footnotes?|fnanchor|citation"
    r"|sidenote|tnote|transnote|pg-boilerplate",
    re.IGNORECASE,
)
_SKIPPED_ROLES = re.compile(
    r"(?:doc-)?(?:toc|landmarks|loi|cover|titlepage|halftitlepage|imprint|dedication|colophon|copyright-page"
    r"|acknowledgments|preface|foreword|afterword|appendix|glossary|index|pagebreak|noteref"
    r"|(?:foot|end|rear)notes?)"
)
_VOID_TAGS = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSED = re.compile(rf"<(?!(?:{_VOID_TAGS})\b)([a-z][\w:]*+)((?:\s[^<>]*)?)/>", re.IGNORECASE)


def _is_skipped(tag: str, attributes: dict[str, str]) -> bool:
    roles = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".split()
    return (
        _SKIPPED_TAGS.fullmatch(tag) is not None
        or "hidden" in attributes
        or any(map(_SKIPPED_CLASSES.fullmatch, attributes.get("class", "").split()))
        or any(map(_SKIPPED_ROLES.fullmatch, roles))
    )


class _Collector:
    """A parser target. It builds no tree, so neither depth nor size is a danger."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.title = ""
        self._pieces: list[str] = []
        self._skipped_depth = 0
        self._level = 0
        self._verbatim_tag = ""
        self._after_break = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._skipped_depth or _is_skipped(tag, attributes):
            self._skipped_depth += 1
        elif tag == "br":
            if self._after_break and not self._level:  # Two in a row stand for a new paragraph.
                self._flush()
            self._pieces.append("\n")
            self._after_break = True
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        elif tag == "img":
            # A decorated initial, or a heading drawn as a picture.
            alt = attributes.get("alt", "")
            if (len(alt) == 1 and alt.isupper()) or (self._level and alt.lower().startswith("chapter")):
                self._pieces.append(alt if len(alt) == 1 else f"{alt} ")
        elif tag == "title" or _BLOCK_TAGS.fullmatch(tag):
            self._flush()
            self._level = _LEVELS.get(tag, 0)
            self._verbatim_tag = tag if tag in ("pre", "title") else ""

    def end(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= 1
        elif tag == "title" or _BLOCK_TAGS.fullmatch(tag):
            self._flush()
            self._level, self._verbatim_tag = 0, ""

    def data(self, text: str) -> None:
        if not self._skipped_depth:
            self._pieces.append(text)
            self._after_break = self._after_break and text.isspace()

    def close(self) -> None:
        self._flush()

    def _flush(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        if self._verbatim_tag == "title":
            self.title = self.title or unwrap(text)
        elif self._verbatim_tag == "pre":
            self.blocks += text_blocks(text)
        elif paragraph := unwrap(remove_insertions(text)):
            self.blocks.append(Block(paragraph, self._level))


def parse_markup(text: str) -> Document:
    """The blocks of one HTML or XHTML document, and what its title element says."""
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    # To an HTML parser, XHTML's <title/> or <script/> never closes.
    parser.feed(_SELF_CLOSED.sub(r"<\1\2></\1>", text).encode() or b" ")
    parser.close()
    return Document(collector.blocks, collector.title)


def without_gutenberg(document: Document) -> Document:
    """The document without Project Gutenberg's header and licence, or its name in the title."""
    body = gutenberg_body([block.text for block in document.blocks])
    title = re.sub(r"(?i)^the project gutenberg e-?(?:book|text)(?: of|,) ", "", document.title[:500])
    title = re.split(r", by | \| ", title)[0]
    return replace(document, blocks=document.blocks[body], title=title)


def read_html(text: str) -> Document:
    """A book in one HTML file."""
    return without_gutenberg(parse_markup(text))
