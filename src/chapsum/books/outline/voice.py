"""Whether some text reads as the story, or as somebody speaking about the book.

A name such as "Notes" or "The End" proves nothing, and an afterword may have any name, so the words under a
heading are asked too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import islice

from chapsum.books.blocks import Block, is_prose
from chapsum.text.headings import OPENING_QUOTES
from chapsum.text.honorifics import HONORIFICS
from chapsum.text.words import STOP_WORDS, WORD


class Voice(IntEnum):
    """How much a text sounds like the story, from least to most."""

    APPARATUS = 0  # It speaks of the book, or is a list or a row of notes.
    UNCLEAR = 1
    NARRATIVE = 2  # It tells what somebody did.
    CAST = 3  # It names the story's people.
    DIALOGUE = 4


_ONLY_ABOUT_BOOKS = re.compile(
    r"\b(?:(?:this|my|the present|(?:my|her|his|the) (?:first|next|last|new|latest|debut)) "
    r"(?:book|novel|edition|volume|translation|series|e-?book|e-?text|fic)s?|the author(?:ess)?|authors?['’]s"
    r"|(?:my|our) (?:\w+ )?(?:editor|agent|readers|beta)|publish(?:ed|ers?|ing)|publication"
    r"|novelists?|editions?"
    r"|isbn|copyright|all rights|bestsell\w+|www|https?|newsletter|transcri\w+|typograph\w+|hyphenation"
    r"|thanks? (?:you )?(?:for reading|go|are due|to)|[0-9]+mo|[0-9]vo|post-?paid|illustrated by"
    r"|(?:leave|post|for|write) an? (?:\w+ )?review|goodreads|sign up|mailing list|licensed|redistribut\w+"
    r"|hope (?:that )?you(?:['’]ve| have)? (?:enjoyed|loved)"
    r"|lives in \w+(?:,? \w+){0,3} with (?:her|his|their)"
    r"|was born in (?:\w+ in )?[12][0-9]{3}|why do you think|book club|reading group"
    r"|award-winning|instagram|facebook|website|typeset"
    r"|(?:are|is) (?:\w+ )?(?:fictional|fictitious|my invention))\b",
    re.IGNORECASE,
)
_OFTEN_ABOUT_BOOKS = re.compile(
    r"\b(?:books?|novels?|authors?|readers?|writers?|writing|wrote|written|chapters?|characters|fiction|stories"
    r"|literary|literature|critics?|reviews?|manuscript|draft|research|editor|illustrat\w+|printed|vols?|cloth"
    r"|price|pages?|text|spelling|punctuation|narrator|plot|themes?|writes|drafts|translators?)\b",
    re.IGNORECASE,
)
_TITLE_ABOUT_BOOKS = re.compile(
    r"\b(?:(?:author|editor|translator|publisher|transcriber|teacher)(?:['’]s|s['’])"
    r"|(?:by|from|with) the (?:author|editor|translator|publisher|transcriber)|for (?:readers|reading)"
    r"|e-?text|biography|q ?& ?a|credits|(?:came to|how i) wr[io]te|history behind)\b",
    re.IGNORECASE,
)
_PAST_TENSE = re.compile(r"\b(?:was|were|had|said|did|went|came|took|saw|[a-z]{3,}ed)\b")
_SIGN_OF_A_STORY = re.compile(r"\b(?:I|[Ww]e|[Ss]?[Hh]e|[Tt]hey)\b|[“\"]")
_SPEECH = re.compile(r"""["“‘'«—–].*?[,.?!—-]["”’'»]|[—–] ?\w""")
_NOTE = re.compile(
    r"\s*(?:[\[({]?[0-9]{1,4}[\])}.:]?|[*†‡]{1,3}|\[[A-Za-z]{1,4}\]|(?i:p\.|page|note) [0-9]+\W*) "
)
_NOTICE = re.compile(
    r"[\W_]{0,3}(?:copyright (?:©|\(c\)|[0-9]|by )|©|all rights reserved"
    r"|no part of this (?:book|publication)"
    r"|this (?:e-?book|e-?text|work|book|edition) is "
    r"(?:licensed|made available|for the use|a work of fiction)"
    r"|thank(?:s| you)(?: so much)? for reading|if you (?:have )?(?:enjoyed|liked|loved) "
    r"|.{0,60}\b(?:transcriber|distributed proofread))",
    re.IGNORECASE,
)
_DEDICATION = re.compile(r"\W*(?:for|to|in (?:loving )?memory of)\b", re.IGNORECASE)

_SAMPLE_WORDS = 1500
_CAST_SAMPLE_WORDS = 4000
_CAST_SIZE = 12
_WEIGHT_OF_A_SURE_WORD = 3
# Words about books for each word of text. A chapter of a novel very seldom reaches it.
_APPARATUS_RATE = 0.015
_CAST_RATE = 0.005
_PAST_TENSE_RATE = 0.04
_DIALOGUE_SHARE = 0.25
_SHORTEST_NARRATIVE = 100
_SHORTEST_FULL_CHAPTER = 800
_LONGEST_DEDICATION = 25
_SHORTEST_LIST = 4


def is_note(block: Block) -> bool:
    """Whether the paragraph starts with a note's number or mark."""
    return _NOTE.match(block.text_with()) is not None


def is_notice(block: Block) -> bool:
    """Whether the paragraph starts as a licence, a publisher's plea or a transcriber's note does."""
    return block.text[0] not in OPENING_QUOTES and _NOTICE.match(block.text) is not None


def cast_of(blocks: Iterable[Block]) -> frozenset[str]:
    """The commonest names in the first of these blocks: capitalized words that are never in lower case."""
    counts = Counter(WORD.findall(" ".join(block.text for block in _sample(blocks, _CAST_SAMPLE_WORDS))))
    names = (
        word
        for word, _ in counts.most_common()
        if word.istitle() and len(word) > 2 and word.lower() not in counts and word.lower() not in STOP_WORDS
    )
    return frozenset(islice((name for name in names if name not in HONORIFICS), _CAST_SIZE))


def voice_of(blocks: Sequence[Block], cast: frozenset[str] = frozenset()) -> Voice:
    """How the start of a text sounds."""
    sample = _sample(blocks, _SAMPLE_WORDS)
    text = " ".join(block.text for block in sample)
    words = sum(block.words for block in sample)
    if not sample or _is_list(sample, words) or (words < _LONGEST_DEDICATION and _DEDICATION.match(text)):
        return Voice.APPARATUS
    spoken = sum(_SPEECH.match(block.text) is not None for block in sample) >= max(
        2, _DIALOGUE_SHARE * len(sample)
    )
    bookish = _WEIGHT_OF_A_SURE_WORD * len(_ONLY_ABOUT_BOOKS.findall(text)) + len(
        _OFTEN_ABOUT_BOOKS.findall(text)
    )
    # People in a story talk of books too, so it takes twice as much where they speak.
    if bookish > 1 and bookish >= _APPARATUS_RATE * (1 + spoken) * words:
        return Voice.APPARATUS
    if spoken:
        return Voice.DIALOGUE
    if sum(word in cast for word in WORD.findall(text)) >= _CAST_RATE * words:
        return Voice.CAST
    tells = words >= _SHORTEST_NARRATIVE and len(_PAST_TENSE.findall(text)) >= _PAST_TENSE_RATE * words
    return Voice.NARRATIVE if tells else Voice.UNCLEAR


def is_about_the_book(title: str, blocks: Sequence[Block]) -> bool:
    """Whether a text after the last chapter speaks of the book, by its own words or by its title's."""
    voice = voice_of(blocks)
    is_titled_so = _TITLE_ABOUT_BOOKS.search(title) is not None
    is_short = sum(block.words for block in blocks) < _SHORTEST_FULL_CHAPTER
    return voice is Voice.APPARATUS or (is_titled_so and is_short and voice < Voice.DIALOGUE)


def tells_nothing(blocks: Sequence[Block], cast: frozenset[str]) -> bool:
    """Whether a few lines have no sign of a story: no speech, none of its people, and nothing done."""
    if sum(block.words for block in blocks) >= _SHORTEST_NARRATIVE or voice_of(blocks, cast) > Voice.UNCLEAR:
        return False
    return not any(_SIGN_OF_A_STORY.search(b.text) or _PAST_TENSE.search(b.text) for b in blocks)


def _sample(blocks: Iterable[Block], words: int) -> list[Block]:
    sample = []
    for block in blocks:
        if words <= 0:
            break
        sample.append(block)
        words -= block.words
    return sample


def _is_list(sample: list[Block], words: int) -> bool:
    if 2 * sum(map(is_note, sample)) > len(sample):
        return True
    return len(sample) >= _SHORTEST_LIST and 3 * sum(b.words for b in sample if is_prose(b)) < words
