"""Project Gutenberg's header and licence, around one book or around each of several joined ones."""

import re
from collections.abc import Sequence

from chapsum.books.blocks import unwrap
from chapsum.books.omissions import Omission, Reason

LICENCE = Omission(Reason.LICENCE, "Project Gutenberg's header or licence")

_HEADER_START = re.compile(r"\W{0,5}(?:the )?project gutenberg(?:'s | e-?(?:book|text))", re.IGNORECASE)
_HEADER_END = re.compile(r"\*{3} ?START OF .{0,10}PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT", re.IGNORECASE)
_FOOTER = re.compile(
    r"\s*\W{0,5}(?:END OF (?:THE |THIS )?PROJECT GUTENBERG|START: FULL LICENSE)", re.IGNORECASE
)
_NAME_IN_A_TITLE = re.compile(r"^the project gutenberg e-?(?:book|text)(?: of|,) ", re.IGNORECASE)
_LONGEST_HEADER_WORDS = 3000
_SHORTEST_BOOK_WORDS = 1000
_LONGEST_TITLE = 500


def licence_ranges(lines: Sequence[str]) -> list[range]:
    """Where the headers and licences are, among a file's lines or paragraphs."""
    marked = [
        index
        for index, line in enumerate(lines)
        if "utenberg" in line or "UTENBERG" in line or "SMALL PRINT" in line or "FULL LICENSE" in line
    ]
    ranges: list[range] = []
    body_start = 0
    footer = None
    for index in marked:
        if footer is None and _FOOTER.match(lines[index]):
            footer = index
        elif _HEADER_END.search(lines[index]) and not _closes_the_file(lines, index, footer):
            start = _header_start(lines, range(body_start, index + 1)) if footer is None else footer
            body_start, footer = index + 1 + _runs_on(lines, index), None
            ranges.append(range(start, body_start))
    if footer is not None:
        # A book with no header of its own may follow the licence.
        last = marked[-1] + 1
        ranges.append(range(footer, last if _words(lines[last:]) > _SHORTEST_BOOK_WORDS else len(lines)))
    return ranges


def stated_title(header: Sequence[str]) -> str:
    """The title that the header's lines state."""
    match = re.search(r"^[ \t]*Title: (.+(?:\n {3,}(?!\w+:)\S.*)?)", "\n".join(header), re.MULTILINE)
    return unwrap(re.sub(r"(?<=\w) ?\n +(?=\w)", ": ", match[1])) if match else ""


def bare_title(title: str) -> str:
    """A page's title without Project Gutenberg's name or the author's."""
    return re.split(r", by | \| ", _NAME_IN_A_TITLE.sub("", title[:_LONGEST_TITLE]))[0]


def _words(lines: Sequence[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _closes_the_file(lines: Sequence[str], index: int, footer: int | None) -> bool:
    """Older files have the small print in the licence, and not in the header."""
    is_small_print = footer is not None and "SMALL PRINT" in lines[index].upper()
    return is_small_print and _words(lines[index : index + _SHORTEST_BOOK_WORDS]) < _SHORTEST_BOOK_WORDS


def _header_start(lines: Sequence[str], reach: range) -> int:
    """The header's first line. What stands before it may be another book, with no licence after it."""
    words, start = 0, None
    for index in reversed(reach):
        words += len(lines[index].split())
        if words > _LONGEST_HEADER_WORDS:
            return reach[-1] if start is None else start
        if _HEADER_START.match(lines[index]):
            start = index
    if start is None:
        return 0 if reach.start == 0 else reach[-1]
    return start


def _runs_on(lines: Sequence[str], index: int) -> bool:
    """Whether the marker is wrapped onto the next line."""
    return not lines[index].rstrip().endswith("*") and "".join(
        lines[index + 1 : index + 2]
    ).rstrip().endswith("*")
