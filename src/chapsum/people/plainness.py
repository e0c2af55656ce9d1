"""Whether a sentence can be shown alone, and whether it shows someone doing something."""

import re
from bisect import bisect_right

from chapsum.people.chapter import ScannedChapter
from chapsum.people.lexicon import SPEECH_VERBS, any_of, word_set
from chapsum.people.voices import is_heading
from chapsum.text.spans import Span
from chapsum.text.words import count_words

_FEWEST_WORDS, _MOST_WORDS = 9, 42
_IN_SPEECH, _BESIDE_SPEECH = 0.7, 0.6
_AFTER_A_COMMA, _AFTER_WHEN, _IN_A_CLAUSE, _A_STATE = 0.7, 0.5, 0.15, 0.55
_OPENING_REACH = 30

_QUOTATION_MARK = re.compile(r"[\"“”]|^['‘]|[.,!?]['’]")
_NEW_CLAUSE = re.compile(r"(?:[,;:—-]|\band|\bbut|\bthen|\bso) *$")
_STATES = SPEECH_VERBS | word_set(
    "was is am had has have could would should might must will can may shall did do does seemed knew know "
    "thought think felt feel hope fear wish suppose wonder believe says"
)
_STATE = re.compile(rf"['’]|, and [A-Z]|(?:,[^,]+,)? +(?:\w+ly +)?{any_of(_STATES)}(?:n['’]t)?\b")
_WHEN = re.compile(r"\b(?:[Ww]hen|[Ww]hile|[Aa]fter|[Uu]ntil|[Tt]ill) +$")
_RELATIVE = re.compile(r"\b(?:where|whom|whose|how|whether|than|like|since|unless|of) +$")


def sentence_at(chapter: ScannedChapter, offset: int) -> Span:
    """The last sentence that starts at or before an offset."""
    return chapter.sentences[max(0, bisect_right(chapter.sentences, offset, key=lambda span: span.start) - 1)]


def is_whole(chapter: ScannedChapter, sentence: Span) -> bool:
    """Not a scrap such as "Bingley.", nor the heading of a letter."""
    paragraph = chapter.page.paragraphs[chapter.page.paragraph_at(sentence.start)]
    return 2 * count_words(sentence.of(chapter.text)) > _FEWEST_WORDS and not is_heading(chapter, paragraph)


def plainness(chapter: ScannedChapter, sentence: Span, spoken: bool = False) -> float:
    """1 for a sentence of narration that is neither a scrap nor too long to take in."""
    if not is_whole(chapter, sentence):
        return 0
    words = sentence.of(chapter.text)
    length = count_words(words)
    fit = min(1, length / _FEWEST_WORDS, _MOST_WORDS / length)
    if spoken:
        return fit * _IN_SPEECH
    return fit * (_BESIDE_SPEECH if _QUOTATION_MARK.search(words) or words.endswith((":", "-", ",")) else 1)


def agency(chapter: ScannedChapter, sentence: Span, subject: Span) -> float:
    """1 for the subject of a main clause with a verb of action, and little for "where Ann lived"."""
    page = chapter.page
    opening = page.text[max(sentence.start, subject.start - _OPENING_REACH) : subject.start]
    if _WHEN.search(opening):
        place = _AFTER_WHEN
    elif page.is_subordinate(subject.start) or _RELATIVE.search(opening):
        place = _IN_A_CLAUSE
    elif subject.start - sentence.start < _OPENING_REACH and len(opening.split()) <= 2:
        place = 1
    else:
        place = _AFTER_A_COMMA if _NEW_CLAUSE.search(opening) else _IN_A_CLAUSE
    return place * (_A_STATE if _STATE.match(page.text, subject.end) else 1)
