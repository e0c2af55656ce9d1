"""A chapter that is to be summarized, and one that has been."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chapsum.books import Chapter
from chapsum.modeling.selection import Summary
from chapsum.people import Note, People
from chapsum.text.events import KeyEvent


class Task(NamedTuple):
    """A chapter of a book or a row of a file, with the budget that the row asks for."""

    id: str | int
    title: str
    text: str
    words: int | None = None


@dataclass(frozen=True)
class ChapterSummary:
    """A chapter's text, and the summary whose spans index it.

    Attributes:
        noted: Whether notes were asked for.
        number: The chapter's running number, if it is a book's.
    """

    id: str | int
    title: str
    text: str
    summary: Summary
    noted: bool = False
    number: int | None = None

    @classmethod
    def of(cls, chapter: Chapter | Task, summary: Summary, people: People | None = None) -> "ChapterSummary":
        """A chapter's summary, with notes if `people` is given. They have read the chapter."""
        number = chapter.number if isinstance(chapter, Chapter) else None
        if people is not None:
            summary = replace(summary, notes=tuple(people.notes(summary.spans, number)))
        return cls(chapter.id, chapter.title, chapter.text, summary, people is not None, number)

    @property
    def notes(self) -> tuple[Note, ...] | None:
        """The summary's notes, or None if they were not asked for."""
        return self.summary.notes if self.noted else None

    @property
    def retold(self) -> tuple[KeyEvent, ...]:
        """The events that are shown in a language model's words, in place of the summary's passages."""
        return self.summary.retold or ()

    def record(self) -> dict[str, Any]:
        """The chapter's line of JSON."""
        record: dict[str, Any] = {"id": self.id, "summary": self.summary.text, "spans": self.summary.spans}
        if self.notes is not None:
            record["notes"] = [note.record() for note in self.notes]
        if self.summary.retold is not None:
            record["retold"] = [event.record() for event in self.retold]
        if self.summary.constituents:
            record["constituents"] = self.summary.constituents
        return record
