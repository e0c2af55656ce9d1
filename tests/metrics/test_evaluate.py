import json
import subprocess
import sys

import pytest

from chapsum.errors import InputWarning, MissingResourceError
from chapsum.metrics.scores import wordnet

CHAPTERS = [
    {
        "id": 1,
        "text": "cat dog hen",
        "target_words": 2,
        "summaries": [{"text": "cat dog"}, {"text": "cat owl"}],
    },
    {"id": "two", "text": "fox owl", "target_words": 3, "summaries": [{"text": "fox"}]},
]
PREDICTIONS = [{"id": "two", "summary": ""}, {"id": "1", "summary": "cat dog"}]


@pytest.fixture
def arguments(write_rows):
    def write(predictions=PREDICTIONS, chapters=CHAPTERS):
        files = write_rows("mine.jsonl", predictions), "--references", write_rows("rows.jsonl", chapters)
        return ["evaluate", *files, "--format", "jsonl"]

    return write


def test_scores_are_means_over_references_then_chapters(run, arguments):
    (scores,) = run(*arguments()).rows
    assert [scores[name] for name in ("rouge1", "rouge2", "rougeL", "content")] == [37.5, 25, 37.5, 37.5]
    assert (scores["meteor"], scores["length"], scores["chapters"]) == (29.69, 0.4, 2)
    assert 25 < scores["r_wtd"] < 26
    assert "refs:mean" in scores["signature"]


def test_best_reference_per_chapter(run, arguments):
    rows = run(*arguments(), "--per-chapter", "--multi-reference", "best").rows
    assert [(row["id"], row["rouge1"], row["r_wtd"]) for row in rows] == [(1, 100, 100), ("two", 0, 0)]


def test_processes_change_nothing(run, arguments):
    command = [*arguments(), "--no-meteor", "--per-chapter"]
    forked = subprocess.check_output([sys.executable, "-m", "chapsum", *command, "--jobs", "2"], text=True)
    assert forked == run(*command, "--jobs", "1").out


def test_text_from_standard_input(run, write_rows):
    stdin = "".join(json.dumps(row) + "\r\n" for row in PREDICTIONS).encode("utf-8-sig")
    result = run("evaluate", "-", "--references", write_rows("rows.jsonl", CHAPTERS), stdin=stdin)
    assert "rouge1     37.5\n" in result.out
    assert run("evaluate", "-", "--references", "-", stdin=stdin).status == 2


def test_bad_ids_are_all_named(run, arguments):
    result = run(*arguments([{"id": id_, "summary": "cat"} for id_ in (1, "1", "nine")]))
    assert (result.status, result.out) == (2, "")
    assert result.err.endswith("mine.jsonl: missing ids: 'two'; repeated ids: '1'; unknown ids: 'nine'\n")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"chapters": CHAPTERS * 2}, "rows.jsonl: repeated ids: '1', 'two'"),
        ({"chapters": [{"id": 1, "text": "cat"}]}, 'rows.jsonl, line 1: "summaries"'),
        ({"predictions": [{"id": 1, "summary": None}]}, 'mine.jsonl, line 1: "summary"'),
        ({"predictions": [{"id": n, "summary": ""} for n in range(30)]}, "and 19 more"),
    ],
)
def test_bad_files(run, arguments, files, cause):
    result = run(*arguments(**files))
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err


def test_text_without_tokens_is_named(run, arguments):
    with pytest.warns(InputWarning, match="see 'two'"):
        assert run(*arguments([PREDICTIONS[1], {"id": "two", "summary": "狐"}])).rows[0]["rouge1"] == 37.5


def test_without_wordnet_the_other_scores_are_given(run, arguments, monkeypatch):
    def missing():
        raise MissingResourceError("METEOR needs WordNet")

    monkeypatch.setattr(wordnet, "load_wordnet", missing)
    with pytest.warns(InputWarning, match="needs WordNet"):
        result = run(*arguments())
    assert result.rows[0]["meteor"] is None
    assert result.rows == run(*arguments(), "--no-meteor").rows


def test_no_heavy_library_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "chapsum", *arguments(), "--no-meteor"]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"evaluate", "datasets", "torch", "transformers", "numba", "nltk"}
