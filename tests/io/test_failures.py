import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from safetensors.numpy import load_file, save_file

from chapsum.io.failures import reporting_failures
from chapsum.modeling.model_folder import find_model

PROGRAM = [sys.executable, "-m", "chapsum"]
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.fixture
def book(examples):
    return examples / "the-ferry.txt"


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(find_model("coverage"), tmp_path / "model")


def change(path, fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def assert_one_line(result, cause):
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err


@needs_full_device
def test_a_full_disk_under_a_file(run, book):
    assert_one_line(run("chapters", book, "-o", "/dev/full"), "/dev/full: cannot be written (No space")


@needs_full_device
def test_a_full_disk_under_standard_output(book):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*PROGRAM, "chapters", book], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (2, "chapsum: standard output: No space left on device\n")


def test_a_reader_that_left_is_no_error(book):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*PROGRAM, "chapters", book], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert ended.stderr == b""


def test_ctrl_c_gives_one_line_and_keeps_the_earlier_output(run, book, tmp_path, monkeypatch):
    (tmp_path / "out.txt").write_text("earlier")
    monkeypatch.setattr(shutil, "copymode", lambda *_: signal.raise_signal(signal.SIGINT))
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    result = run("chapters", book, "-o", tmp_path / "out.txt")
    signal.signal(signal.SIGINT, earlier)
    assert (result.status, result.err) == (130, "chapsum: interrupted\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.txt": "earlier"}


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (PermissionError(13, "Permission denied", "a/b"), "a/b: Permission denied"),
        (ModuleNotFoundError(name="gradio"), "'.[app]'"),
        (ModuleNotFoundError(name="torch.nn"), "'.[all]'"),
        (MemoryError(), "out of memory"),
    ],
)
def test_the_surroundings_fail_with_one_line(capsys, error, message):
    with pytest.raises(SystemExit), reporting_failures():
        raise error
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    "fields",
    [
        {"budgets": []},
        {"budgets": None},
        {"budgets": [[100, 0]]},
        {"budgets": [[100]]},
        {"budgets": [["a", "b"]]},
        {"unit": "word"},
        {"encoder": 3},
        {"preferences": []},
        {"preferences": {"pair": "much"}},
        {"preferences": {"pair": float("nan")}},
    ],
    ids=str,
)
def test_a_damaged_config(run, book, model, fields):
    change(model / "config.json", fields)
    assert_one_line(run("summarize", book, "--model", model), "damaged")


def test_weights_that_do_not_fit(run, book, model):
    weights = load_file(model / "model.safetensors")
    save_file(weights | {"layers.word.bias": weights["layers.stem.bias"]}, model / "model.safetensors")
    assert_one_line(run("summarize", book, "--model", model), "the layer word")


@pytest.mark.parametrize(
    "fields",
    [{"recipe": None}, {"data": {}}, {"validation": []}, {"parameters": "many"}, {"test": 3}],
    ids=str,
)
def test_a_damaged_record_of_a_run(run, model, tmp_path, fields):
    change(model / "run.json", fields)
    assert_one_line(run("export", tmp_path / "out", "--model", model), "run.json: the file is damaged")
    assert not (tmp_path / "out").exists()
