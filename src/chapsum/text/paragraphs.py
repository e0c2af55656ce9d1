"""Finding paragraphs, however a text is wrapped and whatever sign it sets them off by."""

import re
from collections import Counter
from itertools import compress, pairwise
from statistics import quantiles

from chapsum.text.headings import ends_sentence
from chapsum.text.spans import Span

# The signs of a new paragraph. Each pattern ends where the paragraph's first line starts.
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LINE_END = re.compile(r"\n")
_INDENT = r"\n(?=[ \t]{{{deeper_than},}}[ \t]\S)"
# With no other sign, a wrapped paragraph ends where a sentence does and the line stops short.
_SHORT_LAST_LINE = r"""^.{{0,{short}}}(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.!?]["'”’]?[ \r]*\n(?=["'“‘A-Z])"""
_SHORT_TITLE_LINE = r"^.{{0,{short}}}\n(?![ \t]*[a-z])"

_UNWRAPPED_LINE = re.compile(r"^.{160}", re.MULTILINE)
_WIDEST_WRAP = 140
_HEADING_REACH = 200
_LINES_OF_A_LONG_PARAGRAPH = 25
_LINES_OF_A_LONG_PARAGRAPH_IN_A_FILE = 60
_SHORT_SHARE_OF_A_LINE = 0.75


def split_at(text: str, sign: re.Pattern[str]) -> list[Span]:
    """The stretches between the signs of a new paragraph, with their white space."""
    breaks = [0, *(match.end() for match in sign.finditer(text)), len(text)]
    return [Span(*pair) for pair in pairwise(breaks)]


def sign_in_chapter(text: str) -> re.Pattern[str]:
    """What sets off the paragraphs of one chapter. Labels and models rest on this choice."""
    # A blank line or two may set off the heading of a text whose paragraphs are marked otherwise.
    blank_lines = len(BLANK_LINE.findall(text))
    if blank_lines <= 2 and len(_UNWRAPPED_LINE.findall(text)) > blank_lines + 1:
        return _LINE_END
    lines = text.count("\n")
    run_together = lines > _LINES_OF_A_LONG_PARAGRAPH * (len(BLANK_LINE.findall(text, _HEADING_REACH)) + 1)
    if blank_lines and not run_together:
        return BLANK_LINE
    indent = _INDENT.format(deeper_than=0)
    signs = [indent] if 2 * len(re.findall(indent, text)) <= lines else []
    if run_together:
        signs.append(_SHORT_LAST_LINE.format(short=_short_width(text.split("\n"))))
    return _blank_line_or(*signs)


def sign_in_file(text: str) -> re.Pattern[str]:
    """What sets off the paragraphs of a whole book, where blank lines may stand only around the headings."""
    every_line = list(map(str.rstrip, text.split("\n")))
    lines = list(filter(None, every_line))
    # Two lists, since a pair for each line of a book keeps the garbage collector busy.
    uppers = list(filter(None, compress(every_line, every_line[1:])))
    lowers = list(filter(None, compress(every_line[1:], every_line)))
    groups = len(lines) - len(uppers)
    long_lines = [line for line in lines if len(line) > _WIDEST_WRAP]
    if 2 * sum(map(len, long_lines)) > sum(map(len, lines)):
        adjoining = sum(len(above) > _WIDEST_WRAP and ends_sentence(above) for above in uppers)
        return _LINE_END if 3 * adjoining > len(long_lines) else BLANK_LINE
    pairs = zip(uppers, lowers, strict=True)
    indented = [(above, line) for above, line in pairs if line[0].isspace() and ends_sentence(above)]
    if 2 * len(indented) > groups:
        margin = _margin(lines)
        if 2 * sum(_indent(above) <= margin < _indent(line) for above, line in indented) > groups:
            return _blank_line_or(_INDENT.format(deeper_than=margin))
    if len(uppers) > groups and all(map(ends_sentence, uppers)):
        return _LINE_END
    if len(lines) > _LINES_OF_A_LONG_PARAGRAPH_IN_A_FILE * groups:
        short = _short_width(lines)
        return _blank_line_or(
            _SHORT_LAST_LINE.format(short=short), _SHORT_TITLE_LINE.format(short=short * 2 // 3)
        )
    return BLANK_LINE


def _blank_line_or(*signs: str) -> re.Pattern[str]:
    return re.compile("|".join([BLANK_LINE.pattern, *signs]), re.MULTILINE)


def _short_width(lines: list[str]) -> int:
    return int(_SHORT_SHARE_OF_A_LINE * quantiles(map(len, lines))[-1])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _margin(lines: list[str]) -> int:
    """The indent of the lines that go on with a sentence."""
    usual = Counter(_indent(line) for line in lines if line.lstrip()[0].islower()).most_common(1)
    return usual[0][0] if usual else min(map(_indent, lines))
