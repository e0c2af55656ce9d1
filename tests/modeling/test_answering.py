import pytest

from chapsum import read_book
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.remote.answering import Summarizer


@pytest.fixture(scope="module")
def text(examples):
    return read_book(examples / "the-ferry.txt").chapters[0].text


@pytest.fixture(scope="module")
def summarize():
    return Summarizer(load_extractor("coverage"))


@pytest.mark.parametrize("name", ["max_length", "max_new_tokens"])
@pytest.mark.parametrize("most", [1, 3, 25, 60])
def test_max_length_is_the_most_words(summarize, text, name, most):
    [result] = summarize(text, words=200, **{name: most})
    assert most / 3 <= len(result["summary_text"].split()) <= most
    assert all(text[start:end].split()[-1] in result["summary_text"] for start, end in result["spans"])


def test_a_limit_that_is_not_reached_changes_nothing(summarize, text):
    assert summarize(text, max_length=5000, do_sample=False) == summarize(text)


def test_no_parameter_is_ignored_in_silence(summarize, text):
    with pytest.warns(UserWarning, match="ignoring min_length"):
        summarize(text, min_length=30)
    with pytest.raises(ValueError, match="max_length must be a whole number"):
        summarize(text, max_length="long")
    with pytest.raises(ValueError, match="the text of a chapter"):
        summarize({"text": text})
