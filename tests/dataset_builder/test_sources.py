"""The rows here are written for the tests, in the layouts that SQuALITY and BookSum are published in."""

import csv
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hub_stub import Repo, serve_hub

from chapsum.dataset_builder import card
from chapsum.errors import InputWarning

TEXT = "The tide was out. Nan rowed the ferry across. Gulls cried overhead. The miller paid in eggs."
EVENTS = [{"text": "Nan crosses.", "weight": 2, "places": [[[18, 45]]]}]


@pytest.fixture
def build(run, tmp_path, monkeypatch):
    monkeypatch.setattr(card, "plot_lengths", lambda pairs, path: path.write_bytes(b"plot"))
    return lambda source, *options, output="out": run(
        "dataset", "build", source, "-o", tmp_path / output, "--jobs", 1, *options
    )


@pytest.fixture
def read(tmp_path):
    def read_columns(*columns, config="pairs", split="train", output="out"):
        rows = pq.read_table(tmp_path / output / f"data/{config}/{split}.parquet").to_pylist()
        return [tuple(row[column] for column in columns) for row in rows]

    return read_columns


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_csv_and_parquet_are_read_by_their_own_columns(build, read, tmp_path):
    rows = [{"story": TEXT, "plot": "Nan rows.", "scan": "x"}]
    write_csv(tmp_path / "csv/dev.csv", rows)
    pq.write_table(pa.Table.from_pylist([rows[0] | {"scan": b"\xff"}]), tmp_path / "all.parquet")
    for source, split in [("csv", "validation"), ("all.parquet", "train")]:
        options = ["--text-column", "story", "--summary-column", "plot", "--config", "pairs"]
        assert build(tmp_path / source, *options).status == 0
        assert read("id", "text", "summary", split=split) == [("1", TEXT, "Nan rows.")]


def test_events_are_kept_through_a_build_and_a_build_of_that(build, read, run, write_rows, tmp_path):
    summaries = [{"source": source, "text": "Nan rows."} for source in "ab"]
    rows = [{"id": 1, "events": EVENTS, "summaries": summaries}, {"id": 2, "events": EVENTS}]
    write_rows("rows/train.jsonl", [row | {"text": TEXT, "book": "Tides"} for row in rows])
    write_rows("rows/test.jsonl", [{"id": 3, "text": TEXT, "summaries": summaries}])
    assert "pairs: train 2, test 2\nevents: train 2" in build(tmp_path / "rows").out
    assert read("id", "events", config="events") == [("1", EVENTS), ("2", EVENTS)]
    assert (read("events"), read("events", split="test")) == ([(EVENTS,)] * 2, [(None,)] * 2)
    with serve_hub(tmp_path) as hub:
        assert build(tmp_path / "out", output="again").status == 0
        assert read("source", "events", output="again") == [("a", EVENTS), ("b", EVENTS)]
        assert run("push", tmp_path / "out", "me/events", "--config", "events").status == 0
        assert set(hub.repos["dataset", "me/events"].files) == {
            "README.md",
            "chapsum-dataset.json",
            "data/events/train.parquet",
        }
        assert "--split" in build("me/events").err
        assert build("me/events", "--split", "train", output="fetched").out.endswith("events: train 2\n")
        assert "has no summaries" in build("me/events", "--source-config", "events", "--config", "pairs").err


def test_only_the_named_splits_are_read(build, write_rows, tmp_path):
    for split in ("train", "val"):
        write_rows(f"rows/{split}.jsonl", [{"id": split, "text": TEXT, "events": EVENTS}])
    assert build(tmp_path / "rows", "--split", "val").out.endswith("events: validation 1\n")
    assert 'has no split "test"' in build(tmp_path / "rows", "--split", "test").err
    assert "is one file" in build(tmp_path / "rows/val.jsonl", "--split", "val").err


STORY = "The Ferry\n\nNan rowed the Heron, her ferry, across the river.\n\nThe miller paid her in eggs."
NOTE = "[Transcriber's Note: This etext was produced from a magazine.]"
DOCUMENTS = {
    "txt": f"The Ferry\n \n\n {NOTE}\n \n Nan rowed the Heron , her ferry,\nacross the river.\n \n "
    "The miller paid her in eggs.",
    "html": f"<!DOCTYPE html>\n<html>\n <h1>\n  The Ferry\n </h1>\n <p>\n  {NOTE}\n </p>\n <p>\n"
    "  Nan rowed the\n  <i>\n   Heron\n  </i>\n  , her ferry,\n  <br/>\n\nacross the river.\n </p>\n <hr/>\n"
    " <p>\n  The miller paid her in eggs.\n </p>\n</html>",
}


@pytest.mark.parametrize("copy", DOCUMENTS)
def test_squality_loads_from_its_clone(build, read, write_rows, tmp_path, copy):
    questions = [
        {
            "question_text": question,
            "question_number": 1,
            "responses": [{"worker_id": "6", "response_text": answer}],
        }
        for question, answer in [("Who is Nan?", "A girl."), ("What is the plot of the story?", "Nan rows. ")]
    ]
    for number, name in enumerate(("train", "dev", "test"), 7):
        story = {"metadata": {"passage_id": str(number)}, "document": DOCUMENTS[copy], "questions": questions}
        write_rows(f"clone/data/v1-3/{copy}/{name}.jsonl", [story])
    assert build(tmp_path / "clone", "--kind", "squality", "--config", "pairs").status == 0
    columns = ("id", "gutenberg_id", "text", "source", "summary")
    assert read(*columns, split="validation") == [("8", 8, STORY, "writer-6", "Nan rows.")]


def pair(source, bid=7, title="Dr. Tide", chapter=1):
    return {
        "bid": str(bid),
        "is_aggregate": False,
        "source": source,
        "chapter_path": f"all_chapterized_books/{bid}-chapters/{chapter}.txt",
        "summary_path": f"finished_summaries/{source}/{title}/section_{chapter}_part_0.txt",
        "book_id": f"{title}.chapter {chapter}",
        "summary_id": f"chapter {chapter}",
    }


PAIRS = [pair("shmoop"), pair("shmoop", chapter=2), pair("sparknotes")]
GATHERED = [
    ("7/chapter 1", "Dr. Tide", "shmoop"),
    ("7/chapter 1", "Dr. Tide", "sparknotes"),
    ("7/chapter 2", "Dr. Tide", "shmoop"),
]


@pytest.mark.parametrize("where", ["folder", "hub"])
def test_booksums_official_splits_hold_though_they_share_a_play(build, read, tmp_path, where):
    texts = {"summary": "{}", "chapter": TEXT, "summary_text": "Nan rows.", "summary_analysis": "Symbols."}
    splits = {
        "train": [*PAIRS, pair("shmoop", 1526, "Twelfth Night")],
        "test": [pair("gradesaver", 38901, "Twelfth Night, or What You Will")],
    }
    files = [
        write_csv(tmp_path / f"csv/{name}.csv", [row | texts for row in rows])
        for name, rows in splits.items()
    ]
    with serve_hub(tmp_path) as hub, pytest.warns(InputWarning, match="share Twelfth Night"):
        hub.repos["dataset", "me/booksum"] = Repo(files={file.name: file.read_bytes() for file in files})
        source = "me/booksum" if where == "hub" else tmp_path / "csv"
        assert build(source, "--kind", "booksum", "--config", "pairs").status == 0
    assert read("id", "book", "source") == [*GATHERED, ("1526/chapter 1", "Twelfth Night", "shmoop")]
    assert read("gutenberg_id", "summary", split="test") == [(38901, "Nan rows.")]
    assert "although they share: Twelfth Night" in (tmp_path / "out/README.md").read_text()


def test_booksum_loads_from_its_authors_clone(build, read, write_rows, tmp_path):
    listed = "clone/alignments/chapter-level-summary-alignments/chapter_summary_aligned_val_split.jsonl"
    write_rows(listed, [*PAIRS, pair("never-fetched")])
    options = [tmp_path / "clone", "--kind", "booksum", "--config", "pairs"]
    assert "no folder all_chapterized_books" in build(*options).err
    summary = json.dumps({"name": "Chapter", "summary": "Nan rows.", "analysis": "Symbols."})
    for row in PAIRS:
        for name, text in [(row["chapter_path"], TEXT), (f"scripts/{row['summary_path']}", summary)]:
            (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "clone" / name).write_text(text)
    assert "no words: 1" in build(*options).out
    assert read("id", "book", "source", split="validation") == GATHERED
    write_rows(listed, [pair("shmoop") | {"chapter_path": "all_chapterized_books/../notes.txt"}])
    assert "is not a path in" in build(*options).err
