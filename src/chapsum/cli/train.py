"""`chapsum train`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from chapsum.errors import InputError


def train(
    recipe: Annotated[str, typer.Argument(metavar="RECIPE", help="A YAML file, or a shipped recipe's name.")],
    data: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="A built data set, its Hub id, or a folder of ROWS files."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="By default, runs/RECIPE.")
    ] = None,
) -> None:
    """Train an extractor. The same command goes on with a run that was cut off."""
    from chapsum.training import run
    from chapsum.training.recipe import read_recipe

    checked = read_recipe(recipe)
    data = data or checked.data
    if data is None:
        raise InputError(f'{recipe}: names no "data"; add that key, or give --data')
    main_process = os.environ.get("RANK", "0") == "0"
    output = output or Path("runs", Path(recipe).stem)
    best = run.train(checked, data, output)["validation"]
    scores = ", ".join(f"{name} {best[name]:.2f}" for name in best if name not in ("step", "mean"))
    if main_process:
        typer.echo(f"{output}: best on validation at step {best['step']}: {scores}")
