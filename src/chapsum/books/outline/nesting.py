"""Which of an outline's headings are parts, which are chapters, and which are sections of a chapter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from chapsum.books.blocks import Role, is_prose
from chapsum.books.book import Part
from chapsum.books.omissions import Reason
from chapsum.books.outline.candidates import NUMBERED, WITHIN_A_CHAPTER, Heading, is_closing
from chapsum.books.outline.divisions import LONGEST_PART_PAGE, Division
from chapsum.books.outline.evidence import Evidence
from chapsum.text.headings import Kind, looks_like_title
from chapsum.text.italics import plain
from chapsum.text.words import STOP_WORDS, folded_words

_LONGEST_STORY = 20_000
_LONGEST_USUAL_STORY = 12_000
_MOST_SHORT_PARTS = 3
_LONGEST_PART_NAME_WORDS = 12
_DEEPEST = 30
_COLLECTION = re.compile(r"\b(?:stories|tales|sketches|anthology)\b", re.IGNORECASE)
_FULL_LABELS = {"vol": "volume"}


@dataclass(eq=False)
class _Node:
    heading: Heading
    own_words: int
    is_divider: bool = False
    children: list["_Node"] = field(default_factory=list)
    story: list["_Node"] = field(default_factory=list)  # The children that are not named like matter.
    last_number: int | None = None

    def add(self, child: "_Node") -> None:
        self.children.append(child)
        self.story += [child] if child.heading.kind is not Kind.MATTER else []
        self.last_number = child.heading.number or self.last_number

    @cached_property
    def words(self) -> int:
        return self.own_words + sum(child.words for child in self.children)


def find_divisions(evidence: Evidence, outline: list[Heading]) -> list[Division]:
    """The outline at the level of chapters. The headings of their sections stay in their text."""
    divisions = list(_divide(evidence, _tree(evidence, outline), (), None))
    for division, following in zip(divisions, [*divisions[1:], None], strict=False):
        division.end = following.heading.opens_at if following else len(evidence.blocks)
    return divisions


def _tree(evidence: Evidence, outline: list[Heading]) -> list[_Node]:
    nodes = [_Node(heading, words) for heading, words in evidence.sized(outline)]
    _mark_dividers(evidence, nodes)
    roots: list[_Node] = []
    path: list[_Node] = []
    for node in nodes:
        repeated = [i for i, outer in enumerate(path) if _is_same_kind_of_part(outer.heading, node.heading)]
        del path[min(repeated, default=_DEEPEST) :]
        while path and not _holds(path[-1], node):
            path.pop()
        (path[-1].add if path else roots.append)(node)
        if node.heading.depth != WITHIN_A_CHAPTER:
            path.append(node)
    return roots


def _mark_dividers(evidence: Evidence, nodes: list[_Node]) -> None:
    """A divider is a heading that holds what follows, as only its having no text of its own shows."""
    titles = []
    for node, following in pairwise(nodes):
        heading, below = node.heading, following.heading
        lines = evidence.blocks[heading.end : below.opens_at]
        if (
            heading.depth != below.depth
            or Kind.MATTER in (heading.kind, below.kind)
            or any(map(is_prose, lines))
        ):
            continue
        node.is_divider = (
            below.number == 1 and _form(below) != _form(heading) and heading.kind is not Kind.PART
        )
        if heading.kind in (Kind.TITLE, Kind.FRAME) and below.kind is Kind.PART:
            node.is_divider = False  # A title page stands above "Part 1".
        is_name = heading.kind is Kind.TITLE and heading.role is not Role.CHAPTER and following.own_words > 0
        if is_name and not evidence.is_in_book_title(heading.text) and not evidence.is_byline(heading.start):
            titles.append(node)
    for node in titles if len(titles) > 1 else []:
        node.is_divider = True


def _form(heading: Heading) -> tuple[Kind, str, bool]:
    return heading.kind, heading.system, bool(heading.title)


def _is_same_kind_of_part(outer: Heading, inner: Heading) -> bool:
    return outer.kind is inner.kind is Kind.PART and outer.label[:3] == inner.label[:3]


def _holds(outer: _Node, node: _Node) -> bool:
    """Whether a heading lies within an earlier one. Their words outrank careless markup."""
    above, heading = outer.heading, node.heading
    if above.kind is Kind.CHAPTER and heading.kind in (Kind.CHAPTER, Kind.FRAME):
        return heading.kind is Kind.FRAME and heading.depth > above.depth and not is_closing(heading)
    if above.kind is Kind.CHAPTER and heading.kind is Kind.PART:
        is_below = heading.depth > above.depth or outer.is_divider
        return is_below and node.own_words > 0 and (not outer.own_words or node.own_words > LONGEST_PART_PAGE)
    if above.kind is Kind.PART and heading.kind is Kind.CHAPTER:
        return not (outer.own_words > LONGEST_PART_PAGE and heading.depth < above.depth)
    if heading.depth != above.depth:
        return heading.depth > above.depth
    if outer.story and outer.story[0].heading.depth > above.depth:
        return False
    if above.kind is Kind.PART or (above.role is Role.PART and heading.role is not Role.PART):
        has_text = outer.own_words > LONGEST_PART_PAGE and not outer.story
        return not is_closing(heading) and (not has_text or heading.kind in (*NUMBERED, Kind.PART))
    return outer.is_divider and not node.is_divider and _goes_on(outer, heading)


def _goes_on(divider: _Node, heading: Heading) -> bool:
    is_in_a_chapter = divider.heading.kind is Kind.CHAPTER
    if (heading.kind is Kind.PART and not is_in_a_chapter) or is_closing(heading):
        return False
    if divider.heading.number and _form(heading) == _form(divider.heading):
        return False
    if divider.last_number is None:
        return True
    if heading.number is None:
        return heading.kind is not Kind.TITLE
    return heading.number > divider.last_number or heading.inserted


def _divide(
    evidence: Evidence, nodes: list[_Node], parts: tuple[Part, ...], number: int | None
) -> Iterator[Division]:
    count = 0
    peers = _Peers(evidence, nodes)
    for node in nodes:
        heading = node.heading
        if not _is_opened(evidence, node, peers):
            yield Division(evidence, heading, parts=parts, part_number=number)
            yield from _matter_within(evidence, node, parts, number)
        elif heading.kind is Kind.MATTER or _is_wrapper(evidence, node, peers):
            yield Division(evidence, heading, parts=parts, part_number=number)
            yield from _divide(evidence, node.children, parts, number)
        else:
            count = heading.number if heading.kind is Kind.PART and heading.number else count + 1
            inner = (*parts, _as_part(evidence, node, count))
            yield Division(evidence, heading, parts=parts, part_number=count, is_page_of_part=True)
            yield from _divide(evidence, node.children, inner, count)


def _matter_within(
    evidence: Evidence, node: _Node, parts: tuple[Part, ...], number: int | None
) -> Iterator[Division]:
    """Notes or an afterword may be set as a mere section of the last chapter."""
    for child in node.children if node.heading.kind is not Kind.MATTER else []:
        if child.heading.kind is Kind.MATTER:
            yield Division(
                evidence, replace(child.heading, depth=WITHIN_A_CHAPTER), parts=parts, part_number=number
            )
        else:
            yield from _matter_within(evidence, child, parts, number)


class _Peers:
    """What the headings of one level are like."""

    def __init__(self, evidence: Evidence, nodes: list[_Node]) -> None:
        story = [node for node in nodes if node.heading.kind not in (Kind.MATTER, Kind.FRAME)]
        self.holders = [node for node in story if any(child.words for child in node.story)]
        usual = fmean(child.words for node in self.holders for child in node.story) if self.holders else 0
        # The lines of a title page are headings too, but they have next to no text.
        self.leaves = [n for n in story if not n.story and n.words >= min(usual / 2, LONGEST_PART_PAGE)]
        many_short = len(self.holders) > _MOST_SHORT_PARTS and (
            fmean(node.words for node in self.holders) < _LONGEST_USUAL_STORY
        )
        counts_through = any((node.story[0].heading.number or 0) > 2 for node in self.holders)
        is_mixed = 2 * len(self.leaves) >= len(self.holders)
        is_called_so = _COLLECTION.search(evidence.title) is not None
        self.are_stories = not counts_through and (many_short or is_mixed or is_called_so)

    def all_before_hold_several(self, node: _Node) -> bool:
        """Whether the node is the last of the holders, and each of the others has several headings in it."""
        *others, last = self.holders or [node]
        return (
            node is last
            and bool(others)
            and all(len(other.story) > 1 and not other.own_words for other in others)
        )


def _is_chapter(heading: Heading) -> bool:
    return heading.kind is Kind.CHAPTER or heading.role is Role.CHAPTER


def _is_opened(evidence: Evidence, node: _Node, peers: _Peers) -> bool:
    """Whether the headings under this one divide the book, and are not just sections of one chapter."""
    heading, inner = node.heading, node.story
    has_chapters = any(_is_chapter(child.heading) or _has_chapters(child) for child in inner)
    if not inner or heading.kind is Kind.CHAPTER:
        return False
    if heading.matter:
        is_most = 2 * node.words > evidence.words(0, len(evidence.blocks))
        return heading.matter.reason is not Reason.PREVIEW and (has_chapters or (is_most and len(inner) > 1))
    is_long = node.words > _LONGEST_STORY and len(inner) > 1
    if heading.role is Role.STORY:
        return is_long
    if has_chapters or heading.kind is Kind.PART or heading.role is Role.PART:
        return True
    if heading.role is Role.CHAPTER or heading.kind in (Kind.FRAME, Kind.LETTER):
        return False
    if is_long or (heading.kind is Kind.TITLE and _is_wrapper(evidence, node, peers)):
        return True
    has_text = node.own_words >= min(LONGEST_PART_PAGE, fmean(child.words for child in inner) / 2)
    if has_text or peers.are_stories:
        return False
    # The file may stop after a part's first chapter, so the parts before it count too.
    holds_several = len(inner) > 1 or (not node.own_words and peers.all_before_hold_several(node))
    if heading.kind is Kind.NUMERAL:
        return holds_several and all(
            child.heading.title or child.heading.kind is Kind.TITLE for child in inner
        )
    return holds_several or inner[0].heading.number is not None or node.is_divider


def _has_chapters(node: _Node) -> bool:
    return any(_is_chapter(child.heading) or _has_chapters(child) for child in node.story)


def _is_wrapper(evidence: Evidence, node: _Node, peers: _Peers) -> bool:
    """Whether the heading is the book's own, or a line of its title page, and so names no part."""
    heading = node.heading
    if heading.kind is not Kind.TITLE or heading.role is Role.PART:
        return False
    others = (other for other in peers.holders if other is not node)
    is_alone = not peers.leaves and all(
        other.words < min(LONGEST_PART_PAGE, node.words / 4) for other in others
    )
    if peers.leaves and node.words < _LONGEST_STORY and not _has_chapters(node):
        return False  # The story that a collection is named after.
    if is_alone and _is_listed_apart_from_the_title(evidence, heading):
        return False  # The first part of a file that stops before the second.
    return is_alone or not heading.text or evidence.is_on_title_page(heading)


def _is_listed_apart_from_the_title(evidence: Evidence, heading: Heading) -> bool:
    if not evidence.title or heading.start == heading.end or not evidence.blocks[heading.start].entries:
        return False
    # Where the book's title is listed, so are the other lines of its title page.
    listed = (block.text for block in evidence.blocks[: heading.end] if block.entries)
    shared = set(folded_words(" ".join(listed))) & set(folded_words(evidence.title))
    return shared <= STOP_WORDS and not evidence.is_on_title_page(heading)


def _as_part(evidence: Evidence, node: _Node, number: int) -> Part:
    heading = node.heading
    if heading.kind is not Kind.PART or heading.number is None:
        name = heading.text.rstrip(".:-— ")
        return Part(
            "", number, plain(name.title() if heading.kind is Kind.FRAME and name.isupper() else name)
        )
    name = heading.title
    below = evidence.blocks[heading.end].text if node.own_words else ""
    if not name and looks_like_title(below, _LONGEST_PART_NAME_WORDS):
        name = below
    name = "" if evidence.is_book_title(name) else plain(name).strip("* ").rstrip(".")
    name = name[:1].upper() + name[1:]
    return Part(_FULL_LABELS.get(heading.label, heading.label), number, name)
