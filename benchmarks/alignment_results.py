"""Tables 2 and 3 of Ladhak et al. by automatic scores, and agreement with the sentences that people chose.

alignment_results.py metrics|methods CORPUS/validation.jsonl.gz [--every N]
alignment_results.py people SQUALITY
"""

import gzip
import json
from pathlib import Path
from statistics import fmean

import typer
from results import write_table

from chapsum.io.rows import SummarizedRow, read_records
from chapsum.metrics.aligning.alignment import Aligner
from chapsum.metrics.aligning.names import DEFAULT_ENCODER, METRICS
from chapsum.metrics.aligning.similarity import LEXICAL, Cosine, Rouge
from chapsum.metrics.scores.rouge import RougeMetrics
from chapsum.text.segments import split_sentences
from chapsum.text.words import count_words, tokenize

app = typer.Typer()
SCORES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "content": "content"}
# The paper's ROUGE-L for each metric, and the F1 that people gave each method.
TABLE_2 = {"r-wtd": 40.6, "rm": 41.2, "rm-wtd": 39.3, "r-1-recall": 37.1, "r-l-recall": 35.1}
TABLE_3 = {"stable": 52.7, "greedy": 48.5, "wl": 36.7, "ws": 38.0}
# The paper does not say whether R-wtd is an F-score or a recall.
LEXICAL["r-wtd-recall"] = lambda segments: Rouge(segments, weighted=True, recall=True)


def report(name: str, aligner: Aligner, rows: list[SummarizedRow]) -> list[str]:
    """Score each aligned extract against the summary that it was aligned to."""
    metrics, scores = RougeMetrics(meteor=False), []
    for row in rows:
        alignment = aligner.align(row.text, [summary.text for summary in row.summaries])
        for summary, links in zip(row.summaries, alignment.links, strict=True):
            extract = " ".join(
                alignment.segments[i].of(row.text) for i in sorted(link.segment for link in links)
            )
            length = count_words(extract) / count_words(summary.text)
            scores.append(metrics.score(extract, [summary.text]) | {"length": length})
    means = {metric: fmean(score[metric] for score in scores) for metric in scores[0]}
    return [f"`{name}`", *(f"{100 * means[metric]:.1f}" for metric in SCORES), f"{means['length']:.2f}"]


@app.command()
def metrics(path: Path, every: int = 1) -> None:
    """Each metric of shared words with stable matching, on every Nth chapter."""
    rows, table = list(read_records(path, SummarizedRow))[::every], []
    for name in (*TABLE_2, "r-1", "r-l", "r-wtd-recall"):
        aligner = Aligner()
        object.__setattr__(aligner, "metric", name)
        table.append([*report(name, aligner, rows), TABLE_2.get(name, "")])
    write_table(
        "alignment.md", "metrics", ["metric", *SCORES.values(), "length", "the paper's ROUGE-L"], table
    )


@app.command()
def methods(path: Path, every: int = 1) -> None:
    """Each method with R-wtd, on every Nth chapter."""
    rows = list(read_records(path, SummarizedRow))[::every]
    table = [[*report(name, Aligner(method=name), rows), paper] for name, paper in TABLE_3.items()]
    write_table("alignment.md", "methods", ["method", *SCORES.values(), "length", "the paper's F1"], table)


@app.command()
def people(folder: Path, encoder: str = DEFAULT_ENCODER) -> None:
    """How often a metric's best sentence for a statement is among those that people gave as its support."""
    with gzip.open(folder / "alignments.jsonl.gz", "rt", encoding="utf-8") as lines:
        units = [json.loads(line) for line in lines]
    stories = {str(row.id): row.text for row in read_records(folder / "validation.jsonl.gz", SummarizedRow)}
    table = []
    for name in METRICS:
        hits = 0
        for story in {str(unit["id"]) for unit in units}:
            segments, own = split_sentences(stories[story]), [u for u in units if str(u["id"]) == story]
            similarity = Cosine(segments, encoder) if name == "bert" else LEXICAL[name](segments)
            best = similarity.pairs([unit["contextualized"] for unit in own]).argmax(axis=1)
            hits += sum(is_support(segments[i], unit["support"]) for i, unit in zip(best, own, strict=True))
        table.append([f"`{name}`", f"{hits / len(units):.1%}"])
    write_table("alignment.md", "people", ["metric", "agrees with people"], table)


def is_support(sentence: str, support: str) -> bool:
    """Whether the sentence is in the support, or holds a sentence of it of four words or more."""

    def plain(text: str) -> str:
        return f" {' '.join(tokenize(text))} "

    longer = (part for part in split_sentences(support) if count_words(part) >= 4)
    return plain(sentence) in plain(support) or any(plain(part) in plain(sentence) for part in longer)


if __name__ == "__main__":
    app()
