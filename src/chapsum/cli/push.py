"""`chapsum push`."""

from pathlib import Path
from typing import Annotated

import typer


def push(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A built data set, an exported model or a Space.")
    ],
    repo_id: Annotated[str, typer.Argument(metavar="REPO_ID", help="OWNER/NAME on the Hub.")],
    config: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Push only this config of a data set; repeat it for more."),
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Push only to a private repository.")] = False,
) -> None:
    """Upload a folder to the Hugging Face Hub. Copyrighted summaries are never made public."""
    from chapsum.training import hub

    typer.echo(hub.push(folder, repo_id, config or (), private))
