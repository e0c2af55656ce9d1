"""Content units split from reference summaries, and sampled as in LitePyramid (Shapira et al., 2019)."""

import random
import re
from collections.abc import Sequence
from itertools import zip_longest

from chapsum.text.segments import split_sentences
from chapsum.text.words import STOP_WORDS, content_stems, count_words, tokenize

SHORTEST_UNIT, LONGEST_UNIT = 4, 20

_SUBJECT = r"(?:he|she|they|it|there|(?:M[rs]s?\. )?[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?)"
_VERB = r"(?:[a-z]+(?:s|ed)|are|were|have|had|will|would|can|cannot|could|must)\b"
_CLAUSE_BREAK = re.compile(rf"; (?:(?:and|but|however,) )?|, (?:and|but|so|yet) (?={_SUBJECT} {_VERB})")
_POINTS_BACK = frozenset({"he", "she", "they", "it", "his", "her", "their", "him", "them", "this", "these"})
_PRONOUN_AFTER_OPENING = re.compile(r"([^,]+), (?:(?:however|though|then), )?(?:he|she|they)\b")
_NAME_WITHIN = re.compile(r"\s[A-Z][\w-]*+(?!['’]s)")


def split_units(reference: str) -> list[str]:
    """The statements of a reference: its sentences, parted where a new clause has its own subject."""
    return [clause for sentence in split_sentences(reference) for clause in _clauses(sentence)]


def sample_units(references: Sequence[str], count: int = 10, seed: int | str = 0) -> list[str]:
    """Draw up to `count` units, evenly from the references. The same arguments give the same units.

    Statements of 4 to 20 words that name their subject come first; the others only fill up the count.
    """
    generator = random.Random(seed)
    pools = [split_units(reference) for reference in references]
    shuffled = [sorted(generator.sample(pool, len(pool)), key=_faults) for pool in pools]
    in_turn = [unit for turn in zip_longest(*shuffled) for unit in turn if unit]
    distinct: dict[frozenset[str], str] = {}
    for unit in sorted(in_turn, key=_faults):
        distinct.setdefault(frozenset(content_stems(unit) or [unit]), unit)
    return list(distinct.values())[:count]


def needs_context(unit: str) -> bool:
    """Whether the statement's subject is named only before it, as in "He refuses" or "Later, he refuses"."""
    opening = _PRONOUN_AFTER_OPENING.match(unit)
    return _points_back(unit) or bool(opening and not _NAME_WITHIN.search(opening[1]))


def _points_back(unit: str) -> bool:
    """Whether a pronoun opens the statement. Stored scores depend on the samples that this orders."""
    subject = next((word for word in tokenize(unit) if word in _POINTS_BACK or word not in STOP_WORDS), None)
    return subject is None or subject in _POINTS_BACK


def _clauses(sentence: str) -> list[str]:
    clauses = _CLAUSE_BREAK.split(sentence)
    if len(clauses) == 1 or any(count_words(clause) < SHORTEST_UNIT for clause in clauses):
        return [sentence]
    finished = [*(f"{clause}." for clause in clauses[:-1]), clauses[-1]]
    return [clause[0].upper() + clause[1:] for clause in finished]


def _faults(unit: str) -> int:
    """How many things keep a unit from being a short statement that can be judged alone."""
    is_short = SHORTEST_UNIT <= count_words(unit) <= LONGEST_UNIT
    return _points_back(unit) + (not is_short) + 2 * (not unit.endswith("."))
