import shutil
import subprocess
import sys

import pytest

import chapsum
from chapsum import api
from chapsum.modeling.model_folder import DEFAULT_MODEL, WEIGHTS
from chapsum.text.segments import sentences

TEXT = "The ferry left at dawn. Hester pulled the rope. Nobody waved."


def test_importing_loads_nothing_heavy():
    script = (
        "import sys, chapsum; chapsum.metrics.path('r_wtd'); chapsum.read_book; chapsum.__version__\n"
        "assert 'numpy' not in sys.modules\n"
        f"chapsum.summarize({TEXT!r})\n"
        "print({'torch', 'transformers', 'datasets', 'accelerate', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_every_name_is_there_and_no_module_hides_a_function():
    assert all(hasattr(chapsum, name) for name in chapsum.__all__)
    assert (chapsum.summarize, chapsum.recap, chapsum.align) == (api.summarize, api.recap, api.align)


def test_summarize_agrees_with_the_command(run, examples):
    chapter = chapsum.read_book(examples / "the-ferry.txt").chapters[0]
    row = run("summarize", examples / "the-ferry.txt", "--words", 40, "--format", "jsonl").rows[0]
    assert chapsum.summarize(chapter.text, words=40).text == row["summary"]


def test_any_extractor_object_is_a_model(examples):
    class Last:
        def summarize(self, text, words=None):
            return chapsum.Summary.from_spans(text, sentences(text)[-1:])

    assert chapsum.summarize(TEXT, model=Last()).text == "Nobody waved."
    assert chapsum.recap(examples / "the-ferry.txt", "end", model=Last()).text.endswith("for thirty years.")


@pytest.mark.parametrize("model", ["default", "lead"])
@pytest.mark.parametrize("tokens", [150, 400, 900])
def test_a_chapter_is_shortened_to_a_budget_of_tokens(examples, model, tokens):
    text = chapsum.read_book(examples / "the-ferry.txt").chapters[0].text
    assert tokens / 2 < len(chapsum.shorten(text, tokens, list, model).text) <= tokens


def test_what_fits_is_not_shortened():
    assert chapsum.shorten(TEXT, 11).text == TEXT


def test_align_gives_pairs():
    [pair] = chapsum.align(TEXT, "Hester pulls a rope.")
    assert (pair.summary, pair.chapter) == ("Hester pulls a rope.", "Hester pulled the rope.")


def test_a_model_is_loaded_once_until_its_folder_changes(tmp_path):
    folder = shutil.copytree(DEFAULT_MODEL, tmp_path / "model")
    assert api._extractor(folder) is api._extractor(str(folder))
    (folder / WEIGHTS).write_bytes(b"retrained badly")
    with pytest.raises(chapsum.InputError, match="damaged"):
        chapsum.summarize(TEXT, model=folder)


@pytest.mark.parametrize(
    "call",
    [
        lambda: chapsum.summarize(" \n"),
        lambda: chapsum.summarize(None),
        lambda: chapsum.summarize(TEXT, words=0),
        lambda: chapsum.summarize(TEXT, words=2.5),
        lambda: chapsum.summarize(TEXT, model="nothing"),
        lambda: chapsum.summarize(TEXT, model=object()),
        lambda: chapsum.score_sentences(TEXT, model="lead"),
        lambda: chapsum.shorten(TEXT, 1, model="lead"),
        lambda: chapsum.shorten(TEXT, 5, tokenizer="gpt2"),
        lambda: chapsum.who("missing.txt", through=1),
        lambda: chapsum.recap("missing.txt", 1),
        lambda: chapsum.align(TEXT, ""),
        lambda: chapsum.align(TEXT, TEXT, metric="r-9"),
    ],
)
def test_bad_arguments_raise_input_error(call):
    with pytest.raises(chapsum.InputError):
        call()
