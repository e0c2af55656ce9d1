from chapsum.modeling.events.clarity import CLEAR
from chapsum.reading.quoting import quote
from chapsum.reading.story.legibility import legibility
from chapsum.text.segments import sentences
from chapsum.text.spans import Span


def worth(sentence):
    return legibility(sentence, Span(0, len(sentence)), CLEAR)


def test_a_death_that_is_denied_gains_nothing():
    told, denied, plain = (
        worth(f"That night old Hester Quill {words} beside the river landing.")
        for words in ("had been murdered", "had not been murdered", "had been walking")
    )
    assert told > denied == plain


def test_a_quoted_phrase_adds_no_marks_to_its_paragraph():
    text = "‘Come,’ said Ann.\n\nMr. Orde was ‘going in’ for politics. He soon began to score."
    shown = [quote(text, [sentence]).text for sentence in sentences(text)[1:]]
    assert shown == ["Mr. Orde was ‘going in’ for politics.", "He soon began to score."]
