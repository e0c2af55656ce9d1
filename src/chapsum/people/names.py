"""Which names have one bearer, going by their words: "Darcy" and "Mr. Darcy", but not "Miss Darcy"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from chapsum.people.forms import Form, parse
from chapsum.people.given_names import FAMILIAR_FORMS, are_one_given_name, sex_by_ending, sex_of_given_name
from chapsum.people.lexicon import FEMALE, MALE, word_set
from chapsum.people.relatives import LEAST_CALLS, answer_alike, are_two, never_answers
from chapsum.people.usage import NARRATED, Ledger
from chapsum.text.honorifics import MAN, MISS, WIFE

# Titles that one person may bear by turns.
_ALIKE = (
    word_set("Mr Monsieur Herr Signor Doctor Professor Master Mars Squire Reverend Inspector Judge Farmer")
    | word_set("Parson Uncle Cousin"),
    word_set("Mrs Madame Madam Mistress Missus Widow Aunt Mother Dame"),
    word_set("Miss Ms Mademoiselle"),
)
_NOBLE = word_set("Sir Lady Lord Don Prince Princess Count Countess")
_BEFORE_GIVEN_NAMES = _NOBLE | word_set(
    "Miss Mademoiselle Master Mars Mr Monsieur Madam Mrs Mistress Aunt Uncle Cousin Brother Sister"
)
_OF_ANYONE = _NOBLE | word_set("Mr Mrs Miss Monsieur Madame Mademoiselle Master")
_MARRIED = word_set("Mr Mrs Monsieur Madame")
_NEVER_BEFORE_SURNAMES = word_set("Sir Don")
_PREVAILS = 0.7
_WELL_KNOWN = 8
_HABIT = 3
_NEAR = 0.1
_WEIGHT_ELSEWHERE = 0.5
_SELDOM_BARE = 0.2
_SHORT_PER_FULL = 8


class Names:
    """Leads each name to a head, which is the same for all the names of one person.

    A bare word leads to a titled or a full name, a titled word to a full name, and a full name to a commoner
    one. So no answer depends on the order of the questions, and only the names asked for cost time.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._usages = ledger, ledger.usages
        self._heads: dict[str, str] = {}
        self._sexes: dict[str, str] = {}
        self._full_names: dict[str, bool] = {}

    def head(self, form: str) -> str:
        """The head of a form that has proper words."""
        if form not in self._heads:
            parts = parse(form)
            other: str | None
            if all(len(self._ledger.by_word[word]) == 1 for word in parts.words):
                other = None
            elif len(parts.words) > 1:
                other = self._commonest_alike(form)
            elif parts.title:
                other = self._of_titled(form)
            else:
                other = self._of_epithet(form) if parts.determiner else self._of_bare(form)
            self._heads[form] = self.head(other) if other and other != form else form
        return self._heads[form]

    def prevailing(self, form: str, candidates: Iterable[str]) -> str | None:
        """The head that most candidates have, weighed by their uses in the chapters that use a form."""
        heads = {candidate: self.head(candidate) for candidate in candidates}
        if len(set(heads.values())) < 2:
            return next(iter(heads.values()), None)
        usage = self._usages[form]
        is_narrated_bare = parse(form) == Form("", "", (form,)) and 2 * usage.uses[NARRATED] > usage.count
        uses: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for candidate, head in heads.items():
            uses[head].update(self._usages[candidate].chapters)
        weights = {}
        most = max(chapters.total() for chapters in uses.values())
        for head, chapters in uses.items():
            if _WELL_KNOWN * chapters.total() < most:
                continue
            shared = chapters.keys() & usage.chapters.keys()
            weight = sum(min(usage.chapters[at], _SHORT_PER_FULL * chapters[at]) for at in shared)
            # Narration seldom drops a prince's title.
            is_noble = is_narrated_bare and parse(head).title in _NOBLE
            weights[head] = (weight + _WEIGHT_ELSEWHERE * chapters.total()) * (
                _SELDOM_BARE if is_noble else 1
            )
        best = max(weights, key=weights.__getitem__)
        return best if weights[best] >= _PREVAILS * sum(weights.values()) else None

    def _with(self, word: str) -> list[tuple[str, Form]]:
        return [(form, parse(form)) for form in self._ledger.by_word.get(word, ())]

    def _alone(self, word: str) -> list[str]:
        """The forms that have this word and no other."""
        return [form for form, parts in self._with(word) if len(parts.words) == 1]

    def _count_of(self, form: str) -> int:
        return self._usages[form].count if form in self._usages else 0

    def _sex(self, form: str) -> str:
        if form not in self._sexes:
            parts = parse(form)
            self._sexes[form] = parts.sex or self._ledger.sex({form, parts.words[0]} & self._usages.keys())
        return self._sexes[form]

    def _may_be_one(self, one: str, other: str) -> bool:
        return {self._sex(one), self._sex(other)} != {MALE, FEMALE}

    def _is_full_name(self, form: str) -> bool:
        if form not in self._full_names:
            self._full_names[form] = self._seems_full_name(form)
        return self._full_names[form]

    def _seems_full_name(self, form: str) -> bool:
        """Neither "Mrs. John Reed", who is not John, nor two names that met once: "told Jane Lydia was"."""
        parts = parse(form)
        if len(parts.words) < 2 or self._bears_husbands_name(parts):
            return False
        if parts.title or self._usages[form].count > 1:
            return True
        *first, last = parts.words
        is_surname = not sex_of_given_name(last) and any(parse(form).title for form in self._alone(last))
        for cut in range(1, len(parts.words)):
            counts = [self._count_of(" ".join(words)) for words in (first[:cut], parts.words[cut:])]
            if counts[1] >= _WELL_KNOWN:
                return is_surname if counts[0] >= _WELL_KNOWN else bool(sex_of_given_name(first[0]))
        return True

    def _bears_husbands_name(self, parts: Form) -> bool:
        if parts.title not in ("Mrs", "Madame"):
            return False
        given = parts.words[0]
        sex = self._sex(given) if given in self._usages else sex_of_given_name(given)
        return (sex or sex_by_ending(given)) != FEMALE

    def _commonest_alike(self, form: str) -> str:
        parts = parse(form)
        if self._bears_husbands_name(parts) or not self._is_full_name(form):
            return form
        others = dict(self._with(parts.words[0]) + self._with(parts.words[-1]))
        alike = [
            other
            for other, theirs in others.items()
            if self._is_full_name(other)
            and (_are_alike(parts, theirs) or self._married(form, other) or self._married(other, form))
            and self._may_be_one(form, other)
        ]
        # "Long John Silver" joins "Long John" to "John Silver".
        longer = [others[other] for other in alike if len(others[other].words) > len(parts.words)]
        alike += [
            other
            for whole in longer
            for other, theirs in self._with(whole.words[0]) + self._with(whole.words[-1])
            if self._is_full_name(other) and _are_alike(whole, theirs) and self._may_be_one(form, other)
        ]
        return self._ledger.commonest([form, *alike])

    def _married(self, maiden: str, wife: str) -> bool:
        """Whether a woman's surname has given way to that of a well-known man."""
        (given, *_, before), (same, *_, after) = parse(maiden).words, parse(wife).words
        if given != same or before == after or self._count_of(given) < _WELL_KNOWN:
            return False
        wedding, chapters = self._usages[wife].first.chapter, self._usages[maiden].chapters
        earlier = sum(count for chapter, count in chapters.items() if chapter <= wedding)
        if self._usages[maiden].first.chapter >= wedding or earlier < _PREVAILS * sum(chapters.values()):
            return False
        family = self._with(after)
        ranks = {parts.rank for _, parts in family}
        men = [parts.words[0] for form, parts in family if self._sex(form) == MALE]
        is_wife = WIFE in ranks or (
            earlier == sum(chapters.values()) and sum(map(self._count_of, men)) >= _WELL_KNOWN
        )
        return self._sex(maiden) == FEMALE and bool(men) and is_wife and MISS not in ranks

    def _of_titled(self, form: str) -> str | None:
        parts = parse(form)
        [word] = parts.words
        variants = [other for other in self._alone(word) if _titles_agree(parts.title, parse(other).title)]
        commonest = self._ledger.commonest(variants)
        if commonest != form:
            return None if are_two(self._ledger, [form], [commonest]) else commonest
        candidates = [
            other
            for other, theirs in self._with(word)
            if self._is_full_name(other)
            and not theirs.determiner
            and self._may_be_one(form, other)
            and (
                (theirs.words[0] == word and self._takes_given_name(form, other))
                or (theirs.words[-1] == word and self._takes_surname(form, other))
            )
        ]
        return self.prevailing(form, candidates)

    def _takes_given_name(self, form: str, full: str) -> bool:
        title, theirs = parse(form).title, parse(full).title
        if title == theirs:
            return True
        # Mrs. Weston is not a Weston Churchill: a word that mostly has a title is a surname.
        [word] = parse(form).words
        titled = self._ledger.count(other for other in self._alone(word) if parse(other).title in _MARRIED)
        if not sex_of_given_name(word) and titled > self._count_of(word) + self._usages[full].count:
            return False
        fits = title in _BEFORE_GIVEN_NAMES and (title not in _NOBLE or not theirs)
        return fits and self._is_plausible(form, full)

    def _takes_surname(self, form: str, full: str) -> bool:
        parts, words = parse(form), parse(full).words
        titles = {theirs.title for _, theirs in self._with(words[0]) if theirs.words == words} - {""}
        agrees = any(_titles_agree(parts.title, title) for title in titles)
        if parts.title in _NEVER_BEFORE_SURNAMES or (not agrees and (titles or parts.title in _NOBLE)):
            return False
        if not agrees and (parts.sex == FEMALE) != (self._sex(full) == FEMALE):
            return False
        # There is seldom more than one captain or doctor in a family.
        if parts.title in titles and parts.title not in _OF_ANYONE:
            return True
        return not self._are_relatives(form, full)

    def _of_epithet(self, form: str) -> str | None:
        """The Rat is the Water Rat or Rat, but "the Bennet family" is not Mr. Bennet."""
        [word] = parse(form).words
        if word in self._usages:
            return word if _WELL_KNOWN * self._usages[form].count >= self._usages[word].count else None
        return self.prevailing(form, self._longer_epithets(word))

    def _longer_epithets(self, word: str) -> list[str]:
        return [
            form for form, parts in self._with(word) if parts.determiner and parts.words[1:][-1:] == (word,)
        ]

    def _of_bare(self, form: str) -> str | None:
        [word] = parse(form).words
        spellings = [other for other in self._alone(word) if parse(other) == parse(form)]
        if (commonest := self._ledger.commonest(spellings)) != form:
            return commonest
        given, surnamed = [], []
        for other, theirs in self._with(word):
            if self._keeps_title(other, form):
                continue
            if theirs.title and len(theirs.words) == 1:
                surnamed.append(other)
            elif theirs.determiner or not self._is_full_name(other):
                continue
            elif (
                theirs.words[0] == word and self._may_be_one(form, other) and self._is_plausible(form, other)
            ):
                given.append(other)
            elif theirs.words[-1] == word and not self._are_relatives(form, other):
                surnamed.append(other)
        given = self._first_bearer(form, given)
        # A surname alone is a man's, unless the pronouns say otherwise or no man has it.
        men = [other for other in surnamed if self._sex(other) != FEMALE]
        women = [other for other in surnamed if self._sex(other) != MALE]
        surnamed = {FEMALE: women, MALE: men}.get(self._sex(form), men or women)
        epithet = f"the {word}"
        if _WELL_KNOWN * self._count_of(epithet) >= self._usages[form].count:
            return self.prevailing(epithet, given + surnamed + self._longer_epithets(word))
        return self.prevailing(form, given + surnamed)

    def _first_bearer(self, given: str, full_names: list[str]) -> list[str]:
        """A given name that was well known as one person's stays theirs when a namesake comes."""
        firsts = sorted((self._usages[form].first.chapter, self.head(form)) for form in full_names)
        rival = next((chapter for chapter, head in firsts if head != firsts[0][1]), 0)
        own = [form for form in full_names if self.head(form) == firsts[0][1]]
        uses = self._usages[given].chapters
        earlier = sum(count for chapter, count in uses.items() if chapter < rival)
        is_theirs = earlier >= _WELL_KNOWN and self._ledger.count(own) >= _HABIT
        return own if is_theirs else full_names

    def _keeps_title(self, titled: str, bare: str) -> bool:
        """Narration that mostly says "Lady Catherine" means someone else by "Catherine"."""
        parts, usage = parse(titled), self._usages[bare]
        if parts.title not in ("Sir", "Lady") or not sex_of_given_name(parse(bare).words[0]):
            return False
        short = self._count_of(f"{parts.title} {parts.words[0]}")
        return 2 * usage.uses[NARRATED] > usage.count and short > usage.count

    def _is_plausible(self, short: str, full: str) -> bool:
        """A well-known "Mary" is not a "Mary King" who turns up late, briefly, and of no known family."""
        if self._is_the_fathers(short, full):
            return False
        usage, theirs = self._usages[short], self._usages[full]
        earlier = sum(count for chapter, count in usage.chapters.items() if chapter < theirs.first.chapter)
        family = [
            form
            for form, parts in self._with(parse(full).words[-1])
            if parts.words[0] != parse(full).words[0]
        ]
        if earlier < _WELL_KNOWN or self._ledger.count(family) >= _WELL_KNOWN:
            return True
        return len(theirs.chapters.keys() & usage.chapters.keys()) > 2

    def _is_the_fathers(self, given: str, full: str) -> bool:
        """Whether a father answers to a full name, while its given name alone is his son's."""
        own = self._alone(parse(given).words[0])
        return any(
            self._ledger.calls([father], [full]) >= LEAST_CALLS and never_answers(self._ledger, father, own)
            for father in self._alone(parse(full).words[-1])
        )

    def _are_relatives(self, surname: str, full: str) -> bool:
        """Whether "Mr. Vincy" may well be another person than "Fred Vincy"."""
        ledger, rank = self._ledger, parse(surname).rank
        family = [form for form, _ in self._with(parse(full).words[-1]) if self._is_full_name(form)]
        own = [form for form in family if self.head(form) == self.head(full)]
        if ledger.calls([surname], own) >= LEAST_CALLS:
            return False
        others = [form for form in family if form not in own]
        words = {parse(name).words[0] for name in own}
        given = {form for word in words for form in self._alone(word)}
        if are_two(ledger, [surname], given) or never_answers(ledger, surname, given):
            return True
        fewer = min(ledger.count(given), self._usages[surname].count)
        familiar = {
            form for word in words for name in FAMILIAR_FORMS.get(word, ()) for form in self._alone(name)
        }
        answers = answer_alike(ledger, [surname], given | familiar)
        titled = [form for form in (*own, *given) if parse(form).rank == rank]
        if rank == WIFE and not answers and not titled:
            return fewer < _WELL_KNOWN or not self._is_the_only_woman(own, given, others)
        # Only a younger son's wife needs his given name: Mr. Knightley is not Mrs. John Knightley's husband.
        if rank == MAN and not answers and self._wife_count(full) >= _HABIT:
            return True
        if not self._is_in_a_family(surname, others):
            return False
        # Of several sisters only the eldest is Miss Bennet; the others are Miss Elizabeth and Miss Lydia.
        if rank == MISS:
            return ledger.count(titled) > 1 or ledger.count(given) < _WELL_KNOWN
        if answers:
            return False
        return (bool(given) and fewer < _WELL_KNOWN) or ledger.near([surname], given) > _NEAR * fewer

    def _wife_count(self, full: str) -> int:
        """The uses of "Mrs." before a man's full name."""
        words = parse(full).words
        wives = (form for form, parts in self._with(words[0]) if parts.rank == WIFE and parts.words == words)
        return self._ledger.count(wives)

    def _is_the_only_woman(self, own: list[str], given: Collection[str], namesakes: list[str]) -> bool:
        """Whether a woman often goes by her full name, in a family with no sign of a daughter."""
        forms = (*own, *given, *self._alone(parse(own[0]).words[-1]))
        return (
            self._ledger.count(own) >= _HABIT
            and not any(parse(form).rank == MISS for form in forms)
            and not any(self._sex(form) == FEMALE for form in namesakes)
        )

    def _is_in_a_family(self, surname: str, namesakes: Collection[str]) -> bool:
        """Whether a Miss may have a sister, or a man or a wife a child."""
        parts = parse(surname)
        if parts.rank == MISS:
            sisters = (parse(form).words[0] for form in namesakes if self._sex(form) == FEMALE)
            return f"{surname}s" in self._usages or any(self._count_of(one) >= _WELL_KNOWN for one in sisters)
        ranks = {parse(form).rank for form in self._alone(parts.words[0])}
        return WIFE in ranks and (MISS if parts.rank == WIFE else MAN) in ranks


def _titles_agree(one: str, other: str) -> bool:
    return one == other or any(one in titles and other in titles for titles in _ALIKE)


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
