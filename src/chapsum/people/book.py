"""The people of one book, learnt chapter by chapter."""

import re
from collections.abc import Sequence
from typing import Any

from chapsum.books import Chapter
from chapsum.people.characters import main_characters
from chapsum.people.records import About, Clarity, Note, Person
from chapsum.text.segments import paragraphs, sentences
from chapsum.text.spans import Span
from chapsum.text.speech import SPEECH_VERB, quotations

_TAG = re.compile(rf"\s*{SPEECH_VERB}\s+((?:Mrs?\.\s+)?[A-Z]\w+)")


def scan(text: str) -> dict[str, Any]:
    """All that is slow to find in a chapter, from its text alone, as JSON."""
    return {"quotations": [list(span) for span in quotations(text, paragraphs(text))]}


class People:
    """Reads a book's chapters in order. Every answer comes from the chapters read so far."""

    def __init__(self) -> None:
        self._chapters: list[Chapter] = []
        self._scans: list[dict[str, Any]] = []

    def read(self, text: str, title: str = "", scanned: dict[str, Any] | None = None) -> "People":
        """Take in the next chapter. `scanned` is `scan(text)`, if that is at hand."""
        self._chapters.append(Chapter("", len(self._chapters) + 1, title, text))
        self._scans.append(scanned or scan(text))
        return self

    def cast(self, most: int = 20) -> list[Person]:
        """The people so far, the most important first."""
        people = []
        for character in main_characters(self._chapters)[:most]:
            chapter = self._chapters[min(character.mentions) - 1]
            word = character.name.split()[-1]
            naming = [span for span in sentences(chapter.text) if word in span.of(chapter.text)]
            about = tuple(About(chapter.number, span, "introduction") for span in naming[:1])
            people.append(Person(character.name, (), character.mentions, about, *about))
        return people

    def find(self, name: str) -> list[Person]:
        """Those whom a name may mean, the likeliest first."""
        return [person for person in self.cast() if name.casefold() in person.name.casefold()]

    def notes(self, spans: Sequence[Sequence[int]], chapter: int | None = None) -> list[Note]:
        """The notes for a summary's spans of a chapter, by default the last one read."""
        index = (chapter or len(self._chapters)) - 1
        notes = []
        for start, end in self._scans[index]["quotations"]:
            tag = _TAG.match(self._chapters[index].text, end)
            for first, last in spans:
                if tag and first < end and start < last:
                    shown = Span(max(first, start), min(last, end))
                    notes.append(Note(shown, "speaker", " ".join(tag[1].split()), tag.end() <= last))
        return notes

    def clarity(self, spans: Sequence[Sequence[int]], chapter: int | None = None) -> list[Clarity]:
        """For each sentence of a chapter, what its notes would leave open."""
        spoken = self._scans[(chapter or len(self._chapters)) - 1]["quotations"]
        return [
            Clarity(
                any(a < span[1] and span[0] < b for a, b in spoken) and not self.notes([span], chapter), False
            )
            for span in spans
        ]


def clarity(text: str, spans: Sequence[Sequence[int]]) -> list[Clarity]:
    """For each sentence of a chapter that is read alone, what its notes would leave open."""
    return People().read(text).clarity(spans)
