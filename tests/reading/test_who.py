import pytest

import chapsum
from chapsum.text.spans import Span

JSONL = ("--format", "jsonl")


def test_the_cast_comes_most_important_first_with_sentences_of_the_book(run, book):
    rows = run("who", book, "--through", "end", *JSONL).rows
    texts = {chapter.id: chapter.text for chapter in chapsum.read_book(book).chapters}
    assert [row["name"] for row in rows] == ["Hester Quill", "Tom", "Mr. Pargeter", "Mrs. Aldous"]
    assert (rows[0]["aliases"], rows[3]["first_chapter"], rows[3]["last_chapter"]) == (["Hester"], 2, 2)
    for row in rows:
        assert row["about"]
        assert all(about["text"] == Span(*about["span"]).of(texts[about["id"]]) for about in row["about"])


def test_one_person_is_found_by_any_name_in_python_as_on_the_command_line(run, book):
    [person] = chapsum.who(book, "pargeter", through=1)
    [row] = run("who", book, "Mr. Pargeter", "--through", 1, *JSONL).rows
    assert (person.name, person.last_chapter) == (row["name"], 1)
    assert "the county surveyor" in person.line.text
    assert [about.text for about in person.about] == [about["text"] for about in row["about"]]


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_people_are_told_the_place_and_who_someone_is(run, book, format_):
    written = run("who", book, "Aldous", "--through", "cold room full of clocks", "--format", format_).out
    assert "Up to partway through CHAPTER II. The Magistrate." in written
    assert "the magistrate, received" in written
    assert "charter was void" not in written


def test_someone_yet_to_come_is_refused_like_someone_who_never_comes(run, book):
    later, never = (run("who", book, name, "--through", 1) for name in ("Aldous", "Bilbo"))
    assert later.status == 2
    assert later.err.replace("Aldous", "Bilbo") == never.err


def test_a_book_without_people(run):
    arguments, text = ("who", "-", "--through", "end"), b"The river rose in the night, and then it fell."
    assert "Nobody stands out yet." in run(*arguments, stdin=text).out
    assert run(*arguments, *JSONL, stdin=text) == (0, "", "")


def test_most_limits_the_cast(run, book):
    assert len(run("who", book, "--through", 3, "--most", 2, *JSONL).rows) == 2
    assert run("who", book, "--through", 3, "--most", 0).status == 2
