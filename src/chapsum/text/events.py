"""A key event: something that a returning reader must know, and the sentences that tell it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from chapsum.text.spans import Span

SUPPORTING, MAIN, TURNING_POINT = 1, 2, 3


@dataclass(frozen=True)
class KeyEvent:
    """An event of a chapter.

    Attributes:
        text: The event in its labeller's own words.
        weight: 1 for a supporting event, 2 for a main event, 3 for a turning point of the whole book.
        places: Groups of sentences, each of which tells the event by itself.
    """

    text: str
    weight: int
    places: tuple[tuple[Span, ...], ...]

    def record(self) -> dict[str, Any]:
        """The event as JSON holds it."""
        places = [[list(span) for span in place] for place in self.places]
        return {"text": self.text, "weight": self.weight, "places": places}


def key_events(records: Iterable[Mapping[str, Any]]) -> list[KeyEvent]:
    """Events from their records."""
    return [
        KeyEvent(
            record.get("text") or "",
            record["weight"],
            tuple(tuple(Span(*span) for span in place) for place in record["places"] if place),
        )
        for record in records
    ]
