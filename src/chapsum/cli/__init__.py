"""The command line. Commands import what is slow only when they run."""

import os
import signal
import sys
import warnings
from typing import Annotated, Any

import typer

from chapsum.cli import (
    align,
    chapters,
    dataset,
    evaluate,
    export,
    leaderboard,
    push,
    pyramid,
    recap,
    summarize,
    train,
    who,
)
from chapsum.errors import InputError, InputWarning, MissingResourceError
from chapsum.io.terminal import printable
from chapsum.version import __version__

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
app.command()(chapters.chapters)
app.command()(summarize.summarize)
app.command()(recap.recap)
app.command()(who.who)
app.command()(align.align)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(leaderboard.leaderboard)
app.command()(export.export)
app.command()(push.push)
app.add_typer(dataset.app, name="dataset")
app.add_typer(pyramid.app, name="pyramid")

_OPTIONAL_PACKAGES = frozenset(
    {"accelerate", "datasets", "evaluate", "huggingface_hub", "joblib", "matplotlib", "nltk", "numba"}
    | {"pandas", "requests", "scipy", "sumy", "torch", "transformers", "yaml"}
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"chapsum {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True)] = False,
) -> None:
    """Summarize the chapters of a novel in the author's own words."""


def main() -> None:
    """Run a command. Bad input ends it with one line and status 2."""
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    warnings.formatwarning = _format_warning
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (InputError, MissingResourceError) as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        if error.name not in _OPTIONAL_PACKAGES:
            raise
        _fail(f"this command needs {error.name}; in chapsum's folder, run: pip install '.[all]'")


def _fail(message: str) -> None:
    typer.echo(f"chapsum: {printable(' '.join(message.split()))}", err=True)
    sys.exit(2)


def _format_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> str:
    kind = "warning" if issubclass(category, InputWarning) else category.__name__
    return f"chapsum: {kind}: {printable(str(message))}\n"
