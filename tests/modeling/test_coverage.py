import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import chapsum
from chapsum.modeling.architectures import load_model
from chapsum.modeling.coverage import extractor as coverage_extractor
from chapsum.modeling.coverage.clause_cuts import standalone_parts
from chapsum.modeling.coverage.extractor import lay_out
from chapsum.modeling.coverage.model import torch_backend
from chapsum.modeling.coverage.network import NUMPY, predict
from chapsum.modeling.coverage.terms import Terms
from chapsum.modeling.extractor_model import LabelledChapter
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.model_folder import WEIGHTS, find_model
from chapsum.text.segments import sentences
from chapsum.text.spans import Span
from chapsum.text.words import count_words, tokenize

COVERAGE = load_extractor("coverage")


@pytest.fixture(scope="module")
def chapters(examples):
    return [chapter.text for chapter in chapsum.read_book(examples / "the-ferry.txt").chapters]


def test_the_weights_are_small():
    assert (find_model("coverage") / WEIGHTS).stat().st_size < 15_000_000


def test_it_finds_the_plot_and_leaves_the_scenery(chapters):
    summary = " ".join(COVERAGE.summarize(chapter, 60).text for chapter in chapters)
    assert all(event in summary for event in ("resolved to walk", "charter", "trapped"))
    assert not any(scenery in summary for scenery in ("heron", "sheep", "turnips"))


def test_summarizing_imports_nothing_slow(examples):
    code = (
        "import sys, chapsum; chapsum.summarize('It rained all day. Anna went home.', 4, 'coverage');"
        "print({'torch', 'transformers', 'datasets', 'huggingface_hub', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_torch_and_numpy_run_the_same_network(chapters):
    model, text = load_model(find_model("coverage")), chapters[0]
    example = model.encode_labelled(LabelledChapter("new", text, sentences(text), ["A letter."], [[0]]))
    weights = model.state_dict()
    by_torch = predict(
        weights, {k: torch.tensor(v) for k, v in example.items()}, torch_backend(model.dropout)
    )
    by_numpy = predict({k: v.numpy() for k, v in weights.items()}, example, NUMPY)
    for one, other in zip(by_torch, by_numpy, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-4)


def test_mixed_precision_still_counts_a_word_used_hundreds_of_times(chapters):
    model, text = load_model(find_model("coverage")), "\n\n".join(chapters * 20)
    example = model.encode_labelled(LabelledChapter("new", text, sentences(text), ["A letter."], [[0]]))
    inputs = (
        model.state_dict(),
        {k: torch.tensor(v) for k, v in example.items()},
        torch_backend(model.dropout),
    )
    with torch.autocast("cpu", torch.bfloat16):
        mixed = predict(*inputs).log_rates
    torch.testing.assert_close(mixed, predict(*inputs).log_rates, atol=0.1, rtol=0)


def test_what_is_said_already_is_not_said_again():
    text = "Anna sold the farm to Ned. Anna sold the farm to Ned. The barn burned down at night."
    assert COVERAGE.summarize(text, 12).text == "Anna sold the farm to Ned. The barn burned down at night."


def test_terms_count_the_uses_in_a_summary():
    text = "Dogs ran. Dogs slept."
    terms = Terms.of(text, sentences(text))
    assert (terms.stems, terms.counts.tolist()) == (["dog", "ran", "slept"], [2, 1, 1, 1, 1])
    assert terms.uses("The dog ran, and the dog fell.").tolist() == [2, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        (
            "Anna sold the farm to her cousin; and she left the county before the winter.",
            ["Anna sold the farm to her cousin", "she left the county before the winter."],
        ),
        (
            "When the bell rang, Anna opened the door, holding a candle above her poor grey head.",
            [
                "When the bell rang, Anna opened the door",
                "Anna opened the door, holding a candle above her poor grey head.",
            ],
        ),
        (
            "Anna promised to write to him every week, but she never sent a single line home.",
            ["she never sent a single line home."],
        ),
        ("When the long winter was over at last, and the roads were dry again, Anna left.", []),
        ("Everybody in the house saw that old Mr. Grey, who was very ill, had gone out.", []),
        ("Anna bought a loaf of bread, a pound of cheese, and a bottle of the best wine.", []),
        (
            "Anna dreamed that the ship had come in, and her son was standing on the deck.",
            ["Anna dreamed that the ship had come in"],
        ),
        ("She had not only sold the old farm, but she had spent every penny of the money.", []),
    ],
)
def test_a_cut_leaves_a_sentence_and_drops_no_negation(sentence, parts):
    assert [part.of(sentence) for part in standalone_parts(sentence, Span(0, len(sentence)))] == parts


def shown(text, *indices):
    layout = lay_out(text, sentences(text))
    return layout.summary([layout.passages()[index].span for index in indices]).passages


def test_a_cut_is_shown_as_a_sentence():
    text = "Anna sold the farm to her cousin; and she left the county before the winter."
    assert shown(text, 1) == ("Anna sold the farm to her cousin.",)
    assert shown(text, 2) == ("She left the county before the winter.",)


@pytest.mark.parametrize("marks", ["“”", '""', "‘’"])
def test_quotations_are_opened_and_closed(marks):
    def marked(text):
        return text.translate(str.maketrans("<>", marks))

    text = marked("<I am going,> said Tom. <The farm is sold. The cows are gone. You may stay.>")
    assert shown(text, 0, 2) == (marked("<I am going,> said Tom."), marked("<The cows are gone.>"))
    assert shown(text, 1, 2) == (marked("<The farm is sold. The cows are gone.>"),)


@pytest.mark.parametrize(("outer", "inner"), [("“”", "‘’"), ('""', "''")])
def test_an_inner_quotation_does_not_close_the_outer(outer, inner):
    def marked(text):
        return text.translate(str.maketrans("<>[]", outer + inner))

    text = marked("<I am going,> said Tom. <The farm is sold. We all called it [home.]")
    assert shown(text, 2) == (marked("<We all called it [home.]>"),)


def test_passages_know_what_they_lean_on():
    text = '"I am going," said Tom. "The farm is sold."\n\n"Then I shall go too."\n\n'
    text += "No. He took up his hat. Then Tom said this:"
    assert [(passage.flaw, passage.support) for passage in lay_out(text, sentences(text)).passages()] == [
        (None, -1),
        ("speaker", 0),
        ("unattributed", -1),
        ("scrap", -1),
        ("pronoun", 3),
        ("lead-in", -1),
    ]


@pytest.mark.parametrize("words", [1, 25, 60, 150])
def test_summaries_read_well_at_any_budget(chapters, words):
    for text in chapters:
        summary = COVERAGE.summarize(f"CHAPTER I. The Letter\n\n{text}", words)
        assert words <= count_words(summary.text) <= words * 1.1 + 15
        assert "CHAPTER" not in summary.text
        assert all(count_words(passage) >= 4 and passage.count('"') % 2 == 0 for passage in summary.passages)
        assert "must close" not in summary.text or "said Mr. Pargeter" in summary.text
        if words >= 60:
            assert summary.spans[0].start < 0.25 * len(text) < 0.75 * len(text) < summary.spans[-1].end


def test_wrapping_changes_no_summary(chapters):
    wrapped = "\r\n\r\n".join(textwrap.fill(p, 30, break_on_hyphens=False) for p in chapters[0].split("\n\n"))
    assert COVERAGE.summarize(wrapped).text == COVERAGE.summarize(chapters[0]).text


def test_a_text_with_no_full_stop_is_cut_to_the_budget(chapters):
    text = re.sub(r"[^a-z]+", " ", " ".join(chapters).lower())
    assert 50 <= count_words(COVERAGE.summarize(text, 50).text) <= 75


def test_a_budget_larger_than_the_text_gives_all_of_it(chapters):
    assert COVERAGE.summarize(chapters[0], 10_000).text.split() == chapters[0].split()


def test_a_long_chapter_is_covered_section_by_section(chapters, monkeypatch):
    monkeypatch.setattr(coverage_extractor, "_LONGEST_SECTION", 300)
    text = "\n\n".join(chapters)
    summary = COVERAGE.summarize(text, 120)
    assert {3 * span.start // len(text) for span in summary.spans} == {0, 1, 2}
    assert 120 <= count_words(summary.text) <= 135


PIECES = [
    "Anna ",
    "he left",
    " the house",
    ". ",
    "; ",
    ", and ",
    '"',
    "“",
    "”",
    "\n\n",
    "雨",
    " not ",
    "!",
    "42",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.integers(1, 30))
def test_any_text_gives_an_extract_in_order(text, words):
    summary = COVERAGE.summarize(text, words)
    edges = [edge for span in summary.spans for edge in span]
    assert edges == sorted(edges)
    assert bool(summary.spans) == bool(sentences(text))
    assert tokenize(summary.text) == [token for span in summary.spans for token in tokenize(span.of(text))]
