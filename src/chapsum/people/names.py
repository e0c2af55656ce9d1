"""Which names have one bearer, going by their words: "Darcy" and "Mr. Darcy", but not "Miss Darcy"."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from chapsum.people.forms import Form, parse
from chapsum.people.full_names import PREVAILS, WELL_KNOWN, FullNames
from chapsum.people.given_names import sex_of_given_name
from chapsum.people.lexicon import FEMALE, MALE, word_set
from chapsum.people.namesakes import Namesakes
from chapsum.people.relatives import (
    LEAST_CALLS,
    are_two,
    clear_winner,
)
from chapsum.people.usage import NARRATED, Ledger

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
        self._full = FullNames(ledger)
        self._namesakes = Namesakes(ledger, self._full, self.head)
        self._heads: dict[str, str] = {}
        self._shared_surnames: set[str] = set()

    def head(self, form: str) -> str:
        """The head of a form that has proper words."""
        if form not in self._heads:
            parts = parse(form)
            other: str | None
            if all(len(self._ledger.by_word[word]) == 1 for word in parts.words):
                other = None
            elif len(parts.words) > 1:
                other = self._full.commonest_alike(form)
            elif parts.title:
                other = self._of_titled(form)
            else:
                other = self._of_epithet(form) if parts.determiner else self._of_bare(form)
            self._heads[form] = self.head(other) if other and other != form else form
        return self._heads[form]

    def is_shared_surname(self, form: str) -> bool:
        """Whether a word alone leads nowhere because several of a family go by it."""
        return self.head(form) in self._shared_surnames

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
            if WELL_KNOWN * chapters.total() < most:
                continue
            shared = chapters.keys() & usage.chapters.keys()
            weight = sum(min(usage.chapters[at], _SHORT_PER_FULL * chapters[at]) for at in shared)
            # Narration seldom drops a prince's title.
            is_noble = is_narrated_bare and parse(head).title in _NOBLE
            weights[head] = (weight + _WEIGHT_ELSEWHERE * chapters.total()) * (
                _SELDOM_BARE if is_noble else 1
            )
        best = max(weights, key=weights.__getitem__)
        return best if weights[best] >= PREVAILS * sum(weights.values()) else None

    def _of_titled(self, form: str) -> str | None:
        parts = parse(form)
        [word] = parts.words
        variants = [
            other for other in self._full.alone(word) if _titles_agree(parts.title, parse(other).title)
        ]
        commonest = self._ledger.commonest(variants)
        if commonest != form:
            return None if are_two(self._ledger, [form], [commonest]) else commonest
        candidates = [
            other
            for other, theirs in self._full.having(word)
            if self._full.is_full(other)
            and not theirs.determiner
            and self._full.may_be_one(form, other)
            and (
                (theirs.words[0] == word and self._takes_given_name(form, other))
                or (theirs.words[-1] == word and self._takes_surname(form, other))
            )
        ]
        if not candidates:
            return self._namesakes.only_wife(form)
        return self.prevailing(form, candidates) or self._answering(form, candidates)

    def _answering(self, surname: str, full_names: list[str]) -> str | None:
        """Of several brothers, the one by whose given name Mr. Moore is called."""
        calls = {
            self.head(name): self._ledger.calls([surname], self._full.given_names(name))
            for name in full_names
        }
        return clear_winner(Counter(calls), LEAST_CALLS)

    def _takes_given_name(self, form: str, full: str) -> bool:
        title, theirs = parse(form).title, parse(full).title
        if title == theirs:
            return True
        # Mrs. Weston is not a Weston Churchill: a word that mostly has a title is a surname.
        [word] = parse(form).words
        titled = self._ledger.count(
            other for other in self._full.alone(word) if parse(other).title in _MARRIED
        )
        if not sex_of_given_name(word) and titled > self._full.count_of(word) + self._usages[full].count:
            return False
        fits = title in _BEFORE_GIVEN_NAMES and (title not in _NOBLE or not theirs)
        return fits and self._namesakes.is_plausible(form, full)

    def _takes_surname(self, form: str, full: str) -> bool:
        parts, words = parse(form), parse(full).words
        titles = {theirs.title for _, theirs in self._full.having(words[0]) if theirs.words == words} - {""}
        agrees = any(_titles_agree(parts.title, title) for title in titles)
        if parts.title in _NEVER_BEFORE_SURNAMES or (not agrees and (titles or parts.title in _NOBLE)):
            return False
        if not agrees and (parts.sex == FEMALE) != (self._full.sex(full) == FEMALE):
            return False
        # There is seldom more than one captain or doctor in a family.
        if parts.title in titles and parts.title not in _OF_ANYONE:
            return True
        return not self._namesakes.are_relatives(form, full)

    def _of_epithet(self, form: str) -> str | None:
        """The Rat is the Water Rat or Rat, but "the Bennet family" is not Mr. Bennet."""
        [word] = parse(form).words
        if word in self._usages:
            return word if WELL_KNOWN * self._usages[form].count >= self._usages[word].count else None
        return self.prevailing(form, self._longer_epithets(word))

    def _longer_epithets(self, word: str) -> list[str]:
        return [
            form
            for form, parts in self._full.having(word)
            if parts.determiner and parts.words[1:][-1:] == (word,)
        ]

    def _of_bare(self, form: str) -> str | None:
        [word] = parse(form).words
        spellings = [other for other in self._full.alone(word) if parse(other) == parse(form)]
        if (commonest := self._ledger.commonest(spellings)) != form:
            return commonest
        given, surnamed = self._longer_names(form)
        # A surname alone is a man's, unless the pronouns say otherwise or no man has it.
        men = [other for other in surnamed if self._full.sex(other) != FEMALE]
        women = [other for other in surnamed if self._full.sex(other) != MALE]
        surnamed = {FEMALE: women, MALE: men}.get(self._full.sex(form), men or women)
        epithet = f"the {word}"
        if WELL_KNOWN * self._full.count_of(epithet) >= self._usages[
            form
        ].count and not self._namesakes.has_a_wife(word):
            return self.prevailing(epithet, given + surnamed + self._longer_epithets(word))
        if not given:
            return self._of_surname(form, surnamed)
        return self.prevailing(form, given + self._likely(form, surnamed))

    def _longer_names(self, form: str) -> tuple[list[str], list[str]]:
        """The names in which a word alone may be the given name, and those in which it may be the surname."""
        [word] = parse(form).words
        given, surnamed = [], []
        for other, theirs in self._full.having(word):
            if self._namesakes.keeps_title(self.head(other) if theirs.words[1:] else other, form):
                continue
            if theirs.title and len(theirs.words) == 1:
                surnamed.append(other)
            elif theirs.determiner or not self._full.is_full(other):
                continue
            elif (
                theirs.words[0] == word
                and self._full.may_be_one(form, other)
                and self._namesakes.is_plausible(form, other)
            ):
                given.append(other)
            elif theirs.words[-1] == word:
                surnamed.append(other)
        given = self._namesakes.first_bearer(form, given)
        if given and sex_of_given_name(word):
            # "Young Jerry" is no rival to Jerry Cruncher.
            surnamed = [other for other in surnamed if parse(other).title]
        return given, surnamed

    def _of_surname(self, form: str, bearers: list[str]) -> str | None:
        """Narration that has said "Angel Clare" goes on with "Clare", whatever it calls his father."""
        bearers = [
            other for other in bearers if not are_two(self._ledger, [form], self._full.given_names(other))
        ]
        votes: Counter[str] = Counter()
        if self._usages[form].uses[NARRATED] >= WELL_KNOWN:
            for other in bearers:
                votes[self.head(other)] += self._ledger.follows(form, other)
        if best := clear_winner(votes, WELL_KNOWN):
            return best
        best = self.prevailing(form, self._likely(form, bearers) or bearers)
        if bearers and not best:
            self._shared_surnames.add(form)
        return best

    def _likely(self, surname: str, bearers: list[str]) -> list[str]:
        return [
            one
            for one in bearers
            if len(parse(one).words) == 1 or not self._namesakes.are_relatives(surname, one)
        ]


def _titles_agree(one: str, other: str) -> bool:
    return one == other or any(one in titles and other in titles for titles in _ALIKE)
