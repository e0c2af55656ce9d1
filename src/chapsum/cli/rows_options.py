"""The options that say which rows and columns to read, on every command that reads ROWS."""

from typing import Annotated, Any

import typer

ROWS_HELP = "JSON Lines, CSV, Parquet, a data set's folder, or a Hub data set with --split"


def _option(flag: str, help_: str) -> Any:
    return typer.Option(flag, metavar="NAME", help=help_, rich_help_panel="Reading ROWS")


Split = Annotated[str | None, _option("--split", "The split to read of a folder or a Hub data set.")]
Config = Annotated[str | None, _option("--config", "The config to read, if not the data set's default.")]
TextColumn = Annotated[str | None, _option("--text-column", 'The column of the chapters, if not "text".')]
SummaryColumn = Annotated[
    str | None, _option("--summary-column", 'The column of the summaries, if not "summaries" or "summary".')
]
