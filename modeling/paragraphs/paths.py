"""The paragraph extractors of Mitra, Singhal and Buckley (1997).

A path is an order of all the paragraphs, best first, so that a share and a budget of words cut it alike.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import ceil

from chapsum.errors import InputError
from chapsum.modeling.paragraphs.map import ParagraphMap
from chapsum.modeling.selection import Summary, select

_INTRODUCTION_REACH = 1 / 5


def introduction(chart: ParagraphMap) -> int:
    """The first paragraph that is linked to a fifth of the map, or else the first on the map."""
    linked = [paragraph for paragraph, neighbours in enumerate(chart.neighbours) if neighbours]
    enough = _INTRODUCTION_REACH * len(linked)
    return next((p for p in linked if len(chart.neighbours[p]) >= enough), min(linked, default=0))


def _bushiest_first(chart: ParagraphMap, among: Iterable[int]) -> list[int]:
    return sorted(among, key=lambda p: (-len(chart.neighbours[p]), -sum(chart.neighbours[p].values()), p))


def _bushy(chart: ParagraphMap) -> list[int]:
    start = introduction(chart)
    others = _bushiest_first(chart, (p for p in range(len(chart.paragraphs)) if p != start))
    return [start, *sorted(others, key=lambda p: (not chart.neighbours[p], p < start))]


def _depth_first(chart: ParagraphMap) -> Iterator[int]:
    used = set()
    for paragraph in _bushy(chart):
        while paragraph not in used:
            used.add(paragraph)
            yield paragraph
            ahead = {p: s for p, s in chart.neighbours[paragraph].items() if p > paragraph and p not in used}
            paragraph = max(sorted(ahead), key=ahead.__getitem__, default=paragraph)


def _segmented_bushy(chart: ParagraphMap) -> list[int]:
    return _in_proportion(chart, [_bushiest_first(chart, segment) for segment in chart.segments])


def _augmented_bushy(chart: ParagraphMap) -> list[int]:
    start = introduction(chart)
    queues = [[segment[0], *_bushiest_first(chart, segment[1:])] for segment in chart.segments]
    return [start, *(p for p in _in_proportion(chart, queues) if p != start)]


def _in_proportion(chart: ParagraphMap, queues: list[list[int]]) -> list[int]:
    """One paragraph of each segment, longest first; then more by length, as Sainte-Laguë gives seats."""
    turns = {
        paragraph: (rank > 0, abs(2 * rank - 1) / len(queue), -len(chart.neighbours[paragraph]), paragraph)
        for queue in queues
        for rank, paragraph in enumerate(queue)
    }
    return sorted(turns, key=turns.__getitem__)


def _lead(chart: ParagraphMap) -> range:
    return range(len(chart.paragraphs))


def _random(chart: ParagraphMap) -> list[int]:
    # The paper gives its random extracts the introduction too, so that the paths gain nothing by it.
    start = introduction(chart)
    others = [p for p in range(len(chart.paragraphs)) if p != start]
    random.Random(len(others)).shuffle(others)
    return [start, *others]


_PATHS: dict[str, Callable[[ParagraphMap], Iterable[int]]] = {
    "bushy": _bushy,
    "depth-first": _depth_first,
    "segmented-bushy": _segmented_bushy,
    "augmented-bushy": _augmented_bushy,
    "lead-paragraphs": _lead,
    "random-paragraphs": _random,
}
PATHS = tuple(_PATHS)


@dataclass(frozen=True)
class ParagraphExtractor:
    """Whole paragraphs along one of `PATHS`: a share of them, or as many as reach a budget of words."""

    name: str
    share: float = 0.2

    def __post_init__(self) -> None:
        if self.name not in PATHS:
            raise InputError(f"unknown path {self.name!r}; choose from {', '.join(PATHS)}")
        if not 0 < self.share <= 1:
            raise InputError(f"the share of paragraphs must be above 0 and at most 1, not {self.share}")

    def rank(self, chart: ParagraphMap) -> list[int]:
        """The indices of all the map's paragraphs, in the order in which the path takes them."""
        return list(_PATHS[self.name](chart)) if chart.paragraphs else []

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Extract paragraphs until `words` is reached; without a budget, the share of paragraphs."""
        chart = ParagraphMap.of(text)
        best_first = [chart.paragraphs[paragraph] for paragraph in self.rank(chart)]
        if words is not None:
            return select(text, best_first, words)
        # Rounded first, since 0.28 * 25 is a hair over 7 in floating point.
        return Summary.from_spans(text, best_first[: max(1, ceil(round(self.share * len(best_first), 9)))])
