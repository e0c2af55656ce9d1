import unicodedata

import pytest

from chapsum.text.words import WORD, folded_words, tokenize


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_with_accents_is_one_word(form):
    text = unicodedata.normalize(form, "_Léonce_ met Chloé.")
    assert len(WORD.findall(text)) == 3
    assert folded_words(text) == ["leonce", "met", "chloe"]


def test_rouge_still_cuts_at_accents():
    assert tokenize("Léonce") == ["l", "once"]
