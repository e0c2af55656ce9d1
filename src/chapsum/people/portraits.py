"""The few sentences that say who someone is, and what they last did."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge, nlargest
from itertools import islice

from chapsum.people.chapter import ScannedChapter
from chapsum.people.descriptions import WORTH_SHOWING, descriptions, is_described
from chapsum.people.lexicon import UNKNOWN
from chapsum.people.plainness import agency, is_whole, plainness, sentence_at
from chapsum.people.records import About
from chapsum.people.usage import Place, Usage
from chapsum.people.voices import SELF, Voice
from chapsum.text.spans import Span

Told = Sequence[tuple[int, Voice]]

_MOST_DESCRIPTIONS = 2
_APPOSITIONS_TRIED, _EARLY_TRIED, _DEEDS_TRIED, _LATEST_TRIED = 8, 20, 60, 12
_USUAL_FORM = 0.1
_CHAPTERS_TO_FADE = 12
# What a deed keeps of its worth for each later deed, and for each later chapter with one.
_PER_DEED, _PER_CHAPTER = 0.95, 0.4
_LEAST_DEED = 0.1
_SELF = re.compile(r"\b(?:I|me|[Mm]y)\b")


class Portraits:
    """Chooses sentences from the chapters read. What a sentence is worth is kept from chapter to chapter."""

    def __init__(self, chapters: Sequence[ScannedChapter]) -> None:
        self._chapters = chapters
        self._worths: dict[Place, list[tuple[Span, float, str]]] = {}
        self._seen: dict[Usage, tuple[int, list[Place]]] = {}
        self._deeds: dict[tuple[int, Span], tuple[Span, float]] = {}

    def of(self, usages: Sequence[Usage], told: Told, sex: str) -> tuple[tuple[About, ...], About | None]:
        """The sentences about a person in the book's order, and the one that best says who they are."""
        introduction = self._introduction(usages, told)
        worths = self._descriptions(usages, sex)
        best = nlargest(_MOST_DESCRIPTIONS, worths, key=worths.__getitem__)
        described = [about for about in best if worths[about] >= WORTH_SHOWING]
        # A first mention in someone's speech or at great length says little, so any plainer line is better.
        is_own = any(voice.own_name is not None for _, voice in told[:1])
        if not described and introduction and not is_own and self._plainness(introduction) < 1 / 2:
            described = [about for about in best[:1] if worths[about]]
        line = next(iter(described), introduction)
        chosen = {
            about[:2]: about for about in (self._latest(usages, told), *described, introduction) if about
        }
        return tuple(sorted(chosen.values())), chosen[line[:2]] if line else None

    def _descriptions(self, usages: Sequence[Usage], sex: str) -> dict[About, float]:
        """The worth of the first sentences that name someone, and of those with a role beside the name."""
        first = min([usage.first.chapter for usage in usages], default=0)

        def fading(place: Place) -> float:
            return (1 + (place.chapter - first) / _CHAPTERS_TO_FADE) ** -1

        appositions = {place: worth for usage in usages for place, worth in usage.appositions.items()}
        tried = nlargest(
            _APPOSITIONS_TRIED, appositions, key=lambda place: appositions[place] * fading(place)
        )
        tried += islice(merge(*(usage.early for usage in usages)), _EARLY_TRIED)
        tried += (place for usage in usages for place in self._described(usage))
        worths: dict[About, float] = {}
        for place in tried:
            if place not in self._worths:
                chapter = self._chapters[place.chapter - 1]
                self._worths[place] = list(descriptions(chapter, place.mention, appositions.get(place, 0)))
            for span, worth, pronoun in self._worths[place]:
                if pronoun in (UNKNOWN, sex):
                    about = About(place.chapter, span, "description")
                    worths[about] = max(worths.get(about, 0), worth * fading(place))
        return worths

    def _described(self, usage: Usage) -> list[Place]:
        """Those of the first deeds of a form that go on to say what its bearer is."""
        deeds = usage.deeds[:_DEEDS_TRIED]
        seen, places = self._seen.get(usage, (0, []))
        places += (Place(at, one) for at, one in deeds[seen:] if is_described(self._chapters[at - 1], one))
        self._seen[usage] = len(deeds), places
        return places

    def _plainness(self, about: About) -> float:
        chapter = self._chapters[about.chapter - 1]
        is_spoken = chapter.page.quotation_at(about.span.start + 1) is not None
        return 0 if is_spoken else plainness(chapter, about.span)

    def _introduction(self, usages: Sequence[Usage], told: Told) -> About | None:
        """The first whole sentence that names someone, or that a narrator speaks of themselves in."""
        places = merge(*(usage.early for usage in usages))
        firsts = [self._first_whole((at, mention.start) for at, mention in places)]
        for number, voice in told[:1]:
            if voice.own_name is not None:
                return About(number, sentence_at(self._chapters[number - 1], voice.own_name), "introduction")
            firsts.append(self._first_whole((number, word.start) for word in self._selves(_SELF, voice)))
        return min(filter(None, firsts), default=None)

    def _first_whole(self, places: Iterator[tuple[int, int]]) -> About | None:
        for number, offset in places:
            chapter = self._chapters[number - 1]
            if is_whole(chapter, sentence := sentence_at(chapter, offset)):
                return About(number, sentence, "introduction")
        return None

    def _latest(self, usages: Sequence[Usage], told: Told) -> About | None:
        """A late and plain sentence in which they are the one who acts."""
        total = sum(len(usage.deeds) for usage in usages)
        usual = [reversed(usage.deeds) for usage in usages if len(usage.deeds) >= _USUAL_FORM * total]
        deeds = islice(merge(*usual, reverse=True), _LATEST_TRIED)
        subjects = [(at, Span(mention.start, mention.end)) for at, mention in deeds]
        for number, voice in told[-1:]:
            subjects += ((number, word) for word in list(self._selves(SELF, voice))[-_LATEST_TRIED:])
        subjects.sort(reverse=True)
        chapters = list(dict.fromkeys(number for number, _ in subjects))
        best, most = None, 0.0
        for rank, (number, subject) in enumerate(subjects):
            freshness = _PER_DEED**rank * _PER_CHAPTER ** chapters.index(number)
            if freshness <= most:
                break
            sentence, worth = self._deed(number, subject)
            if worth >= _LEAST_DEED and worth * freshness > most:
                best, most = About(number, sentence, "latest"), worth * freshness
        return best

    def _deed(self, number: int, subject: Span) -> tuple[Span, float]:
        if (number, subject) not in self._deeds:
            chapter = self._chapters[number - 1]
            sentence = sentence_at(chapter, subject.start)
            self._deeds[number, subject] = (
                sentence,
                agency(chapter, sentence, subject) * plainness(chapter, sentence),
            )
        return self._deeds[number, subject]

    def _selves(self, words: re.Pattern[str], voice: Voice) -> Iterator[Span]:
        page = self._chapters[voice.chapter - 1].page
        for match in words.finditer(page.text, *voice.span):
            if page.quotation_at(match.start()) is None:
                yield Span(*match.span())
