"""Users' text on a terminal, which would obey the control characters in it."""

import re
from collections.abc import Iterable
from typing import Any, TextIO

# All controls but tabs, form feeds and line ends, and the marks that reverse the direction of text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def printable(text: str) -> str:
    """The text with its control characters spelt out as JSON spells them, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class PrintableStream:
    """A text stream that passes on only what is `printable`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        """Write the text with its control characters spelt out."""
        try:
            self._stream.write(printable(text))
        except OSError as error:
            error.filename = "standard output"
            raise
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        """Write each piece in turn."""
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
