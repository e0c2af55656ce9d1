"""The reader's place: a chapter's number, label or title, a percentage, the end, or a remembered phrase."""

import re
import warnings
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from chapsum.books import Book, Chapter
from chapsum.books.labels import CLOSINGS, OPENINGS, read_label
from chapsum.books.places import AmbiguousPlaceError, UnknownPlaceError, bare_title, find_chapters, numbering
from chapsum.errors import InputError, InputWarning
from chapsum.reading.phrases import Occurrence, find_exactly, find_nearly, spoken_words
from chapsum.reading.stretches import OPEN_END, OPEN_ENDED, read_runs
from chapsum.text.segments import all_sentences
from chapsum.text.words import WORD

_PERCENTAGE = re.compile(r"([-+]?(?:\d{1,18}(?:[.,]\d*)?|\.\d+)) ?(?:%|％|per ?cent\.?)", re.IGNORECASE)
_START = re.compile(r"0 ?%?|start|beginning", re.IGNORECASE)
_FRACTION = re.compile(r"\d*[.,]\d+")
_PAGE = re.compile(r"(?:page|pg?\.?|location|loc\.?) ?\d+", re.IGNORECASE)
_SAME_TITLE, _NEARLY_THE_TITLE = 0.8, 0.87
_MOST_CANDIDATES = 12


class Bookmark(NamedTuple):
    """A place in a book.

    Attributes:
        chapter: The last chapter of which anything has been read.
        end: How much of its text has been read.
        first: Where the reader named a stretch, such as "20-29", the number of its first chapter.
    """

    chapter: Chapter
    end: int
    first: int = 1

    @property
    def partway(self) -> bool:
        """Whether more of the chapter follows."""
        return WORD.search(self.chapter.text, self.end) is not None

    def read_of(self, book: Book) -> list[Chapter]:
        """The book's chapters up to here, the last one cut."""
        cut = replace(self.chapter, text=self.chapter.text[: self.end]) if self.partway else self.chapter
        return [*book.chapters[: self.chapter.number - 1], cut]

    def __str__(self) -> str:
        return describe_place(self.chapter.title, self.partway)


def describe_place(title: str, partway: bool) -> str:
    """A place in words, such as "partway through Chapter 12"."""
    return f"{'partway through' if partway else 'the end of'} {title.rstrip('.')}"


def full_stop(sentence: str) -> str:
    """A sentence that ends with a chapter's title, and so may have its stop already."""
    return sentence if sentence.rstrip("\"'”’").endswith(tuple(".!?")) else f"{sentence}."


def read_so_far(book: Book, place: int | str | Bookmark) -> list[Chapter]:
    """The chapters up to the place. After a phrase or a percentage, the last one ends with that sentence."""
    return find_place(book, place).read_of(book)


def find_place(book: Book, place: int | str | Bookmark) -> Bookmark:
    """The place that a reader means. Where that is in doubt, an error lists the candidates."""
    if isinstance(place, Bookmark):
        return place
    said = " ".join(str(place).split())
    if not spoken_words(said):
        raise InputError(
            f"{book.title}: give the place as a number, a percentage, a chapter's name or a phrase"
        )
    if said.lower() == "end":
        return _end_of(book.chapters[-1])
    if percentage := _PERCENTAGE.fullmatch(said):
        return _at_percentage(book, said, float(percentage[1].replace(",", ".")))
    if _FRACTION.fullmatch(said) and not any(chapter.own_title.startswith(said) for chapter in book.chapters):
        raise UnknownPlaceError(
            f"{book.title}: has no chapter {said}; a percentage needs its sign, as in 43%"
        )
    if runs := read_runs(said, book.title):
        return _by_running_numbers(book, said, runs)
    if _PAGE.fullmatch(said):
        raise UnknownPlaceError(f"{book.title}: has no pages; give a chapter, a percentage or a phrase")
    label = read_label(said)
    if label.numbered and not label.title:
        return _by_label(book, said)
    return _by_words(book, said)


def find_start(book: Book, place: int | str) -> Bookmark | None:
    """The place after which a recap starts, or None for the start of the book."""
    return None if _START.fullmatch(str(place).strip()) else find_place(book, place)


def _end_of(chapter: Chapter, first: int = 1) -> Bookmark:
    return Bookmark(chapter, len(chapter.text), first)


def _at_percentage(book: Book, said: str, percentage: float) -> Bookmark:
    """The end of the last sentence that is wholly within so much of the chapters' text."""
    if not 0 <= percentage <= 100:
        raise UnknownPlaceError(f'{book.title}: "{said}" is not between 0% and 100%')
    left = sum(len(chapter.text) for chapter in book.chapters) * percentage / 100
    for chapter in book.chapters:
        if left < len(chapter.text):
            if ends := [span.end for span in all_sentences(chapter.text) if span.end <= left]:
                return Bookmark(chapter, ends[-1])
            if chapter.number == 1:
                raise UnknownPlaceError(f'{book.title}: "{said}" is before the end of the first sentence')
            return _end_of(book.chapters[chapter.number - 2])
        left -= len(chapter.text)
    return _end_of(book.chapters[-1])


def _by_running_numbers(book: Book, said: str, runs: list[range]) -> Bookmark:
    first, last = runs[0][0], runs[0][-1]
    if len(runs) > 1 or last == OPEN_END:
        raise _not_one_place(book, said)
    if last > len(book.chapters):
        raise UnknownPlaceError(f"{book.title}: has no chapter {last}; `chapsum chapters` lists them")
    return _end_of(book.chapters[last - 1], 1 if said.isdigit() else first)


def _by_label(book: Book, said: str) -> Bookmark:
    runs = read_label(said).runs
    chapters = find_chapters(said, book, hide_titles=True)
    if OPEN_ENDED.search(said) or chapters[-1].number - chapters[0].number >= len(chapters):
        raise _not_one_place(book, said)
    # "Book 2" is a place, at that book's end, and only "Books 2-3" is a stretch.
    is_stretch = len(runs) > 1 or runs[0][0] != runs[0][1]
    return _end_of(chapters[-1], chapters[0].number if is_stretch else 1)


def _not_one_place(book: Book, said: str) -> InputError:
    return UnknownPlaceError(f'{book.title}: "{said}" does not say where you stopped; give that one chapter')


def _by_words(book: Book, said: str) -> Bookmark:
    if titled := _titled(book, said):
        return _only(
            book, said, [*_rivals_of_title(book, said, titled), Occurrence(titled, len(titled.text))]
        )
    if said.lower() == "the end":
        return _end_of(book.chapters[-1])
    if found := list(find_exactly(said, book.chapters)):
        return _only(book, said, found)
    if found := find_nearly(said, book.chapters) or _nearly_titled(book, said):
        bookmark = _only(book, said, found)
        nearest = f"taking the nearest words, in {_position(book, found[0])}"
        warnings.warn(f'{book.title}: has not quite "{said}"; {nearest}', InputWarning, stacklevel=4)
        return bookmark
    raise UnknownPlaceError(f'{book.title}: has no chapter or phrase "{said}"; try fewer words, or others')


def _titled(book: Book, said: str) -> Chapter | None:
    """The chapter that has this title. "The last letter he sent" starts like a label, but is none."""
    wanted = " ".join(spoken_words(read_label(said).title or said))
    titles = [" ".join(spoken_words(chapter.title)) for chapter in book.chapters]
    fits = [
        wanted in title or SequenceMatcher(None, wanted, title[-len(wanted) :]).ratio() > _SAME_TITLE
        for title in titles
    ]
    if not any(fits) and wanted not in OPENINGS + CLOSINGS:
        return None
    try:
        chapter = find_chapters(said, book, hide_titles=True)[-1]
    except UnknownPlaceError:
        return None
    return chapter if fits[chapter.number - 1] or wanted in OPENINGS + CLOSINGS else None


def _nearly_titled(book: Book, said: str) -> list[Occurrence]:
    wanted = " ".join(spoken_words(said))
    titles = (" ".join(spoken_words(bare_title(chapter))) for chapter in book.chapters)
    return [
        Occurrence(chapter, len(chapter.text))
        for chapter, title in zip(book.chapters, titles, strict=True)
        if SequenceMatcher(None, wanted, title).ratio() > _NEARLY_THE_TITLE
    ]


def _rivals_of_title(book: Book, said: str, titled: Chapter) -> list[Occurrence]:
    """The sentences before the end of a chapter that have its title's words, and may be what was meant."""
    if said.lower() in OPENINGS + CLOSINGS:
        return []
    found = [
        at for at in find_exactly(said, book.chapters[: titled.number]) if at != (titled, len(titled.text))
    ]
    last_word = WORD.findall(said)[-1]
    if not last_word.istitle():
        return found
    # Typed with a title's capitals, the words are in doubt only where the text has the capitals too.
    typed = re.compile(r"[\W_]+".join(map(re.escape, WORD.findall(said)[1:] or [last_word])))
    return [
        at for at in found if typed.search(all_sentences(at.chapter.text[: at.end])[-1].of(at.chapter.text))
    ]


def _only(book: Book, said: str, candidates: list[Occurrence]) -> Bookmark:
    """The one candidate, or the first of some that stand too close together to be told apart."""
    positions = list(dict.fromkeys(_position(book, candidate) for candidate in candidates))
    if len(positions) == 1:
        return Bookmark(*candidates[0])
    listed = "; ".join(positions[:_MOST_CANDIDATES])
    if len(positions) > _MOST_CANDIDATES:
        listed += f"; and {len(positions) - _MOST_CANDIDATES} more"
    raise AmbiguousPlaceError(
        f'{book.title}: "{said}" could be any of these: {listed}. Give more words, or the number'
    )


def _position(book: Book, found: Occurrence) -> str:
    share = found.end / len(found.chapter.text)
    return f"{found.chapter.number} ({numbering(found.chapter, book)}, {share:.0%} through)"
