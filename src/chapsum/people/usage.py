"""Counts of how the book has used each form so far."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR, parse
from chapsum.people.given_names import SHORTEST_STEM, sex_by_ending, sex_of_given_name
from chapsum.people.lexicon import FEMALE, GENERIC, GOING_ON, MALE, UNKNOWN
from chapsum.people.mentions import ADDRESSED, OWNER, SPEAKER, SUBJECT, Mention
from chapsum.people.tags import SOMEONE
from chapsum.text.spans import Span

NARRATED = "narrated"
_TITLE_SIGNS, _GIVEN_NAME_SIGNS, _LEAST_SIGNS = 8, 4, 2
_NEAR = 300
_NEIGHBOURS = 3
_REPLY_GAP = 200
_NAME_THEN_ROLE = re.compile(r",? +|(?:, who)? +(?:was|is|had been) +(?:\w+ly +|now +|then +)?")
_ROLE_THEN_NAME = re.compile(r",? +(?:(?:named|called|of the name of|whose name was|by name) +)?")
_LIST_GOES_ON = re.compile(r",? +(?:and|or) +(?:[A-Z]|(?:the|his|her|my) )")
_COPULA = re.compile(r" +(?:was|is|had been) +(?:an?|the|one of|born|about) ")


class Place(NamedTuple):
    """A mention and the number of its chapter."""

    chapter: int
    mention: Mention


class Usage:
    """How one form is used.

    Attributes:
        count: Its mentions.
        chapters: The same by chapter.
        uses: The same by use, by the sex of the next pronoun, and how many are NARRATED.
        called: The forms that are addressed just before or after it speaks.
        described: The forms that are set beside it, as in "Bumble, the beadle".
        answered_by: The forms that have it among their `called`.
        roles: The forms that have it among their `described`.
        descriptions: The places that say who it is, each with its worth.
        first: Its first place.
        first_narrated: Its first place outside speech.
        deeds: The latest places where it is the subject of narration.
    """

    def __init__(self, first: Place) -> None:
        self.count = 0
        self.chapters: dict[int, int] = {}
        self.uses: defaultdict[str, int] = defaultdict(int)
        self.called: defaultdict[str, int] = defaultdict(int)
        self.described: defaultdict[str, int] = defaultdict(int)
        self.answered_by: set[str] = set()
        self.roles: set[str] = set()
        self.descriptions: list[tuple[float, Place]] = []
        self.first = first
        self.first_narrated: Place | None = None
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
        self._near: Counter[tuple[str, str]] = Counter()
        self._conversations: Counter[tuple[str, str]] = Counter()

    def add(self, number: int, chapter: ScannedChapter) -> None:
        """Count a chapter."""
        for mention in chapter.mentions:
            self._count(number, mention)
        for turn in chapter.turns:
            if turn.tag and turn.tag.verb and turn.tag.form in self.usages:
                uses = self.usages[turn.tag.form].uses
                uses[SPEAKER] += 1
                self.most_speeches = max(self.most_speeches, uses[SPEAKER])
        for tag, called in replies(chapter):
            self._add_call(tag, called)
        self._near.update(_near_pairs(chapter.mentions))
        self._conversations.update(_conversations(chapter))
        self._find_descriptions(number, chapter)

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

    def near(self, some: Iterable[str], others: Collection[str]) -> int:
        """How often forms stand close together, as one person's two names seldom do."""
        return _between(self._near, some, others)

    def conversations(self, some: Iterable[str], others: Collection[str]) -> int:
        """How often forms are said to speak one after the other."""
        return _between(self._conversations, some, others)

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
            usage.first_narrated = usage.first_narrated or Place(number, mention)
            if mention.use == SUBJECT:
                usage.deeds.append((number, mention))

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

    def _find_descriptions(self, number: int, chapter: ScannedChapter) -> None:
        text = chapter.page.text
        for one, other in pairwise(chapter.mentions):
            if one.use == SUBJECT and _COPULA.match(text, one.end):
                self.usages[one.form].descriptions.append((1, Place(number, one)))
            if other.start - one.end > len(" of the name of ") or not _are_apposed(text, one, other):
                continue
            name, role = (one, other) if parse(one.form).is_proper else (other, one)
            if parse(role.form).words:
                continue
            self.usages[role.form].described[name.form] += 1
            self.usages[name.form].roles.add(role.form)
            worth = 2 if parse(role.form).role.kind == GENERIC else 3
            self.usages[name.form].descriptions.append((worth, Place(number, name)))


def replies(chapter: ScannedChapter, within: Span | None = None) -> Iterator[tuple[str, str]]:
    """Pairs of a speaker's form, or "I", and a form that is addressed in the turn before or after."""
    for index, (one, other) in enumerate(pairwise(chapter.turn_spans)):
        if not _follow(chapter, one, other) or (within and not within.start <= one.start < within.end):
            continue
        for tagged, calling in ((index, index + 1), (index + 1, index)):
            tag, callers = chapter.turns[tagged].tag, chapter.turns[calling].tag
            if (
                tag
                and tag.verb
                and tag.form not in (MALE, FEMALE, SOMEONE)
                and not (callers and callers.form == tag.form)
            ):
                yield from ((tag.form, form) for form in chapter.addressed_in(calling) if form != NARRATOR)


def _conversations(chapter: ScannedChapter) -> Iterator[tuple[str, str]]:
    for (one, span), (other, following) in pairwise(zip(chapter.turns, chapter.turn_spans, strict=True)):
        if one.tag and other.tag and other.tag.verb not in GOING_ON and _follow(chapter, span, following):
            yield one.tag.form, other.tag.form


def _follow(chapter: ScannedChapter, one: Span, other: Span) -> bool:
    """Whether a turn comes soon after another, in the next paragraph."""
    page = chapter.page
    return (
        other.start - one.end < _REPLY_GAP
        and page.paragraph_at(other.start) == page.paragraph_at(one.end - 1) + 1
    )


def _between(pairs: Counter[tuple[str, str]], some: Iterable[str], others: Collection[str]) -> int:
    return sum([pairs.get((one, other), 0) + pairs.get((other, one), 0) for one in some for other in others])


def _near_pairs(mentions: list[Mention]) -> Iterator[tuple[str, str]]:
    named = [mention for mention in mentions if not mention.form.islower()]
    for step in range(1, _NEIGHBOURS + 1):
        for one, other in zip(named, named[step:], strict=False):
            if (
                other.start - one.end < _NEAR
                and one.spoken == other.spoken
                and ADDRESSED not in (one.use, other.use)
            ):
                yield one.form, other.form


def _are_apposed(text: str, one: Mention, other: Mention) -> bool:
    """Whether a name and a role are one person, as in "her cousin, Mr. Collins"."""
    first, second = parse(one.form), parse(other.form)
    if first.is_proper == second.is_proper or one.use == ADDRESSED or OWNER in (one.use, other.use):
        return False
    if {first.sex, second.sex} == {MALE, FEMALE} or not (first.determiner or second.determiner):
        return False
    link = (_NAME_THEN_ROLE if first.is_proper else _ROLE_THEN_NAME).fullmatch(text, one.end, other.start)
    if not link or _LIST_GOES_ON.match(text, other.end):
        return False
    # In "as he left Ann, the doctor smiled" the second opens a clause.
    opens_clause = (
        other.use == SUBJECT and link[0].strip() in ("", ",") and not text.startswith(",", other.end)
    )
    if link[0].isspace() and not first.is_proper:
        return True
    return not opens_clause or (link[0].isspace() and one.use == SUBJECT)
