"""What several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer
from tqdm import tqdm

Item = TypeVar("Item")

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
PlainFormat = Annotated[Literal["text", "jsonl"], typer.Option("--format", help="How to write the result.")]
BookFile = Annotated[
    str, typer.Argument(metavar="BOOK", help="A text, HTML, EPUB, FB2 or DOCX file, or - to read stdin.")
]


def progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    """Show a progress bar on standard error, if that is a terminal."""
    return tqdm(items, unit=f" {unit}", total=total, disable=None, leave=False, delay=0.3)
