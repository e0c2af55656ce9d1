import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chapsum.text.segments import paragraphs, sentences, split_sentences
from chapsum.text.spans import Span
from chapsum.text.speech import quotations
from chapsum.text.word_arrays import WordArrays
from chapsum.text.words import tokenize

BODY = "It was late when the coach came in. Nobody got down."


def shown(text, cut=sentences):
    return [span.of(text) for span in cut(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Grey met Mrs. Hall at St. Mary's.", "They bowed."],
        ["MR. GREY MET DR. HALL.", "THEY BOWED."],
        ['"Stop!" said he.', '"Why?" Edna asked.', '"Because."'],
        ["“Is it you?” Mrs. Hall whispered.", "“It is.”", "She wept."],
        ["'Go!'", "He called the dog."],
        ["So did I.", "Crawford did not."],
        ["They went to sleep.", "Winnie stayed up."],
        ["It was signed by J. M. Bates.", "He lived at No. 5, i.e. Next door."],
        ["He chose plan B.", "It failed."],
        ["“But I thought--”", "“You did not.”"],
        ["Ah! what a day.", "_Never_ again.", "(He meant it.)", "Émile laughed."],
        ["It was the custom.[5]", "Nobody minded."],
    ],
)
@pytest.mark.parametrize("width", [12, 30, 1000])
def test_sentences_do_not_depend_on_wrapping(expected, width):
    text = textwrap.fill(" ".join(expected), width, break_long_words=False, break_on_hyphens=False)
    assert shown(text) == split_sentences(text) == expected


@pytest.mark.parametrize(
    "heading",
    [
        "CHAPTER II",
        "II.",
        "2",
        "02 The Hunt",
        "II. The Mail",
        "STAVE II:  THE SPIRIT",
        "CHAPTER TWO\n\nTHE BOY NEXT DOOR.",
        "Chapter Twenty-one\n\nAfter the Fair",
        "CHAPTER 3. In which a man is seen at home.",
        "DR. GREY WAS AT EASE",
        "BOOK ONE\n\nCHAPTER I\n\nA Long Way\nfrom Home.",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_heading_is_no_segment(heading, line_end):
    assert shown(f"{heading}\n\n{BODY}".replace("\n", line_end), paragraphs) == [BODY]


@pytest.mark.parametrize(
    "opening", ["Days passed.", '"Odd fish!"', "I was born.", "Part one of the plan failed.", "Dear Beth,"]
)
def test_a_short_opening_is_kept(opening):
    assert shown(f"{opening}\n\n{BODY}", paragraphs) == [opening, BODY]
    assert shown(f"CHAPTER I\n\n{opening}\n\n{BODY}", paragraphs) == [opening, BODY]


def test_text_in_capitals_loses_only_its_heading():
    assert len(sentences(f"CHAPTER I\n\n{BODY}\n\n{BODY}".upper())) == 4


def test_a_heading_needs_no_blank_line():
    assert shown(f"CHAPTER I\n{BODY}", paragraphs) == [BODY]


def test_section_numbers_and_ornaments_are_no_segments():
    assert shown(f"{BODY}\n\n* * *\n\nII\n\n{BODY}", paragraphs) == [BODY, BODY]


def test_paragraphs_by_indents_or_by_lines():
    long = " ".join([BODY] * 4)
    indented = "\n".join([textwrap.fill(long, 60, initial_indent="  ")] * 3)
    assert shown(indented, paragraphs) == shown("\n".join([long] * 3), paragraphs) == [long] * 3


def test_paragraphs_that_only_a_short_last_line_sets_apart():
    expected = [f"{BODY} {BODY} It rained.", '"Who is there?"'] * 10
    text = "CHAPTER I\n\n\nTHE COACH\n\n" + "\n".join(textwrap.fill(p, 55) for p in expected)
    assert shown(text, paragraphs) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go," said he, "and don\'t stop."', ['"Go,"', '"and don\'t stop."']),
        ("“He said ‘no’ twice.\n\n“Then he left.” She sighed.", ["“He said ‘no’ twice.", "“Then he left.”"]),
        ("‘It’s the boys’ turn,’ said Tom. ‘Go.’", ["‘It’s the boys’ turn,’", "‘Go.’"]),
        ("The boys' dog didn't bark.", []),
    ],
)
def test_quotations(text, expected):
    assert [span.of(text) for span in quotations(text, paragraphs(text))] == expected


@given(st.text(alphabet="aIM r.!\"“”'\n-é_İ", max_size=80))
def test_sentences_are_ordered_and_hold_every_word_of_the_paragraphs(text):
    spans = sentences(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(span.start < span.end for span in spans)
    assert "".join(shown(text)).replace(" ", "") == "".join(shown(text, paragraphs)).replace(" ", "")


def test_word_arrays_agree_with_the_tokenizer():
    text = "Skip this. Léonce’s 2 dogs ran"
    words = WordArrays.of(text, [Span(11, 19), Span(22, 30)])
    assert words.tokens == tokenize("Léonce’s dogs ran")
    assert words.start.tolist() == [11, 13, 18, 22, 27]
    assert words.segment.tolist() == [0, 0, 0, 1, 1]
    assert words.capital.tolist() == [True, False, False, False, False]
