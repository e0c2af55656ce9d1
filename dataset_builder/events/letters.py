"""A text as its bare letters, which wrapping, quotation marks, hyphens, case and accents do not change.

The committed anchors rest on this, so it shares no rule with the readers of books and must never change.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from chapsum.text.spans import Span

# Editions differ in their captions, page numbers and footnote marks, so those count as no letters.
_INSERTION = (
    r"\[(?i:illustration|picture)(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,1000}+\]"
    r"|[\[{](?i:pg|page|p\.)? ?\d{1,4}[\]}]"
)
_WORD_OR_INSERTION = re.compile(rf"([^\W_]+)|{_INSERTION}")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})
_BLANK_LINE = re.compile(r"\s*\n[^\S\n]*\n\s*")
_SPACE = re.compile(r"\s+")
_OPENING_MARKS = "\"'“‘(_["
_SENTENCE_MARK = re.compile(r"[.!?:;…—]|--|\n\s*\n")


class Letters:
    """The letters and digits of a text, and the way back to its characters.

    A position counts the bytes of `stream`. A cut is the number of a word, and stands for the place before
    that word; the last cut is the end of the text.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        words = [match for match in _WORD_OR_INSERTION.finditer(text) if match[1]]
        folded = [_fold(word[1]) for word in words]
        self.stream = b"".join(folded)
        self.positions = [0, *accumulate(map(len, folded))]
        # What stands between two words, for each cut.
        self._gap_starts = [0, *(word.end() for word in words)]
        self._gap_ends = [*(word.start() for word in words), len(text)]

    def stretch(self, span: Span) -> tuple[int, int]:
        """The positions at which the words that a span touches start and end."""
        first = bisect_right(self._gap_starts, span.start) - 1
        last = min(bisect_left(self._gap_ends, span.end), len(self.positions) - 1)
        return self.positions[first], self.positions[max(first, last)]

    def cuts_near(self, position: int, reach: int) -> list[int]:
        """The cuts within reach at which a sentence may end, nearest first; all of them if there is none."""
        near = range(
            bisect_left(self.positions, position - reach), bisect_right(self.positions, position + reach)
        )
        marked = [cut for cut in near if self.positions[cut] == position or self.may_end_sentence(cut)]
        return sorted(marked or near, key=lambda cut: abs(self.positions[cut] - position))

    def between(self, first: int, last: int) -> bytes:
        """The letters between two cuts."""
        return self.stream[self.positions[first] : self.positions[last]]

    def span(self, first: int, last: int) -> Span:
        """The characters between two cuts, with the punctuation that belongs to them."""
        return Span(self._divide(first)[1], self._divide(last)[0])

    def is_paragraph_break(self, cut: int) -> bool:
        """Whether a blank line or an end of the text is at a cut."""
        return self._is_edge(cut) or bool(_BLANK_LINE.search(self._gap(cut)))

    def may_end_sentence(self, cut: int) -> bool:
        """Whether a cut has a mark that can end a sentence."""
        return self._is_edge(cut) or bool(_SENTENCE_MARK.search(self._gap(cut)))

    def _is_edge(self, cut: int) -> bool:
        return cut in (0, len(self.positions) - 1)

    def _gap(self, cut: int) -> str:
        return self.text[self._gap_starts[cut] : self._gap_ends[cut]]

    def _divide(self, cut: int) -> tuple[int, int]:
        """Where the sentence before a cut ends, and where the one after it starts."""
        gap, offset = self._gap(cut), self._gap_starts[cut]
        if breaks := list(_BLANK_LINE.finditer(gap)):
            return offset + breaks[0].start(), offset + breaks[-1].end()
        if self._is_edge(cut):
            return offset + len(gap.rstrip()), offset + len(gap) - len(gap.lstrip())
        if spaces := list(_SPACE.finditer(gap)):
            return offset + spaces[-1].start(), offset + spaces[-1].end()
        middle = offset + len(gap.rstrip(_OPENING_MARKS))
        return middle, middle


@lru_cache(maxsize=2**17)
def _fold(word: str) -> bytes:
    plain = unicodedata.normalize("NFKD", word.casefold().translate(_LIGATURES))
    return "".join(filter(str.isalnum, plain)).encode()
