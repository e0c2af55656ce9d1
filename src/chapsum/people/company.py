"""The people of one chapter: whom each of its forms stands for there."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR, is_steady, parse
from chapsum.people.identities import Identities
from chapsum.people.lexicon import CALLING, FEMALE, MALE, UNKNOWN
from chapsum.people.mentions import SPEAKER
from chapsum.people.narrators import Narrators
from chapsum.people.standing import is_person, is_stray, short_name
from chapsum.people.usage import NARRATED
from chapsum.people.voices import Voice
from chapsum.text.honorifics import MISS

THE_NARRATOR = "the narrator"
# The probability of "she" that a noun or no sign at all gives.
_FEMALE = {FEMALE: 0.995, MALE: 0.005, UNKNOWN: 0.3}
_SIGNS_POWER, _PRIOR_WEIGHT = 3, 4
_PREVAILS = 0.7
_AT_HAND = 3


@dataclass(frozen=True, eq=False, slots=True)
class Member:
    """Someone in a chapter.

    Attributes:
        key: The form that the cast knows them by.
        name: What a note calls them, or None if they are only "a man" or "her sister".
        female: The probability that they are "she".
        titles: The honorifics that they bear, in lower case.
        speaks: Whether a tag has said so.
    """

    key: str
    name: str | None
    female: float
    titles: frozenset[str] = frozenset()
    speaks: bool = True

    def fits(self, sex: str) -> float:
        """The probability that they are of a sex."""
        return self.female if sex == FEMALE else 1 - self.female


def unnamed(role: str) -> Member:
    """Someone known only as "a man" or "her sister"."""
    return Member(role, None, _FEMALE[parse(role).sex])


class Company:
    """The members of a chapter by their forms. Places and other things are left out."""

    def __init__(
        self, chapter: ScannedChapter, voices: list[Voice], identities: Identities, narrators: Narrators
    ) -> None:
        self._identities, self._ledger = identities, identities.ledger
        self._counts = Counter([mention.form for mention in chapter.mentions])
        for form in [form for form in self._counts if is_stray(self._ledger, form)]:
            del self._counts[form]
        self._named: defaultdict[str, list[str]] = defaultdict(list)
        for form in self._counts:
            if parse(form).words:
                self._named[identities.person(form)].append(form)
        self._pass_on_titles(chapter)
        groups = defaultdict(list, {person: list(forms) for person, forms in self._named.items()})
        for form in self._counts:
            if parse(form).noun:
                groups[self._bearer(form)].append(form)
        persons = {person: self._member(person, forms) for person, forms in groups.items()}
        tellers = {voice: narrators.name(voice) for voice in voices}
        persons.update({person: self._narrator(person) for person in tellers.values()})
        self._narrators = [(voice.span, persons[person]) for voice, person in tellers.items()]
        self.members = {
            form: member for person, forms in groups.items() if (member := persons[person]) for form in forms
        }

    def narrator_at(self, offset: int) -> Member | None:
        """Who "I" is in the narration at an offset."""
        for span, member in self._narrators:
            if span.start <= offset < span.end:
                return member
        return None

    def _pass_on_titles(self, chapter: ScannedChapter) -> None:
        """Away from her elder sister, Elizabeth is the Miss Bennet whom people address."""
        called = Counter([form for forms in chapter.addressed for form in forms if parse(form).rank == MISS])
        for miss in [form for form, count in called.items() if count > 1 and len(parse(form).words) == 1]:
            narrated = Counter([m.form for m in chapter.mentions if not m.spoken])
            sisters = {
                self._identities.person(form)
                for form in self._ledger.by_word[parse(miss).words[0]]
                if parse(form).rank == MISS and parse(form).words[-1:] == parse(miss).words
            }
            counts = {
                one: sum(narrated[form] for form in self._named.get(one, ())) for one in sorted(sisters)
            }
            eldest, present = self._identities.person(miss), max(counts, key=counts.__getitem__)
            if counts[present] > _AT_HAND * (1 + counts[eldest]):
                self._named[eldest].remove(miss)
                self._named[present].append(miss)
                if not self._named[eldest]:
                    del self._named[eldest]

    def _bearer(self, role: str) -> str:
        """Here "the count" is the one count whom the chapter names, whoever it is elsewhere."""
        if not is_steady(role):
            return _definite(role)
        parts, person = parse(role), self._identities.person(role)
        holders: Counter[str] = Counter()
        if parts.role.kind == CALLING:
            for form in self._ledger.by_title.get(parts.noun, ()):
                if form in self._counts:
                    holder = self._identities.person(form)
                    holders[holder] = sum(map(self._counts.__getitem__, self._named[holder]))
        # One who is known only as "the General" is not some general who is named in passing.
        is_own = not role.islower() and not parse(person).words
        if holders and person not in holders and not is_own:
            [(holder, count)] = holders.most_common(1)
            if count >= _PREVAILS * holders.total():
                return holder
        is_absent = role.islower() and parse(person).words and person not in self._named
        return role if is_absent else person

    def _member(self, person: str, forms: list[str]) -> Member | None:
        ledger = self._ledger
        if person.islower() and not ledger.count(forms, SPEAKER):
            return unnamed(person)
        known = forms if person.islower() else self._identities.forms(person)
        if not is_person(ledger, known):
            return unnamed(person) if parse(person).noun else None
        # A name that this chapter's narration uses is the one that its reader knows.
        used = [
            form
            for form in forms
            if form in known and parse(form).words and ledger.usages[form].uses[NARRATED]
        ]
        return self._described(person, short_name(ledger, used or known), known)

    def _narrator(self, person: str) -> Member:
        if person == NARRATOR:
            return Member(NARRATOR, THE_NARRATOR, _FEMALE[UNKNOWN])
        forms = self._identities.forms(person)
        return replace(self._described(person, short_name(self._ledger, forms), forms), speaks=True)

    def _described(self, person: str, name: str, forms: list[str]) -> Member:
        male, female = (signs**_SIGNS_POWER for signs in self._ledger.signs_of_sex(forms))
        share = (female + _PRIOR_WEIGHT * _FEMALE[UNKNOWN]) / (male + female + _PRIOR_WEIGHT)
        titles = frozenset([parse(form).title.lower() for form in forms])
        speaks = self._ledger.count(forms, SPEAKER) > 0
        return Member(person, name, min(max(share, _FEMALE[MALE]), _FEMALE[FEMALE]), titles, speaks)


@lru_cache(maxsize=2**12)
def _definite(role: str) -> str:
    """One who comes in as "a man" goes on as "the man"."""
    determiner, _, rest = role.partition(" ")
    return f"the {rest}" if determiner in ("a", "this", "that") else role
