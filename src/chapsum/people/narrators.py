"""Who "I" is, in each stretch of a story that is told in the first person."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from chapsum.people.forms import NARRATOR, parse
from chapsum.people.identities import Identities
from chapsum.people.voices import Voice

_OWN_ACCOUNT = re.compile(r"journal|diary|narrative|statement|confession", re.IGNORECASE)
_FRAME = re.compile(r"letter|preface|prologue|introduct|foreword", re.IGNORECASE)
_CHAPTERS_BACK = 3
_LEAST_VOTES = 8
_VOTES_PER_SPEECH = 0.25
_SELVES_PER_OWN_NAME = 25
_SEEN_FROM_OUTSIDE = 2


class Narrators:
    """Names the voices. A narrator is called by a name that the narration itself does not use."""

    def __init__(self, voices: list[Voice], identities: Identities) -> None:
        self._voices, self._identities = voices, identities

    def name(self, voice: Voice) -> str:
        """The person who tells a stretch, or NARRATOR if that is not known."""
        if voice.writer:
            writer = self._identities.person(voice.writer)
            if _OWN_ACCOUNT.search(voice.heading) or not self._is_seen_from_outside(writer, voice):
                return writer
        if voice.headed:
            return NARRATOR
        # A name hardly reaches back before the first sign of it, since a story may open with a frame.
        reach = 0 if _FRAME.search(voice.heading) else _CHAPTERS_BACK
        known = [c for c in self._candidates[_account(voice)] if c.since <= voice.chapter + reach]
        # Nor does the writer of the frame tell the story within it.
        if reach:
            known = [c for c in known if not all(_FRAME.search(own.heading) for own in c.voices)]
        inside = [c for c in known if not self._is_seen_from_outside(c.person, voice)]
        if not inside:
            return NARRATOR
        best, *rivals = inside
        for other in known:
            # Two names of one narrator, such as a given name and a surname, stand or fall together.
            if other not in inside and 2 * len(set(other.voices) & set(best.voices)) > len(other.voices):
                return NARRATOR
        if voice not in best.voices and any(
            voice in rival.voices and not set(rival.voices) & set(best.voices) for rival in rivals
        ):
            return NARRATOR
        return best.person

    @cached_property
    def _candidates(self) -> dict[str, list["_Candidate"]]:
        accounts = defaultdict(list)
        for voice in self._voices:
            accounts[_account(voice)].append(voice)
        return {account: self._tellers(voices) for account, voices in accounts.items()}

    def _tellers(self, account: list[Voice]) -> list["_Candidate"]:
        """Those who narrate somewhere in an account by all the signs, the likeliest first."""
        signs: defaultdict[str, Counter[Voice]] = defaultdict(Counter)
        for voice in account:
            for form, votes in voice.votes.items():
                signs[self._identities.person(form)][voice] += votes
        candidates = []
        for person, counts in signs.items():
            if counts.total() < _LEAST_VOTES or not parse(person).words:
                continue
            outside = {voice for voice in account if self._is_seen_from_outside(person, voice)}
            voices = [voice for voice in counts if voice not in outside]
            votes = sum(counts[voice] for voice in voices)
            told = any(voice.own_name is not None or voice.writer for voice in voices)
            speeches = sum(voice.speaks for voice in account if voice not in outside)
            enough = votes >= max(_LEAST_VOTES, 0 if told else _VOTES_PER_SPEECH * speeches)
            # One word in answer to "I asked" may be anything.
            is_usual = told or self._identities.ledger.count(self._identities.forms(person)) > 1
            if enough and is_usual and len(voices) > sum(not voice.headed for voice in outside):
                candidates.append(_Candidate(person, votes, voices, voices[0].chapter))
        return sorted(candidates, key=lambda candidate: -candidate.votes)

    def _is_seen_from_outside(self, person: str, voice: Voice) -> bool:
        narrated = sum(voice.narrated.get(form, 0) for form in self._identities.forms(person))
        return narrated > max(_SEEN_FROM_OUTSIDE, voice.count / _SELVES_PER_OWN_NAME)


def _account(voice: Voice) -> str:
    """The part that holds a stretch, if it is one such as "Second Narrative" that has its own teller."""
    part = voice.heading.rpartition(", ")[0]
    return part if not voice.headed and _OWN_ACCOUNT.search(part) else ""


class _Candidate(NamedTuple):
    person: str
    votes: int
    voices: list[Voice]
    since: int
