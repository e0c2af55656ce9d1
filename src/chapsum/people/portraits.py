"""The few sentences that say who someone is, and what they last did."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from heapq import merge, nlargest
from itertools import islice

from chapsum.people.chapter import ScannedChapter
from chapsum.people.narrators import SELF, Voice
from chapsum.people.records import About, AboutKind
from chapsum.people.usage import Place, Usage
from chapsum.text.words import count_words

_MOST_DESCRIPTIONS = 2
_SHORTLIST = 6
_LATEST_TRIED = 8
_FEWEST_WORDS, _MOST_WORDS = 8, 60
_INTRODUCTION_WORTH = 1.0
_LEAST_WORTH = 1.0
_SPOKEN = 0.7
# A description counts for half once this many chapters have passed since the first appearance.
_HALF_LIFE = 6
_QUOTATION_MARK = re.compile(r"[\"“”]|^['‘]|[.,!?]['’]")


def portrait(
    chapters: Sequence[ScannedChapter], usages: Sequence[Usage], told: Sequence[tuple[int, Voice]]
) -> tuple[tuple[About, ...], About | None]:
    """The sentences about a person in the book's order, and the one that best says who they are."""
    first = min([usage.first.chapter for usage in usages] + [number for number, _ in told])
    worths: dict[About, float] = {}

    def offer(about: About | None, worth: float) -> None:
        if about:
            length = count_words(about.span.of(chapters[about.chapter - 1].text))
            worths.setdefault(about, worth * min(1, _MOST_WORDS / length, length / _FEWEST_WORDS) ** 0.5)

    def fresh_worth(description: tuple[float, Place]) -> float:
        worth, (number, mention) = description
        return worth * (_SPOKEN if mention.spoken else 1) / (1 + (number - first) / _HALF_LIFE) ** 0.5

    for description in nlargest(
        _SHORTLIST, (d for usage in usages for d in usage.descriptions), key=fresh_worth
    ):
        number, mention = description[1]
        offer(_about(chapters, number, mention.start, "description"), fresh_worth(description))
    described = [
        about
        for about in nlargest(_MOST_DESCRIPTIONS, worths, key=worths.__getitem__)
        if worths[about] >= _LEAST_WORTH
    ]
    introduction = _introduction(chapters, usages, told)
    offer(introduction, _INTRODUCTION_WORTH)
    line = next(iter(described), introduction)
    chosen = {
        about[:2]: about for about in (_latest(chapters, usages, told), *described, introduction) if about
    }
    return tuple(sorted(chosen.values())), line and chosen[line[:2]]


def _about(chapters: Sequence[ScannedChapter], number: int, offset: int, kind: AboutKind) -> About | None:
    sentences = chapters[number - 1].sentences
    index = bisect_right(sentences, offset, key=lambda span: span.start) - 1
    return About(number, sentences[index], kind) if index >= 0 else None


def _introduction(
    chapters: Sequence[ScannedChapter], usages: Sequence[Usage], told: Sequence[tuple[int, Voice]]
) -> About | None:
    """The first sentence that names them; in that chapter, narration is preferred to speech."""
    places = [place for usage in usages for place in (usage.first, usage.first_narrated) if place]
    places = [place for place in places if place.mention.end > place.mention.start]
    named = [place for place in places if not place.mention.form.islower()] or places
    first = min(
        named, key=lambda place: (place.chapter, place.mention.spoken, place.mention.start), default=None
    )
    for number, voice in told[:1]:
        if first is None or (number, True) <= (first.chapter, first.mention.spoken):
            return next(_told_sentences(chapters, number, voice, "introduction"), None)
    return first and _about(chapters, first.chapter, first.mention.start, "introduction")


def _latest(
    chapters: Sequence[ScannedChapter], usages: Sequence[Usage], told: Sequence[tuple[int, Voice]]
) -> About | None:
    """The last sentence of narration where they act, if possible one that is more than a tag of speech."""
    deeds = islice(merge(*(reversed(usage.deeds) for usage in usages), reverse=True), _LATEST_TRIED)
    latest = [
        about for number, mention in deeds if (about := _about(chapters, number, mention.start, "latest"))
    ]
    for number, voice in told[-1:]:
        latest += list(_told_sentences(chapters, number, voice, "latest"))[-_LATEST_TRIED:]
    latest.sort(reverse=True)
    for about in latest:
        words = about.span.of(chapters[about.chapter - 1].text)
        plain = count_words(words) >= _FEWEST_WORDS and not _QUOTATION_MARK.search(words)
        if plain and about.chapter == latest[0].chapter:
            return about
    return next(iter(latest), None)


def _told_sentences(
    chapters: Sequence[ScannedChapter], number: int, voice: Voice, kind: AboutKind
) -> Iterator[About]:
    """The sentences where a narrator says "I", or "me" beside their own name."""
    page = chapters[number - 1].page
    if voice.own_name is not None and kind == "introduction":
        offsets: Iterator[int] = iter([voice.own_name])
    else:
        offsets = (match.start() for match in SELF.finditer(page.text, *voice.span))
    for offset in offsets:
        if page.quotation_at(offset) is None and (about := _about(chapters, number, offset, kind)):
            yield about
