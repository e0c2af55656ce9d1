"""Reading the summaries out of a study guide's page, and leaving its analysis.

The layouts follow the scrapers of manestay/novel-chapter-dataset, and have not been tried on the live sites.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from chapsum.books.labels import CLOSINGS, OPENINGS, read_label

_BLOCKS = ["p", "h1", "h2", "h3", "h4", "h5", "h6"]
_BREAK = "\ue000"
_HEADING_WORDS = 20
_ANALYSIS = r"(?:analysis|commentary|interpretation|notes|glossary|advertisement)"
_BOTH = re.compile(r"summary\s*(?:and|&|/)\s*(?:analysis|notes)", re.IGNORECASE)
_SUMMARY = re.compile(r"\bs?ummar(?:y|ies)\b(?:\s*\(continued\))?(?:\s+(?:of|for)\b)?", re.IGNORECASE)
_RUN_IN = re.compile(rf"(?:s?ummary|{_ANALYSIS})\s*:", re.IGNORECASE)
_LITTER = re.compile(
    r"NOTE:|(?i:log in\b.{0,60}$|tweet$|\W*continued on (?:the )?next page"
    r"|copyright\b|©|all contents copyright)"
)
_PAYWALL = "NOTICE: Unfortunately"
# Pages in Windows-1252 that were served as Latin-1.
_CONTROLS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


@dataclass(frozen=True)
class Layout:
    """Where a guide's text is. Without a container, a summary starts only at a heading."""

    container: str | None = None
    next_link: str | None = None
    plain_titles: bool = False


_PINKMONKEY = Layout(next_link="a")
LAYOUTS = {
    "barrons": _PINKMONKEY,
    "monkeynotes": _PINKMONKEY,
    "pinkmonkey": _PINKMONKEY,
    "bookwolf": Layout(),
    "cliffsnotes": Layout(".copy", next_link=".small-6.columns.clear-padding-right a"),
    "gradesaver": Layout(".section__article", plain_titles=True),
    "novelguide": Layout("div#content-content, div.content.clear-block", plain_titles=True),
}


class PageError(Exception):
    """A page holds no summary that can be read."""


class Block(NamedTuple):
    """A paragraph or a heading."""

    text: str
    bold: bool


@dataclass
class Section:
    """A summary, and the chapter label that the page puts over it, if any."""

    label: str = ""
    paragraphs: list[str] = field(default_factory=list)


class GuidePage:
    """One page of a guide."""

    def __init__(self, html: str, source: str) -> None:
        self._layout = LAYOUTS[source]
        self._soup = BeautifulSoup(html.translate(_CONTROLS), "lxml")
        for hidden in self._soup(["script", "style", "noscript"]):
            hidden.decompose()
        for line_break in self._soup("br"):
            line_break.replace_with(_BREAK)
        self._text = " ".join(self._soup.get_text(" ").split())
        if _PAYWALL in self._text:
            raise PageError("the page is behind a paywall")
        self.blocks = list(self._blocks())

    @property
    def continues(self) -> bool:
        """Whether the page says that it carries on a summary."""
        return "summary (continued)" in self._text.lower()

    def next_link(self) -> tuple[str, bool] | None:
        """The link to the next page, and whether this page says that it goes on there."""
        links = self._soup.select(self._layout.next_link) if self._layout.next_link else []
        for link in links:
            if link.get("href") and (self._layout.container or re.match(r"\W*next\b", link.get_text(), re.I)):
                return str(link["href"]), "continued on next page" in self._text.lower()
        return None

    def _blocks(self) -> Iterator[Block]:
        selector = self._layout.container
        roots = self._soup.select(selector) if selector else [self._soup]
        if not roots:
            raise PageError(f"the page has another layout (no {selector})")
        elements = {id(element): element for root in roots for element in root(_BLOCKS)}
        for element in elements.values():
            if element.name == "p" and not selector and _share(element, "a", "i", "em") > 0.9:
                continue
            strong = {_clean(tag.get_text()) for tag in element(["b", "strong"])}
            strong |= {_clean(line) for text in strong for line in text.split(_BREAK)}
            for line in _lines(_clean(element.get_text()), element.name == "p"):
                bold = element.name != "p" or _share(element, "b", "strong") > 0.9
                yield from _split_run_in(line, strong, bold)


def read_sections(blocks: list[Block], source: str) -> tuple[list[Section], bool]:
    """The summaries in the blocks of a page and its sequels, and whether the last may go on."""
    layout = LAYOUTS[source]
    roles = [_role(block, layout) for block in blocks]
    kinds = [role for role, _ in roles]
    sections = [Section()]
    # Text just before a page's first "Summary" is a byline or a teaser.
    taking = bool(layout.container) and "summary" not in kinds[:3]
    for block, (role, label) in zip(blocks, roles, strict=True):
        if role == "text":
            sections[-1].paragraphs += [block.text] * taking
            continue
        # An analysis may go through the chapters once more.
        again = any(s.paragraphs and read_label(s.label).runs == read_label(label).runs for s in sections)
        if label and role != "analysis":
            sections.append(Section(label))
        if role == "summary":
            taking = True
        elif role == "title":
            taking = source != "bookwolf" and (taking or not again)
        elif source == "bookwolf" and block.text.lower().startswith("context"):
            taking = "summary" not in kinds
        else:
            # In a container, other headings only subdivide a summary.
            taking = taking and role == "heading" and bool(layout.container or not sections[-1].paragraphs)
    return [section for section in sections if section.paragraphs], taking


def _role(block: Block, layout: Layout) -> tuple[str, str]:
    """Whether a block is text or heads a summary, an analysis, a chapter or something else; and its label."""
    words = block.text.split()
    if len(words) >= _HEADING_WORDS:
        return "text", ""
    text = _BOTH.sub("summary", block.text)
    label = _SUMMARY.sub("", re.sub(rf"\b{_ANALYSIS}\b(?:\s+of\b)?", "", text, flags=re.I)).strip(" :.,-–—()")
    read = read_label(label)
    names_chapter = (read.numbered and not _is_bare_number(label)) or label.lower() in OPENINGS + CLOSINGS
    # "Chapter 2 opens at sea." is a sentence of a summary, and "Chapter 2: At Sea" is not.
    sentence = block.text.endswith((".", "!", "?", '"', "”")) and bool(read.title or not read.numbered)
    plain_title = names_chapter and not sentence and (layout.plain_titles or not read.title)
    if not (
        block.bold or plain_title or not label or (layout.plain_titles and _is_plain_heading(block.text))
    ):
        return "text", ""
    label = label if names_chapter else ""
    if re.search(rf"^{_ANALYSIS}\b|\b{_ANALYSIS}\W*$|\banalysis\b", text, re.IGNORECASE):
        return "analysis", label
    return ("summary" if _SUMMARY.search(text) else "title" if label else "heading"), label


def _is_bare_number(label: str) -> bool:
    return not re.search(r"\b(?:chap|ch\b|book|part|vol|stave|section|letter|story|entry|phase)", label, re.I)


def _is_plain_heading(text: str) -> bool:
    return bool(re.search(r"\b(?:summary|analysis|commentary)\b", text, re.I)) and not re.search(
        r"[.!?][\"”]?$", text
    )


def _lines(text: str, split: bool) -> list[str]:
    lines = [_clean(line) for line in (text.split(_BREAK) if split else [text.replace(_BREAK, " ")])]
    # A note runs to the end of its paragraph.
    ends = [n for n, line in enumerate(lines) if line.startswith("NOTE:")]
    return [
        line
        for line in lines[: min(ends, default=None)]
        if any(map(str.isalnum, line)) and not _LITTER.match(line)
    ]


def _split_run_in(line: str, strong: set[str], bold: bool) -> list[Block]:
    """Part a heading from the text that follows it on its line: "Analysis: The sea stands for..."."""
    if bold or line in strong:
        return [Block(line, True)]
    leads = [text for text in strong if text and line.startswith(text)] + re.findall(
        rf"(?i)^{_RUN_IN.pattern}", line
    )
    if ":" in line:
        leads.append(
            line[: line.index(":") + 1] if len(line.split()) >= _HEADING_WORDS or line.endswith(".") else ""
        )
    for lead in sorted(filter(None, leads), key=len, reverse=True):
        rest = line[len(lead) :].lstrip(" :.-–—")
        if _role(Block(lead, False), Layout())[0] != "text" or (
            lead in strong and _role(Block(lead, True), Layout())[1]
        ):
            return [Block(lead, True), *(_split_run_in(rest, strong, False) if rest else [])]
    return [Block(line, False)]


def _share(element: Tag, *names: str) -> float:
    """How much of an element's text is inside these tags."""
    strings = [(len(text.strip(f" \t\n{_BREAK}")), text.find_parent(names)) for text in element.strings]  # type: ignore[attr-defined]
    return sum(length for length, parent in strings if parent) / max(1, sum(length for length, _ in strings))


def _clean(text: str) -> str:
    return " ".join(text.split())
