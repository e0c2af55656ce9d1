"""The reader's place: a chapter's number, its label or title, or a remembered phrase."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from chapsum.books import Book, Chapter
from chapsum.books.labels import PART_WORDS, read_label
from chapsum.books.places import AmbiguousPlaceError, UnknownPlaceError, find_chapters
from chapsum.errors import InputError
from chapsum.text.segments import all_sentences

_PART = re.compile(rf"(?:{'|'.join(PART_WORDS)}) \d+, ", re.IGNORECASE)
_UNSPOKEN = re.compile("['’‘ʼ\u00ad\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_MOST_CANDIDATES = 12


class _Stop(NamedTuple):
    chapter: Chapter
    end: int


def read_so_far(book: Book, place: int | str) -> list[Chapter]:
    """The chapters up to the place. After a phrase, the last one ends with that sentence."""
    chapter, end = _find(book, " ".join(str(place).split()))
    return [*book.chapters[: chapter.number - 1], replace(chapter, text=chapter.text[:end])]


def _find(book: Book, place: str) -> _Stop:
    if re.fullmatch(r"-?\d{1,18}", place):
        if not 1 <= int(place) <= len(book.chapters):
            raise UnknownPlaceError(f"{book.title}: has no chapter {place}; `chapsum chapters` lists them")
        return _end_of(book.chapters[int(place) - 1])
    if not _fold(place):
        raise InputError(f"{book.title}: give the place as a number, a chapter's name or a phrase")
    label = read_label(place)
    if label.numbered and not label.title:
        return _end_of(_labelled(book, place))
    stops = list(_occurrences(book, _fold(place)))
    # Words that are a chapter's title mean that chapter, unless they also fit one sentence elsewhere.
    if titled := _titled(book, place):
        stops = [_end_of(titled), *(s for s in stops if len(stops) == 1 and s.chapter != titled)]
    if not stops:
        raise UnknownPlaceError(f'{book.title}: has no chapter or phrase "{place}"; try fewer words')
    if len(stops) > 1:
        more = f"; and {len(stops) - _MOST_CANDIDATES} more" if len(stops) > _MOST_CANDIDATES else ""
        listed = "; ".join(map(_describe, stops[:_MOST_CANDIDATES])) + more
        raise AmbiguousPlaceError(
            f'{book.title}: "{place}" could be any of these: {listed}. Give more words, or the number'
        )
    return stops[0]


def _end_of(chapter: Chapter) -> _Stop:
    return _Stop(chapter, len(chapter.text))


def _labelled(book: Book, place: str) -> Chapter:
    try:
        return find_chapters(place, book)[-1]
    except AmbiguousPlaceError:
        if read_label(place).numbered:
            # The same error again, without the titles of chapters that the reader may not have reached.
            untitled = tuple(replace(chapter, title=_numbering(chapter)) for chapter in book.chapters)
            find_chapters(place, replace(book, chapters=untitled))
        raise


def _titled(book: Book, place: str) -> Chapter | None:
    """The chapter that has this title. "The last letter he sent" starts like a label, but is none."""
    said = _fold(read_label(place).title)
    titles = [_fold(chapter.title) for chapter in book.chapters]
    fits = [
        said in title or SequenceMatcher(None, said, title[-len(said) :]).ratio() > 0.8 for title in titles
    ]
    try:
        chapter = _labelled(book, place) if any(fits) else None
    except UnknownPlaceError:
        return None
    return chapter if chapter and fits[chapter.number - 1] else None


def _occurrences(book: Book, phrase: str) -> Iterator[_Stop]:
    """The end of each sentence in which the folded phrase ends."""
    pattern = re.compile(rf"(?<!\S){re.escape(phrase)}(?!\S)")
    for chapter in book.chapters:
        if phrase not in _fold(chapter.text):
            continue
        sentences = all_sentences(chapter.text)
        folded = [_fold(sentence.of(chapter.text)) for sentence in sentences]
        ends = list(accumulate(len(sentence) + 1 for sentence in folded))
        found = {bisect_left(ends, match.end()) for match in pattern.finditer(" ".join(folded))}
        yield from (_Stop(chapter, sentences[index].end) for index in sorted(found))


def _fold(text: str) -> str:
    """The words alone, without case, accents or apostrophes."""
    return " ".join(_WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text.casefold()))))


def _numbering(chapter: Chapter) -> str:
    """A title's numbers without its words, which may give the story away."""
    word = "Letter" if chapter.title.lower().startswith("letter") else "Chapter"
    own = "unnumbered" if chapter.number_in_part is None else f"{word} {chapter.number_in_part}"
    return "".join(_PART.findall(chapter.title)) + own


def _describe(stop: _Stop) -> str:
    return (
        f"{stop.chapter.number} ({_numbering(stop.chapter)}, {stop.end / len(stop.chapter.text):.0%} through)"
    )
