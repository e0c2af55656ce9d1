"""Signs that two names of one family belong to two people, or to one."""

from collections import Counter
from collections.abc import Collection

from chapsum.people.mentions import SPEAKER
from chapsum.people.usage import Ledger

LEAST_CALLS = 2
_CLAUSES_OF_ONE_PERSON = 0.05
_CALLS_MISSED = 8
_OFTEN_NEAR = 8
_MAJORITY = 0.6


def are_two(ledger: Ledger, some: Collection[str], others: Collection[str]) -> bool:
    """Whether the bearers of some forms talk to those of others, or are often named in one breath."""
    if ledger.conversations(some, others) > 1:
        return True
    clauses = ledger.side_by_side(some, others)
    return clauses > 1 and clauses > 1 + _CLAUSES_OF_ONE_PERSON * ledger.overlap(some, others)


def alternate(ledger: Ledger, some: Collection[str], others: Collection[str]) -> bool:
    """Whether forms often follow each other, and yet never share a clause or a conversation."""
    apart = ledger.side_by_side(some, others) + ledger.conversations(some, others)
    return not apart and ledger.near(some, others) >= _OFTEN_NEAR


def answer_alike(ledger: Ledger, some: Collection[str], others: Collection[str]) -> bool:
    """Whether one who speaks under some forms is called by others, or the other way round."""
    return ledger.calls(some, others) + ledger.calls(others, some) >= LEAST_CALLS


def never_answers(ledger: Ledger, speaker: str, given: Collection[str]) -> bool:
    """Whether a speaker is never called by a given name, though its bearer is at every other speech."""
    rate = ledger.calls(given, given) / max(1, ledger.count(given, SPEAKER))
    return rate * ledger.count([speaker], SPEAKER) >= _CALLS_MISSED and not ledger.calls([speaker], given)


def clear_winner(votes: Counter[str], least: float) -> str | None:
    """The one with a clear majority and at least some votes."""
    for best, count in votes.most_common(1):
        if count >= max(least, _MAJORITY * votes.total()):
            return best
    return None
