"""The names of a book by their words, and which full names are one: "Long John" and "John Silver"."""

from chapsum.people.forms import Form, parse
from chapsum.people.given_names import are_one_given_name, sex_by_ending, sex_of_given_name
from chapsum.people.lexicon import FEMALE, MALE
from chapsum.people.usage import Ledger
from chapsum.text.honorifics import MISS, WIFE

PREVAILS = 0.7
WELL_KNOWN = 8


class FullNames:
    """Answers from the counts alone. Holds until the next chapter."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._usages = ledger, ledger.usages
        self._sexes: dict[str, str] = {}
        self._full_names: dict[str, bool] = {}
        self._families: dict[str, list[tuple[str, Form]]] = {}

    def having(self, word: str) -> list[tuple[str, Form]]:
        """The forms that have a word, with their parts."""
        if word not in self._families:
            self._families[word] = [(form, parse(form)) for form in self._ledger.by_word.get(word, ())]
        return self._families[word]

    def alone(self, word: str) -> list[str]:
        """The forms that have this word and no other."""
        return [form for form, parts in self.having(word) if len(parts.words) == 1]

    def given_names(self, name: str) -> list[str]:
        """The forms that call the bearer of a full name by the given name alone."""
        first, *rest = parse(name).words
        return self.alone(first) if rest else []

    def count_of(self, form: str) -> int:
        """The uses of a form that the book may lack."""
        return self._usages[form].count if form in self._usages else 0

    def sex(self, form: str) -> str:
        """The sex of a name, by its title or its first word."""
        if form not in self._sexes:
            parts = parse(form)
            self._sexes[form] = parts.sex or self._ledger.sex({form, parts.words[0]} & self._usages.keys())
        return self._sexes[form]

    def may_be_one(self, one: str, other: str) -> bool:
        """Whether two names are not of different sexes."""
        return {self.sex(one), self.sex(other)} != {MALE, FEMALE}

    def is_full(self, form: str) -> bool:
        """Whether a form is one person's name, with more than one word."""
        if form not in self._full_names:
            self._full_names[form] = self._seems_full_name(form)
        return self._full_names[form]

    def is_husbands(self, parts: Form) -> bool:
        """Whether a name is one such as "Mrs. John Reed"."""
        if parts.title not in ("Mrs", "Madame"):
            return False
        given = parts.words[0]
        sex = self.sex(given) if given in self._usages else sex_of_given_name(given)
        return (sex or sex_by_ending(given)) != FEMALE

    def commonest_alike(self, form: str) -> str:
        """The commonest of the full names that are one with a name."""
        parts = parse(form)
        if self.is_husbands(parts) or not self.is_full(form):
            return form
        others = dict(self.having(parts.words[0]) + self.having(parts.words[-1]))
        alike = [
            other
            for other, theirs in others.items()
            if self.is_full(other)
            and (_are_alike(parts, theirs) or self._married(form, other) or self._married(other, form))
            and self.may_be_one(form, other)
        ]
        # "Long John Silver" joins "Long John" to "John Silver".
        longer = [others[other] for other in alike if len(others[other].words) > len(parts.words)]
        alike += [
            other
            for whole in longer
            for other, theirs in self.having(whole.words[0]) + self.having(whole.words[-1])
            if self.is_full(other) and _are_alike(whole, theirs) and self.may_be_one(form, other)
        ]
        return self._ledger.commonest([form, *alike])

    def _seems_full_name(self, form: str) -> bool:
        """Neither "Mrs. John Reed", who is not John, nor two names that met once: "told Jane Lydia was"."""
        parts = parse(form)
        if len(parts.words) < 2 or self.is_husbands(parts):
            return False
        if parts.title or self._usages[form].count > 1:
            return True
        *first, last = parts.words
        is_surname = not sex_of_given_name(last) and any(parse(form).title for form in self.alone(last))
        for cut in range(1, len(parts.words)):
            counts = [self.count_of(" ".join(words)) for words in (first[:cut], parts.words[cut:])]
            if counts[1] >= WELL_KNOWN:
                return is_surname if counts[0] >= WELL_KNOWN else bool(sex_of_given_name(first[0]))
        return True

    def _married(self, maiden: str, wife: str) -> bool:
        """Whether a woman's surname has given way to that of a well-known man."""
        (given, *_, before), (same, *_, after) = parse(maiden).words, parse(wife).words
        if given != same or before == after or self.count_of(given) < WELL_KNOWN:
            return False
        wedding, chapters = self._usages[wife].first.chapter, self._usages[maiden].chapters
        earlier = sum(count for chapter, count in chapters.items() if chapter <= wedding)
        if self._usages[maiden].first.chapter >= wedding or earlier < PREVAILS * sum(chapters.values()):
            return False
        family = self.having(after)
        ranks = {parts.rank for _, parts in family}
        men = [parts.words[0] for form, parts in family if self.sex(form) == MALE]
        is_wife = WIFE in ranks or (
            earlier == sum(chapters.values()) and sum(map(self.count_of, men)) >= WELL_KNOWN
        )
        return self.sex(maiden) == FEMALE and bool(men) and is_wife and MISS not in ranks


def _are_alike(one: Form, other: Form) -> bool:
    """Whether two full names differ only by a title, a middle name, a surname left off or a pet name."""
    shorter, longer = sorted((one.words, other.words), key=len)
    if {one.title, other.title} == {"Mrs", "Miss"}:
        return False
    if shorter == longer[: len(shorter)]:
        return True
    if shorter == longer[-len(shorter) :]:
        return not sex_of_given_name(longer[0])
    # Sir Thomas is never Tom, but his son may be.
    if one.title != other.title and "Sir" in (one.title, other.title) and shorter[0] != longer[0]:
        return False
    return len(shorter) == 2 and shorter[-1] == longer[-1] and are_one_given_name(shorter[0], longer[0])
