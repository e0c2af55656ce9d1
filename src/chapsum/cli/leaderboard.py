"""`chapsum leaderboard`."""

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from chapsum.cli.evaluate import REFERENCES_HELP, Meteor, check_standard_input
from chapsum.cli.rows_options import Config, Split, SummaryColumn, TextColumn
from chapsum.errors import InputError
from chapsum.io.output import open_output, write_jsonl
from chapsum.io.row_sources import RowSource
from chapsum.io.terminal import printable

if TYPE_CHECKING:
    from chapsum.metrics.scores.predictions import Chapters, Predictions
    from chapsum.training.leaderboard import Board


def _option(metavar: str, help_: str, **limits: Any) -> Any:
    return typer.Option(metavar=metavar, help=help_, **limits)


def leaderboard(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The leaderboard's folder; made if missing.")],
    references: Annotated[str | None, _option("ROWS", REFERENCES_HELP)] = None,
    predictions: Annotated[str | None, _option("FILE", 'Add these rows of {"id", "summary"}.')] = None,
    model: Annotated[str | None, _option("NAME|DIR|HUB_ID", "Add this model's summaries.")] = None,
    bound: Annotated[
        Literal["oracle-events", "oracle-aligned", "oracle-greedy", "guide"] | None,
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
    shortest: Annotated[
        int | None, _option("N", "Score only each book's N shortest chapters, without a rank.", min=1)
    ] = None,
    event_pyramid: Annotated[
        int | None, _option("N", "Let a model judge the events of each book's N shortest chapters.", min=1)
    ] = None,
    standard: Annotated[
        list[str] | None, _option("NAME|all", "Make anew an entry of chapsum's own leaderboard. Repeatable.")
    ] = None,
    guides: Annotated[
        str | None, _option("FILE", "With --standard, take the reference summaries from these ROWS.")
    ] = None,
    split: Split = None,
    config: Config = None,
    text_column: TextColumn = None,
    summary_column: SummaryColumn = None,
) -> None:
    """Add an entry to a leaderboard, and write its Markdown table and its page.

    Without an entry, write the two anew. Adding the same summaries again keeps their scores, so a note, a
    speed or the automatic pyramid can follow later.
    """
    from chapsum.training import leaderboard as boards
    from chapsum.training.leaderboard.bounds import BOUNDS
    from chapsum.training.leaderboard.entries import carry_over

    board = boards.Board(folder)
    sources = [source for source in (predictions, model, bound) if source is not None]
    for_one_entry = [*sources, name, group, note, oracle, speed, timed, pyramid, save_predictions, shortest]
    if not any([*for_one_entry, references, event_pyramid, standard, guides]):
        return _publish(board)
    _check_standard(standard, guides, for_one_entry)
    if references is None or (len(sources) != 1 and not standard):
        raise InputError(
            f"{folder}: an entry needs --references and one of --predictions, --model, --bound and --standard"
        )
    rows = RowSource(references, split, config, text_column, summary_column)
    if standard:
        _add_standard(board, standard, rows, guides, meteor, event_pyramid)
        return _publish(board)
    _check_speed(speed, timed, model)
    check_standard_input(predictions, references)
    name = " ".join((_default_name(sources[0]) if name is None else name).split())
    if not name:
        raise InputError("--name: is empty")
    chapters = boards.read_chapters(rows)
    _check_references(rows, chapters, bound, pyramid, event_pyramid)
    board.check_setting(name, chapters, meteor=meteor)

    summaries, rate = _summaries(chapters, shortest, predictions, model, bound)
    if not summaries:
        raise InputError(f"{references}: no chapter has two different summaries, so no guide can be scored")
    stored = None if replace else board.kept(name, summaries, chapters, meteor=meteor)
    if save_predictions:
        with open_output(save_predictions, [references, *sources]) as stream:
            write_jsonl(
                stream, ({"id": chapters[id_].id, "summary": text} for id_, text in summaries.items())
            )

    kind = BOUNDS[bound].kind if bound else "oracle" if oracle else "subset" if shortest else None
    kind = kind or (stored.kind if stored else "system")
    result = carry_over(stored, boards.score_predictions(name, summaries, chapters, kind=kind, meteor=meteor))
    details = {
        "group": group and group.strip(),
        "note": (note and note.strip()) or result.note or (bound and BOUNDS[bound].note),
        "speed": rate if timed else speed,
    }
    given = {key: value for key, value in details.items() if value}
    result = boards.Result.model_validate(result.model_dump() | given)
    board.add(result)  # Before the pyramids too, which are slow and may be cut short.
    if pyramid:
        board.add(result := boards.with_pyramid(result, summaries, chapters, pyramid))
    if event_pyramid:
        board.add(boards.with_event_pyramid(result, summaries, chapters, event_pyramid))
    return _publish(board)


def _add_standard(
    board: "Board", names: list[str], rows: RowSource, guides: str | None, meteor: bool, judged: int | None
) -> None:
    from chapsum.training.leaderboard import read_chapters
    from chapsum.training.leaderboard.standard import Corpora, choose_entries, make_entry

    corpora = Corpora(read_chapters(rows), read_chapters(guides) if guides else None)
    if guides and not (corpora.has("summaries") and corpora.has("events")):
        raise InputError("--guides: must have summaries, and --references must then have key events")
    _check_references(rows, corpora.references, event_pyramid=judged)
    names = choose_entries(names, corpora)
    for chapters in corpora.each:
        board.check_setting(names[0], chapters, meteor=meteor, replaced=names)
    made = (make_entry(name, corpora, board.find(name), meteor=meteor, judged=judged) for name in names)
    if results := [result for result in made if result]:
        board.add(*results)


def _check_references(
    rows: RowSource,
    chapters: "Chapters",
    bound: str | None = None,
    pyramid: int | None = None,
    event_pyramid: int | None = None,
) -> None:
    from chapsum.training.leaderboard.bounds import BOUNDS

    needs = {
        f"--bound {bound}": bound and BOUNDS[bound].sees,
        "--pyramid": pyramid and "summaries",
        "--event-pyramid": event_pyramid and "events",
    }
    for option, field in needs.items():
        if field and not any(getattr(row, field) for row in chapters.values()):
            raise InputError(f'{rows}: has no "{field}", which {option} needs')


def _check_standard(standard: list[str] | None, guides: str | None, for_one_entry: list[Any]) -> None:
    if standard and any(for_one_entry):
        raise InputError("--standard: brings its own summaries and names, and takes no option for one entry")
    if guides and not standard:
        raise InputError("--guides: needs --standard")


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
    every: "Chapters", shortest: int | None, predictions: str | None, model: str | None, bound: str | None
) -> "tuple[Predictions, float | None]":
    """An entry's summaries and, from a model, how many it wrote a second."""
    from chapsum.training.leaderboard import predict, read_predictions
    from chapsum.training.leaderboard.bounds import BOUNDS
    from chapsum.training.leaderboard.entries import shortest_chapters

    chapters = shortest_chapters(every, shortest) if shortest else every
    if bound is not None:
        return BOUNDS[bound].predict(chapters), None
    if predictions is not None:
        return read_predictions(predictions, chapters, ignored=every), None
    from chapsum.modeling.extractors import load_extractor

    extractor = load_extractor(str(model))
    start = time.perf_counter()
    summaries = predict(extractor, chapters)
    return summaries, float(f"{len(chapters) / (time.perf_counter() - start):.3g}")


def _publish(board: "Board") -> None:
    board.render()
    typer.echo(printable(f"Wrote {board.folder / 'README.md'} and {board.folder / 'index.html'}"), err=True)
