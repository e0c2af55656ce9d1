"""`chapsum evaluate`."""

import warnings
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from chapsum.cli.options import Output, PlainFormat, progress
from chapsum.cli.rows_options import ROWS_HELP, Config, Split, SummaryColumn, TextColumn
from chapsum.errors import InputError, InputWarning, MissingResourceError
from chapsum.io.files import STANDARD_INPUT
from chapsum.io.output import open_output, write_jsonl
from chapsum.io.row_sources import RowSource
from chapsum.text.words import count_words

if TYPE_CHECKING:
    from chapsum.io.rows import Row
    from chapsum.metrics.scores.rouge import MultiReference, RougeMetrics

REFERENCES_HELP = f"The chapters, with summaries or key events: {ROWS_HELP}."
Meteor = Annotated[bool, typer.Option(help="Compute METEOR, which needs WordNet and takes longest.")]


def evaluate(
    predictions: Annotated[
        str, typer.Argument(metavar="PREDICTIONS", help='JSON Lines of {"id", "summary"}, or - for stdin.')
    ],
    references: Annotated[str, typer.Option(metavar="ROWS", help=REFERENCES_HELP)],
    multi_reference: Annotated[
        Literal["mean", "best", "pooled"], typer.Option(help="How to combine a chapter's references.")
    ] = "mean",
    meteor: Meteor = True,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes to use. By default, up to one a core.")
    ] = None,
    per_chapter: Annotated[bool, typer.Option("--per-chapter", help="Give each chapter's scores.")] = False,
    format_: PlainFormat = "text",
    output: Output = None,
    split: Split = None,
    config: Config = None,
    text_column: TextColumn = None,
    summary_column: SummaryColumn = None,
) -> None:
    """Score summaries by the key events that they tell, and by ROUGE, METEOR and R-wtd, from 0 to 100."""
    from chapsum.metrics.scores.predictions import read_chapters, read_predictions
    from chapsum.metrics.scores.scoring import score_chapters
    from chapsum.modeling.selection import default_budget

    check_standard_input(predictions, references)
    with open_output(output, [predictions, references]) as stream:
        chapters = read_chapters(RowSource(references, split, config, text_column, summary_column))
        summaries = read_predictions(predictions, chapters)
        metrics = None
        overlaps: list[dict[str, float]] = [{} for _ in chapters]
        if any(row.summaries for row in chapters.values()):
            metrics = _available_metrics(multi_reference, meteor)
            scores = score_chapters(summaries, chapters, metrics, jobs)
            overlaps = list(progress(scores, "chapters", len(chapters)))
        scored = [
            _Scored(row, summaries[id_], row.target_words or default_budget(row.text), overlap)
            for (id_, row), overlap in zip(chapters.items(), overlaps, strict=True)
        ]
        has_events = any(row.events is not None for row in chapters.values())
        if per_chapter:
            records = [{"id": one.row.id, **_record([one], metrics, has_events)} for one in scored]
        else:
            records = [{"chapters": len(chapters), **_record(scored, metrics, has_events)}]
        if format_ == "jsonl":
            write_jsonl(stream, records)
        else:
            stream.write("\n".join(_as_text(record, metrics is not None) for record in records))


class _Scored(NamedTuple):
    row: "Row"
    summary: str
    budget: int
    overlap: dict[str, float]


def _record(chapters: list[_Scored], metrics: "RougeMetrics | None", has_events: bool) -> dict[str, Any]:
    """The scores of some chapters together, each over those of them that have its kind of reference."""
    from chapsum.metrics.scores.events import LEAST_WEIGHTS, count_told, events_signature, pool_counts
    from chapsum.metrics.scores.references import report
    from chapsum.metrics.scores.scoring import LABELS, scoring_signature

    shares = pool_counts(
        count_told(c.row.events or [], c.row.text, c.summary) for c in chapters if has_events
    )
    overlaps = [chapter.overlap for chapter in chapters if chapter.overlap]
    values = {name: 100 * share for name, share in shares.items()} | (report(overlaps) if overlaps else {})
    names = [*LEAST_WEIGHTS, *LABELS] if has_events else list(LABELS)
    written, allowed = sum(count_words(c.summary) for c in chapters), sum(c.budget for c in chapters)
    return {
        **{name: round(values[name], 2) if name in values else None for name in names},
        "length": round(written / allowed, 3),
        "signature": scoring_signature(metrics) if metrics else events_signature(),
        **({"events_signature": events_signature()} if has_events else {}),
    }


def check_standard_input(predictions: str | None, references: str) -> None:
    """Refuse to read both files from standard input."""
    if predictions == references == STANDARD_INPUT:
        raise InputError("standard input: cannot hold both the predictions and the references")


def _available_metrics(multi_reference: "MultiReference", meteor: bool) -> "RougeMetrics":
    from chapsum.metrics.scores.rouge import RougeMetrics

    metrics = RougeMetrics(multi_reference, meteor=meteor)
    try:
        metrics.settings()
    except MissingResourceError as error:
        warnings.warn(f"METEOR is left out. {error}", InputWarning, stacklevel=1)
        return RougeMetrics(multi_reference, meteor=False)
    return metrics


def _as_text(record: dict[str, Any], has_summaries: bool) -> str:
    from chapsum.metrics.scores.scoring import LABELS

    unused = () if has_summaries else (*LABELS, "events_signature")
    shown = {name: "-" if value is None else value for name, value in record.items() if name not in unused}
    width = max(map(len, shown)) + 1
    return "".join(f"{name:<{width}} {value}\n" for name, value in shown.items())
