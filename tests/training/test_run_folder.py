import json
import shutil

import pytest

from chapsum.dataset_builder.build import build
from chapsum.errors import InputError
from chapsum.io.ledger import files_in
from chapsum.io.output import reserve_folder
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.neural.seq2seq import Seq2SeqConfig, Seq2SeqModel
from chapsum.text import constituents
from chapsum.training import loop
from chapsum.training.recipe import Recipe
from chapsum.training.run import train

SMALL = {"embedding_size": 4, "hidden_size": 4}
RECIPE = Recipe(architecture="seq2seq", settings=SMALL, epochs=3, tracker=None)


@pytest.fixture(scope="module")
def data(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    build(examples / "corpus", folder, ["sentences"])
    return str(folder)


@pytest.fixture
def cut_off(data, tmp_path, monkeypatch):
    """A run that was stopped after its first checkpoint."""
    save = loop.save_checkpoint

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "save_checkpoint", save_and_stop)
        train(RECIPE, data, tmp_path)
    return tmp_path


def test_a_resumed_run_says_so_and_removes_only_its_own_files(data, cut_off, capsys):
    [checkpoint] = cut_off.glob("checkpoints/step-*")
    shutil.copytree(checkpoint, cut_off / "checkpoints/step-best")
    for folder in (checkpoint, checkpoint.parent):
        (folder / "notes.txt").write_text("mine")
    copied = {f"step-best/{path.name}" for path in checkpoint.iterdir()} - {"step-best/notes.txt"}
    train(RECIPE, data, cut_off)
    assert "Resuming the run that was cut off, from step 1." in capsys.readouterr().err
    assert set(files_in(checkpoint.parent)) == {"notes.txt", f"{checkpoint.name}/notes.txt", *copied}


def test_a_damaged_checkpoint_is_named(data, cut_off):
    [optimizer] = cut_off.glob("checkpoints/*/optimizer.bin")
    optimizer.write_bytes(optimizer.read_bytes()[:100])
    with pytest.raises(InputError, match="step-000000001: the checkpoint is damaged"):
        train(RECIPE, data, cut_off)


def test_a_second_run_in_one_folder_is_refused(data, tmp_path):
    with reserve_folder(tmp_path), pytest.raises(InputError, match="another run"):
        train(RECIPE, data, tmp_path)


def test_a_finished_run_leaves_only_the_model(data, tmp_path):
    train(RECIPE, data, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        *("config.json", "model.safetensors", "run.json", ".chapsum-files.json")
    }


@pytest.mark.parametrize("named_in", ["config", "run"])
def test_a_model_cuts_text_with_the_parser_of_its_training(tmp_path, monkeypatch, named_in):
    parser = "bllip" if named_in == "config" else None
    Seq2SeqModel(Seq2SeqConfig(unit="constituent", parser=parser, **SMALL)).save_pretrained(tmp_path)
    if named_in == "run":
        record = {"format": 1, "recipe": {}, "data": {"sha256": "", "labels": {"parser": "bllip"}}}
        (tmp_path / "run.json").write_text(json.dumps(record))
    parsed = []
    monkeypatch.setitem(constituents.PARSERS, "bllip", lambda texts: parsed.extend(texts) or [set()])
    load_extractor(str(tmp_path)).summarize("Nan rowed across, and the miller paid.")
    assert parsed == ["Nan rowed across, and the miller paid."]
