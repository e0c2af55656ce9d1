"""The few sentences that say who someone is, and what they last did."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from heapq import merge, nlargest
from itertools import islice

from chapsum.people.chapter import ScannedChapter
from chapsum.people.lexicon import GENERIC, ROLES, any_of, word_set
from chapsum.people.mentions import ADDRESSED, Mention
from chapsum.people.records import About, AboutKind
from chapsum.people.usage import Place, Usage
from chapsum.people.voices import Voice
from chapsum.text.spans import Span
from chapsum.text.words import count_words

Told = Sequence[tuple[int, Voice]]

_MOST_DESCRIPTIONS = 2
_APPOSITIONS_TRIED, _EARLY_TRIED, _LATEST_TRIED = 8, 20, 8
_FEWEST_WORDS, _MOST_WORDS = 8, 40
_USUAL_FORM = 0.1
# What makes a sentence say who someone is.
_ANY_SENTENCE, _OPENS_IT, _IS_SOMETHING, _IS_SOMEONE = 0.5, 0.3, 0.4, 1.1
_EACH_TRAIT, _MOST_TRAITS = 0.6, 3
_IN_SPEECH, _BESIDE_SPEECH, _EACH_OTHER_NAME = 0.6, 0.7, 0.9
_WORTH_SHOWING = 1.1
_CHAPTERS_TO_FADE = 12
_OPENING_REACH, _TRAIT_REACH = 25, 100

_TRAITS = word_set(
    "age aged years born married marriage unmarried single widowed eldest youngest second fortune estate "
    "income rich poor wealthy family lived profession trade business tall short stout thin handsome pretty "
    "beautiful plain clever sensible young elderly hair beard complexion figure character temper manners "
    "named native gentlemanlike gentleman famous"
).union(noun for noun, role in ROLES.items() if role.kind != GENERIC)
_TRAIT = re.compile(rf"\b{any_of(_TRAITS)}\b")
_IS = re.compile(
    r"(?:,[^,]+,)? +(?:was|is|had been) +"
    r"(?!(?:\w+ly +|therefore +)?\w+(?:ing|ed|en)\b|(?:not|to|at|in|as|there|back)\b)"
)
_SOMEONE = re.compile(
    rf"(?:\w+ly +)?(?:an?|the|\S+['’]s|his|her|my) +(?:[\w-]+,? +){{0,5}}?{any_of(ROLES)}\b"
)
_QUOTATION_MARK = re.compile(r"[\"“”]|^['‘]|[.,!?]['’]")
_SELF = re.compile(r"\b(?:I|me|[Mm]y)\b")


class Portraits:
    """Chooses sentences from the chapters read. What a sentence is worth is kept from chapter to chapter."""

    def __init__(self, chapters: Sequence[ScannedChapter]) -> None:
        self._chapters = chapters
        self._worths: dict[Place, tuple[Span, float]] = {}

    def of(self, usages: Sequence[Usage], told: Told) -> tuple[tuple[About, ...], About | None]:
        """The sentences about a person in the book's order, and the one that best says who they are."""
        introduction = self._introduction(usages, told)
        worths = self._descriptions(usages)
        best = nlargest(_MOST_DESCRIPTIONS, worths, key=worths.__getitem__)
        described = [about for about in best if worths[about] >= _WORTH_SHOWING]
        # A first mention in someone's speech says little, so any plain sentence is a better line.
        if not described and introduction and self._is_spoken(introduction):
            described = [about for about in best[:1] if not self._is_spoken(about)]
        line = next(iter(described), introduction)
        chosen = {
            about[:2]: about for about in (self._latest(usages, told), *described, introduction) if about
        }
        return tuple(sorted(chosen.values())), chosen[line[:2]] if line else None

    def _descriptions(self, usages: Sequence[Usage]) -> dict[About, float]:
        """The worth of the first sentences that name someone, and of those with a role beside the name."""
        first = min([usage.first.chapter for usage in usages], default=0)

        def fading(place: Place) -> float:
            return (1 + (place.chapter - first) / _CHAPTERS_TO_FADE) ** -1

        appositions = {place: worth for usage in usages for place, worth in usage.appositions.items()}
        tried = nlargest(
            _APPOSITIONS_TRIED, appositions, key=lambda place: appositions[place] * fading(place)
        )
        worths: dict[About, float] = {}
        for place in [*tried, *islice(merge(*(usage.early for usage in usages)), _EARLY_TRIED)]:
            if place not in self._worths:
                self._worths[place] = self._worth(place, appositions.get(place, 0))
            span, worth = self._worths[place]
            about = About(place.chapter, span, "description")
            worths[about] = max(worths.get(about, 0), worth * fading(place))
        return worths

    def _worth(self, place: Place, apposition: float) -> tuple[Span, float]:
        chapter, mention = self._chapters[place.chapter - 1], place.mention
        text, sentence = chapter.page.text, self._sentence(place.chapter, mention.start)
        if mention.use == ADDRESSED and not apposition:
            return sentence, 0
        worth = _ANY_SENTENCE + apposition + _OPENS_IT * (mention.start - sentence.start < _OPENING_REACH)
        verb = _IS.match(text, mention.end, sentence.end)
        if verb:
            worth += _IS_SOMETHING + _IS_SOMEONE * bool(_SOMEONE.match(text, verb.end()))
        if verb or apposition:
            traits = _TRAIT.findall(text, mention.end, min(sentence.end, mention.end + _TRAIT_REACH))
            worth += _EACH_TRAIT * min(len(traits), _MOST_TRAITS)
        others = sum(not other.form.islower() for other in chapter.mentions_in(*sentence)) - 1
        worth *= _EACH_OTHER_NAME ** min(others, _MOST_TRAITS)
        return sentence, worth * self._plainness(place.chapter, sentence, mention)

    def _plainness(self, number: int, sentence: Span, mention: Mention | None = None) -> float:
        """1 for a sentence of narration that is neither a scrap nor too long to take in."""
        words = sentence.of(self._chapters[number - 1].text)
        length = max(1, count_words(words))
        plainness = min(1, length / _FEWEST_WORDS, (_MOST_WORDS / length) ** 0.5)
        if mention and mention.spoken:
            return plainness * _IN_SPEECH
        return plainness * (
            _BESIDE_SPEECH if _QUOTATION_MARK.search(words) or words.endswith((":", "-")) else 1
        )

    def _sentence(self, number: int, offset: int) -> Span:
        sentences = self._chapters[number - 1].sentences
        return sentences[max(0, bisect_right(sentences, offset, key=lambda span: span.start) - 1)]

    def _is_spoken(self, about: About) -> bool:
        return self._chapters[about.chapter - 1].page.quotation_at(about.span.start + 1) is not None

    def _is_whole(self, about: About) -> bool:
        """Not a scrap such as "Bingley.", nor a heading in italics."""
        words = about.span.of(self._chapters[about.chapter - 1].text)
        return 2 * count_words(words) > _FEWEST_WORDS and not words.startswith(("_", "(_"))

    def _introduction(self, usages: Sequence[Usage], told: Told) -> About | None:
        """The first whole sentence that names someone, or that a narrator speaks of themselves in."""
        places = merge(*(usage.early for usage in usages))
        abouts = (About(at, self._sentence(at, mention.start), "introduction") for at, mention in places)
        firsts = [next(filter(self._is_whole, abouts), None)]
        for number, voice in told[:1]:
            if voice.own_name is not None:
                return About(number, self._sentence(number, voice.own_name), "introduction")
            firsts.append(next(filter(self._is_whole, self._told(number, voice, "introduction")), None))
        return min(filter(None, firsts), default=None)

    def _latest(self, usages: Sequence[Usage], told: Told) -> About | None:
        """The last plain sentence where they act, in the last chapter where they do."""
        total = sum(len(usage.deeds) for usage in usages)
        usual = [reversed(usage.deeds) for usage in usages if len(usage.deeds) >= _USUAL_FORM * total]
        deeds = islice(merge(*usual, reverse=True), _LATEST_TRIED)
        latest = [About(at, self._sentence(at, mention.start), "latest") for at, mention in deeds]
        for number, voice in told[-1:]:
            latest += list(self._told(number, voice, "latest"))[-_LATEST_TRIED:]
        latest.sort(reverse=True)
        recent = [about for about in latest if about.chapter == latest[0].chapter]
        return max(
            recent, key=lambda about: round(self._plainness(about.chapter, about.span), 1), default=None
        )

    def _told(self, number: int, voice: Voice, kind: AboutKind) -> Iterator[About]:
        page = self._chapters[number - 1].page
        for match in _SELF.finditer(page.text, *voice.span):
            if page.quotation_at(match.start()) is None:
                yield About(number, self._sentence(number, match.start()), kind)
