"""Reading the labels by which guides and readers name chapters: "Book 2, Chapter 3", "Chapters 1-8"."""

import re
from typing import NamedTuple

from chapsum.text.numerals import NUMBER_PATTERN, parse_number

LAST = -1
PART_WORDS = ("volume", "book", "part", "phase")
_CHAPTER_WORDS = ("chapter", "stave", "section", "story", "entry", "letter")
_SHORT_FORMS = {"vol": "volume", "bk": "book", "pt": "part", "chap": "chapter", "ch": "chapter"}
OPENINGS = ("prologue", "prelude", "introduction", "preface", "opening")
CLOSINGS = ("epilogue", "conclusion", "finale")

_WORD = "|".join([*PART_WORDS, *_CHAPTER_WORDS, *_SHORT_FORMS])
_NUMBER = rf"{NUMBER_PATTERN}|last\b"
_STEP = re.compile(
    rf"(?P<word>{_WORD})s?(?:\.?\s+(?:the\s+)?|\.?(?=\d))(?P<number>{_NUMBER})"
    rf"|(?:the\s+)?(?P<ordinal>{_NUMBER})\s+(?P<noun>{_WORD})\b(?!s?\.?\s*(?:{_NUMBER}))"
)
_NEXT_STEP = re.compile(r"[\s,:.;-]*")
_JOIN = re.compile(r"\s*(?:(?P<range>-+|\bto\b|\bthrough\b)|,?\s*(?:&|\band\b)|,)\s*")
# A number ends here only if no title goes on from it, as in "Chapter 2 - I Observe".
_BARE_NUMBER = re.compile(rf"(?:{_NUMBER})(?=\s*(?:$|[-,:.&(]|(?:and|to|through)\b))")
_FRAME = re.compile(rf"(?:the\s+)?({'|'.join(OPENINGS + CLOSINGS)})(?=\s*(?:$|[-&]|(?:and|to|through)\b))")
_NAMED_PART = re.compile(r"(.+?)[:,]\s*(?=chapters?\b)")


class Step(NamedTuple):
    """One level of a place, such as book 2."""

    word: str
    number: int


class Place(NamedTuple):
    """Numbered steps from the outermost in. `name` is a title, or with steps the part that holds them."""

    steps: tuple[Step, ...] = ()
    name: str = ""


class Label(NamedTuple):
    """Runs of chapters, each from a first to a last place, and the title that followed the numbers."""

    runs: tuple[tuple[Place, Place], ...]
    title: str = ""

    @property
    def numbered(self) -> bool:
        """Whether the label gives any number, and is not just a title or a phrase."""
        return any(place.steps for run in self.runs for place in run)


def read_label(label: str) -> Label:
    """What a label says. Words that give no number are taken for a title."""
    text = " ".join(re.sub("[‐-―−]", "-", label).casefold().split())
    place, at = _first_place(text)
    if place is None:
        return Label(((Place(name=text), Place(name=text)),))
    runs = [(place, place)]
    while join := _JOIN.match(text, at):
        following, end = _next_place(text, join.end(), runs[-1][1])
        if following is None:
            break
        runs[-1:] = [(runs[-1][0], following)] if join["range"] else [runs[-1], (following, following)]
        at = end
    return Label(tuple(runs), text[at:].strip(" ,:.;-()"))


def _first_place(text: str) -> tuple[Place | None, int]:
    place, at = _next_place(text, 0, Place((Step("chapter", 0),)))
    if place is None and (part := _NAMED_PART.match(text)):
        steps, at = _steps(text, part.end())
        return (Place(steps, part[1]) if steps else None), at
    return place, at


def _next_place(text: str, at: int, previous: Place) -> tuple[Place | None, int]:
    """A place that leaves unsaid what it shares with the one before."""
    steps, end = _steps(text, at)
    if steps:
        outer = previous.steps[: max(0, len(previous.steps) - len(steps))]
        same_level = previous.steps and steps[0].word not in (step.word for step in outer)
        return Place(outer + steps if same_level else steps, previous.name if previous.steps else ""), end
    if previous.steps and (bare := _BARE_NUMBER.match(text, at)):
        step = Step(previous.steps[-1].word, parse_number(bare[0]) or (LAST if bare[0] == "last" else 0))
        return Place((*previous.steps[:-1], step), previous.name), bare.end()
    if frame := _FRAME.match(text, at):
        return Place(name=frame[1]), frame.end()
    return None, at


def _steps(text: str, at: int) -> tuple[tuple[Step, ...], int]:
    steps: list[Step] = []
    start = at
    while match := _STEP.match(text, start):
        word, number = match["word"] or match["noun"], match["number"] or match["ordinal"]
        step = Step(_SHORT_FORMS.get(word, word), LAST if number == "last" else parse_number(number) or 0)
        if steps and (step.word in (s.word for s in steps) or (match["noun"] and "-" in text[at:start])):
            break
        steps.append(step)
        at = match.end()
        start = _NEXT_STEP.match(text, at).end()  # type: ignore[union-attr]
    return tuple(steps), at
