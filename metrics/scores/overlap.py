"""How far an extract overlaps with people's extracts (Mitra, Singhal and Buckley, 1997, section 4)."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import permutations
from statistics import fmean

from chapsum.errors import InputError

Scores = dict[str, float | None]


def extract_overlap(extract: Iterable[Hashable], people: Iterable[Iterable[Hashable]]) -> Scores:
    """The paper's four measures and the overlap of the people themselves, each from 0 to 1.

    An extract is a set of paragraph ids. `intersection` is None if the people have no paragraph in common.
    """
    chosen, manual = set(extract), [set(person) for person in people]
    if len(manual) < 2:
        raise InputError(f"a text needs the extracts of at least two people, not {len(manual)}")
    overlaps = [_covered(person, by=chosen) for person in manual]
    common = set.intersection(*manual)
    return {
        "optimistic": max(overlaps),
        "pessimistic": min(overlaps),
        "intersection": _covered(common, by=chosen) if common else None,
        "union": _covered(chosen, by=set.union(*manual)),
        "human": fmean(_covered(one, by=other) for one, other in permutations(manual, 2)),
    }


def mean_overlap(scores: Sequence[Scores]) -> Scores:
    """Each measure's mean over the texts that have it."""
    columns = {name: [value for row in scores if (value := row[name]) is not None] for name in scores[0]}
    return {name: fmean(column) if column else None for name, column in columns.items()}


def _covered(paragraphs: set[Hashable], by: set[Hashable]) -> float:
    return len(paragraphs & by) / len(paragraphs) if paragraphs else 0.0
