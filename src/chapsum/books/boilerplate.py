"""What publishers and transcribers add: Gutenberg's header and licence, page markers and captions."""

import re

from chapsum.books.blocks import Block, unwrap

_HEADER_END = re.compile(r"\*{3} ?START OF .{0,10}PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT", re.IGNORECASE)
_FOOTER = re.compile(
    r"\W{0,5}END OF (?:THE |THIS )?PROJECT GUTENBERG|\W{0,5}START: FULL LICENSE", re.IGNORECASE
)
_CREDIT = re.compile(
    r"(?:this )?(?:e-?text |e-?book |file )?(?:was )?"
    r"(?:produced|prepared|transcribed|scanned) (?:by|from|with) "
    r"|.{0,200}(?:project gutenberg|distributed proofread)",
    re.IGNORECASE,
)
_PRINTER = re.compile(r"(?:[A-Z].{0,60} )?(?:Printed|PRINTED) (?:by|BY|in|IN) [A-Z].{0,80}")
_INSERTION = re.compile(
    r"\[(?:(?:illustration|picture|frontispiece|image|decoration|footnote|sidenote|transcriber)"
    r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,3000}+|(?:pg|page|p\.) ?[0-9ivxlc]{1,8}|[0-9]{1,3})\]"
    r"|\{(?:pg ?)?[0-9]{1,4}\}",
    re.IGNORECASE,
)
_HEADING_IN_CAPTION = re.compile(r"\n[ \t]*(chapter \w+\.?)\]$", re.IGNORECASE)
_CREDIT_BLOCKS = 5


def gutenberg_body(lines: list[str]) -> slice:
    """The lines between Project Gutenberg's header and its licence; all of them if it has neither."""
    end = next((index for index, line in enumerate(lines) if _FOOTER.match(line.lstrip())), len(lines))
    for index, line in enumerate(lines[:end]):
        if "*" in line and _HEADER_END.search(line):
            wrapped = not line.rstrip().endswith("*") and "".join(
                lines[index + 1 : index + 2]
            ).rstrip().endswith("*")
            return slice(index + 1 + wrapped, end)
    return slice(0, end)


def gutenberg_title(header: list[str]) -> str:
    """The title that the header's lines state."""
    match = re.search(r"^[ \t]*Title: (.+(?:\n {3,}(?!\w+:)\S.*)?)", "\n".join(header), re.MULTILINE)
    return unwrap(re.sub(r"(?<=\w) ?\n +(?=\w)", ": ", match[1])) if match else ""


def remove_insertions(text: str) -> str:
    """The text without bracketed captions, page markers and footnotes."""

    def replacement(match: re.Match[str]) -> str:
        # A chapter's heading is sometimes part of its headpiece.
        heading = _HEADING_IN_CAPTION.search(match[0])
        return heading[1] if heading else "\u200b"  # Invisible, but it keeps the line from being blank.

    return _INSERTION.sub(replacement, text)


def remove_credits(blocks: list[Block]) -> list[Block]:
    """The blocks without the transcribers' credits at the top, or a printer's line."""
    return [
        block
        for index, block in enumerate(blocks)
        if not (index < _CREDIT_BLOCKS and block.words < 80 and _CREDIT.match(block.text))
        and not (block.words < 16 and _PRINTER.fullmatch(block.text))
    ]
