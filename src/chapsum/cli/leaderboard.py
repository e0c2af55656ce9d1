"""`chapsum leaderboard`."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from chapsum.cli.evaluate import Meteor, check_standard_input
from chapsum.errors import InputError
from chapsum.io.output import open_output, write_jsonl

if TYPE_CHECKING:
    from chapsum.metrics.scores.predictions import Chapters, Predictions
    from chapsum.training.leaderboard import Board


def _option(metavar: str, help_: str, **limits: Any) -> Any:
    return typer.Option(metavar=metavar, help=help_, **limits)


def leaderboard(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The leaderboard's folder; made if missing.")],
    references: Annotated[str | None, _option("ROWS", "The chapters and their summaries.")] = None,
    predictions: Annotated[str | None, _option("FILE", 'Add these rows of {"id", "summary"}.')] = None,
    model: Annotated[str | None, _option("NAME|DIR|HUB_ID", "Add this model's summaries.")] = None,
    bound: Annotated[
        Literal["oracle-aligned", "oracle-greedy", "guide"] | None,
        typer.Option(help="Add an unranked entry that is made from the references."),
    ] = None,
    name: Annotated[
        str | None, _option("TEXT", "The entry's name; by default, the file's or model's.")
    ] = None,
    group: Annotated[str | None, _option("TEXT", "A label for entries of one family.")] = None,
    note: Annotated[str | None, _option("TEXT", "A line about the entry.")] = None,
    oracle: Annotated[bool, typer.Option("--oracle", help="The entry saw the references.")] = False,
    speed: Annotated[float | None, _option("N", "Record this speed, in chapters a second.")] = None,
    timed: Annotated[bool, typer.Option("--timed", help="Record the speed of --model on this run.")] = False,
    pyramid: Annotated[int | None, _option("N", "Add the automatic pyramid on N chapters.", min=1)] = None,
    meteor: Meteor = True,
    replace: Annotated[bool, typer.Option("--replace", help="Score anew an entry of this name.")] = False,
    save_predictions: Annotated[
        Path | None, _option("FILE", "Also write the entry's summaries here.")
    ] = None,
) -> None:
    """Add an entry to a leaderboard, and write its Markdown table and its page.

    Without an entry, write the two anew. Adding the same summaries again keeps their scores, so a note, a
    speed or the automatic pyramid can follow later.
    """
    from chapsum.training import leaderboard as boards
    from chapsum.training.leaderboard.bounds import BOUNDS

    board = boards.Board(folder)
    sources = [source for source in (predictions, model, bound) if source is not None]
    if not any([*sources, references, name, group, note, oracle, speed, timed, pyramid, save_predictions]):
        return _publish(board)
    if len(sources) != 1 or references is None:
        raise InputError(
            f"{folder}: an entry needs --references and one of --predictions, --model and --bound"
        )
    _check_speed(speed, timed, model)
    check_standard_input(predictions, references)
    name = " ".join((_default_name(sources[0]) if name is None else name).split())
    if not name:
        raise InputError("--name: is empty")
    chapters = boards.read_chapters(references)
    board.check_setting(name, chapters, meteor=meteor)

    summaries, rate = _summaries(chapters, predictions, model, bound)
    if not summaries:
        raise InputError(f"{references}: no chapter has two different summaries, so no guide can be scored")
    result = None if replace else board.kept(name, summaries, chapters, meteor=meteor)
    if save_predictions:
        with open_output(save_predictions, [references, *sources]) as stream:
            write_jsonl(
                stream, ({"id": chapters[id_].id, "summary": text} for id_, text in summaries.items())
            )

    kind = BOUNDS[bound].kind if bound else "oracle" if oracle else "system"
    result = result or boards.score_predictions(name, summaries, chapters, kind=kind, meteor=meteor)
    details = {
        "kind": kind if bound or oracle else None,
        "group": group and group.strip(),
        "note": (note and note.strip()) or result.note or (bound and BOUNDS[bound].note),
        "speed": rate if timed else speed,
    }
    given = {key: value for key, value in details.items() if value}
    result = boards.Result.model_validate(result.model_dump() | given)
    board.add(result)  # Before the pyramid too, which is slow and may be cut short.
    if pyramid:
        board.add(boards.with_pyramid(result, summaries, chapters, pyramid))
    return _publish(board)


def _check_speed(speed: float | None, timed: bool, model: str | None) -> None:
    if speed is not None and not 0 < speed < math.inf:
        raise InputError(f"--speed: must be a number above 0, not {speed}")
    if timed and (model is None or speed is not None):
        raise InputError("--timed: needs --model, and excludes --speed")


def _default_name(source: str) -> str:
    """A built-in name or a Hub id as it is; a file or a folder without the path that leads to it."""
    path = Path(source)
    return path.absolute().name.removesuffix(".gz").removesuffix(".jsonl") if path.exists() else source


def _summaries(
    chapters: "Chapters", predictions: str | None, model: str | None, bound: str | None
) -> "tuple[Predictions, float | None]":
    """An entry's summaries and, from a model, how many it wrote a second."""
    from chapsum.training.leaderboard import predict, read_predictions
    from chapsum.training.leaderboard.bounds import BOUNDS

    if bound is not None:
        return BOUNDS[bound].predict(chapters), None
    if predictions is not None:
        return read_predictions(predictions, chapters), None
    from chapsum.modeling.extractors import load_extractor

    extractor = load_extractor(str(model))
    start = time.perf_counter()
    summaries = predict(extractor, chapters)
    return summaries, float(f"{len(chapters) / (time.perf_counter() - start):.3g}")


def _publish(board: "Board") -> None:
    board.render()
    typer.echo(f"Wrote {board.folder / 'README.md'} and {board.folder / 'index.html'}", err=True)
