"""The options by which a reader corrects how a book is cut, on every command that reads one."""

from typing import Annotated

import typer

_PANEL = "If the chapters come out wrong"

HeadingPattern = Annotated[
    str | None,
    typer.Option(
        "--heading",
        metavar="PATTERN",
        help="Start a chapter at each line that starts with this regular expression, such as 'Day \\d+'.",
        rich_help_panel=_PANEL,
    ),
]
Keep = Annotated[
    list[str] | None,
    typer.Option(
        "--keep",
        metavar="WHAT",
        help="Keep text that `chapters --left-out` lists: give its number, its reason, or all. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
