"""The signs that a book was cut wrongly, of which the reader is warned."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from chapsum.books.book import Chapter
from chapsum.books.chapters import Stretch

_MUCH_LEFT_OUT = 0.15
_FEWEST_WORDS_LEFT_OUT = 300
_ALWAYS_MUCH_LEFT_OUT = 20_000
_TIMES_THE_USUAL = 4
_TIMES_THE_NEXT_LONGEST = 2
_TIMES_THE_USUAL_AT_A_GAP = 1.4
_FEWEST_WORDS_OF_A_LONG_CHAPTER = 2000
_LONGEST_LONE_CHAPTER = 30_000
_ADVICE = "so a recap through it may give away what comes later; give the headings' pattern with --heading"


def doubts(
    chapters: tuple[Chapter, ...], lengths: list[int], stretches: list[Stretch], kept: set[Stretch]
) -> Iterator[str]:
    """A message for each sign. `lengths` are the chapters' numbers of words."""
    guessed = {
        number: sum(block.words for block in stretch.blocks)
        for number, stretch in enumerate(stretches, 1)
        if stretch.omission.guessed and not stretch.are_inserts and stretch not in kept
    }
    words = sum(guessed.values())
    is_much = words > min(_MUCH_LEFT_OUT * (words + sum(lengths)), _ALWAYS_MUCH_LEFT_OUT)
    if is_much and words >= _FEWEST_WORDS_LEFT_OUT:
        largest = max(guessed, key=guessed.__getitem__)
        why = stretches[largest - 1].omission.why
        yield (
            f"{words:,} words were left out on a guess, the most because {why}; "
            f"`chapters --left-out` lists them, and --keep {largest} keeps those"
        )
    if missed := _missed_headings(chapters, lengths):
        yield f"{missed}; headings were probably missed, {_ADVICE}"


def _missed_headings(chapters: tuple[Chapter, ...], lengths: list[int]) -> str:
    *others, longest = sorted(lengths)
    if not others:
        return f"the whole text, {longest:,} words, is one chapter" if longest > _LONGEST_LONE_CHAPTER else ""
    usual = median(others)
    # Some books have a few long chapters, so the longest must stand alone, unless it is most of a book.
    stands_alone = longest > _TIMES_THE_NEXT_LONGEST * others[-1] or longest > _LONGEST_LONE_CHAPTER
    if longest > max(_TIMES_THE_USUAL * usual, _FEWEST_WORDS_OF_A_LONG_CHAPTER) and stands_alone:
        return f"chapter {lengths.index(longest) + 1} has {longest:,} words, and most have about {usual:,.0f}"
    for (chapter, following), length in zip(pairwise(chapters), lengths, strict=False):
        before, after = chapter.number_in_part, following.number_in_part
        if before and after and after > before + 1 and length > _TIMES_THE_USUAL_AT_A_GAP * usual:
            return f"chapter {chapter.number} is long, and the numbers jump from {before} to {after} after it"
    return ""
