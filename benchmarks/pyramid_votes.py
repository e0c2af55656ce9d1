"""REALSumm's crowd votes through the study commands: python benchmarks/pyramid_votes.py REALSUMM/."""

import csv
import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from chapsum.io.output import open_output, write_jsonl
from chapsum.metrics.pyramids.study.study import Study

MOST_UNITS = 16


def pyramid(*arguments: object) -> str:
    """What a `chapsum pyramid` command prints."""
    command = [sys.executable, "-m", "chapsum", "pyramid", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(realsumm: Path, work: Path) -> None:
    """Print the systems' scores, and count the summaries whose score is REALSumm's."""
    with (
        gzip.open(realsumm / "topics.jsonl.gz") as first,
        gzip.open(realsumm / "judgments.jsonl.gz") as second,
    ):
        topics = [
            {"id": t["topic"], "text": t["reference"], "units": t["units"]} for t in map(json.loads, first)
        ]
        judged = {(row["system"], row["topic"]): row for row in map(json.loads, second)}
    rows, study, answers = work / "topics.jsonl", work / "study", work / "answers.csv"
    with open_output(rows) as stream:
        write_jsonl(stream, topics)
    systems = sorted({work / f"{system}.jsonl" for system, _ in judged})
    for path in systems:
        with open_output(path) as stream:
            write_jsonl(
                stream, ({"id": t["id"], "summary": judged[path.stem, t["id"]]["summary"]} for t in topics)
            )
    options = ["--references", rows, "--units", rows, "--count", MOST_UNITS, "--no-distractors"]
    pyramid("tasks", *systems, *options, "-o", study)

    with open_output(answers) as stream:
        writer = csv.writer(stream)
        writer.writerow(["task", "judge", *(f"answer_{n + 1}" for n in range(MOST_UNITS))])
        for task in Study.load(study).tasks:
            votes = judged[task.system, task.chapter]["votes"]
            # The data does not name its judges, so the place of a vote stands for one.
            for place in range(max(map(len, votes))):
                writer.writerow(
                    [task.id, place, *(unit[place] if place < len(unit) else "" for unit in votes)]
                )

    print(pyramid("score", study, answers))
    scored = map(json.loads, pyramid("score", study, answers, "--per-task", "--format", "jsonl").splitlines())
    equal = sum(abs(row["score"] - judged[row["system"], row["id"]]["score"]) < 1e-6 for row in scored)
    print(f"{equal} of {len(judged)} summaries have REALSumm's score")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
