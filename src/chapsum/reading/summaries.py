"""A chapter that is to be summarized, and one that has been."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from chapsum.modeling.selection import Summary
from chapsum.people import Note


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
        notes: Who speaks and who is meant in the summary, or None if that was not asked for.
        number: In a recap or a profile, the chapter's running number.
    """

    id: str | int
    title: str
    text: str
    summary: Summary
    notes: tuple[Note, ...] | None = None
    number: int | None = None

    def record(self) -> dict[str, Any]:
        """The chapter's line of JSON."""
        record: dict[str, Any] = {"id": self.id, "summary": self.summary.text, "spans": self.summary.spans}
        if self.notes is not None:
            record["notes"] = [note.record() for note in self.notes]
        if self.summary.constituents:
            record["constituents"] = self.summary.constituents
        return record
