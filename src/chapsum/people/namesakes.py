"""Keeping apart those who share a surname or a given name."""

from collections.abc import Callable, Collection

from chapsum.people.forms import parse
from chapsum.people.full_names import WELL_KNOWN, FullNames
from chapsum.people.given_names import FAMILIAR_FORMS, sex_of_given_name
from chapsum.people.lexicon import FEMALE
from chapsum.people.mentions import SPEAKER
from chapsum.people.relatives import (
    LEAST_CALLS,
    alternate,
    answer_alike,
    are_two,
    never_answers,
)
from chapsum.people.usage import NARRATED, Ledger
from chapsum.text.honorifics import MAN, MISS, WIFE

_HABIT = 3
_NEAR = 0.1


class Namesakes:
    """Tells whether a short name may be that of a full name's bearer. `head` is that of `Names`."""

    def __init__(self, ledger: Ledger, full: FullNames, head: Callable[[str], str]) -> None:
        self._ledger, self._usages, self._full, self._head = ledger, ledger.usages, full, head

    def are_relatives(self, surname: str, full: str) -> bool:
        """Whether "Mr. Vincy" may well be another person than "Fred Vincy"."""
        ledger, rank = self._ledger, parse(surname).rank
        family = [form for form, _ in self._full.having(parse(full).words[-1]) if self._full.is_full(form)]
        own = [form for form in family if self._head(form) == self._head(full)]
        # "Anna Sergyevna" leaves off the surname of Anna Sergyevna Odintsov.
        own += [self._head(full)] * (self._head(full) not in own)
        miss = f"Miss {parse(surname).words[0]}"
        if rank == WIFE and self._full.count_of(miss) >= _HABIT and self._head(miss) == self._head(full):
            return True
        if ledger.calls([surname], own) >= LEAST_CALLS:
            return False
        others = [form for form in family if form not in own]
        words = {parse(name).words[0] for name in own}
        given = {form for word in words for form in self._full.alone(word)}
        if are_two(ledger, [surname], given) or never_answers(ledger, surname, given):
            return True
        fewer = min(ledger.count(given), self._usages[surname].count)
        familiar = {
            form for word in words for name in FAMILIAR_FORMS.get(word, ()) for form in self._full.alone(name)
        }
        answers = answer_alike(ledger, [surname], given | familiar)
        titled = [form for form in (*own, *given) if parse(form).rank == rank]
        misses = ledger.count(form for form in given if parse(form).rank == MISS)
        if rank == WIFE and not answers and ledger.count(titled) <= misses:
            is_she = self._is_the_only_woman(own, given, others) or alternate(
                ledger, [surname], [*own, *given]
            )
            return fewer < WELL_KNOWN or ledger.count(own) < _HABIT or not is_she
        # Only a younger son's wife needs his given name: Mr. Knightley is not Mrs. John Knightley's husband.
        if rank == MAN and not answers and self._wife_count(full) >= _HABIT:
            return True
        if not self._is_in_a_family(surname, others):
            return False
        # Of several sisters only the eldest is Miss Bennet; the others are Miss Elizabeth and Miss Lydia.
        if rank == MISS:
            return ledger.count(titled) > 1 or ledger.count(given) < WELL_KNOWN
        if answers:
            return False
        is_slight = bool(given) and fewer < WELL_KNOWN and ledger.count(own) < WELL_KNOWN
        both_speak = min(ledger.count(given, SPEAKER), ledger.count([surname], SPEAKER)) > _HABIT
        return is_slight or both_speak or ledger.near([surname], given) > 1 + _NEAR * fewer

    def only_wife(self, form: str) -> str | None:
        """Mrs. Forrester is Mrs. Cecil Forrester, if the family has no man but Cecil."""
        [word] = parse(form).words
        family = [
            (other, parts) for other, parts in self._full.having(word) if parts.words[1:][-1:] == (word,)
        ]
        if parse(form).rank != WIFE or len({parts.words[0] for _, parts in family}) != 1:
            return None
        wives = [other for other, parts in family if self._full.is_husbands(parts)]
        if not wives or are_two(self._ledger, [form], wives) or len(wives) < len(family):
            return None
        is_habit = WELL_KNOWN * self._ledger.count(wives) >= self._usages[form].count
        return self._ledger.commonest(wives) if is_habit else None

    def has_a_wife(self, word: str) -> bool:
        """Whether "the Durbeyfield" is likely to go on with "household"."""
        return any(parse(form).rank == WIFE for form in self._full.alone(word))

    def first_bearer(self, given: str, full_names: list[str]) -> list[str]:
        """A given name that was well known as one person's stays theirs when a namesake comes."""
        firsts = sorted((self._usages[form].first.chapter, self._head(form)) for form in full_names)
        rival = next((chapter for chapter, head in firsts if head != firsts[0][1]), 0)
        own = [form for form in full_names if self._head(form) == firsts[0][1]]
        uses = self._usages[given].chapters
        earlier = sum(count for chapter, count in uses.items() if chapter < rival)
        is_theirs = earlier >= WELL_KNOWN and self._ledger.count(own) >= _HABIT
        return own if is_theirs else full_names

    def keeps_title(self, titled: str, bare: str) -> bool:
        """Narration that mostly says "Lady Catherine" means someone else by "Catherine"."""
        parts, usage = parse(titled), self._usages[bare]
        if parts.title not in ("Sir", "Lady") or not sex_of_given_name(parse(bare).words[0]):
            return False
        short = self._full.count_of(f"{parts.title} {parts.words[0]}")
        return 2 * usage.uses[NARRATED] > usage.count and short > usage.count

    def is_plausible(self, short: str, full: str) -> bool:
        """A well-known "Mary" is not a "Mary King" who turns up late, briefly, and of no known family."""
        if self._is_the_fathers(short, full):
            return False
        usage, theirs = self._usages[short], self._usages[full]
        earlier = sum(count for chapter, count in usage.chapters.items() if chapter < theirs.first.chapter)
        family = [
            form
            for form, parts in self._full.having(parse(full).words[-1])
            if parts.words[0] != parse(full).words[0]
        ]
        if theirs.count == 1 and not family and self._has_habitual_namesake(full):
            return False
        if earlier < WELL_KNOWN or self._ledger.count(family) >= WELL_KNOWN:
            return True
        if theirs.count >= max(_HABIT, (usage.count - earlier) / _HABIT):
            return True
        return len(theirs.chapters.keys() & usage.chapters.keys()) > 2

    def _has_habitual_namesake(self, full: str) -> bool:
        given = parse(full).words[0]
        return any(
            parts.words[0] == given
            and self._usages[form].count >= _HABIT
            and self._head(form) != self._head(full)
            for form, parts in self._full.having(given)
            if len(parts.words) > 1
        )

    def _is_the_fathers(self, given: str, full: str) -> bool:
        """Whether a father answers to a full name, while its given name alone is his son's."""
        own = self._full.alone(parse(given).words[0])
        return any(
            self._ledger.calls([father], [full]) >= LEAST_CALLS and never_answers(self._ledger, father, own)
            for father in self._full.alone(parse(full).words[-1])
        )

    def _wife_count(self, full: str) -> int:
        """The uses of "Mrs." before a man's full name."""
        words = parse(full).words
        wives = (
            form for form, parts in self._full.having(words[0]) if parts.rank == WIFE and parts.words == words
        )
        return self._ledger.count(wives)

    def _is_the_only_woman(self, own: list[str], given: Collection[str], namesakes: list[str]) -> bool:
        """Whether a woman's family shows no sign of a daughter."""
        forms = (*own, *given, *self._full.alone(parse(own[0]).words[-1]))
        misses = self._ledger.count(form for form in forms if parse(form).rank == MISS)
        return misses <= 1 and not any(self._full.sex(form) == FEMALE for form in namesakes)

    def _is_in_a_family(self, surname: str, namesakes: Collection[str]) -> bool:
        """Whether a Miss may have a sister, or a man or a wife a child."""
        parts = parse(surname)
        if parts.rank == MISS:
            sisters = (parse(form).words[0] for form in namesakes if self._full.sex(form) == FEMALE)
            return self._full.count_of(f"{surname}s") > 1 or any(
                self._full.count_of(one) >= WELL_KNOWN for one in sisters
            )
        ranks = {parse(form).rank for form in self._full.alone(parts.words[0])}
        return WIFE in ranks and (MISS if parts.rank == WIFE else MAN) in ranks
