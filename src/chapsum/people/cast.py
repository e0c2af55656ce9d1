"""The cast: the people in order of importance, each with the sentences that say who they are."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence

from chapsum.people.company import THE_NARRATOR
from chapsum.people.forms import NARRATOR, is_steady, parse
from chapsum.people.identities import Identities
from chapsum.people.mentions import SPEAKER
from chapsum.people.narrators import Narrators
from chapsum.people.portraits import Portraits
from chapsum.people.records import Person
from chapsum.people.standing import aliases, full_name, is_person
from chapsum.people.usage import NARRATED
from chapsum.people.voices import Voice
from chapsum.text.words import fold

_FORMS_PER_PERSON = 8
_FEWEST_FORMS = 200


class Cast:
    """The people of the chapters read. Holds until the next chapter."""

    def __init__(
        self,
        portraits: Portraits,
        voices: Sequence[list[Voice]],
        identities: Identities,
        narrators: Narrators,
    ) -> None:
        self._portraits, self._identities, self._usages = portraits, identities, identities.ledger.usages
        self._names: dict[str, str] = {}
        self._told: defaultdict[str, list[tuple[int, Voice]]] = defaultdict(list)
        for number, own in enumerate(voices, 1):
            for voice in own:
                self._told[narrators.name(voice)].append((number, voice))
        unnamed = self._told.pop(NARRATOR, [])
        if sum(voice.speaks for _, voice in unnamed if not voice.headed) >= 3 and len(unnamed) > sum(
            map(len, self._told.values())
        ):
            self._told[NARRATOR] = unnamed

    def leading(self, most: int) -> list[Person]:
        """The most important people, in order."""
        steady = [form for form in self._usages if is_steady(form)]
        common = heapq.nlargest(
            max(_FEWEST_FORMS, _FORMS_PER_PERSON * most), steady, key=lambda form: self._usages[form].count
        )
        groups: defaultdict[str, list[str]] = defaultdict(list, {person: [] for person in self._told})
        for form in common:
            groups[self._identities.person(form)].append(form)
        return self._ranked(
            {p: forms for p, forms in groups.items() if not self._identities.is_shared_title(p)}, most
        )

    def find(self, name: str) -> list[Person]:
        """Those who go by a name, or else those who have all its words among their names."""
        wanted = _words(name)
        if wanted == _words(THE_NARRATOR):
            return self._ranked({person: self._forms(person) for person in self._told}, len(self._told))
        exact = [form for form in self._usages if is_steady(form) and _words(form) == wanted]
        partly = [form for form in self._usages if is_steady(form) and _words(form) & wanted]
        found = []
        for forms in (exact, partly):
            persons = dict.fromkeys(map(self._identities.person, forms))
            groups = {person: self._forms(person) for person in persons}
            groups = {p: own for p, own in groups.items() if wanted <= frozenset().union(*map(_words, own))}
            found = self._ranked(groups, len(groups))
            if found:
                break
        return found

    def name(self, person: str) -> str:
        """What the cast calls someone."""
        if person not in self._names:
            forms = self._forms(person)
            self._names[person] = full_name(self._identities.ledger, forms) if forms else THE_NARRATOR
        return self._names[person]

    def _forms(self, person: str) -> list[str]:
        return [] if person == NARRATOR else self._identities.forms(person)

    def _ranked(self, groups: dict[str, list[str]], most: int) -> list[Person]:
        people = [
            p for p, forms in groups.items() if p in self._told or is_person(self._identities.ledger, forms)
        ]
        people.sort(key=lambda person: (-self._importance(person, groups[person]), person))
        return [self._person(person) for person in people[:most]]

    def _importance(self, person: str, forms: list[str]) -> float:
        count = self._identities.ledger.count
        weight = 0.0
        for form in forms:
            own = count([form]) + 2 * count([form], SPEAKER) + count([form], NARRATED) / 2
            weight += own * (0.4 if form.islower() else 1)
        return weight + sum(voice.count / 2 + 2 * voice.speaks for _, voice in self._told.get(person, ()))

    def _person(self, person: str) -> Person:
        forms = self._forms(person)
        told = self._told.get(person, [])
        mentions: Counter[int] = Counter()
        for form in forms:
            mentions.update(self._usages[form].chapters)
        for number, voice in told:
            mentions[number] += voice.count
        name = self.name(person)
        others = aliases(self._identities.ledger, forms, name)
        # "The doctor" of one page may be another doctor, so sentences are found by name where there is one.
        named = [
            form for form in forms if not form.islower() and (parse(form).words or parse(form).determiner)
        ]
        about, line = self._portraits.of([self._usages[form] for form in named or forms], told)
        return Person(name, others, dict(sorted(mentions.items())), about, line, bool(told))


def _words(name: str) -> frozenset[str]:
    return frozenset(fold(word) for word in name.split()) - {"the", ""}
