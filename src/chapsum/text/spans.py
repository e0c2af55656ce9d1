"""A stretch of a text, named by its offsets so that it can always be shown in place."""

from typing import NamedTuple


class Span(NamedTuple):
    """The characters `text[start:end]`."""

    start: int
    end: int

    def of(self, text: str) -> str:
        """The span's words on one line, as they are shown to a reader."""
        return " ".join(text[self.start : self.end].split())

    def stripped(self, text: str) -> "Span":
        """The span without the white space at its ends."""
        piece = text[self.start : self.end]
        start = self.end - len(piece.lstrip())
        return Span(start, start + len(piece.strip()))
