import pytest

from chapsum.text.italics import Run, plain, runs
from chapsum.text.spans import Span


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("“_You_ want to tell me.”", "“You want to tell me.”"),
        ("It is _un_likely, even im_pos_sible.", "It is unlikely, even impossible."),
        ("_Half of a sentence", "Half of a sentence"),
        ("Mr. B____ wrote to ada_marsh@example.org on file_7.", None),
    ],
)
def test_plain_drops_only_the_marks_of_italics(text, shown):
    assert plain(text) == (shown or text)


def test_a_span_knows_of_italics_that_start_outside_it():
    text = "She read: _Come home. Tom is ill._ She went."
    span = Span(text.index("Tom"), len(text))
    assert runs(text, span) == [Run("Tom is ill.", True), Run(" She went.", False)]
    assert runs(span.of(text)) == runs(text, span)


def test_italics_left_open_end_with_their_paragraph():
    assert runs("_Come home.\n\nShe went.") == [Run("Come home.", True), Run("\n\nShe went.", False)]
