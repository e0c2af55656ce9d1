"""How well each sentence can be followed out of its place, once notes say who speaks and who is meant."""

import re
from collections.abc import Sequence

import numpy as np

from chapsum.modeling.events.pieces import Words
from chapsum.text.spans import Span

# What may be wrong with a sentence. It gets the first that applies.
CLEAR, SCRAP, LEAD_IN, UNATTRIBUTED, UNRESOLVED = range(5)

_FEWEST_WORDS = 4
_ANNOUNCES_SPEECH = re.compile(r"(?::|[:,](?:--|—)|,)$")
_OPENING = r"[\W_]*(?:(?:and|but|then|so|yet|for|now)\W+)*"
_POINTS_BACK = re.compile(rf"{_OPENING}(?:they|their|this|these|that (?:was|is)|such)\b", re.IGNORECASE)
_MEANS_SOMEBODY = re.compile(rf"{_OPENING}(?:he|she|his|her)\b", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[*†‡]+[^*]*$")
# A chapter's list of topics, as in "A storm.—The ferry is lost.—Tom swims.—Home again."
_TOPICS = re.compile(r"(?:[A-ZÀ-Þ](?:(?!--)[^—“\"]){1,90}(?:—|--)\s*){3,}[A-ZÀ-Þ][^—]{1,90}$")
# Two people take turns, so a name two paragraphs back still tells who speaks.
_TURNS_REMEMBERED = (0, 2, 4)
_SENTENCES_REMEMBERED = 8


def flaws(text: str, sentences: Sequence[Span], words: Words, paragraph: np.ndarray) -> list[int]:
    """Each sentence's flaw. A speaker or a "he" can be named if narration names somebody nearby."""
    size, is_word = len(sentences), np.array([form[0].isalnum() for form in words.forms])[words.form]
    lengths = np.bincount(words.sentence, is_word, size)
    narrated = np.bincount(words.sentence, is_word & ~words.spoken, size) > 0
    names = np.bincount(words.sentence, (words.name_rank >= 0) & ~words.spoken, size) > 0
    attributed = set(paragraph[narrated].tolist())
    asides = _asides(text, sentences, paragraph.tolist())
    found = []
    for index, (start, end) in enumerate(sentences):
        if lengths[index] < _FEWEST_WORDS or paragraph[index] in asides:
            found.append(SCRAP)
        elif _ANNOUNCES_SPEECH.search(text, max(start, end - 3), end):
            found.append(LEAD_IN)
        elif not narrated[index]:
            known = any(paragraph[index] - back in attributed for back in _TURNS_REMEMBERED)
            found.append(CLEAR if known else UNATTRIBUTED)
        else:
            nobody = not names[max(0, index - _SENTENCES_REMEMBERED) : index].any()
            leans = _POINTS_BACK.match(text, start, end) or (
                nobody and _MEANS_SOMEBODY.match(text, start, end)
            )
            found.append(UNRESOLVED if leans else CLEAR)
    return found


def _asides(text: str, sentences: Sequence[Span], paragraph: list[int]) -> set[int]:
    """The paragraphs that are not the story: footnotes, and a list of topics under the heading."""
    starts = dict(zip(reversed(paragraph), (sentence.start for sentence in reversed(sentences)), strict=True))
    ends = dict(zip(paragraph, (sentence.end for sentence in sentences), strict=True))
    return {
        number
        for number, start in starts.items()
        if _FOOTNOTE.match(text, start, ends[number]) or (not number and _TOPICS.match(text, start, ends[0]))
    }
