"""Plain text into paragraphs, however it is wrapped and however it separates them."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from chapsum.books.blocks import Block, Document, ends_sentence, unwrap
from chapsum.books.boilerplate import gutenberg_body, gutenberg_title, remove_insertions
from chapsum.books.headings import Kind, parse_heading

_WIDEST_WRAP = 140
_LONGEST_WRAPPED_PARAGRAPH = 60

_BreakRule = Callable[[str, str], bool]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _break_rule(groups: list[list[str]]) -> _BreakRule:
    """What, besides a blank line, separates two lines into two paragraphs in this text."""
    lines = [line for group in groups for line in group]
    pairs = [pair for group in groups for pair in pairwise(group)]
    long_lines = [line for line in lines if len(line) > _WIDEST_WRAP]
    if 2 * sum(map(len, long_lines)) > sum(map(len, lines)):
        adjoining = sum(len(above) > _WIDEST_WRAP and ends_sentence(above) for above, _ in pairs)
        return lambda above, line: 3 * adjoining > len(long_lines)
    margin = Counter(_indent(line) for line in lines if line.lstrip()[0].islower()).most_common(1)
    left = margin[0][0] if margin else min(map(_indent, lines), default=0)
    indented = sum(_indent(above) <= left < _indent(line) and ends_sentence(above) for above, line in pairs)
    if 2 * indented > len(groups):
        return lambda above, line: _indent(line) > left
    if pairs and all(ends_sentence(above) for above, _ in pairs) and len(pairs) > len(groups):
        return lambda above, line: True
    if len(lines) > _LONGEST_WRAPPED_PARAGRAPH * len(groups):
        # With no other sign, a paragraph ends where its last line stops short.
        width = max(map(len, lines), default=0)
        return lambda above, line: not line.lstrip()[0].islower() and len(above) < 0.6 * width
    return lambda above, line: False


def _is_heading_line(above: str, line: str, below: str) -> bool:
    """Whether a line is a chapter's heading, although no blank lines set it off."""
    if len(line) > 60 or (above and not ends_sentence(above)) or below.lstrip()[:1].islower():
        return False
    heading = parse_heading(line.strip())
    if heading is None or heading.kind not in (Kind.CHAPTER, Kind.PART, Kind.NUMERAL):
        return False
    if heading.kind is Kind.NUMERAL and (above or heading.title):
        return False
    # A title may run on to the next line, but not as a sentence.
    return not heading.title or not parse_heading(f"{line.strip()} {below.strip()}") or ends_sentence(below)


def _paragraphs(group: list[str], breaks: _BreakRule) -> Iterator[list[str]]:
    start = 0
    splittable = len(group) > 3 or any(ends_sentence(line) and not line.isupper() for line in group[1:])
    for index, line in enumerate(group):
        above = group[index - 1] if index else ""
        if splittable and _is_heading_line(above, line, "".join(group[index + 1 : index + 2])):
            yield group[start:index]
            yield [line]
            start = index + 1
        elif index and breaks(above, line):
            yield group[start:index]
            start = index
    yield group[start:]


def text_blocks(text: str) -> list[Block]:
    """The paragraphs of a text."""
    lines = (line.rstrip() for line in remove_insertions(text).splitlines())
    groups = [list(group) for has_text, group in groupby(lines, key=bool) if has_text]
    breaks = _break_rule(groups)
    paragraphs = (unwrap(" ".join(lines)) for group in groups for lines in _paragraphs(group, breaks))
    return [Block(paragraph) for paragraph in paragraphs if paragraph]


def read_plain(text: str) -> Document:
    """A plain-text book, without Project Gutenberg's header and licence."""
    lines = text.split("\n")
    body = gutenberg_body(lines)
    return Document(text_blocks("\n".join(lines[body])), gutenberg_title(lines[: body.start]))
