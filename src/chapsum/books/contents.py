"""The contents list: taken out of the text, and kept as evidence of what the headings are."""

import re

from chapsum.books.blocks import Block, ends_sentence, fold, is_prose
from chapsum.books.headings import Kind, leading_number, parse_heading
from chapsum.books.numerals import parse_number

_CONTENTS = re.compile(r"\W{0,3}(?:table of |brief )?contents(?: of .{1,30})?\W{0,3}", re.IGNORECASE)
_LONGEST_LIST = 10_000
_LONGEST_ENTRY = 15


class Contents:
    """The titles that a contents list names. Line breaks are not used, since rewrapping loses them."""

    def __init__(self, entries: list[Block]) -> None:
        self._numbers: dict[str, list[int | None]] = {}
        words = fold(" ".join(entry.text for entry in entries[:_LONGEST_LIST])).split()[:_LONGEST_LIST]
        numbers = [parse_number(word) for word in words]
        self._numbered = any(numbers)
        for start in range(len(words)):
            number = numbers[start - 1] if start else None
            for end in range(start + 1, min(start + _LONGEST_ENTRY, len(words)) + 1):
                self._numbers.setdefault(" ".join(words[start:end]), []).append(number)
        self._entries = {fold(entry.text.rstrip("0123456789. ")) for entry in entries}

    def lists(self, title: str) -> bool:
        """Whether the title occurs anywhere in the list."""
        return fold(title) in self._numbers

    def lists_unnumbered(self, title: str) -> bool:
        """Whether the title is an entry of its own, and no numbered chapter's."""
        key = fold(title)
        return self._numbers.get(key) == [None] and (key in self._entries or not self._numbered)

    def number_of(self, title: str) -> int | None:
        """The number in front of a title that is listed once."""
        numbers = self._numbers.get(fold(title), [])
        return numbers[0] if len(numbers) == 1 else None


def _is_entry(block: Block) -> bool:
    if not is_prose(block) or block.text[-1].isdigit():
        return True
    words = block.text.split()
    mostly_capitalized = 2 * sum(not word[0].islower() for word in words) > len(words) > 12
    numbered = leading_number(block.text)
    if numbered and not numbered.marker.isalpha():
        return mostly_capitalized or len(words) < 60
    return mostly_capitalized and not ends_sentence(block.text)


def _list_length(lines: list[Block]) -> int:
    """How many of the lines between "Contents" and the first prose are the list's own."""
    numbered = [
        (index, heading.number)
        for index, line in enumerate(lines)
        if (heading := leading_number(line.text)) and heading.kind is not Kind.PART and heading.number
    ]
    later = [index for index, number in numbered if number != numbered[0][1] and number < 1000]
    floor = later[-1] + 1 if later else 0
    # The text starts at the closing stack of headings, such as a part, a chapter and its title.
    start = max(len(lines) - 1, floor)
    for index in range(len(lines) - 1, max(len(lines) - 7, floor - 1), -1):
        heading = parse_heading(lines[index].text)
        if heading and heading.kind in (Kind.FRONT, Kind.BACK, Kind.FRAME) and index < len(lines) - 3:
            break
        if heading and lines[index].words <= _LONGEST_ENTRY * 2:
            start = index
    return start


def split_contents(blocks: list[Block]) -> tuple[list[Block], Contents]:
    """The blocks without their contents lists, and what the first list says."""
    kept: list[Block] = []
    entries: list[Block] = []
    index = 0
    while index < len(blocks):
        if not _CONTENTS.fullmatch(blocks[index].text):
            kept.append(blocks[index])
            index += 1
            continue
        end = index + 1
        while end < len(blocks) and _is_entry(blocks[end]):
            end += 1
        lines = blocks[index + 1 : end]
        length = _list_length(lines)
        entries = entries or lines[:length]
        kept += lines[length:]
        index = end
    return kept, Contents(entries)
