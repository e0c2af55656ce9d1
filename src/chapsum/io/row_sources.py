"""Where ROWS come from. This module is light, so that reading a book does not wait for the row reader."""

import json
import re
import sys
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from chapsum.io.files import STANDARD_INPUT, display_name

Layout = Literal["jsonl", "csv", "parquet", "dataset"]

GZIP_MAGIC = b"\x1f\x8b"
_PARQUET_MAGIC = b"PAR1"
_HEAD = 512
_NAMES: dict[Layout, re.Pattern[str]] = {
    "jsonl": re.compile(r"\.(?:jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE),
    "csv": re.compile(r"\.[ct]sv(?:\.gz)?$", re.IGNORECASE),
    "parquet": re.compile(r"\.(?:parquet|pq)$", re.IGNORECASE),
}
_PACKED_BOOK_NAME = re.compile(r"\.(?:txt|x?html?|epub|fb2|docx)\.gz$", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


@dataclass(frozen=True)
class RowSource:
    """A file, a data set's folder or a Hub id, and which of its rows and columns to read."""

    path: str | PathLike[str]
    split: str | None = None
    config: str | None = None
    text_column: str | None = None
    summary_column: str | None = None

    def __str__(self) -> str:
        return display_name(self.path)

    def layout(self) -> Layout | None:
        """How the rows are stored, by the name or the first bytes. None for anything else, such as a book."""
        path = Path(self.path)
        if str(path) != STANDARD_INPUT and path.is_dir():
            return "dataset"
        for layout, name in _NAMES.items():
            if name.search(path.name):
                return layout
        # A mistyped path is not sent to the Hub: only --split or --config says that a data set is meant.
        if (self.split or self.config) and str(path) != STANDARD_INPUT and not path.exists():
            return "dataset"
        head = _head(path)
        if head.startswith(_PARQUET_MAGIC):
            return "parquet"
        if head.startswith(GZIP_MAGIC):
            return None if _PACKED_BOOK_NAME.search(path.name) else "jsonl"
        return "jsonl" if _JSON.match(head.decode(json.detect_encoding(head), "ignore")) else None


def _head(path: Path) -> bytes:
    if str(path) == STANDARD_INPUT:
        return sys.stdin.buffer.peek(_HEAD)[:_HEAD]  # type: ignore[union-attr]
    try:
        # Looking into a named pipe would use up its first rows.
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_HEAD)
    except OSError:
        return b""  # Its reader says what is wrong.
