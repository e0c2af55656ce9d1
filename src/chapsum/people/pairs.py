"""Pairs of forms that a chapter brings together, which show who is the same person and who is not."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import parse
from chapsum.people.lexicon import FEMALE, GOING_ON, MALE
from chapsum.people.mentions import ADDRESSED, AFTER_PREPOSITION, OWNER, PLACE, SUBJECT, Mention
from chapsum.people.page import BREAK, SENTENCE_END
from chapsum.people.tags import SOMEONE
from chapsum.text.spans import Span

_NEAR = 300
_NEIGHBOURS = 3
_REPLY_GAP = 200
_PARTING = re.compile(f'[{BREAK};"“”]|{SENTENCE_END.pattern}')
_NAME_THEN_ROLE = re.compile(r",? +|(?:, who)? +(?:was|is|had been) +(?:\w+ly +|now +|then +)?")
_ROLE_THEN_NAME = re.compile(r",? +(?:(?:named|called|of the name of|whose name was|by name) +)?")
LIST_GOES_ON = re.compile(r",? +(?:and|or) +(?:[A-Z]|(?:the|his|her|my|all|other|some) )")


class PairCounts:
    """The pairs of one kind in a growing list of chapters, counted only once they are asked for."""

    def __init__(
        self, chapters: Sequence[ScannedChapter], find: Callable[[ScannedChapter], Iterable[tuple[str, str]]]
    ) -> None:
        self._chapters, self._find, self._counted = chapters, find, 0
        self._counts: Counter[tuple[str, str]] = Counter()

    def between(self, some: Iterable[str], others: Collection[str]) -> int:
        """The pairs that have one of some forms and one of others, in either order."""
        if not others:
            return 0
        while self._counted < len(self._chapters):
            self._counts.update(self._find(self._chapters[self._counted]))
            self._counted += 1
        count = self._counts.get
        return sum([count((one, other), 0) + count((other, one), 0) for one in some for other in others])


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
                yield from ((tag.form, form) for form in chapter.addressed[calling])


def conversations(chapter: ScannedChapter) -> Iterator[tuple[str, str]]:
    """Pairs of forms that are said to speak one after the other."""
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


def near_pairs(chapter: ScannedChapter) -> Iterator[tuple[str, str]]:
    """Pairs of names that stand close together, both in narration or both in speech."""
    named = [mention for mention in chapter.mentions if not mention.form.islower()]
    for step in range(1, _NEIGHBOURS + 1):
        for one, other in zip(named, named[step:], strict=False):
            if (
                other.start - one.end < _NEAR
                and one.spoken == other.spoken
                and ADDRESSED not in (one.use, other.use)
            ):
                yield one.form, other.form


def clause_pairs(chapter: ScannedChapter) -> Iterator[tuple[str, str]]:
    """Pairs of names with no full stop, semicolon or quotation mark between them."""
    text, end = chapter.page.text, 0
    earlier: list[str] = []
    for mention in chapter.mentions:
        if not mention.form.islower():
            if mention.start - end > _NEAR or _PARTING.search(text, end, mention.start):
                earlier.clear()
            for form in earlier[-_NEIGHBOURS:]:
                yield form, mention.form
            earlier.append(mention.form)
            end = mention.end


def shortenings(chapter: ScannedChapter) -> Iterator[tuple[str, str]]:
    """Pairs of a word alone in narration, and the longer name that last ended with it there."""
    longer: dict[str, str] = {}
    for mention in chapter.mentions:
        if not mention.spoken and not mention.form.islower():
            word = mention.form.rpartition(" ")[2]
            if word != mention.form:
                longer[word] = mention.form
            elif word in longer:
                yield word, longer[word]


def appositions(chapter: ScannedChapter) -> Iterator[tuple[Mention, Mention]]:
    """Pairs of a name and a role that are one person, as in "her cousin, Mr. Collins"."""
    for one, other in pairwise(chapter.mentions):
        if other.start - one.end <= len(" of the name of ") and _are_apposed(chapter.page.text, one, other):
            yield (one, other) if parse(one.form).is_proper else (other, one)


def _are_apposed(text: str, one: Mention, other: Mention) -> bool:
    first, second = parse(one.form), parse(other.form)
    name, role = (first, second) if first.is_proper else (second, first)
    if not (name.is_proper and role.noun and role.determiner) or {name.sex, role.sex} == {MALE, FEMALE}:
        return False
    # "Your master, Poole, is ill" is said to Poole.
    is_said_to = other.use == ADDRESSED and role.determiner != "their"
    if is_said_to or one.use == ADDRESSED or OWNER in (one.use, other.use):
        return False
    link = (_NAME_THEN_ROLE if first.is_proper else _ROLE_THEN_NAME).fullmatch(text, one.end, other.start)
    if not link or LIST_GOES_ON.match(text, other.end):
        return False
    if other.use != SUBJECT or link[0].strip(", ") or text.startswith(",", other.end):
        return True
    # The second opens a clause in "as he left Ann, the doctor smiled" and in "in a low voice Ann began".
    return link[0].isspace() and one.use not in (PLACE, AFTER_PREPOSITION)
