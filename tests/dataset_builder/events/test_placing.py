import re
import unicodedata

import pytest
from made_up_novel import book_text, chapter_row, corrected, requoted, rewrapped

from chapsum.dataset_builder.events.anchors import LabelledRow, anchor_chapter
from chapsum.dataset_builder.events.fingerprints import Fingerprint
from chapsum.dataset_builder.events.letters import Letters
from chapsum.dataset_builder.events.placing import Edition, NotPlacedError

RECORDS = [chapter_row(number) for number in (1, 2, 3)]
ROWS = [LabelledRow(**record) for record in RECORDS]
ANCHORED = [anchor_chapter(row, "train", "1") for row in ROWS]
BOOK = book_text(RECORDS)


def place(text, index=1):
    return Edition(text, ANCHORED).place(ANCHORED[index])


def told_in(chapter):
    return [[[span.of(chapter.text) for span in place] for place in event.places] for event in chapter.events]


def shapes(chapter):
    """The lengths in words of a chapter and of its labelled sentences, which corrections keep."""
    sentences = [sentence for event in told_in(chapter) for place in event for sentence in place]
    return [len(text.split()) for text in (chapter.text, *sentences)]


def test_the_labelled_edition_comes_back_exactly():
    for index, row in enumerate(ROWS):
        placed = place(BOOK, index)
        assert (placed.text, placed.events, placed.is_identical, placed.losses) == (
            row.text,
            row.events,
            True,
            [],
        )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: rewrapped(text, 40),
        lambda text: rewrapped(text, 10_000).replace("\n\n", "\n"),
        requoted,
        lambda text: unicodedata.normalize("NFD", text.replace("en", "én")),
        lambda text: re.sub(r"\b(\w+or)\b", r"_\1_", text).upper(),
        lambda text: re.sub(r"(?<=il)(?=[a-z])", "-", text),
    ],
    ids=["rewrapped", "a line a paragraph", "requoted", "accents", "italics and case", "hyphens"],
)
def test_layout_and_punctuation_change_no_letter(change):
    placed = place(change(BOOK))
    expected = [
        [[" ".join(change(own).split()) for own in place] for place in event] for event in told_in(ROWS[1])
    ]
    assert (placed.is_identical, placed.losses, told_in(placed)) == (True, [], expected)


@pytest.mark.parametrize("seed", range(5))
def test_small_corrections_move_no_boundary(seed):
    for index, row in enumerate(ROWS):
        placed = place(corrected(requoted(rewrapped(BOOK, 55)), seed), index)
        assert (shapes(placed), placed.is_identical, placed.losses) == (shapes(row), False, [])


def test_captions_and_page_numbers_are_passed_over():
    sentence = told_in(ROWS[1])[0][0][0]
    first, rest = sentence.split(" ", 1)
    inserted = f"{first} [Pg 12]\n\n[Illustration: {'A long caption. ' * 30}[_Copyright 1894._]]\n\n{rest}"
    placed = place(rewrapped(BOOK, 10_000).replace(sentence, inserted))
    assert (placed.is_identical, told_in(placed)[0][0]) == (True, [" ".join(inserted.split())])


def test_another_heading_does_not_bring_in_the_chapter_before():
    placed = place(BOOK.replace("CHAPTER ", "THE MILL, AND WHAT WAS FOUND IN IT: "))
    assert (placed.text, placed.losses) == (ROWS[1].text.removeprefix("CHAPTER 2\n\n"), [])


def test_a_short_last_line_stays_though_a_correction_hides_it():
    row = LabelledRow(**RECORDS[2] | {"text": RECORDS[2]["text"] + '\n\n"Good-by."'})
    anchored = anchor_chapter(row, "train", "1")
    text = row.text.replace("Good-by", "Farewell")
    assert Edition(f"Title\n\n{text}\n\nCHAPTER 4\n\nOn it goes.", [anchored]).place(anchored).text == text


def test_a_sentence_that_was_rewritten_loses_its_place_and_no_other():
    sentence = told_in(ROWS[1])[0][0][0]
    placed = place(rewrapped(BOOK, 10_000).replace(sentence, sentence[:-1][::-1].capitalize() + "."))
    assert told_in(placed) == [told_in(ROWS[1])[0][1:], *told_in(ROWS[1])[1:]]
    assert placed.losses == ['1 of the 2 places of "Event 1." are not in the file']


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (book_text([RECORDS[0], RECORDS[2]]), "0 of its 9"),
        (book_text([chapter_row(2, gutenberg_id=7)]), "0 of its 9"),
        ("...", "0 of its 9"),
        (BOOK[: BOOK.index(ROWS[1].text) + len(ROWS[1].text) // 3], "of its 9"),
    ],
    ids=["left out", "another book", "no words", "cut short"],
)
def test_a_chapter_that_is_not_there_is_not_placed(text, cause):
    with pytest.raises(NotPlacedError, match=cause):
        place(text)


def test_a_chapter_that_lacks_its_end_is_not_placed_though_its_events_are_there():
    longer = LabelledRow(**RECORDS[2] | {"text": RECORDS[2]["text"] + "\n\n" + chapter_row(4)["text"]})
    anchored = anchor_chapter(longer, "train", "1")
    with pytest.raises(NotPlacedError, match="its end"):
        Edition(BOOK, [anchored]).place(anchored)


def test_a_repeated_sentence_is_placed_where_it_was_labelled():
    refrain = '"Nevermore," said the old bird from the top of the door.'
    text = re.sub(r"\n\n", f"\n\n{refrain}\n\n", RECORDS[0]["text"])
    start = [match.start() for match in re.finditer(re.escape(refrain), text)][6]
    events = [{"text": "It answers.", "weight": 2, "places": [[[start, start + len(refrain)]]]}]
    row = LabelledRow(**RECORDS[0] | {"text": text, "events": events})
    anchored = anchor_chapter(row, "train", "1")
    assert Edition(f"Title\n\n{text}", [anchored]).place(anchored).events == row.events


def test_fingerprints_never_change():
    """The committed labels would no longer be found."""
    letters = Letters("“Æsop’s café,” said Mr. Grey [12], “is to-day for\n_sale_.” [Illustration: A sign.]")
    assert letters.stream == b"aesopscafesaidmrgreyistodayforsale"
    code = Fingerprint.of(letters.stream, 0, len(letters.stream)).encode()
    assert code == Fingerprint.decode(code).encode() == "/BGWoM6WogkAGLO5"
