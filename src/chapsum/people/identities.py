"""Whom each form stands for, going by how it is used: "the Professor" is Van Helsing, "Lizzy" Elizabeth."""

from collections import Counter
from collections.abc import Mapping

from chapsum.people.forms import Form, is_steady, parse
from chapsum.people.given_names import FAMILIAR_FORMS, SHORTEST_STEM, are_one_given_name, sex_of_given_name
from chapsum.people.lexicon import CALLING, FEMALE, GENERIC, MALE, ROLES, common_words
from chapsum.people.mentions import ADDRESSED, SPEAKER
from chapsum.people.names import Names
from chapsum.people.relatives import LEAST_CALLS, are_two, clear_winner, never_answers
from chapsum.people.standing import is_person, proper_names
from chapsum.people.usage import NARRATED, Ledger
from chapsum.text.honorifics import MISS

_LEAST_VOTES = 3
_LEAST_VOTES_FOR_A_NAME = 4
_APPOSITION_VOTES = 3
_TOGETHER_WITH_A_TITLE, _TOGETHER = 0.3, 0.7
_SELDOM = 1 / 12
_MANY = 8


class Identities:
    """Leads each form to a person, who is known by one of their forms. Holds until the next chapter.

    Forms with the same words share a head. A head that is a role then leads to a name, and a name to a
    commoner one, so that no path comes back to its start.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self._usages = ledger, ledger.usages
        self._names = Names(ledger)
        self._persons: dict[str, str] = {}
        self._groups: dict[str, list[str]] = {}
        self._forms: dict[str, list[str]] = {}

    def person(self, form: str) -> str:
        """Whom a form stands for in the book as a whole."""
        if form not in self._persons:
            other: str | None = self._head(form)
            if other == form and is_steady(form):
                named = bool(proper_names(self.ledger, self._group(form)))
                other = self._of_name(form) if named else self._of_role(form)
            self._persons[form] = self.person(other) if other and other != form else form
        return self._persons[form]

    def forms(self, person: str) -> list[str]:
        """All the forms of a person, the commonest first."""
        if person in self._forms:
            return self._forms[person]
        found, waiting, seen = [], [person], {person}
        while waiting:
            form = waiting.pop()
            if self.person(form) == person:
                found.append(form)
                related = self._related(form) - seen
                seen |= related
                waiting += related
        found.sort(key=lambda form: (-self._usages[form].count, form))
        return self._forms.setdefault(person, found)

    def is_shared_title(self, role: str) -> bool:
        """Whether a role is "the prince" in a book with several princes of some weight."""
        holders: Counter[str] = Counter()
        for form in self.ledger.by_title.get(parse(role).noun, ()) if role.islower() else ():
            holders[self._names.head(form)] += self._usages[form].count
        counts = [count for _, count in holders.most_common(2)]
        return len(counts) > 1 and counts[1] >= max(_LEAST_VOTES, _SELDOM * counts[0])

    def is_shared_surname(self, person: str) -> bool:
        """Whether someone is only a surname that several of a family go by."""
        return bool(parse(person).words) and self._names.is_shared_surname(person)

    def _head(self, form: str) -> str:
        """For a role, the commonest of "the Doctor", "the doctor" and "Doctor"."""
        if parse(form).words:
            return self._names.head(form)
        return self.ledger.commonest(self._group(form)) if is_steady(form) else form

    def _group(self, head: str) -> list[str]:
        """The forms that share a head."""
        if head not in self._groups:
            parts = parse(head)
            if parts.noun:
                self._groups[head] = [
                    form
                    for form in self.ledger.by_noun[parts.noun]
                    if is_steady(form)
                    and parse(form).age == parts.age
                    and (parse(form).determiner == "my") == (parts.determiner == "my")
                ]
            else:
                words, group = list(parts.words), {}
                for word in words:
                    for form in self.ledger.by_word[word]:
                        if form not in group and self._names.head(form) == head:
                            group[form] = True
                            words += (other for other in parse(form).words if other not in words)
                self._groups[head] = list(group)
        return self._groups[head]

    def _of_role(self, role: str) -> str | None:
        """The one who has a role as a title, is described by it, or answers to a name when called it."""
        parts, group = parse(role), self._group(role)
        if role.islower() and parts.role.kind == GENERIC and not is_person(self.ledger, group):
            return None
        # "Mamma" is what a speaker says, and no name of hers to anyone else.
        if parts.role.kind != CALLING and not parts.determiner and self.ledger.count(group, NARRATED) < _MANY:
            return None
        if self.is_shared_title(role):
            return None
        # Narration that says plain "Mademoiselle" means one person by it.
        is_name = role.istitle() and not parts.determiner and self._usages[role].uses[NARRATED] >= _MANY
        if parts.noun and (parts.role.kind == CALLING or is_name) and not parts.age:
            holder = self._names.prevailing(role, self.ledger.by_title.get(parts.noun, ()))
            if holder and self._may_be(role, holder, _TOGETHER_WITH_A_TITLE):
                return holder
        speaks = self.ledger.count(group, SPEAKER)
        if speaks < 2:
            return None
        best = self._answers_to(role, max(_LEAST_VOTES, _SELDOM * speaks), _APPOSITION_VOTES)
        return best if best and self._may_be(role, best, _TOGETHER) else None

    def _of_name(self, head: str) -> str | None:
        return self._of_pet_name(head) or self._of_wife(head) or self._of_other_name(head)

    def _of_wife(self, head: str) -> str | None:
        """The Charlotte Lucas of a "Mrs. Collins", who is first heard of as "Miss Lucas" ceases to be."""
        ledger, parts, group = self.ledger, parse(head), self._group(head)
        if ledger.count(group) < _MANY or all(
            parse(form)[1:3] != ("Mrs", parts.words[-1:]) for form in group
        ):
            return None
        wedding = min(ledger.chapters(group))
        men = (
            form for form in ledger.by_word[parts.words[-1]] if parse(form)[1:3] == ("Mr", parts.words[-1:])
        )
        husband = [form for man in dict.fromkeys(map(self._head, men)) for form in self._group(man)]
        if _before(ledger.chapters(husband), wedding) < _MANY:
            return None
        votes: Counter[str] = Counter()
        for miss in ledger.by_title.get("miss", ()):
            usage = self._usages[miss]
            if _before(usage.chapters, wedding) >= max(_MANY, _TOGETHER * usage.count):
                maiden = self._group(self._head(miss))
                if parse(miss).words[-1] != parts.words[-1] and 2 * ledger.overlap(
                    group, maiden
                ) > ledger.count(group):
                    votes[self._head(miss)] = ledger.side_by_side(maiden, husband)
        best = clear_winner(votes, _LEAST_VOTES_FOR_A_NAME)
        return best if best and self._is_lesser_name(head, best) and self._may_be(head, best, 0) else None

    def _of_pet_name(self, head: str) -> str | None:
        """The Elizabeth of a "Lizzy", if at most one of the two has a full name."""
        words, group = parse(head).words, self._group(head)
        if not self.ledger.count(group, ADDRESSED) and (len(words) > 1 or not sex_of_given_name(words[0])):
            return None
        alike = [
            form
            for word in self._given_names_like(words[0])
            for form in self.ledger.by_word[word]
            if parse(form).words[0] == word and not parse(form).title
        ]
        other = self._names.prevailing(self.ledger.commonest(group), alike)
        if not other or min(len(words), len(parse(other).words)) > 1:
            return None
        # A Tom may be the son of a Thomas.
        if any(never_answers(self.ledger, form, group) for form in self._group(other)):
            return None
        # A rare name that is only ever spoken, such as "Huckleberry", is no chance likeness to "Huck".
        is_rare = (
            len(words) == 1 and not sex_of_given_name(words[0]) and self.ledger.count(group, ADDRESSED) > 1
        )
        together = 0 if is_rare and not self.ledger.count(group, NARRATED) else _TOGETHER
        return other if self._is_lesser_name(head, other) and self._may_be(head, other, together) else None

    def _of_other_name(self, head: str) -> str | None:
        """The commoner name of one who speaks under one name and is called by the other."""
        group = self._group(head)
        if self.ledger.count(group) < LEAST_CALLS:
            return None
        callers = {caller for form in group for caller in self._usages[form].answered_by}
        called = self._answers_to(head, _LEAST_VOTES_FOR_A_NAME)
        if called and self._may_be_renamed(head, called, 0):
            return called
        if self.ledger.count(group, SPEAKER) > 1 or len(callers) == 0 or self._is_a_cry(head):
            return None
        votes: Counter[str] = Counter()
        for caller in sorted(callers):
            if parse(caller).is_proper:
                votes[self._head(caller)] += self.ledger.calls([caller], group)
        # Few answers will do for a given name that is hardly used but to one person.
        is_given = sex_of_given_name(head) and 2 * max(votes.values(), default=0) > self.ledger.count(group)
        # So they will for a Miss with no given name, from a girl with no surname.
        is_miss = parse(head).rank == MISS and all(len(parse(one).words) == 1 for one in (head, *votes))
        best = clear_winner(votes, LEAST_CALLS if is_given or is_miss else _LEAST_VOTES_FOR_A_NAME)
        return best if best and self._may_be_renamed(head, best, _TOGETHER) else None

    def _is_a_cry(self, head: str) -> bool:
        """Whether a word is an exclamation or a form of address, such as "Hooroar" or "Mum"."""
        if parse(head) != Form("", "", (head,)) or sex_of_given_name(head):
            return False
        usage = self._usages[head]
        is_only_called = usage.uses[ADDRESSED] == usage.count and len(usage.chapters) == 1
        return is_only_called or head.lower() in ROLES or head.lower() in common_words()

    def _may_be_renamed(self, head: str, other: str, together: float) -> bool:
        """Two who each have a full name of their own stay apart, and so do two given names."""
        own, theirs = parse(head).words, parse(other).words
        are_given = min(len(own), len(theirs)) > 1 or (
            sex_of_given_name(head) and sex_of_given_name(theirs[0])
        )
        if are_given and not are_one_given_name(own[0], theirs[0]):
            return False
        return self._is_lesser_name(head, other) and self._may_be(head, other, together)

    def _answers_to(self, head: str, least: float, apposition_votes: int = 0) -> str | None:
        """The name that a speaker is clearly called by."""
        group = self._group(head)
        if sum(len(self._usages[form].called) + len(self._usages[form].described) for form in group) == 0:
            return None
        counts: Counter[str] = Counter()
        for usage in map(self._usages.__getitem__, group):
            counts.update(usage.called)
            counts.update({form: apposition_votes * count for form, count in usage.described.items()})
        others = {form: count for form, count in counts.items() if parse(form).words and form not in group}
        if sum(others.values()) < least:
            return None
        votes: Counter[str] = Counter()
        for form, count in others.items():
            votes[self._head(form)] += count
        best = clear_winner(votes, least)
        return best if best and proper_names(self.ledger, self._group(best)) else None

    def _is_lesser_name(self, head: str, other: str) -> bool:
        """Whether a name is rarer than another, and shows no sign of being someone else's."""
        own, theirs = self._group(head), self._group(other)
        count = self.ledger.count(own)
        narrated = self.ledger.count(own, NARRATED), self.ledger.count(theirs, NARRATED)
        is_rarer = (count + narrated[0], head) < (self.ledger.count(theirs) + narrated[1], other)
        return is_rarer and bool(proper_names(self.ledger, theirs)) and not are_two(self.ledger, own, theirs)

    def _may_be(self, head: str, other: str, together: float) -> bool:
        """Whether two are of one sex, do not talk to each other, and share enough of the first's chapters."""
        ledger, own, theirs = self.ledger, self._group(head), self._group(other)
        if {ledger.sex(own), ledger.sex(theirs)} == {MALE, FEMALE}:
            return False
        if ledger.conversations(own, theirs) > _SELDOM * min(
            ledger.count(own, SPEAKER), ledger.count(theirs, SPEAKER)
        ):
            return False
        named = set().union(*(self._usages[form].chapters for form in theirs))
        # "The Stranger" may be known long before his name is.
        since = 0 if head.islower() or parse(head).is_proper else min(named)
        uses = [
            (at, count) for form in own for at, count in self._usages[form].chapters.items() if at >= since
        ]
        shared = sum(count for at, count in uses if at in named)
        return shared >= together * max(1, sum(count for _, count in uses))

    def _given_names_like(self, word: str) -> list[str]:
        alike = {*FAMILIAR_FORMS.get(word, ()), *self.ledger.by_opening[word[:SHORTEST_STEM]]} - {word}
        return sorted(
            other for other in alike if other in self.ledger.by_word and are_one_given_name(word, other)
        )

    def _related(self, form: str) -> set[str]:
        """The forms that might lead to the same person."""
        parts, usage = parse(form), self._usages[form]
        related = set(self.ledger.by_noun.get(parts.noun or parts.title.lower(), ()))
        for word in (*parts.words, *(self._given_names_like(parts.words[0]) if parts.words else ())):
            related.update(self.ledger.by_word[word])
        if parts.title == "Miss" and usage.count >= _MANY:
            related.update(self.ledger.by_title.get("mrs", ()))
        return related.union(usage.answered_by, usage.called, usage.roles)


def _before(chapters: Mapping[int, int], chapter: int) -> int:
    return sum(count for at, count in chapters.items() if at < chapter)
