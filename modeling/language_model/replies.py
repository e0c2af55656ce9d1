"""Reading a model's reply, of which nothing is taken on trust."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from chapsum.modeling.language_model.faults import JunkError
from chapsum.modeling.language_model.prompt import LONGEST_PLACE, LONGEST_TEXT, MOST_PLACES
from chapsum.text.events import SUPPORTING, TURNING_POINT

_START = re.compile(r'\{\s*"')
_MOST_STARTS = 200
# More than is asked for, since a model may overshoot and still be right.
_MOST_EVENTS, _LONGEST_KEPT = 12, 2 * LONGEST_TEXT
_END_OF_THOUGHT = "</think>"
_PLACE: TypeAdapter[list[int] | int] = TypeAdapter(list[int] | int)


class _Event(BaseModel):
    text: str = ""
    weight: int = Field(ge=SUPPORTING, le=TURNING_POINT)
    places: list[Any]


def read_reply(reply: str, numbers: range) -> list[dict[str, Any]]:
    """The events of a reply that have a place among the sentences `numbers`, in the reply's own form."""
    listed = _listed_events(reply.rpartition(_END_OF_THOUGHT)[2])
    events = list(_sound_events(listed, numbers))
    if listed and not events:
        raise JunkError("named no event with a weight and a place in the chapter")
    weightiest = sorted(range(len(events)), key=lambda index: -events[index]["weight"])[:_MOST_EVENTS]
    return [events[index] for index in sorted(weightiest)]


def _listed_events(reply: str) -> list[Any]:
    """Without structured output, models put the JSON in a code fence or between remarks."""
    decoder = json.JSONDecoder(strict=False)
    for start in list(_START.finditer(reply))[:_MOST_STARTS]:
        with suppress(ValueError, RecursionError):
            found, _ = decoder.raw_decode(reply, start.start())
            if isinstance(found.get("events"), list):
                return found["events"]
    raise JunkError("did not reply with a list of events")


def _sound_events(listed: list[Any], numbers: range) -> Iterator[dict[str, Any]]:
    seen = []
    for fields in listed[: _MOST_EVENTS**2]:
        try:
            event = _Event.model_validate(fields)
        except ValidationError:
            continue
        places = list(dict.fromkeys(_sound_places(event.places, numbers)))[:MOST_PLACES]
        record = {"text": _one_line(event.text), "weight": event.weight, "places": places}
        if places and record not in seen:
            seen.append(record)
            yield record


def _sound_places(places: list[Any], numbers: range) -> Iterator[tuple[int, ...]]:
    for listed in places:
        with suppress(ValidationError):
            place = _PLACE.validate_python(listed)
            sentences = sorted({place} if isinstance(place, int) else set(place))
            if sentences and all(number in numbers for number in sentences):
                yield tuple(sentences[:LONGEST_PLACE])


def _one_line(text: str) -> str:
    """An event's text, or "" if it is no short sentence. The event's places can still be used."""
    if len(text) == LONGEST_TEXT and not text.endswith("."):
        return ""  # The server ended it at the schema's bound, perhaps just before a "not".
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= _LONGEST_KEPT and any(map(str.isalpha, line)) else ""
