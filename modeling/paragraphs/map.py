"""The text relationship map of Mitra, Singhal and Buckley (1997): paragraphs, linked by their words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, hypot, log
from typing import NamedTuple

import numpy as np

from chapsum.text.segments import paragraphs
from chapsum.text.spans import Span
from chapsum.text.words import content_stems

_LINKS_PER_PARAGRAPH = 1.5
_SIMILARITY_FLOOR = 0.05
_NEIGHBOURHOOD = 5  # Only links this short hold a segment together.


class ParagraphLink(NamedTuple):
    """Two paragraphs by index, the earlier first, and the cosine of their tf-idf vectors."""

    first: int
    second: int
    similarity: float


@dataclass(frozen=True)
class ParagraphMap:
    """The paragraphs of a text and the strongest links between them."""

    paragraphs: Sequence[Span]
    links: Sequence[tuple[int, int, float]]

    @classmethod
    def of(cls, text: str) -> "ParagraphMap":
        """Draw the map of a chapter."""
        spans = paragraphs(text)
        return cls(spans, _strongest_links(_vectors([span.of(text) for span in spans])))

    @cached_property
    def neighbours(self) -> list[dict[int, float]]:
        """For each paragraph, the paragraphs that it is linked to, and how similar they are."""
        neighbours: list[dict[int, float]] = [{} for _ in self.paragraphs]
        for first, second, similarity in self.links:
            neighbours[first][second] = neighbours[second][first] = similarity
        return neighbours

    @cached_property
    def segments(self) -> list[range]:
        """Runs of paragraphs that few short links leave. An unlinked paragraph joins the run before it."""
        count = len(self.paragraphs)
        linked = [paragraph for paragraph in range(count) if self.neighbours[paragraph]]
        crossings = Counter(
            gap
            for first, second, _ in self.links
            if second - first <= _NEIGHBOURHOOD
            for gap in range(first + 1, second + 1)
        )
        cuts = {0, count}
        for gap in sorted(linked[1:], key=crossings.__getitem__):
            crowded = not cuts.isdisjoint(range(gap - _NEIGHBOURHOOD + 1, gap + _NEIGHBOURHOOD))
            if not crossings[gap] or (crossings[gap] <= _NEIGHBOURHOOD / 2 and not crowded):
                cuts.add(gap)
        return [range(*pair) for pair in pairwise(sorted(cuts))]


def _vectors(texts: list[str]) -> list[dict[str, float]]:
    """Unit vectors of log term frequency times inverse paragraph frequency."""
    counts = [Counter(content_stems(text)) for text in texts]
    spread = Counter(stem for count in counts for stem in count)
    vectors = []
    for count in counts:
        weights = {stem: (1 + log(n)) * log((len(texts) + 1) / spread[stem]) for stem, n in count.items()}
        length = hypot(*weights.values())
        vectors.append({stem: weight / length for stem, weight in weights.items()})
    return vectors


def _similarities(vectors: list[dict[str, float]]) -> Iterator[np.ndarray]:
    """Each paragraph's cosines with those before it, a row at a time, so that memory stays linear."""
    holders, weights = defaultdict(list), defaultdict(list)
    for paragraph, vector in enumerate(vectors):
        for stem, weight in vector.items():
            holders[stem].append(paragraph)
            weights[stem].append(weight)
    index = {stem: (np.array(holders[stem]), np.array(weights[stem])) for stem in holders}
    seen: Counter[str] = Counter()
    for paragraph, vector in enumerate(vectors):
        row = np.zeros(paragraph)
        for stem, weight in vector.items():
            others, theirs = index[stem]
            row[others[: seen[stem]]] += weight * theirs[: seen[stem]]
        seen.update(vector.keys())
        yield row.round(9)  # Equal cosines must tie on every machine.


def _strongest_links(vectors: list[dict[str, float]]) -> list[ParagraphLink]:
    most = ceil(_LINKS_PER_PARAGRAPH * len(vectors))
    linked = np.zeros(len(vectors), dtype=bool)
    links: list[ParagraphLink] = []
    weakest = 0.0
    for second, row in enumerate(_similarities(vectors)):
        similar = np.flatnonzero(row >= _SIMILARITY_FLOOR)
        linked[similar] = True
        linked[second] = similar.size > 0
        links += [ParagraphLink(int(i), second, float(row[i])) for i in similar[row[similar] > weakest]]
        if len(links) > 2 * most:
            links = _strongest(links, most)
            weakest = links[-1].similarity
    return sorted(_strongest(links, ceil(_LINKS_PER_PARAGRAPH * linked.sum())))


def _strongest(links: list[ParagraphLink], count: int) -> list[ParagraphLink]:
    return sorted(links, key=lambda link: (-link.similarity, link.second, link.first))[:count]
