"""Signs that two names of one family belong to two people, or to one."""

from collections.abc import Collection

from chapsum.people.mentions import SPEAKER
from chapsum.people.usage import Ledger

LEAST_CALLS = 2
_CLAUSES_OF_ONE_PERSON = 0.05
_CALLS_MISSED = 8


def are_two(ledger: Ledger, some: Collection[str], others: Collection[str]) -> bool:
    """Whether the bearers of some forms talk to those of others, or are often named in one breath."""
    fewer = min(ledger.count(some), ledger.count(others))
    return (
        ledger.conversations(some, others) > 1
        or ledger.side_by_side(some, others) > 1 + _CLAUSES_OF_ONE_PERSON * fewer
    )


def answer_alike(ledger: Ledger, some: Collection[str], others: Collection[str]) -> bool:
    """Whether one who speaks under some forms is called by others, or the other way round."""
    return ledger.calls(some, others) + ledger.calls(others, some) >= LEAST_CALLS


def never_answers(ledger: Ledger, speaker: str, given: Collection[str]) -> bool:
    """Whether a speaker is never called by a given name, though its bearer is at every other speech."""
    rate = ledger.calls(given, given) / max(1, ledger.count(given, SPEAKER))
    return rate * ledger.count([speaker], SPEAKER) >= _CALLS_MISSED and not ledger.calls([speaker], given)
