import json
import subprocess
import sys

import pytest
from hub_stub import serve_hub
from huggingface_hub import ModelCard

import chapsum
from chapsum.model_cards.card import model_card
from chapsum.modeling.neural.cnn_lstm import CnnLstmConfig, CnnLstmModel
from chapsum.training.publish import export_model

# Runs where chapsum, and all that only chapsum needs, cannot be imported.
WITHOUT_CHAPSUM = """
import json, sys
for name in ("chapsum", "numba", "datasets", "nltk", "lxml", "bs4", "lightgbm", "onnx", "platformdirs"):
    sys.modules[name] = None
text, *folders = sys.argv[1:]
sys.path.insert(0, folders[0])
from handler import EndpointHandler
from transformers import AutoModel, pipeline

for folder in folders:
    pipe = pipeline("chapter-summarization", model=folder, trust_remote_code=True)
    pipe.save_pretrained(f"{folder}-again")
    again = pipeline("chapter-summarization", model=f"{folder}-again", trust_remote_code=True)
    print(json.dumps([
        again(text)[0]["summary_text"],
        len(pipe(text, words=100, max_length=15)[0]["summary_text"].split()) <= 15,
        pipe([text, text], words=20, batch_size=2)[1]["summary_text"],
        AutoModel.from_pretrained(folder, trust_remote_code=True).summarize(text, 20).text,
        EndpointHandler(folder)({"inputs": text, "parameters": {"words": 20}})[0]["summary_text"],
    ]))
"""
UNDER_AN_OLDER_TRANSFORMERS = """
import json, sys
sys.modules["chapsum"] = None
from transformers import pipeline
sys.modules["transformers"].__version__ = "4.51.3"
text, *folders = sys.argv[1:]
for folder in folders:
    pipe = pipeline("chapter-summarization", model=folder, trust_remote_code=True)
    print(json.dumps([type(pipe.model).__base__.__name__, pipe(text, words=20)[0]["summary_text"]]))
"""
# Loads the handler as the toolkit of Inference Endpoints does, but with no torch or transformers to import.
ON_AN_ENDPOINT = """
import importlib.util, json, sys
for name in ("chapsum", "torch", "transformers", "lightgbm", "onnx", "scipy", "platformdirs", "regex"):
    sys.modules[name] = None
text, *folders = sys.argv[1:]
for folder in folders:
    spec = importlib.util.spec_from_file_location("handler.EndpointHandler", f"{folder}/handler.py")
    handler = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(handler)
    print(json.dumps(handler.EndpointHandler(folder)({"inputs": [text, text], "parameters": {"words": 20}})))
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    root = tmp_path_factory.mktemp("exported")
    config = CnnLstmConfig(vocabulary=["the", "ferry"], embedding_size=8, hidden_size=8, unit="constituent")
    CnnLstmModel(config).save_pretrained(root / "saved")
    export_model("default", root / "default")
    export_model("coverage", root / "coverage")
    export_model(str(root / "saved"), root / "cb")
    return root


def test_transformers_alone_gives_the_same_summaries(exported, examples, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    text = chapsum.read_book(examples / "the-ferry.txt").chapters[0].text
    folders = [str(exported / name) for name in ("default", "coverage", "cb")]
    lines = subprocess.check_output([sys.executable, "-c", WITHOUT_CHAPSUM, text, *folders], text=True)
    for line, model in zip(lines.splitlines(), ["default", "coverage", str(exported / "saved")], strict=True):
        usual, short = (chapsum.summarize(text, words, model).text for words in (None, 20))
        assert json.loads(line) == [usual, True, short, short, short]
    assert "spacy" in (exported / "cb" / "requirements.txt").read_text()
    assert "spacy" not in (exported / "default" / "requirements.txt").read_text()


def test_an_older_transformers_gets_frozen_classes_and_the_same_summaries(
    exported, examples, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    text = chapsum.read_book(examples / "the-ferry.txt").chapters[0].text
    models = ["default", "coverage"]
    command = [sys.executable, "-c", UNDER_AN_OLDER_TRANSFORMERS, text, *(exported / name for name in models)]
    for line, model in zip(subprocess.check_output(command, text=True).splitlines(), models, strict=True):
        assert json.loads(line) == ["FrozenModel", chapsum.summarize(text, 20, model).text]


def test_the_handler_needs_no_torch_and_no_version_of_transformers(exported, examples):
    text = chapsum.read_book(examples / "the-ferry.txt").chapters[0].text
    models = ["default", "coverage"]
    command = [sys.executable, "-c", ON_AN_ENDPOINT, text, *(exported / model for model in models)]
    for line, model in zip(subprocess.check_output(command, text=True).splitlines(), models, strict=True):
        summary = chapsum.summarize(text, 20, model)
        assert (
            json.loads(line) == [{"summary_text": summary.text, "spans": list(map(list, summary.spans))}] * 2
        )
        assert {"torch", "transformers"} < set(
            (exported / model / "requirements.txt").read_text().split("\n")
        )


def test_the_card_carries_the_scores_of_the_run(exported):
    card = ModelCard.load(exported / "coverage" / "README.md")
    run = json.loads((exported / "coverage" / "run.json").read_text())
    scores = {
        (result.dataset_split, result.metric_type): result.metric_value for result in card.data.eval_results
    }
    assert scores["test", "rouge1"] == run["test"]["scores"]["rouge1"]
    assert scores["validation", "content"] == round(run["validation"]["content"], 2)
    assert all(words in card.text for words in ("under copyright", "architecture: coverage", "## Limits"))
    assert ModelCard.load(exported / "cb" / "README.md").data.eval_results is None


def test_a_pushed_model_loads_back_by_its_hub_id(run, exported, examples, tmp_path):
    book = examples / "the-ferry.txt"
    with serve_hub(tmp_path) as hub:
        assert run("push", exported / "default", "me/model").status == 0
        assert "handler.py" in hub.repos["model", "me/model"].files
        assert run("summarize", book, "--model", "me/model").out == run("summarize", book).out
        assert run("summarize", book, "--model", "me/missing").status == 2
    assert not list(tmp_path.rglob("*.py"))


def test_an_export_replaces_only_an_earlier_export(run, tmp_path):
    assert run("export", tmp_path).status == run("export", tmp_path).status == 0
    (tmp_path / "notes.txt").write_text("mine")
    assert run("export", tmp_path).status == 0
    (tmp_path / "README.md").write_text("mine too")
    assert "README.md: has been changed" in run("export", tmp_path).err
    assert [(tmp_path / name).read_text() for name in ("notes.txt", "README.md")] == ["mine", "mine too"]
    assert "no weights" in run("export", tmp_path / "lead", "--model", "lead").err


def test_a_users_names_stay_text_in_the_card(exported):
    config, run = (
        json.loads((exported / "default" / name).read_text()) for name in ("config.json", "run.json")
    )
    name = "<script>alert(1)</script>"
    run["data"]["terms"] = {"name": name, "licence": name, "credit": name}
    run["recipe"]["start_from"] = name
    card = model_card(name, config, run)
    assert "<" not in card
    assert "# &lt;script&gt;alert(1)&lt;/script&gt;" in card
