"""Whom each form stands for, going by how it is used: "the Professor" is Van Helsing, "Lizzy" Elizabeth."""

from collections import Counter

from chapsum.people.forms import is_steady, parse
from chapsum.people.given_names import FAMILIAR_FORMS, SHORTEST_STEM, are_one_given_name, sex_of_given_name
from chapsum.people.lexicon import CALLING, FEMALE, GENERIC, MALE
from chapsum.people.mentions import ADDRESSED, SPEAKER
from chapsum.people.names import Names
from chapsum.people.relatives import are_two
from chapsum.people.standing import proper_names
from chapsum.people.usage import NARRATED, Ledger

_LEAST_VOTES = 3
_LEAST_VOTES_FOR_A_NAME = 4
_APPOSITION_VOTES = 3
_MAJORITY = 0.6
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
                other = self._of_pet_name(form) or self._of_other_name(form) if named else self._of_role(form)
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
        if role.islower() and parts.role.kind == GENERIC:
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
        return other if self._is_lesser_name(head, other) and self._may_be(head, other, _TOGETHER) else None

    def _of_other_name(self, head: str) -> str | None:
        """The commoner name of one who speaks under one name and is called by the other."""
        group = self._group(head)
        callers = {caller for form in group for caller in self._usages[form].answered_by}
        called = self._answers_to(head, _LEAST_VOTES_FOR_A_NAME)
        if called and self._is_lesser_name(head, called) and self._may_be(head, called, 0):
            return called
        if self.ledger.count(group, SPEAKER) > 1 or len(callers) == 0:
            return None
        votes: Counter[str] = Counter()
        for caller in sorted(callers):
            if parse(caller).is_proper:
                votes[self._head(caller)] += self.ledger.calls([caller], group)
        best = _clear_winner(votes, _LEAST_VOTES_FOR_A_NAME)
        return (
            best
            if best and self._is_lesser_name(head, best) and self._may_be(head, best, _TOGETHER)
            else None
        )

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
        best = _clear_winner(votes, least)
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
        return related.union(usage.answered_by, usage.called, usage.roles)


def _clear_winner(votes: Counter[str], least: float) -> str | None:
    for best, count in votes.most_common(1):
        if count >= max(least, _MAJORITY * votes.total()):
            return best
    return None
