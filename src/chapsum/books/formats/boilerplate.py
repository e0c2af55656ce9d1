"""What transcribers, printers and archives put in among a story's paragraphs, known by its wording."""

import re

from chapsum.books.blocks import PLACEHOLDER, Block, Insert
from chapsum.books.omissions import Omission, Reason

NOTE_NUMBER = Omission(Reason.NOTE_NUMBER, "the number of a note")
PAGE_NUMBER = Omission(Reason.PAGE_NUMBER, "the number of a printed page")
CAPTION = Omission(Reason.CAPTION, "a picture's caption")
NOTE = Omission(Reason.NOTE, "a footnote or an endnote")
AUTHORS_NOTE = Omission(Reason.NOTE, "the author's note or summary")
PRODUCTION = Omission(Reason.PRODUCTION, "a transcriber's or printer's note")

_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,3000}+\]"
_INSERT = re.compile(
    rf"\[(?:(?P<caption>illustration|picture|frontispiece|image|decoration){_BRACKETED}"
    rf"|(?P<note>footnote|sidenote){_BRACKETED}"
    rf"|(?P<production>transcriber){_BRACKETED}"
    rf"|(?P<author>a/n\b|author['’]s note){_BRACKETED}"
    r"|(?:pg|page|p\.) ?[0-9ivxlc]{1,8}\]"
    r"|(?P<number>\^\w{1,20}|[0-9]{1,3})\](?!:))"
    r"|\{(?:pg ?)?[0-9]{1,4}\}"
    r"|\((?P<aside>a/n)\b[^()]{0,1000}\)"
    r"|(?P<raised>[¹²³⁴⁵⁶⁷⁸⁹])(?<=[.,;:!?”’\"].)[⁰¹²³⁴⁵⁶⁷⁸⁹]{0,2}",
    re.IGNORECASE,
)
_OMISSION_OF_GROUP = {
    "caption": CAPTION,
    "note": NOTE,
    "production": PRODUCTION,
    "author": AUTHORS_NOTE,
    "aside": AUTHORS_NOTE,
    "number": NOTE_NUMBER,
    "raised": NOTE_NUMBER,
}
_MAY_START_INSERT = re.compile(r"[\[{(¹²³⁴⁵⁶⁷⁸⁹]")
_HEADING_IN_CAPTION = re.compile(r"\n[ \t]*(chapter \w+\.?)\]$", re.IGNORECASE)

_CREDIT = re.compile(
    r"(?:this )?(?:e-?text |e-?book |file )?(?:was )?"
    r"(?:produced|prepared|transcribed|scanned) (?:by|from|with) "
    r"|.{0,200}(?:project gutenberg|distributed proofread)",
    re.IGNORECASE,
)
_PRINTER = re.compile(r"(?:[A-Z].{0,60} )?(?:Printed|PRINTED) (?:by|BY|in|IN) [A-Z].{0,80}")
_RUN_IN_NOTE = re.compile(
    r"[\W_]{0,3}(?:(?P<production>(?:transcriber|proofreader)['’]?s?['’]? notes?[_*]{0,2}[:.—-]"
    r"|this e-?(?:text|book) was (?:produced|prepared|transcribed))"
    r"|(?P<author>a/n\b|(?:author|translator)['’]?s? notes?[_*]{0,2}:|t/n:)"
    r"|(?P<note>\^\w{1,20}\]:))[\W_]*\w",
    re.IGNORECASE,
)
_ARCHIVE_LABEL = re.compile(r"chapter (?:summary|(?:end )?notes):?", re.IGNORECASE)
_ARCHIVE_LINE = re.compile(r"chapter text|\(?see the end of the (?:chapter|work) for .{0,20}", re.IGNORECASE)
_LABEL = re.compile(r"(?:chapter |work )?(?:summary|(?:end )?notes):?", re.IGNORECASE)
_CREDIT_BLOCKS = 5
_LONGEST_CREDIT = 80
_LONGEST_LINE = 16


def take_inserts(text: str) -> tuple[str, list[Insert]]:
    """The text with a placeholder for each bracketed caption, page marker, note and note number."""
    pieces: list[str] = []
    inserts: list[Insert] = []
    at = 0
    for start in _MAY_START_INSERT.finditer(text):  # Several times as fast as a search for the inserts.
        if start.start() < at or not (match := _INSERT.match(text, start.start())):
            continue
        # A chapter's heading is sometimes part of its headpiece.
        heading = _HEADING_IN_CAPTION.search(match[0])
        words = match[0][: heading.start()] if heading else match[0]
        inserts.append(Insert(words, _OMISSION_OF_GROUP.get(match.lastgroup or "", PAGE_NUMBER)))
        pieces += [text[at : match.start()], PLACEHOLDER, heading[1] if heading else ""]
        at = match.end()
    return "".join([*pieces, text[at:]]), inserts


def mark_boilerplate(blocks: list[Block]) -> None:
    """Leave out credits, printers' lines, and the paragraphs that say that they are notes."""
    since_licence = 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        after_licence = block.omission is not None and block.omission.reason is Reason.LICENCE
        since_licence = 0 if after_licence else since_licence + 1
        if block.omission:
            continue
        if since_licence <= _CREDIT_BLOCKS and block.words < _LONGEST_CREDIT and _CREDIT.match(block.text):
            block.omission = PRODUCTION
        elif note := _RUN_IN_NOTE.match(block.text):
            block.omission = _OMISSION_OF_GROUP[note.lastgroup or ""]
        elif block.words < _LONGEST_LINE:
            _mark_line(block, following)


def _mark_line(block: Block, following: Block | None) -> None:
    is_above_a_note = following is not None and following.omission == AUTHORS_NOTE
    if _PRINTER.fullmatch(block.text):
        block.omission = PRODUCTION
    elif _ARCHIVE_LINE.fullmatch(block.text) or (is_above_a_note and _LABEL.fullmatch(block.text)):
        block.omission = AUTHORS_NOTE
    elif following and _ARCHIVE_LABEL.fullmatch(block.text):
        block.omission = AUTHORS_NOTE
        if not following.level:
            following.omission = following.omission or AUTHORS_NOTE
