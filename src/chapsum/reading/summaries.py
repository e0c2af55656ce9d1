"""A chapter that is to be summarized, and one that has been."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from chapsum.modeling.selection import Summary


class Task(NamedTuple):
    """A chapter of a book or a row of a file, with the budget that the row asks for."""

    id: str | int
    title: str
    text: str
    words: int | None = None


@dataclass(frozen=True)
class ChapterSummary:
    """A chapter's text, and the summary whose spans index it."""

    id: str | int
    title: str
    text: str
    summary: Summary

    def record(self) -> dict[str, Any]:
        """The chapter's line of JSON."""
        record = {"id": self.id, "summary": self.summary.text, "spans": self.summary.spans}
        return record | ({"constituents": self.summary.constituents} if self.summary.constituents else {})
