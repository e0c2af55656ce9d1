"""How far two labellings of the same chapters agree. Anchors are enough for this, so it needs no book."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from chapsum.dataset_builder.events.anchors import Anchor, AnchoredChapter
from chapsum.errors import InputError
from chapsum.metrics.scores.events import LEAST_WEIGHTS

_LARGEST_PLACE = 3


class Told(BaseModel):
    """What an extract tells of a labelling's events, and its share of the chapters' letters, in percent."""

    length: float
    events: dict[str, float | None]


class Labelling(BaseModel):
    """One of the two labellings. Shares are in percent, for the weights or the place sizes 1, 2 and 3.

    `told_by` holds extracts made from the other labelling: `all_places`, `first_places` (one place for each
    event), and as a control `lead`, the chapter's opening at the length of `first_places`.
    """

    events: int
    events_per_chapter: float
    places_per_event: float
    weights: list[float]
    place_sizes: list[float]
    told_by: dict[str, Told]


class Agreement(BaseModel):
    """Two labellings, on the chapters that both have."""

    chapters: int
    first: Labelling
    second: Labelling


def compare(first: Sequence[AnchoredChapter], second: Sequence[AnchoredChapter]) -> Agreement:
    """Compare the chapters that have the same id in both. They must have been labelled on the same text."""
    others = {chapter.id: chapter for chapter in second if chapter.labelled}
    pairs = [(chapter, others[chapter.id]) for chapter in first if chapter.id in others and chapter.labelled]
    if not pairs:
        raise InputError("the two labellings have no chapter in common")
    for one, other in pairs:
        if one.checksum != other.checksum:
            raise InputError(f"{one.id}: the two labellings were made on different texts of this chapter")
    return Agreement(
        chapters=len(pairs),
        first=_describe(pairs),
        second=_describe([(other, one) for one, other in pairs]),
    )


def _describe(pairs: list[tuple[AnchoredChapter, AnchoredChapter]]) -> Labelling:
    own = [chapter for chapter, _ in pairs]
    events = [event for chapter in own for event in chapter.events]
    sizes = [min(len(place), _LARGEST_PLACE) for event in events for place in event.places]
    first_places = [_letters(other, most_places=1) for _, other in pairs]
    extracts = {
        "all_places": [_letters(other) for _, other in pairs],
        "first_places": first_places,
        "lead": [set(range(len(extract))) for extract in first_places],
    }
    return Labelling(
        events=len(events),
        events_per_chapter=round(len(events) / len(own), 1),
        places_per_event=round(len(sizes) / len(events), 1),
        weights=_shares([event.weight for event in events]),
        place_sizes=_shares(sizes),
        told_by={name: _told(own, chosen) for name, chosen in extracts.items()},
    )


def _letters(chapter: AnchoredChapter, most_places: int | None = None) -> set[int]:
    """The positions of the letters in a labelling's places."""
    indices = {index for event in chapter.events for place in event.places[:most_places] for index in place}
    return {position for index in indices for position in _positions(chapter.anchors[index])}


def _positions(anchor: Anchor) -> range:
    return range(anchor.start, anchor.end)


def _told(chapters: list[AnchoredChapter], extracts: list[set[int]]) -> Told:
    """An extract tells an event if it has every sentence of one of its places, whole."""
    hits: list[tuple[int, bool]] = []
    for chapter, extract in zip(chapters, extracts, strict=True):
        held = {index for index in chapter.labelled if extract.issuperset(_positions(chapter.anchors[index]))}
        hits += [(e.weight, any(map(held.issuperset, e.places))) for e in chapter.events if e.places]
    groups = {name: [hit for weight, hit in hits if weight >= least] for name, least in LEAST_WEIGHTS.items()}
    return Told(
        length=_percent(sum(map(len, extracts)), sum(chapter.length for chapter in chapters)),
        events={name: _percent(sum(group), len(group)) if group else None for name, group in groups.items()},
    )


def _shares(values: list[int]) -> list[float]:
    counts = Counter(values)
    return [_percent(counts[value], len(values)) for value in (1, 2, 3)]


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1)
