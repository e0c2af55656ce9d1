"""Record what a release offers and writes, for the tests beside this file.

Run it with the Python of an environment that holds that release, and never edit what it writes:

    RELEASE/.venv/bin/python tests/promises/record_release.py tests/promises/0.1.0
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from surface import JSON_COMMANDS, commands, fields_in, python_names

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BOOK, ROWS = "examples/the-ferry.txt", "examples/corpus/test.jsonl"
NEURAL = "settings: {embedding_size: 4, hidden_size: 4}\nepochs: 3\nbatch_size: 2\ntracker: null\n"
RECIPES = {
    "coverage": "architecture: coverage\nsettings: {width: 4, embedding_size: 2}\nepochs: 2\ntracker: null\n",
    "cnn-lstm": "architecture: cnn-lstm\n" + NEURAL.replace("}", ", filters: 4}"),
    "seq2seq": "format: 1\narchitecture: seq2seq\nlabels: {metric: r-wtd, method: stable}\n" + NEURAL,
    "summarunner": "architecture: summarunner\n" + NEURAL,
    "fine-tune": "start_from: default\nepochs: 1\nbudgets: keep\ntracker: null\n",
}
MODELS = ("coverage", "cnn-lstm", "seq2seq", "summarunner")
# Ends the process, as a kill would, right after the first checkpoint.
CUT_OFF = """
import os
from chapsum.cli import main
from chapsum.training import loop
save = loop.save_checkpoint
loop.save_checkpoint = lambda *arguments: (save(*arguments), os._exit(0))
main()
"""


def chapsum(line, start=("-m", "chapsum")):
    return subprocess.check_output([sys.executable, *start, *line.split()], text=True)


def lines(line):
    return [json.loads(record) for record in chapsum(f"{line} --format jsonl").splitlines()]


def summaries(model):
    return [
        *lines(f"summarize {BOOK} --model {model} --words 40"),
        *lines(f"summarize {ROWS} --model {model}"),
    ]


def record_dataset():
    from datasets import load_dataset

    configs = ["pairs", "sentences", "constituents", "labels"]
    chapsum(
        "dataset build examples/corpus -o samples/dataset --jobs 1 --config " + " --config ".join(configs)
    )
    rows = {name: load_dataset("samples/dataset", name, cache_dir="cache")["train"] for name in configs}
    first_rows = {name: split[0] for name, split in rows.items()}
    return {"first_rows": first_rows, "stats": lines("dataset stats samples/dataset")}


def record_recipes():
    from chapsum.training.recipe import read_recipe

    Path("samples/recipes").mkdir()
    for name, recipe in RECIPES.items():
        Path(f"samples/recipes/{name}.yaml").write_text(recipe)
    return {name: read_recipe(f"samples/recipes/{name}.yaml").model_dump() for name in RECIPES}


def record_models():
    for name in MODELS:
        chapsum(f"train samples/recipes/{name}.yaml --data samples/dataset -o samples/models/{name}")
    for name, data in {"built": "samples/dataset", "rows": "examples/corpus"}.items():
        chapsum(
            f"train samples/recipes/seq2seq.yaml --data {data} -o samples/cut-off/{name}", ("-c", CUT_OFF)
        )
    chapsum("export samples/export --model samples/models/coverage")
    return {name: summaries(f"samples/models/{name}") for name in MODELS}


def record_leaderboard():
    from chapsum.training.leaderboard import Board

    for entry in ("--predictions lead.jsonl --note First", "--model default", "--bound oracle-greedy"):
        chapsum(f"leaderboard samples/leaderboard --references {ROWS} --no-meteor {entry}")
    results = Board("samples/leaderboard").results.values()
    return {result.name: {metric: result.mean(metric) for metric in result.scores} for result in results}


def record_study():
    """The answers are made up: every distractor right, and every second unit present."""
    chapsum(f"pyramid tasks lead.jsonl random.jsonl --references {ROWS} -o samples/study")
    with Path("samples/answers.csv").open("w", newline="") as file:
        key = json.loads(Path("samples/study/key.json").read_text())
        handout = Path("samples/study/for-judges/tasks.csv").read_text("utf-8-sig").splitlines()
        table = csv.DictReader(handout)
        writer = csv.DictWriter(file, table.fieldnames)
        writer.writeheader()
        for row, task in zip(table, key["tasks"], strict=True):
            for number, statement in enumerate(task["statements"], 1):
                row[f"answer_{number}"] = "yes" if statement.get("expected", number % 2) else "no"
            writer.writerow(row | {"judge": "made-up"})
    return lines("pyramid score samples/study samples/answers.csv")


def without_owner(member):
    member.mtime, member.uid, member.gid, member.uname, member.gname = 0, 0, 0, "", ""
    return None if member.name.endswith(".lock") else member


def main(output):
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # The samples keep their own inputs, so that the project's examples may change.
        shutil.copytree(EXAMPLES, "examples")
        for name in ("lead", "random"):
            chapsum(f"summarize {ROWS} --model {name} --format jsonl -o {name}.jsonl")
        expected = {
            "dataset": record_dataset(),
            "recipes": record_recipes(),
            "summaries": record_models() | {"default": summaries("default")},
            "leaderboard": record_leaderboard(),
            "study": record_study(),
        }
        surface = {
            "commands": commands(),
            "json": {line: sorted(fields_in(lines(line))) for line in JSON_COMMANDS},
            "python": python_names(),
        }
        with tarfile.open(output / "samples.tar.xz", "w:xz") as archive:
            for name in ("samples", "examples", "lead.jsonl", "random.jsonl"):
                archive.add(name, filter=without_owner)
    for name, record in {"expected": expected, "surface": surface}.items():
        (output / f"{name}.json").write_text(as_json(record) + "\n", encoding="utf-8")


def as_json(record):
    """One line for each entry of each part."""
    parts = []
    for part, entries in record.items():
        if isinstance(entries, dict):
            body = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
            parts.append(f' "{part}": {{\n{body}\n }}')
        else:
            parts.append(f' "{part}": {json.dumps(entries)}')
    return "{\n" + ",\n".join(parts) + "\n}"


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
