"""What `summarize`, `recap` and `who` share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from chapsum.errors import InputError

Format = Annotated[
    Literal["text", "jsonl", "markdown", "html"] | None,
    typer.Option(
        "--format", help="How to write the result; by default, as the name after -o says, or as text."
    ),
]
Model = Annotated[
    str, typer.Option(metavar="NAME|DIR|HUB_ID", help="A built-in extractor, or a trained one.")
]
Notes = Annotated[bool, typer.Option("--notes/--no-notes", help="Say who speaks, and who is meant.")]
Through = Annotated[
    str,
    typer.Option(
        metavar="PLACE",
        help='Where you stopped: a number from `chapsum chapters`, "Book 2, Chapter 3", a title, 43%, end, '
        "or words that you remember.",
    ),
]

_FORMATS = {
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
}
_NOT_WRITTEN = (".epub", ".mobi", ".azw3", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".csv", ".parquet", ".gz")


def choose_format(format_: str | None, output: Path | None) -> str:
    """The format that was asked for, or else the one that the output's name promises."""
    suffix = output.suffix.lower() if output else ""
    if format_ is None and suffix in _NOT_WRITTEN:
        instead = (
            "`chapsum companion` writes an EPUB"
            if suffix == ".epub"
            else "name it .txt, .md, .html or .jsonl"
        )
        raise InputError(f"{output}: this command writes no {suffix} file; {instead}")
    return format_ or _FORMATS.get(suffix, "text")


def check_budget(words: int | None) -> None:
    """Refuse a budget that holds no word."""
    if words is not None and words < 1:
        raise InputError(f"--words must be at least 1, not {words}")
