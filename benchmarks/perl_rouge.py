"""Measure how far chapsum's ROUGE is from ROUGE-1.5.5.pl, on the same sentences.

Needs `pip install rouge-metric`, which holds the script, and Debian's `libxml-dom-perl`.
"""

import argparse
import tempfile

from results import write_table
from rouge_metric import PerlRouge

from chapsum.metrics.scores.predictions import read_chapters, read_predictions
from chapsum.metrics.scores.references import report
from chapsum.metrics.scores.rouge import RougeMetrics
from chapsum.text.segments import split_sentences

PERL_NAMES = {"rouge1": "rouge-1", "rouge2": "rouge-2", "rougeL": "rouge-l"}


def as_lines(text: str) -> str:
    """One sentence to a line, as the script wants."""
    return "\n".join(split_sentences(" ".join(text.split())))


def main() -> None:
    """Tabulate F1 x 100 from both, with and without stemming."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("predictions")
    parser.add_argument("references")
    parser.add_argument("--every", type=int, default=1, help="use every n-th chapter; the script is slow")
    arguments = parser.parse_args()
    chapters = read_chapters(arguments.references)
    predictions = read_predictions(arguments.predictions, chapters)
    ids = list(chapters)[:: arguments.every]
    summaries = [as_lines(predictions[id_]) for id_ in ids]
    references = [[as_lines(summary.text) for summary in chapters[id_].summaries] for id_ in ids]

    table = []
    for stemming in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            perl = PerlRouge(stemming=stemming, temp_dir=folder).evaluate(summaries, references)
        scores = {"Perl": {name: perl[key]["f"] for name, key in PERL_NAMES.items()}}
        for mode in ("pooled", "mean"):
            metrics = RougeMetrics(mode, use_stemmer=stemming, meteor=False)
            scores[f"chapsum, {mode}"] = report(list(map(metrics.score, summaries, references)))
        for scorer, row in scores.items():
            figures = [f"{100 * row[name]:.2f}" for name in PERL_NAMES]
            table.append([scorer, "yes" if stemming else "no", *figures])
    write_table("metrics.md", "perl", ["scorer", "stemming", "ROUGE-1", "ROUGE-2", "ROUGE-L"], table)


if __name__ == "__main__":
    main()
