import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chapsum
from chapsum.books import parse_book
from chapsum.people.characters import main_characters

NEIGHBOURS = """Chapter 1

Mr. Darcy lived in Derbyshire, and Derbyshire was far from London. "I am tired," said Darcy.
"So am I," said Mr. Bennet. "You are always tired, Mr. Bennet," cried Mrs. Bennet.
Then Mrs. Bennet went to London with Elizabeth Bennet. In London it rained, and London was grey.

Chapter 2

"Is it Monday?" asked Elizabeth. Miss Darcy did not know, for Miss Darcy had been in London.
Poor Elizabeth laughed. "Good God!" said the Mole. "It is," the Mole said. Darcy walked into Derbyshire.
"""


def long_book(parts, chapters):
    return "".join(
        f"BOOK {part}\n\n"
        + "".join(
            f"Chapter {n}. The Secret of Day {part * 1000 + n}\n\n"
            + "".join(f"On day {n} of year {part} Hester crossed the river for time {k}. " for k in range(20))
            + "\n\n"
            for n in range(1, chapters + 1)
        )
        for part in range(1, parts + 1)
    ).encode()


LONG = parse_book(long_book(3, 100), "long.txt")


@pytest.fixture
def book(examples):
    return examples / "the-ferry.txt"


def lengths(recap):
    return [len(chapter.summary.text.split()) for chapter in recap.chapters]


@pytest.mark.parametrize("model", ["default", "lead"])
def test_300_chapters_share_one_budget_and_the_latest_get_most(model):
    recap = chapsum.recap(LONG, 300, model=model)
    numbers = [int(chapter.id.removeprefix("long-")) for chapter in recap.chapters]
    assert 340 <= sum(lengths(recap)) <= 400
    assert lengths(recap)[-1] == max(lengths(recap)) > 2 * lengths(recap)[0]
    assert (numbers[0], numbers[-2:]) == (1, [299, 300])


@given(st.integers(1, 30), st.integers(1, 900), st.sampled_from(["lead", "random", "lead-paragraphs"]))
def test_any_budget_is_kept(through, words, model):
    recap = chapsum.recap(LONG, through, words, model)
    numbers = [int(chapter.id.removeprefix("long-")) for chapter in recap.chapters]
    assert 0 < sum(lengths(recap)) <= words
    assert numbers == sorted(set(numbers))
    assert numbers[-1] == through


def test_a_budget_larger_than_the_text_gives_all_of_it():
    recap = chapsum.recap(LONG, 3, 5000, "lead")
    assert recap.text.split() == " ".join(chapter.text for chapter in LONG.chapters[:3]).split()


@pytest.mark.parametrize("format_", ["text", "jsonl", "markdown", "html"])
@pytest.mark.parametrize(("place", "end"), [("2", "(?=CHAPTER III)"), ("room full of clocks", r"clocks\.")])
def test_what_follows_the_place_changes_nothing(run, book, tmp_path, format_, place, end):
    text = book.read_text()
    (tmp_path / book.name).write_text(text[: re.search(end, text).end()])
    whole = run("recap", book, "--through", place, "--format", format_)
    assert whole.status == 0
    whole = whole._replace(out=whole.out.replace("partway through", "the end of"))
    assert whole == run("recap", tmp_path / book.name, "--through", place, "--format", format_)
    assert whole == run("recap", tmp_path / book.name, "--through", 2, "--format", format_)


@pytest.mark.parametrize(
    "phrase", ["“MUST it?” said\nhester", "must it said Hester", "at christmas. 'Must it", "Müst it"]
)
def test_a_phrase_stops_at_its_sentence(book, phrase):
    [chapter] = chapsum.recap(book, phrase, model="lead").chapters
    assert chapter.text.endswith('"Must it?" said Hester.')


@pytest.mark.parametrize(
    ("place", "last"),
    [("103", 103), ("Book 2, Chapter 3", 103), ("book two", 200), ("The Secret of Day 2005", 105)],
)
def test_a_place_may_be_named_as_the_book_names_it(place, last):
    assert chapsum.recap(LONG, place, model="lead").chapters[-1].id == f"long-{last}"


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("Chapter 3", r"3 \(.*Book 1, Chapter 3.*103 \(.*Book 2, Chapter 3.*203 \("),
        ("on day 7 of year 2", r"107 \(Book 2, Chapter 7, 5% through\); 107 .* and 8 more"),
        ("the last chapter of her life", "has no chapter or phrase"),
        ("ester crossed", "has no chapter or phrase"),
        ("301", "has no chapter 301"),
        ("0", "has no chapter 0"),
        ("...", "give the place"),
    ],
)
def test_an_unclear_place_is_refused_without_spoilers(place, message):
    with pytest.raises(chapsum.InputError, match=message) as raised:
        chapsum.recap(LONG, place, model="lead")
    assert not re.search("Secret|river|300", str(raised.value))


def test_characters_are_people_under_all_their_names():
    found = main_characters(parse_book(NEIGHBOURS.encode(), "neighbours.txt").chapters)
    assert {character.name: character.mentions for character in found} == {
        "Mr. Darcy": {1: 2, 2: 1},
        "Miss Darcy": {2: 2},
        "Mr. Bennet": {1: 2},
        "Mrs. Bennet": {1: 2},
        "Elizabeth Bennet": {1: 1, 2: 2},
        "The Mole": {2: 2},
    }


def test_characters_are_found_in_capitals():
    found = main_characters(parse_book(NEIGHBOURS.upper().encode(), "neighbours.txt").chapters)
    assert {"Mr. Darcy", "Mr. Bennet", "Mrs. Bennet"} <= {character.name for character in found}


def test_the_recap_says_where_each_character_last_appeared(run):
    arguments = ("recap", "-", "--through", 2)
    assert re.search(r"Mrs\. Bennet.*: Chapter 1\n", run(*arguments, stdin=NEIGHBOURS.encode()).out)
    rows = run(*arguments, "--format", "jsonl", stdin=NEIGHBOURS.encode()).rows
    assert {"name": "Mr. Darcy", "last_chapter": 2} in rows[-1]["characters"]
