"""The automatic judge against REALSumm's human scores: python benchmarks/pyramid_auto.py REALSUMM/."""

import argparse
import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
from results import write_table
from scipy.optimize import minimize
from scipy.special import expit

from chapsum.metrics.pyramids.auto import DEFAULT_MODEL, features, presence
from chapsum.metrics.pyramids.entailment import EntailmentModel
from chapsum.metrics.pyramids.evidence import find_evidence
from chapsum.metrics.scores.significance import interval

FOLDS = 5


def read_units(folder: Path) -> pd.DataFrame:
    """A row for each unit of each summary: its evidence and its human label."""
    with gzip.open(folder / "topics.jsonl.gz") as topics, gzip.open(folder / "judgments.jsonl.gz") as lines:
        units = {topic["topic"]: topic["units"] for topic in map(json.loads, topics)}
        return pd.DataFrame(
            {"topic": row["topic"], "system": row["system"], "human": label, **found._asdict()}
            for row in map(json.loads, lines)
            for (found,), label in zip(
                find_evidence(row["summary"], units[row["topic"]]), row["present"], strict=True
            )
        )


def entail(pairs: list[tuple[str, str]], model: str, dtype: str, cache: Path | None) -> np.ndarray:
    """The model's two probabilities for each pair."""
    lines = cache.read_text().splitlines() if cache and cache.exists() else []
    known = {tuple(pair): values for name, pair, values in map(json.loads, lines) if name == [model, dtype]}
    if missing := [pair for pair in pairs if pair not in known]:
        known |= {pair: values.tolist() for pair, values in EntailmentModel(model, dtype).judge(missing)}
        if cache:
            lines += [json.dumps([[model, dtype], pair, known[pair]]) for pair in dict.fromkeys(missing)]
            cache.write_text("\n".join(lines))
    return np.array([known[pair] for pair in pairs])


def fit(rows: pd.DataFrame) -> np.ndarray:
    """The weights of a logistic regression."""
    x, y = features(rows.entailment.to_numpy(), rows.coverage.to_numpy()), rows.human.to_numpy()
    return minimize(
        lambda w: np.mean(np.logaddexp(0, x @ w) - y * (x @ w)),
        np.zeros(3),
        jac=lambda w: (expit(x @ w) - y) @ x / len(y),
    ).x


def report(name: str, rows: pd.DataFrame, scores: np.ndarray) -> list[str]:
    """Correlations across systems, within each topic and over their means, and the accuracy on units."""
    summaries = rows.assign(auto=scores).groupby(["topic", "system"])[["human", "auto"]].mean()
    pearson, spearman = (
        [topic.human.corr(topic.auto, method) for _, topic in summaries.groupby("topic")]
        for method in ("pearson", "spearman")
    )
    systems, (low, high) = summaries.groupby("system").mean(), interval(pearson)
    return [
        name,
        f"{np.mean(pearson):.3f} ({low:.3f} to {high:.3f})",
        f"{np.mean(spearman):.3f}",
        f"{systems.human.corr(systems.auto):.3f}",
        f"{np.mean((scores > 0.5) == rows.human):.1%}",
    ]


def main() -> None:
    """Write the table, and print the weights fitted on all topics."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("realsumm", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--topics", type=int, help="take only the first so many")
    parser.add_argument("--dtype", default="float32", help="bfloat16 is faster where the processor has it")
    parser.add_argument("--cache", type=Path, help="a file that keeps the model's outputs between runs")
    options = parser.parse_args()
    rows = read_units(options.realsumm)
    rows = rows[rows.topic.isin(rows.topic.unique()[: options.topics])].copy()
    pairs = list(zip(rows.premise, rows.unit, strict=True))
    rows[["entailment", "contradiction"]] = entail(pairs, options.model, options.dtype, options.cache)
    inputs = rows[["entailment", "contradiction", "coverage"]].to_numpy()
    folds, held_out = pd.factorize(rows.topic)[0] % FOLDS, np.zeros(len(rows))
    for fold in range(FOLDS):
        held_out[folds == fold] = presence(*inputs[folds == fold].T, fit(rows[folds != fold]))
    table = [
        report("word coverage alone", rows, rows.coverage.to_numpy()),
        report("entailment alone", rows, rows.entailment.to_numpy()),
        report("both, cross-validated by topic", rows, held_out),
        report("both, with the shipped weights", rows, presence(*inputs.T)),
    ]
    header = ["judge", "summary-level Pearson", "Spearman", "system-level", "units right"]
    write_table("pyramid.md", "people", header, table)
    print(f"{len(set(pairs))} distinct pairs; weights fitted on all topics: {fit(rows).round(2)}")


if __name__ == "__main__":
    main()
