"""What a line says of itself: a chapter's heading, a part's, a preface's, "The End"."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from chapsum.books.blocks import Block, ends_sentence, looks_like_title
from chapsum.text.numerals import NUMBER_PATTERN, is_roman, parse_number


class Kind(Enum):
    """The kinds of heading."""

    CHAPTER = auto()  # "Chapter IV", "Stave One"
    NUMERAL = auto()  # "IV", "4. The Road"
    LETTER = auto()  # "Letter II"
    PART = auto()  # "Book the Second"
    FRAME = auto()  # "Prologue", "First Epilogue"
    TITLE = auto()  # "Story of the Door"
    FRONT = auto()  # "Preface"
    BACK = auto()  # "Footnotes", "The End"


@dataclass(frozen=True, slots=True)
class Heading:
    """A line that may be a heading. It covers the blocks from `start` up to `end`."""

    kind: Kind
    marker: str
    title: str = ""
    label: str = ""
    number: int | None = None
    style: str = ""
    start: int = 0
    end: int = 0

    @property
    def text(self) -> str:
        """The heading on one line."""
        if not self.title:
            return self.marker
        if self.marker.endswith(("-", "—", "–")):
            return self.marker + (" " if " " in self.marker[-3:-1] else "") + self.title
        needs_stop = self.marker[-1].isalnum() and not self.title.startswith("(")
        return self.marker + (". " if needs_stop else " ") + self.title


_LABELS = {
    **dict.fromkeys(["chapter", "chap", "stave", "canto", "adventure", "episode"], Kind.CHAPTER),
    **dict.fromkeys(["chapitre", "kapitel", "capítulo", "capitolo"], Kind.CHAPTER),
    **dict.fromkeys(["book", "part", "volume", "vol", "phase", "epoch", "period", "act"], Kind.PART),
    "letter": Kind.LETTER,
}
_LABEL = rf"(?P<label>{'|'.join(_LABELS)})"
_NUMBER = rf"(?P<number>{NUMBER_PATTERN}|last\b)"
_TITLE = r"(?P<stop>(?: ?[.:)—–-]){0,4}+)) ?(?P<title>.*)"
_NUMBERED = [
    re.compile(rf"(?P<marker>{pattern}{_TITLE}", re.IGNORECASE)
    for pattern in (
        rf"{_LABEL}\.? (?:the )?{_NUMBER}",
        rf"(?:the )?{_NUMBER}(?<=st|nd|rd|th) {_LABEL}\b",
        rf"(?P<label>)(?P<number>{NUMBER_PATTERN})",
    )
]
_FRAME = re.compile(
    r"(?P<marker>(?:the |first |second )?(?:prologue|prelude|epilogue|finale|interlude|conclusion|postscript)"
    rf"\b{_TITLE}",
    re.IGNORECASE,
)
_FRONT = re.compile(
    r"(?:\S+ ){0,2}(?:preface|foreword|introduction|introductory|dedication|contents|illustrations)"
    r"(?:[.:—-].*| (?:to|by|of) .*)?|(?:\S+ ){0,2}note[.:]?|(?:list of |principal |the )?characters\.?"
    r"|dramatis person\w+\.?|criticisms?\b.*|copyright\b.*|title page|cover|epigraph|advertisement\.?",
    re.IGNORECASE,
)
_BACK = re.compile(
    r"(?:(?:foot|end|explanatory )?notes|(?:original )?transcriber['’]?s?['’]? notes?|appendix(?: .*)?"
    r"|glossary|index|bibliography|colophon|errata|afterword|acknowledge?ments|about the author"
    r"|(?:also|books) by .*|by the same author|the end(?:\. .*)?|finis"
    r"|(?:the )?end of (?:the )?(?:\w+ )?(?:vol|volume|book|part|phase|chapter)\b.*)[.:]?",
    re.IGNORECASE,
)
_LONGEST_HEADING = 400
_DECORATION = "_*#=~[] "


def leading_number(text: str) -> Heading | None:
    """The text as a numbered heading, whether or not its remainder could be a title."""
    text = text[:_LONGEST_HEADING].strip(_DECORATION)
    for pattern in _NUMBERED:
        if match := pattern.fullmatch(text):
            label, numeral = match["label"].lower(), match["number"]
            system = "arabic" if numeral[:1].isdigit() else "roman" if is_roman(numeral) else "spelled"
            if not label and numeral.islower():
                return None
            kind = _LABELS.get(label, Kind.NUMERAL)
            title = match["title"].strip("_* ")
            return Heading(kind, match["marker"], title, label, parse_number(numeral), system)
    return None


def is_list(heading: Heading) -> bool:
    """Whether the title goes on to the next numbers, as a contents list does when its lines are joined."""
    if heading.number is None or heading.title.count(" ") < 2:
        return False
    numbers = {parse_number(word) for word in heading.title.split() if not word.islower()}
    repeats_label = bool(heading.label) and f"{heading.label} " in heading.title.lower()
    return heading.number + 1 in numbers and (repeats_label or heading.number + 2 in numbers)


def _has_fitting_title(heading: Heading) -> bool:
    punctuated = not heading.marker[-1].isalnum()
    if heading.kind is Kind.NUMERAL and heading.style == "spelled":
        # "One." is likelier to be a sentence, and "Two Promises" a title without a number.
        return punctuated and looks_like_title(heading.title) if heading.title else not punctuated
    if not heading.title:
        return True
    if heading.kind is Kind.CHAPTER and punctuated:
        return not heading.title[0].islower()
    if heading.kind is Kind.NUMERAL and not punctuated and heading.marker == "I":
        return looks_like_title(heading.title) and not ends_sentence(heading.title)
    if heading.kind is Kind.NUMERAL:
        return looks_like_title(heading.title)
    is_date = heading.title[0].isdigit() and len(heading.title) < 20
    title = heading.title[0].upper() + heading.title[1:] if punctuated else heading.title
    return is_date or looks_like_title(title, 60 if heading.kind is Kind.CHAPTER else 16)


def parse_heading(text: str, marked_up: bool = False) -> Heading | None:
    """The heading that the text spells. Markup vouches for a title that reads like a sentence."""
    if len(text) > _LONGEST_HEADING:
        return None
    numbered = leading_number(text)
    if numbered and is_list(numbered):
        return None
    if numbered and (_has_fitting_title(numbered) or (marked_up and not numbered.marker.isalpha())):
        return numbered
    text = text.strip(_DECORATION)
    if text[:1].islower() or text[:1] in "\"'“‘":
        return None
    frame = _FRAME.fullmatch(text)
    if frame and (not frame["title"] or (frame["stop"] and len(text) < 80)):
        return Heading(Kind.FRAME, frame["marker"], frame["title"])
    if marked_up or looks_like_title(text.rstrip(":"), 12) or text.lower().endswith(("notes:", "note:")):
        for kind, pattern in ((Kind.BACK, _BACK), (Kind.FRONT, _FRONT)):
            if pattern.fullmatch(text):
                return Heading(kind, text)
    return None


def _is_title(blocks: list[Block], index: int) -> bool:
    block = blocks[index]
    if block.level:
        return True
    if not looks_like_title(block.text):
        return False
    # In a text that is all capitals, capitals are no evidence.
    if block.text.isupper() and all(other.text.isupper() for other in blocks[index + 1 : index + 3]):
        return block.words <= 12 and block.text[-1].isalnum()
    return True


def _takes_next_line(heading: Heading, blocks: list[Block]) -> bool:
    if heading.kind not in (Kind.CHAPTER, Kind.NUMERAL, Kind.FRAME) or heading.end + 1 >= len(blocks):
        return False
    if heading.title and not heading.title.startswith("("):
        return False
    following = parse_heading(blocks[heading.end].text)
    if following and following.number is not None:
        # "I Go to Bristol" is a title, though it starts with a numeral.
        return following.marker == "I" and bool(following.title)
    return _is_title(blocks, heading.end)


def find_candidates(blocks: list[Block]) -> list[Heading]:
    """Every line that could be a heading, each joined to a title on the line below it."""
    candidates: list[Heading] = []
    for index, block in enumerate(blocks):
        if candidates and index < candidates[-1].end:
            continue
        heading = parse_heading(block.text, marked_up=block.level > 0)
        if heading is None and block.words <= 30 and _is_title(blocks, index):
            heading = Heading(Kind.TITLE, block.text.strip("#= "))
        if heading is None:
            continue
        heading = replace(heading, start=index, end=index + 1)
        if _takes_next_line(heading, blocks):
            title = f"{heading.title} {blocks[index + 1].text.strip('_*# ')}".strip()
            heading = replace(heading, title=title, end=index + 2)
        candidates.append(heading)
    return candidates
