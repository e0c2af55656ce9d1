"""`chapsum evaluate`."""

import warnings
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from chapsum.cli.options import Output, PlainFormat, progress
from chapsum.errors import InputError, InputWarning, MissingResourceError
from chapsum.io.files import STANDARD_INPUT
from chapsum.io.output import open_output, write_jsonl
from chapsum.text.words import count_words

if TYPE_CHECKING:
    from chapsum.metrics.scores.rouge import MultiReference, RougeMetrics

Meteor = Annotated[bool, typer.Option(help="Compute METEOR, which needs WordNet and takes longest.")]


def evaluate(
    predictions: Annotated[
        str, typer.Argument(metavar="PREDICTIONS", help='JSON Lines of {"id", "summary"}, or - for stdin.')
    ],
    references: Annotated[str, typer.Option(metavar="ROWS", help="The chapters and their summaries.")],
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
) -> None:
    """Score summaries against references: ROUGE, METEOR and R-wtd, from 0 to 100."""
    from chapsum.metrics.scores.predictions import read_chapters, read_predictions
    from chapsum.metrics.scores.references import report
    from chapsum.metrics.scores.scoring import LABELS, score_chapters, scoring_signature
    from chapsum.modeling.selection import default_budget

    check_standard_input(predictions, references)
    with open_output(output, [predictions, references]) as stream:
        chapters = read_chapters(references)
        summaries = read_predictions(predictions, chapters)
        metrics = _available_metrics(multi_reference, meteor)
        scored = score_chapters(summaries, chapters, metrics, jobs)
        scores = list(progress(scored, "chapters", len(chapters)))
        words = [count_words(summaries[id_]) for id_ in chapters]
        budgets = [row.target_words or default_budget(row.text) for row in chapters.values()]

        def record(values: dict[str, float], length: float) -> dict[str, Any]:
            rounded = {name: round(values[name], 2) if name in values else None for name in LABELS}
            return {**rounded, "length": round(length, 3), "signature": scoring_signature(metrics)}

        if per_chapter:
            records = [
                {"id": row.id, **record(values, written / budget)}
                for row, values, written, budget in zip(
                    chapters.values(), scores, words, budgets, strict=True
                )
            ]
        else:
            records = [{"chapters": len(chapters), **record(report(scores), sum(words) / sum(budgets))}]
        if format_ == "jsonl":
            write_jsonl(stream, records)
        else:
            stream.write("\n".join(map(_as_text, records)))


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


def _as_text(record: dict[str, Any]) -> str:
    return "".join(f"{name:<10} {'-' if value is None else value}\n" for name, value in record.items())
