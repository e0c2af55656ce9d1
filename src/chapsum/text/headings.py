"""The grammar of headings, by which books are cut into chapters and a chapter's heading is no segment."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from chapsum.text.numerals import NUMBER_PATTERN, is_roman, parse_number


class Kind(Enum):
    """The kinds of heading."""

    CHAPTER = auto()  # "Chapter IV", "Stave One"
    NUMERAL = auto()  # "IV", "4. The Road"
    LETTER = auto()  # "Letter II"
    PART = auto()  # "Book the Second"
    FRAME = auto()  # "Prologue", "First Epilogue"
    TITLE = auto()  # "Story of the Door"
    MATTER = auto()  # "Preface", "Footnotes", "The End"


@dataclass(frozen=True, slots=True)
class Wording:
    """What a heading says.

    Attributes:
        marker: The words that make it a heading, such as "Chapter IV.", or all of a mere title.
        title: The words after the marker.
        label: The word for the division in lower case, such as "chapter".
        number: None for "the Last". For "Chapter 2.5" it is 2, and `inserted` is true.
        system: How the number is written: "arabic", "roman" or "spelled".
    """

    kind: Kind
    marker: str
    title: str = ""
    label: str = ""
    number: int | None = None
    system: str = ""
    inserted: bool = False

    @property
    def text(self) -> str:
        """The heading on one line."""
        if not self.title or self.title.startswith(","):
            return self.marker + self.title
        if self.marker.endswith(("-", "—", "–")):
            return self.marker + (" " if " " in self.marker[-3:-1] else "") + self.title
        needs_stop = self.marker[-1].isalnum() and not self.title.startswith("(")
        return self.marker + (". " if needs_stop else " ") + self.title


# Labels and models rest on where segments start, so the words of a lone label are fixed. New ones go below.
_USUAL_LABELS = {
    **dict.fromkeys(["chapter", "chap", "stave", "canto"], Kind.CHAPTER),
    **dict.fromkeys(["book", "part", "volume", "vol", "phase", "act"], Kind.PART),
    "letter": Kind.LETTER,
}
_LABELS = {
    **_USUAL_LABELS,
    **dict.fromkeys(["adventure", "episode", "ch", "c h a p t e r", "c h a p"], Kind.CHAPTER),
    **dict.fromkeys(["chapitre", "kapitel", "capítulo", "capitolo", "hoofdstuk", "глава"], Kind.CHAPTER),
    **dict.fromkeys(
        ["epoch", "period", "arc", "partie", "livre", "teil", "parte", "часть", "книга"], Kind.PART
    ),
}
_LABELS_WITHIN_A_CHAPTER = ("section", "scene")
_USUAL_FRAMES = "prologue|epilogue"
_FRAMES = f"{_USUAL_FRAMES}|prelude|proem|finale|interlude|intermezzo|conclusion|coda|пролог|эпилог"
_MINOR_WORDS = frozenset("a an and as at by de for from in into of on or the to with".split())  # noqa: SIM905
_MINOR_IN_LONG_TITLES = _MINOR_WORDS | {"but", "is", "its", "upon", "his", "her", "continued"}

_LABEL = rf"(?P<label>{'|'.join(_LABELS)})"
_NUMBER = rf"(?P<number>{NUMBER_PATTERN}|last\b)"
_INSERTED_NUMBER = r"(?P<number>[0-9]{1,4})(?P<inserted>(?:\.[0-9]{1,2}){1,2}|[a-d]| ?½| 1/2)(?![^\W_])"
_TITLE = r"(?P<stop>(?: ?[.:)—–-]){0,4}+)) ?(?P<title>.*)"
_NUMBERED = [
    re.compile(rf"(?P<marker>{pattern}{_TITLE}", re.IGNORECASE)
    for pattern in (
        rf"(?:{_LABEL}\.? )?{_INSERTED_NUMBER}",
        rf"{_LABEL} {_NUMBER}(?P<inserted> and a half| point five)",
        rf"{_LABEL}(?:\.? (?:the )?|\.?(?=[0-9])|\.){_NUMBER}",
        rf"(?:the )?{_NUMBER}(?<=st|nd|rd|th) {_LABEL}\b",
        rf"(?P<label>)(?P<number>{NUMBER_PATTERN})",
    )
]
_NUMBER_OR_LABEL = re.compile(rf"[0-9]|the$|{'|'.join(_LABELS)}|{NUMBER_PATTERN}|last\b", re.I)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = re.compile(rf"[0-9]{{1,2}}(?:(?:st|nd|rd|th) (?:{_MONTHS})\b| (?:{_MONTHS}),? [0-9]{{4}})", re.I)
_BETWEEN_ORNAMENTS = re.compile(r"([—–•·♦◆-]{1,3}) ?(\w.{0,30}?) ?\1")
_FRAME = re.compile(rf"(?P<marker>(?:the |first |second )?(?:{_FRAMES})\b{_TITLE}", re.IGNORECASE)
_FRAME_NUMBER = re.compile(rf"{NUMBER_PATTERN}(?:[.:—–-].*)?", re.IGNORECASE)

_DIVISION = rf"(?:{'|'.join([*_USUAL_LABELS, *_LABELS_WITHIN_A_CHAPTER])}|chap\.|vol\.)"
_LONE_LABEL = rf"(?:{_DIVISION}\s+(?:the\s+)?(?:{NUMBER_PATTERN}|last)\b|(?:{_USUAL_FRAMES})\b)"
_NUMBER_ALONE = re.compile(rf"(?:{_LONE_LABEL}[\s.,:]*)+|(?:\d{{1,3}}|(?-i:[IVXLC]+))\.?", re.IGNORECASE)
_NUMBER_AND_TITLE = re.compile(
    rf"(?i:{_LONE_LABEL})\s*[-.:—–A-Z“\"]|(?:\d{{1,3}}|[IVXLC]{{2,}})\.\s+\S|I\.\s+\S"
)

_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]_*]{0,4}$")
_ENDS_LIKE_PROSE = re.compile(r"[-.!?:;,—…][\"'’”)_\]\d\[]*$")
_TITLE_WORD = re.compile(r"(?<![^\W_])[^\W\d_][\w'’-]*")
OPENING_QUOTES = "\"'“‘"
DECORATION = "_*#=~[] "
LONGEST_HEADING = 400
LONGEST_TITLE_WORDS = 60
_LONGEST_PART_NAME_WORDS = 16
_LONGEST_FRAME = 80
_LONGEST_DATE = 20
_LONGEST_LABEL = 30
_LONGEST_SENTENCE_CASE_TITLE = 12
_LONGEST_OPENING_HEADING = 100
_LONGEST_OPENING_TITLE = 14


def ends_sentence(text: str) -> bool:
    """Whether the text stops at a full stop, a question mark or an exclamation mark."""
    return _SENTENCE_END.search(text[-6:]) is not None


def looks_like_title(text: str, longest: int = LONGEST_TITLE_WORDS) -> bool:
    """Whether the text is in capitals or title case, or is a few words that are not a sentence."""
    if text.count(" ") >= longest:
        return False
    bare = text.strip("_*")
    first = _TITLE_WORD.search(bare)
    if not first or first[0][0].islower() or bare.rstrip("\"'”’").endswith((",", ";", ":", "-", "—")):
        return False
    if bare.isupper():
        return True
    if bare[0] in f"{OPENING_QUOTES}`(" and ends_sentence(bare):
        return False
    if all(word[0][0].isupper() or word[0] in _MINOR_IN_LONG_TITLES for word in _TITLE_WORD.finditer(bare)):
        return True
    return bare[-1].isalnum() and len(_TITLE_WORD.findall(bare)) <= _LONGEST_SENTENCE_CASE_TITLE


@lru_cache(maxsize=2**12)
def _may_open_a_number(word: str) -> bool:
    """Most lines are ruled out by their first word, which is far quicker than trying the patterns."""
    return _NUMBER_OR_LABEL.match(word) is not None


def leading_number(text: str) -> Wording | None:
    """The text as a numbered heading, whether or not its remainder could be a title."""
    text = text[:LONGEST_HEADING].strip(DECORATION)
    if framed := _BETWEEN_ORNAMENTS.fullmatch(text):
        text = framed[2]
    if not _may_open_a_number(text[:_LONGEST_LABEL].partition(" ")[0]) or _DATE.match(text):
        return None
    for pattern in _NUMBERED:
        if match := pattern.fullmatch(text):
            label, numeral = (match["label"] or "").lower(), match["number"]
            if not label and numeral.islower():
                return None
            system = "arabic" if numeral[:1].isdigit() else "roman" if is_roman(numeral) else "spelled"
            kind, title = _LABELS.get(label, Kind.NUMERAL), match["title"].strip("_* ")
            inserted = "inserted" in pattern.groupindex
            return Wording(kind, match["marker"], title, label, parse_number(numeral), system, inserted)
    return None


def is_list(wording: Wording) -> bool:
    """Whether the title goes on to the next numbers, as a contents list does when its lines are joined."""
    if wording.number is None or wording.title.count(" ") < 2:
        return False
    numbers = {parse_number(word) for word in wording.title.split() if not word.islower()}
    repeats_label = bool(wording.label) and f"{wording.label} " in wording.title.lower()
    return wording.number + 1 in numbers and (repeats_label or wording.number + 2 in numbers)


def parse_heading(text: str, marked_up: bool = False) -> Wording | None:
    """The numbered heading, prologue or epilogue that a line spells.

    Markup vouches for a title that reads like a sentence.
    """
    if len(text) > LONGEST_HEADING:
        return None
    if numbered := leading_number(text):
        vouched = marked_up and not numbered.marker.isalpha()
        if (vouched or _has_fitting_title(numbered)) and not is_list(numbered):
            return numbered
    text = text.strip(DECORATION)
    frame = _FRAME.fullmatch(text)
    if frame is None or (text[0].islower() and not marked_up):
        return None
    set_off = frame["stop"] or _FRAME_NUMBER.fullmatch(frame["title"]) or (marked_up and text[:3] != "The")
    if not frame["title"] or (set_off and len(text) < _LONGEST_FRAME):
        return Wording(Kind.FRAME, frame["marker"], frame["title"])
    return None


def _has_fitting_title(wording: Wording) -> bool:
    title, punctuated = wording.title, not wording.marker[-1].isalnum()
    if wording.kind is Kind.NUMERAL and wording.system == "spelled":
        # "One." is likelier to be a sentence, and "Two Promises" a title without a number.
        return punctuated and looks_like_title(title) if title else not punctuated
    if not title:
        return True
    if wording.kind is Kind.CHAPTER and punctuated:
        return not title[0].islower()
    if wording.kind is Kind.NUMERAL:
        may_be_the_pronoun = wording.marker == "I" and ends_sentence(title)
        return looks_like_title(title) and not may_be_the_pronoun
    is_date = title[0].isdigit() and len(title) < _LONGEST_DATE
    longest = _LONGEST_PART_NAME_WORDS if wording.kind is Kind.PART else LONGEST_TITLE_WORDS
    return is_date or looks_like_title(title[0].upper() + title[1:] if punctuated else title, longest)


def is_number_alone(line: str) -> bool:
    """Whether a line is only a label such as "CHAPTER XI." or "3"."""
    return len(line) < _LONGEST_FRAME and bool(_NUMBER_ALONE.fullmatch(line.strip(" \t\r_*#")))


def count_heading_paragraphs(opening: list[str]) -> int:
    """How many of a chapter's first paragraphs are its heading. The last one given is taken to be prose."""
    capitals_stand_out = not all(paragraph.isupper() for paragraph in opening[-2:])
    after_number = False
    for index, paragraph in enumerate(opening[:-1]):
        paragraph = paragraph.strip("_*# ")
        number = is_number_alone(paragraph)
        if not number and not _is_opening_title(paragraph, after_number, capitals_stand_out):
            return index
        after_number = number
    return max(len(opening) - 1, 0)


def _is_opening_title(paragraph: str, after_number: bool, capitals_stand_out: bool) -> bool:
    """At the top of a chapter a heading is expected, so it takes less evidence than `looks_like_title`."""
    words = paragraph.split()
    if len(words) > _LONGEST_OPENING_HEADING:
        return False
    if _NUMBER_AND_TITLE.match(paragraph):
        return True
    if len(words) <= _LONGEST_OPENING_TITLE and not _ENDS_LIKE_PROSE.search(paragraph):
        return True
    if not capitals_stand_out:
        return False
    spoken = paragraph[0] in OPENING_QUOTES
    if paragraph.isupper():
        return after_number or not spoken
    in_title_case = all(word in _MINOR_WORDS for word in words if word[0].islower())
    return after_number and not spoken and in_title_case and not paragraph.endswith(",")
