import gzip
import json
import os
import subprocess
import sys

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hub_stub import Repo, serve_hub
from huggingface_hub import DatasetCard

from chapsum.dataset_builder import build as building
from chapsum.dataset_builder import card
from chapsum.dataset_builder.configs import COLUMNS, CONFIGS
from chapsum.dataset_builder.corpus import SPLITS
from chapsum.metrics.aligning.alignment import Aligner

TEXT = "CHAPTER I\n\nThe tide was out. Nan rowed the\nferry across. Gulls cried overhead. "
TEXT += "The miller paid in eggs."
SUMMARY = "The miller pays. Nan rows."
WITHOUT_CHAPSUM = """
import sys
sys.modules["chapsum"] = None
import datasets
for name in datasets.get_dataset_config_names(sys.argv[1]):
    for streaming in (False, True):
        splits = datasets.load_dataset(sys.argv[1], name, streaming=streaming)
        print(name, [len(list(rows)) for rows in splits.values()])
"""


def row(id_, book="Tides", text=TEXT, summaries=(SUMMARY,), **more):
    listed = [{"source": f"writer-{n}", "text": summary} for n, summary in enumerate(summaries)]
    return {"id": id_, "book": book, "text": text, "summaries": listed, **more}


def read(folder, config="pairs", split="train"):
    return pq.read_table(folder / "data" / config / f"{split}.parquet").to_pylist()


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dataset") / "corpus"
    building.build(examples / "corpus", folder)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def build(run, write_rows, tmp_path, out, monkeypatch):
    """Write any `rows` as the train split, and build the source. The plot is too slow to repeat."""
    monkeypatch.setattr(card, "plot_lengths", lambda pairs, path: None)

    def build_rows(rows, *options, source=tmp_path / "source"):
        if rows:
            write_rows("source/train.jsonl", rows)
        return run("dataset", "build", source, "-o", out, "--jobs", 1, *options)

    return build_rows


def test_a_row_has_spans_labels_their_order_and_their_origin(build, out):
    assert build([row(7, target_words=5)]).status == 0
    [pair] = read(out, "sentences")
    assert (pair["id"], pair["target_words"], pair["labels"], pair["order"]) == ("7", 5, [0, 1, 0, 1], [3, 1])
    assert pair["segments"] == [" ".join(TEXT[start:end].split()) for start, end in pair["spans"]]
    assert (pair["metric"], pair["method"], pair["unit"]) == ("r-wtd", "stable", "sentence")
    assert read(out, "labels") == [{k: v for k, v in pair.items() if k not in ("summary", "segments")}]


def test_a_chapter_is_aligned_once_for_all_its_pairs_and_configs(build, monkeypatch):
    calls, align = [], Aligner.align
    monkeypatch.setattr(Aligner, "align", lambda *arguments: calls.append(arguments) or align(*arguments))
    assert build([row(1, summaries=[SUMMARY, "Gulls cry."])]).status == 0
    assert len(calls) == 1


def test_constituents_have_their_own_labels(build, out):
    pytest.importorskip("en_core_web_sm")
    text = "Nan rowed the heavy ferry across the river, but the miller would not pay her a penny for it."
    assert (
        build([row(1, text=text, summaries=["Nan rows."])], "--config=constituents", "--config=labels").status
        == 0
    )
    [pair] = read(out, "constituents")
    assert (pair["labels"], pair["parser"], read(out, "labels")[0]["labels"]) == ([1, 0], "spacy", [1])


def test_every_config_loads_and_streams_without_chapsum(built, tmp_path):
    environment = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", WITHOUT_CHAPSUM, built], env=environment, text=True
    )
    sizes = [len(read(built, "pairs", split)) for split in SPLITS]
    assert printed.splitlines() == [
        f"{name} {sizes}" for name in ("pairs", "sentences", "labels") for _ in "12"
    ]


def test_any_number_of_processes_writes_the_same_files(examples, built, out):
    building.build(examples / "corpus", out, jobs=2)
    assert contents(out) == contents(built)


def test_a_rebuild_is_not_served_from_the_cache(build, out, tmp_path):
    for summary in ("Nan rows.", "Nan rowz."):
        build([row(1, summaries=[summary])])
        with serve_hub(tmp_path):
            assert datasets.load_dataset(str(out), "pairs", split="train")["summary"][0] == summary


def test_a_failed_build_leaves_the_earlier_folder(build, out):
    build([row(1)])
    before = contents(out)
    for rows, cause in [
        ([row(1), {"id": 2, "text": TEXT}], "train.jsonl, line 2"),
        ([row(1), row(2), row("1")], "train.jsonl, line 3"),
        ([row(1, summaries=[TEXT])], "summary too long: 1"),
    ]:
        result = build(rows)
        assert (result.status, result.err.count("\n"), contents(out)) == (2, 1, before)
        assert cause in result.err
    assert {path.name for path in out.parent.iterdir()} == {"out", "source"}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_killed_build_leaves_the_earlier_folder(build, out, monkeypatch):
    build([row(1)])
    before = contents(out)
    monkeypatch.setattr(building, "write_card", lambda *_: os._exit(9))
    if not (child := os.fork()):
        try:
            build([row(2)])
        finally:
            os._exit(0)
    assert (os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), contents(out)) == (9, before)


def test_a_rebuild_does_not_delete_the_users_files(build, out):
    build([row(1)])
    (out / "notes.txt").write_text("mine")
    assert build([row(1)]).status == 0
    assert (out / "notes.txt").exists()


def test_each_drop_is_reported_with_its_reason(build, out):
    two = [SUMMARY, "It rains."]
    rows = [row(n, text="It rains today. " * n, summaries=two) for n in (700, 701)]
    rows += [row(3), row(4, summaries=["word " * 9, "word " * 10, "..."])]
    result = build(rows, "--min-sources", 2, "--config", "pairs")
    dropped = [json.loads(line) for line in (out / "dropped.jsonl").read_text().splitlines()]
    assert [(drop["place"][-6:], drop["reason"]) for drop in dropped] == [
        *[("line 2", "chapter too long")] * 2,
        ("line 3", "too few sources"),
        ("line 4", "summary too long"),
        ("line 4", "no words"),
    ]
    assert "chapter too long: 2" in result.out
    assert [pair["id"] for pair in read(out)] == ["700", "700", "4"]
    build(rows, "--max-sentences", 0, "--min-compression", 0, "--config", "pairs")
    assert len(read(out)) == 7


def test_a_summary_of_another_chapter_is_flagged(build, out):
    storm = "A storm broke the mast. Tom bailed all night. The captain prayed aloud. Dawn brought a rescue."
    rows = [row(1), row(2, text=storm, summaries=["Tom bails in a storm.", SUMMARY])]
    build(rows)
    assert [pair["fits_better"] for pair in read(out)] == [None, None, "1"]
    build(rows, "--drop-mismatched")
    assert len(read(out)) == 2


def test_a_book_in_two_splits_is_refused_or_split_anew(build, write_rows, out):
    write_rows("source/test.jsonl", [row(2, "TIDES, THE")])
    result = build([row(1, "The Tides")])
    assert result.status == 2
    assert "test.jsonl, line 1" in result.err
    assert build(None, "--seed", 1).status == 0
    assert len(read(out)) == 2


def test_one_file_is_split_by_seed_or_by_split_file(build, write_rows, out, tmp_path):
    source = write_rows(
        "all.jsonl", [row(f"{book}/{n}", f"Tale {book}") for n in (1, 2) for book in range(10)]
    )
    held_out = set()
    for seed in (0, 1):
        build(None, "--config", "pairs", "--seed", seed, source=source)
        books = [{pair["book"] for pair in read(out, "pairs", split)} for split in SPLITS]
        assert list(map(len, books)) == [8, 1, 1]
        held_out |= books[1] | books[2]
    assert len(held_out) > 2
    (tmp_path / "splits.json").write_text('{"val": ["tale one"], "test": ["The Tale 2"]}', encoding="utf-16")
    result = build(None, "--config", "pairs", "--splits", tmp_path / "splits.json", source=source)
    assert [pair["id"] for pair in read(out, "pairs", "validation")] == ["1/1", "1/2"]
    assert "book in no split: 16" in result.out


def test_squality_is_open_and_no_study_guide_can_be(build, out):
    assert build([row(63150, None)], "--kind", "squality").status == 0
    assert DatasetCard.load(out / "README.md").data.license == "cc-by-4.0"
    assert read(out)[0]["gutenberg_id"] == 63150
    guide = row(1) | {"summaries": [{"source": "Cliffs Notes", "text": SUMMARY}]}
    for options in (["--kind", "squality"], ["--licence", "mit"], ["--licence", "proprietary"]):
        assert build([guide], *options).status == 2


@pytest.mark.parametrize("form", ["parquet", "jsonl.gz", "hub"])
def test_booksum_is_read_without_its_analysis(build, out, tmp_path, form):
    summaries = [{"source": "shmoop", "text": text, "analysis": "Symbols."} for text in (SUMMARY, "")]
    rows = [{"bid": 7, "book_title": "Tides", "chapter_id": "1", "text": TEXT, "summary": summaries}]
    path = tmp_path / "booksum/chapters/train.parquet"
    path.parent.mkdir(parents=True)
    if form == "jsonl.gz":
        path.with_name("train.jsonl.gz").write_bytes(gzip.compress(json.dumps(rows[0]).encode()))
    else:
        pq.write_table(pa.Table.from_pylist(rows), path)
    with serve_hub(tmp_path) as hub:
        if form == "hub":
            header = b"---\nconfigs:\n- config_name: chapters\n  data_files: train.parquet\n---\n"
            hub.repos["dataset", "me/books"] = Repo(files={"README.md": header, path.name: path.read_bytes()})
            assert build(None, "--kind", "booksum", source="me/absent").status == 2
        result = build(None, "--kind", "booksum", source="me/books" if form == "hub" else path.parents[1])
    assert [(pair["id"], pair["summary"]) for pair in read(out)] == [("7/1", SUMMARY)]
    assert "no words: 1" in result.out


def test_statistics_are_the_papers_tables(build, run, out, tmp_path):
    short, long = "Nan rows the old ferry. " * 4, "Nan rows the old ferry. " * 12
    build(
        [row(1, text=short, summaries=["Nan swims."]), row(2, text=long, summaries=["Nan rows the ferry."])]
    )
    [stats] = run("dataset", "stats", out, "--format", "jsonl", "--plot", tmp_path / "lengths.svg").rows
    assert stats["lengths"][0] == {"name": "writer-0", "mean": 3, "stdev": 1.4, "median": 3, "count": 2}
    assert (stats["lengths"][-1]["mean"], stats["word_overlap"]) == (40, 75)
    assert [tuple(line.values()) for line in stats["quantiles"]] == [(20, 20, 10), (60, 60, 15)]
    assert "</svg>" in (tmp_path / "lengths.svg").read_text()
    assert run("dataset", "stats", out).out in (out / "README.md").read_text()
    assert run("dataset", "stats", out, "--split", "test").status == 2


def test_the_card_keeps_the_users_text_as_text(build, out):
    build([row(1) | {"summaries": [{"source": "a|<b>", "text": SUMMARY}]}], "--name", "*Mine*\n---")
    written = DatasetCard.load(out / "README.md")
    assert written.data.pretty_name == "*Mine* ---"
    assert r"a\|&lt;b&gt;" in written.text
    assert {column for config in CONFIGS.values() for column in config.columns} == set(COLUMNS)


def test_a_newer_folder_is_refused(run, tmp_path):
    (tmp_path / "chapsum-dataset.json").write_text('{"format": 2}')
    assert "newer chapsum" in run("dataset", "stats", tmp_path).err
