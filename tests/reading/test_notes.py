import io
import json

import pytest
from markdown_it import MarkdownIt

import chapsum
from chapsum.modeling.selection import Summary
from chapsum.people import Note
from chapsum.reading.summaries import ChapterSummary
from chapsum.render.plain import write_markdown, write_text
from chapsum.text.segments import sentences
from chapsum.text.spans import Span

QUARREL = """Chapter 1

Mr. Pargeter rode down to the landing. Mrs. Quill was mending the rope there.

"The ferry must close," said Mr. Pargeter.

"Must it?" said Mrs. Quill.

"I am afraid that it must."

Mrs. Quill read the letter twice. She used it to light the stove.
"""


class Picks:
    """Takes the sentences that have any of some words."""

    def __init__(self, *words):
        self.words = words

    def summarize(self, text, words=None):
        return Summary.from_spans(
            text, [s for s in sentences(text) if any(w in s.of(text) for w in self.words)]
        )


@pytest.fixture
def quarrel(run, monkeypatch):
    monkeypatch.setattr(
        "chapsum.modeling.extractors.load_extractor", lambda _: Picks("close", "afraid", "stove")
    )
    return lambda *options: run("summarize", "-", *options, stdin=QUARREL.encode())


def span_of(words, text):
    return Span(text.index(words), text.index(words) + len(words))


def shown(text, summary, markdown=False):
    stream, chapters = io.StringIO(), [ChapterSummary(1, "T", text, summary, noted=True)]
    write_markdown(stream, "B", chapters) if markdown else write_text(stream, chapters)
    return stream.getvalue().splitlines()[-1]


def test_json_has_every_note_and_the_summary_has_none(quarrel, run):
    [row] = quarrel("--format", "jsonl").rows
    [chapter] = run("chapters", "-", "--format", "jsonl", stdin=QUARREL.encode()).rows
    assert [
        (Span(*note["span"]).of(chapter["text"]), note["kind"], note["name"]) for note in row["notes"]
    ] == [
        ('"The ferry must close,"', "speaker", "Mr. Pargeter"),
        ('"I am afraid that it must."', "speaker", "Mr. Pargeter"),
        ("She", "pronoun", "Mrs. Quill"),
    ]
    assert "[" not in row["summary"]


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_people_see_the_notes_that_add_something(quarrel, format_):
    written = quarrel("--format", format_).out
    assert "[Mrs. Quill]" in written
    assert '[Mr. Pargeter:] "The ferry' not in written
    assert "[Mr" not in quarrel("--format", format_, "--no-notes").out


def test_without_notes_a_line_is_as_released(quarrel):
    assert list(quarrel("--format", "jsonl", "--no-notes").rows[0]) == ["id", "summary", "spans"]


def test_rows_and_python_have_notes_too(run, write_rows, quarrel):
    summary = chapsum.summarize(QUARREL, model=Picks("close", "afraid", "stove"))
    [row] = run("summarize", write_rows("rows.jsonl", [{"id": 1, "text": QUARREL}]), "--format", "jsonl").rows
    assert row["notes"] == json.loads(json.dumps([note.record() for note in summary.notes])) != []
    assert chapsum.summarize(QUARREL, model=Picks("stove"), notes=False).notes == ()


def test_notes_stand_outside_added_quotation_marks_and_after_contractions():
    text = '"No. I go\nhome now," said Ada. Then he\'d (sadly) gone.'
    speech, narration = span_of("I go\nhome now,", text), span_of("he'd (sadly) gone.", text)
    notes = (
        Note(speech, "speaker", "Ada"),
        Note(Span(narration.start, narration.start + 2), "pronoun", "Tom"),
    )
    summary = Summary((speech, narration), ('"I go home now,"', "He'd (sadly) gone."), notes=notes)
    assert shown(text, summary) == """[Ada:] "I go home now," He'd [Tom] (sadly) gone."""


def test_italics_are_never_shown_as_underscores():
    text = "She read _The Tides. A Tale,_ and wept. It was _her_ book."
    summary = Summary.from_spans(
        text, [span_of("A Tale,_ and wept.", text), span_of("It was _her_ book.", text)]
    )
    assert shown(text, summary) == "A Tale, and wept. It was her book."
    assert shown(text, summary, markdown=True) == "*A Tale*, and wept. It was *her* book."


def test_a_note_makes_no_link_in_markdown():
    text = "He(evil.example) left."
    summary = Summary((Span(0, len(text)),), (text,), notes=(Note(Span(0, 2), "pronoun", "<b>Tom</b>"),))
    [paragraph] = MarkdownIt().parseInline(shown(text, summary, markdown=True))
    assert [(t.type, t.content) for t in paragraph.children] == [
        ("text", "He [<b>Tom</b>](evil.example) left.")
    ]
