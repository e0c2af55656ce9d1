"""The remarks that an author of serial or fan fiction puts above and below a chapter."""

import re

from chapsum.books.blocks import Block, leave_out
from chapsum.books.formats.boilerplate import AUTHORS_NOTE
from chapsum.text.headings import OPENING_QUOTES, parse_heading

_OPENING = re.compile(
    r"[\W_]{0,3}+(?=[acdenpstw])(?:"
    r"(?P<label>(?:chapter (?:summary|(?P<end>end )?notes)|notes for the chapter)[_*:]{0,4}$)"
    r"|(?P<doubtful>(?:work )?(?:summary|(?:end )?notes)[_*:]{0,4}$)"
    r"|(?P<line>chapter text$|see the end of the (?:chapter|work) for .{0,20}$)"
    r"|(?P<note>(?:[at]/n\b|(?-i:AN|TN) ?:|(?-i:A\.N\.) ?[:—–-]|disclaimer[_*]{0,2}:"
    r"|(?:author|translator)['’]?s? notes?[_*]{0,2} ?[:—–-])[\W_]*\w)"
    r"|(?P<plea>please (?:read and )?(?:review|r ?& ?r|comment|vote)\W*$|thanks for reading!))",
    re.IGNORECASE,
)
_TO_THE_READERS = re.compile(
    r"\b(?:kudos|(?:the|your|and|please|a) (?:reviews?|comments)|comments and|my beta|beta'?d|fics?|patreon"
    r"|(?:this|next|last) chapter|(?:late|next|slow) updates?|for reading|hope you (?:all )?(?:enjoy|like)"
    r"|you guys|^next (?:week|time)[:,]|stay tuned)\b",
    re.IGNORECASE,
)
_LONGEST_REMARK = 150


def mark_remarks(blocks: list[Block]) -> None:
    """Leave out each remark that says what it is, with its label and the paragraphs that carry it on."""
    openings = [(at, match) for at, block in enumerate(blocks) if (match := _OPENING.match(block.text))]
    for at, match in reversed(openings):  # A label is known by the note below it.
        block = blocks[at]
        if block.omission or block.text[0] in OPENING_QUOTES:
            continue
        below = _rest_of_the_chapter(blocks, at + 1)
        if match["line"] or (match["plea"] and not below):
            block.omission = AUTHORS_NOTE
        elif match["note"]:
            leave_out([block, *_carrying_on(below, block)], AUTHORS_NOTE)
        elif match["end"] and sum(b.words for b in below) <= _LONGEST_REMARK:
            leave_out([block, *below], AUTHORS_NOTE)
        elif match["label"] or (match["doubtful"] and _is_a_label(blocks, at, below)):
            first = [] if _is_above_a_note(blocks, at) else below[:1]
            leave_out([block, *first, *(_carrying_on(below[1:], first[0]) if first else [])], AUTHORS_NOTE)


def _is_heading(block: Block) -> bool:
    return bool(block.level or block.entries or block.role) or parse_heading(block.text) is not None


def _rest_of_the_chapter(blocks: list[Block], start: int) -> list[Block]:
    """The paragraphs up to the next heading or page, or enough of them to be more than a remark."""
    rest: list[Block] = []
    for block in blocks[start : start + _LONGEST_REMARK + 1]:
        if block.opens_page or (not block.omission and _is_heading(block)):
            break
        rest += [] if block.omission else [block]
    return rest


def _is_above_a_note(blocks: list[Block], at: int) -> bool:
    return any(block.omission == AUTHORS_NOTE for block in blocks[at + 1 : at + 2])


def _is_a_label(blocks: list[Block], at: int, below: list[Block]) -> bool:
    """A story has lines that say "Notes:" too, but not right below a heading, nor over words to readers."""
    if _is_above_a_note(blocks, at):
        return True
    if not below or not blocks[at].text.rstrip("_*").endswith(":"):
        return False
    opens_a_chapter = at > 0 and len(below) > 1 and parse_heading(blocks[at - 1].text) is not None
    return opens_a_chapter or _is_above_a_note(blocks, at + 1) or _is_to_the_readers(below[0])


def _is_to_the_readers(block: Block) -> bool:
    is_short = block.words <= _LONGEST_REMARK and block.text[0] not in OPENING_QUOTES
    return is_short and _TO_THE_READERS.search(block.text) is not None


def _carrying_on(below: list[Block], first: Block) -> list[Block]:
    """The paragraphs that share the remark's block quotation, or go on speaking to the readers."""
    for count, block in enumerate(below):
        if not (block.quotation == first.quotation != 0 or _is_to_the_readers(block)):
            return below[:count]
    return below
