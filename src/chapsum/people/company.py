"""The people of one chapter: whom each of its forms stands for there."""

from collections import Counter, defaultdict
from typing import NamedTuple

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR, is_steady, parse
from chapsum.people.identities import Identities
from chapsum.people.lexicon import CALLING, FEMALE, MALE
from chapsum.people.narrators import Narrators, Voice
from chapsum.people.standing import is_person, short_name

THE_NARRATOR = "the narrator"
_PRIOR_FEMALE = 0.3
_CERTAINTY = 0.995
_PREVAILS = 0.7


class Member(NamedTuple):
    """Someone in a chapter.

    Attributes:
        key: Tells them from the others.
        name: What a note calls them, or None if they are only "a man" or "her sister".
        female: The probability that they are "she".
        titles: The honorifics that they bear, in lower case.
    """

    key: str
    name: str | None
    female: float
    titles: frozenset[str] = frozenset()

    def fits(self, sex: str) -> float:
        """The probability that they are of a sex, or 1 if no sex is given."""
        return {FEMALE: self.female, MALE: 1 - self.female}.get(sex, 1)


class Company:
    """The members of a chapter by their forms. Places and other things are left out."""

    def __init__(
        self, chapter: ScannedChapter, voices: list[Voice], identities: Identities, narrators: Narrators
    ) -> None:
        self._identities = identities
        self.counts = Counter(mention.form for mention in chapter.mentions)
        self.members: dict[str, Member] = {}
        self._voices = [(voice, narrators.name(voice)) for voice in voices]
        groups: defaultdict[str, list[str]] = defaultdict(list)
        for form in self.counts:
            if parse(form).words:
                groups[identities.person(form)].append(form)
        named = {person: list(forms) for person, forms in groups.items()}
        for form in self.counts:
            if parse(form).noun:
                groups[self._bearer(form, named)].append(form)
        self._persons: dict[str, Member] = {}
        for person, forms in groups.items():
            if member := self._member(person, forms):
                self._persons[person] = member
                self.members.update(dict.fromkeys(forms, member))
        self._narrators = [(voice.span, self._narrator(person)) for voice, person in self._voices]

    def narrator_at(self, offset: int) -> Member | None:
        """Who "I" is in the narration at an offset."""
        return next((member for span, member in self._narrators if span.start <= offset < span.end), None)

    def _bearer(self, role: str, named: dict[str, list[str]]) -> str:
        """Here "the count" is the one count whom the chapter names, whoever it is elsewhere."""
        parts = parse(role)
        if not is_steady(role):
            return "the " + role.partition(" ")[2] if parts.determiner in ("a", "this", "that") else role
        holders = Counter(
            {
                person: sum(self.counts[form] for form in forms)
                for person, forms in named.items()
                if any(parse(form).title.lower() == parts.noun for form in (person, *forms))
            }
        )
        person = self._identities.person(role)
        if holders and parts.role.kind == CALLING and person not in holders:
            [(holder, count)] = holders.most_common(1)
            if count >= _PREVAILS * holders.total() and (role.islower() or parse(person).is_proper):
                return holder
        if person in named or not role.islower() or not parse(person).is_proper:
            return person
        return role

    def _member(self, person: str, forms: list[str]) -> Member | None:
        identities = self._identities
        known = forms
        if person in identities.ledger.usages and not person.islower():
            known = list(dict.fromkeys([*forms, *identities.forms(person)]))
        parts = parse(person)
        is_someone = is_person(identities.ledger, known)
        if not is_someone and not parts.noun:
            return None
        male, female = identities.ledger.signs_of_sex(known)
        share = (female**2 + _PRIOR_FEMALE * 2) / (male**2 + female**2 + 2)
        name = None
        if is_someone:
            narrated = [
                form
                for form in forms
                if parse(form).is_proper and identities.ledger.usages[form].uses["narrated"]
            ]
            name = short_name(
                identities.ledger,
                narrated + [form for form in forms if parse(form).determiner and parse(form).words] or known,
            )
        titles = frozenset(parse(form).title.lower() for form in known)
        return Member(person, name, min(max(share, 1 - _CERTAINTY), _CERTAINTY), titles)

    def _narrator(self, person: str) -> Member:
        if person == NARRATOR:
            return Member(NARRATOR, THE_NARRATOR, 0.5)
        forms = self._identities.forms(person)
        member = self._persons.get(person) or self._member(person, forms) or Member(person, None, 0.5)
        member = member._replace(name=short_name(self._identities.ledger, forms))
        self.members.update({form: member for form in forms if form in self.counts})
        return member
