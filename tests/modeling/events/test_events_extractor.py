"""The shipped model."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chapsum import read_book
from chapsum.modeling.events.chapter import units
from chapsum.modeling.events.encoder import WINDOW, windows
from chapsum.modeling.events.extractor import EventsExtractor
from chapsum.modeling.events.pieces import Words
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.model_folder import find_model
from chapsum.text.segments import sentences

SCENE = """The morning was grey, and a thin rain lay over the fields beyond the house. The elms by the gate
were old, and the rooks in them were noisy. It was the usual weather of those parts in March.

"It is a dull day, is it not?" said Mrs. Harlow.

"Very dull indeed, I should say," said her sister.

The parlour had a low ceiling, and its curtains were of a faded green. At noon a letter came to tell
Mrs. Harlow that her son Edmund had been killed in a duel. The clock on the stairs went on ticking as it
always did. There were some geraniums in the window, and a cat asleep beside them."""


@pytest.fixture(scope="module")
def model():
    return load_extractor("events")


@pytest.fixture(scope="module")
def chapters(examples):
    return [chapter.text for chapter in read_book(examples / "the-ferry.txt").chapters]


def test_it_is_the_default_and_its_weights_are_light():
    assert find_model("default") == find_model("events")
    assert sum(path.stat().st_size for path in find_model("events").iterdir()) < 30_000_000


def test_a_users_own_model_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "events").mkdir()
    assert find_model("events") == find_model("default")
    (tmp_path / "events" / "config.json").write_text("{}")
    assert find_model("events").resolve() == tmp_path / "events"


def test_it_tells_the_event_rather_than_the_weather(model):
    assert "Edmund had been killed in a duel" in model.summarize(SCENE, 22).text


def test_names_do_not_matter(model):
    renamed = SCENE.replace("Harlow", "Quenby").replace("Edmund", "Zoltán")
    np.testing.assert_allclose(model.score(renamed).share, model.score(SCENE).share, atol=0.02)


def test_wrapping_and_the_kind_of_quotation_mark_do_not_matter(model):
    curly = SCENE.replace('"It', "“It").replace('"Very', "“Very").replace('"', "”")
    unwrapped = "\n\n".join(" ".join(paragraph.split()) for paragraph in curly.split("\n\n"))
    np.testing.assert_array_equal(model.score(unwrapped).share, model.score(SCENE).share)


def test_a_summary_is_made_of_whole_sentences(model, chapters):
    for text in chapters:
        starts, ends = zip(*sentences(text), strict=True)
        assert all(start in starts and end in ends for start, end in model.summarize(text, 60).spans)


def test_the_cache_changes_nothing_and_spares_the_reading(model, chapters, monkeypatch):
    plain = EventsExtractor(json.loads((find_model("events") / "config.json").read_text()), model.weights)
    expected = [plain.summarize(chapters[0], words) for words in (40, 90)]
    assert model.summarize(chapters[0], 40) == expected[0]
    monkeypatch.delattr(EventsExtractor, "read")
    assert model.summarize(chapters[0], 90) == expected[1]


def test_a_used_model_can_be_sent_to_a_worker(model):
    assert model.summarize(SCENE) == pickle.loads(pickle.dumps(model)).summarize(SCENE)


@pytest.mark.parametrize(
    "text",
    [
        "Hi",
        "é",
        "1 2 3",
        "你好 世界",
        "\ud800 word",
        "a" * 5000,
        "word " * 3000,
        '"' * 50 + "x",
        "x" + "," * 900,
    ],
)
def test_odd_text_gets_a_summary(model, text):
    assert model.summarize(text, 20).spans


@settings(max_examples=25)
@given(st.text("abAB éü.,!?\"“'-_\n", max_size=200), st.integers(1, 50))
def test_any_text_gives_spans_in_order(model, text, words):
    edges = [edge for span in model.summarize(text, words).spans for edge in span]
    assert edges == sorted(edges)
    assert bool(edges) == bool(units(text))


@given(st.lists(st.integers(1, 500), min_size=1))
def test_windows_hold_every_piece(counts):
    lengths = windows(np.array(counts))
    assert sum(lengths) == sum(counts)
    assert 0 < min(lengths) <= max(lengths) <= WINDOW


def test_a_name_with_accents_is_one_word():
    text = "They waited for Léonce. Then Mr. Léonce came to London, and stayed in London."
    words = Words.of(text, units(text), [])
    assert {words.forms[form] for form in words.form[words.name_rank >= 0]} == {"leonce"}


def test_it_needs_neither_torch_nor_the_hub():
    code = (
        "import sys, chapsum; chapsum.summarize('Ada sold the farm. She left the county.');"
        "print({'torch', 'transformers', 'huggingface_hub', 'onnx', 'lightgbm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
