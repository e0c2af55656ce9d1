"""Counts of how the book has used each form so far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR, parse
from chapsum.people.given_names import SHORTEST_STEM, sex_by_ending, sex_of_given_name
from chapsum.people.lexicon import FEMALE, GENERIC, MALE, UNKNOWN, VAGUE_TIES
from chapsum.people.mentions import OWNER, PREDICATE, SPEAKER, SUBJECT, Mention
from chapsum.people.pairs import (
    PairCounts,
    appositions,
    clause_pairs,
    conversations,
    near_pairs,
    replies,
    shortenings,
)
from chapsum.text.spans import Span

NARRATED, AS_A_THING = "narrated", "as a thing"
# As in "an Italian" and "your Eminence", and in the name of a ship or an inn.
_BEFORE_THINGS = (" a ", " an ", " his ", "His ", " your ", "Your ", "the _", 'the "', "the “")
_TITLE_SIGNS, _GIVEN_NAME_SIGNS, _LEAST_SIGNS = 8, 5, 2
_TIE_WORTH, _GENERIC_WORTH, _TELLING_WORTH, _PREDICATE_WORTH = 0.6, 1.2, 2.2, 0.5
_EARLY = 10


class Place(NamedTuple):
    """A mention and the number of its chapter."""

    chapter: int
    mention: Mention


class Usage:
    """How one form is used.

    Attributes:
        count: Its mentions.
        chapters: The same by chapter.
        uses: The same by use, by the sex of the next pronoun, and how many are NARRATED or AS_A_THING.
        called: The forms that are addressed just before or after it speaks.
        described: The forms that are set beside it, as in "Bumble, the beadle".
        answered_by: The forms that have it among their `called`.
        roles: The forms that have it among their `described`.
        appositions: The places where a role is set beside it, each with how much that tells.
        first: Its first place.
        early: Its first few places in speech, and in narration.
        deeds: The places where it is the subject of narration.
    """

    def __init__(self, first: Place) -> None:
        self.count = 0
        self.chapters: dict[int, int] = {}
        self.uses: defaultdict[str, int] = defaultdict(int)
        self.called: defaultdict[str, int] = defaultdict(int)
        self.described: defaultdict[str, int] = defaultdict(int)
        self.answered_by: set[str] = set()
        self.roles: set[str] = set()
        self.appositions: dict[Place, float] = {}
        self.first = first
        self.early: list[Place] = []
        self.deeds: list[tuple[int, Mention]] = []


class Ledger:
    """The usage of every form, with indexes by word."""

    def __init__(self) -> None:
        self.usages: dict[str, Usage] = {}
        self.by_word: defaultdict[str, list[str]] = defaultdict(list)
        self.by_noun: defaultdict[str, list[str]] = defaultdict(list)
        self.by_title: defaultdict[str, list[str]] = defaultdict(list)
        self.by_opening: defaultdict[str, set[str]] = defaultdict(set)
        self.most_speeches = 0
        self._chapters: list[ScannedChapter] = []
        self._near = PairCounts(self._chapters, near_pairs)
        self._clauses = PairCounts(self._chapters, clause_pairs)
        self._conversations = PairCounts(self._chapters, conversations)
        self._shortenings = PairCounts(self._chapters, shortenings)

    def add(self, number: int, chapter: ScannedChapter) -> None:
        """Count a chapter."""
        for mention in chapter.mentions:
            self._count(number, mention)
            if not mention.form.islower() and chapter.text.endswith(_BEFORE_THINGS, 0, mention.start):
                self.usages[mention.form].uses[AS_A_THING] += 1
        for turn in chapter.turns:
            if turn.tag and turn.tag.verb and turn.tag.form in self.usages:
                uses = self.usages[turn.tag.form].uses
                uses[SPEAKER] += 1
                self.most_speeches = max(self.most_speeches, uses[SPEAKER])
        for tag, called in replies(chapter):
            self._add_call(tag, called)
        self._chapters.append(chapter)
        self._find_appositions(number, chapter)

    def add_writer(
        self, number: int, chapter: ScannedChapter, form: str, span: Span, others: Collection[str]
    ) -> None:
        """Count the writer whom a heading names as the "I" of a stretch, who is none of the others."""
        if number not in getattr(self.usages.get(form), "chapters", ()):
            self._count(number, Mention(span.start, span.start, form, OWNER, spoken=True, sex=UNKNOWN))
        for tag, called in replies(chapter, span):
            if tag == NARRATOR and called not in others:
                self._add_call(form, called)

    def count(self, forms: Iterable[str], use: str | None = None) -> int:
        """The mentions of some forms, or those of one use."""
        if use is None:
            return sum([self.usages[form].count for form in forms])
        return sum([self.usages[form].uses[use] for form in forms])

    def commonest(self, forms: Iterable[str]) -> str:
        """The most used of some forms."""
        return max([(self.usages[form].count, form) for form in forms])[1]

    def overlap(self, some: Iterable[str], others: Iterable[str]) -> int:
        """The mentions of the rarer of two sets of forms, counted chapter by chapter."""
        own, theirs = self.chapters(some), self.chapters(others)
        return sum([min(count, theirs[chapter]) for chapter, count in own.items()])

    def chapters(self, forms: Iterable[str]) -> Counter[int]:
        """The mentions of some forms by chapter."""
        chapters: Counter[int] = Counter()
        for form in forms:
            chapters.update(self.usages[form].chapters)
        return chapters

    def near(self, some: Iterable[str], others: Collection[str]) -> int:
        """How often forms stand close together, as one person's two names seldom do."""
        return self._near.between(some, others)

    def side_by_side(self, some: Iterable[str], others: Collection[str]) -> int:
        """How often forms share a clause. One person's name changes only between sentences."""
        return self._clauses.between(some, others)

    def conversations(self, some: Iterable[str], others: Collection[str]) -> int:
        """How often forms are said to speak one after the other."""
        return self._conversations.between(some, others)

    def follows(self, word: str, longer: str) -> int:
        """How often narration uses a word alone after a longer name that ends with it."""
        return self._shortenings.between([word], [longer])

    def calls(self, speakers: Iterable[str], called: Collection[str]) -> int:
        """How often some forms are addressed just before or after others speak."""
        return sum(self.usages[speaker].called.get(form, 0) for speaker in speakers for form in called)

    def sex(self, forms: Iterable[str]) -> str:
        """The sex of the bearer of some forms, if it is plain."""
        male, female = self.signs_of_sex(forms)
        if abs(male - female) < _LEAST_SIGNS or 2 * min(male, female) > max(male, female):
            return UNKNOWN
        return MALE if male > female else FEMALE

    def signs_of_sex(self, forms: Iterable[str]) -> tuple[int, int]:
        """The signs that the bearer of some forms is male, and female: titles, pronouns and given names."""
        signs = {MALE: 0, FEMALE: 0, UNKNOWN: 0}
        for form in forms:
            parts, usage = parse(form), self.usages[form]
            if sex := parts.sex:
                signs[sex] += _TITLE_SIGNS + usage.count
                continue
            signs[MALE] += usage.uses[MALE]
            signs[FEMALE] += usage.uses[FEMALE]
            if parts.words:
                signs[sex_of_given_name(parts.words[0])] += _GIVEN_NAME_SIGNS
                for word in parts.words[:2]:
                    signs[sex_by_ending(word)] += 1
        return signs[MALE], signs[FEMALE]

    def _add_call(self, speaker: str, called: str) -> None:
        if speaker in self.usages:
            self.usages[speaker].called[called] += 1
            self.usages[called].answered_by.add(speaker)

    def _count(self, number: int, mention: Mention) -> None:
        usage = self.usages.get(mention.form) or self._enter(Place(number, mention))
        usage.count += 1
        usage.chapters[number] = usage.chapters.get(number, 0) + 1
        usage.uses[mention.use] += 1
        usage.uses[mention.sex] += 1
        if not mention.spoken:
            usage.uses[NARRATED] += 1
            if mention.use == SUBJECT:
                usage.deeds.append((number, mention))
        if (
            usage.count if mention.spoken else usage.uses[NARRATED]
        ) <= _EARLY and mention.end > mention.start:
            usage.early.append(Place(number, mention))

    def _enter(self, place: Place) -> Usage:
        form = place.mention.form
        parts = parse(form)
        for word in dict.fromkeys(parts.words):
            self.by_word[word].append(form)
            self.by_opening[word[:SHORTEST_STEM]].add(word)
        if parts.noun:
            self.by_noun[parts.noun].append(form)
        if parts.title:
            self.by_title[parts.title.lower()].append(form)
        return self.usages.setdefault(form, Usage(place))

    def _find_appositions(self, number: int, chapter: ScannedChapter) -> None:
        for name, role in appositions(chapter):
            self.usages[role.form].described[name.form] += 1
            self.usages[name.form].roles.add(role.form)
            parts = parse(role.form)
            is_generic = parts.role.kind == GENERIC
            worth = (
                _TIE_WORTH if parts.noun in VAGUE_TIES else _GENERIC_WORTH if is_generic else _TELLING_WORTH
            )
            if role.use != PREDICATE:
                self.usages[name.form].appositions[Place(number, name)] = worth
            elif worth == _TELLING_WORTH:
                self.usages[name.form].appositions[Place(number, name)] = _PREDICATE_WORTH
