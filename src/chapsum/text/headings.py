"""Telling the heading at the top of a chapter from its first words."""

import re

_SPELLED = (
    r"(?:the\s+)?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|fifth"
    r"|ninth|twelfth|last|(?:thir|fif|twen|for)t[eiy]\w*|(?:four|six|seven|eigh|nine|ten|eleven)t[ehiy]\w*)"
)
_NUMBER = rf"(?:\d{{1,3}}|(?-i:[IVXLC]+|[ivxlc]+)|{_SPELLED}(?:-\w+)?)"
_DIVISION = r"(?:chapter|chap\.|stave|book|part|volume|vol\.|letter|section|canto|act|scene|phase)"
_LABEL = rf"(?:{_DIVISION}\s+{_NUMBER}\b|prologue\b|epilogue\b)"
_NUMBER_ALONE = re.compile(rf"(?:{_LABEL}[\s.,:]*)+|(?:\d{{1,3}}|(?-i:[IVXLC]+))\.?", re.IGNORECASE)
_NUMBER_AND_TITLE = re.compile(rf"(?i:{_LABEL})\s*[-.:—–A-Z“\"]|(?:\d{{1,3}}|[IVXLC]{{2,}})\.\s+\S|I\.\s+\S")
_ENDS_LIKE_PROSE = re.compile(r"[-.!?:;,—…][\"'’”)_\]\d\[]*$")
_OPENING_QUOTES = "\"'“‘"
_MINOR_WORDS = frozenset(
    {
        "a",
        "an",
        "and",
        "as",
        "at",
        "by",
        "de",
        "for",
        "from",
        "in",
        "into",
        "of",
        "on",
        "or",
        "the",
        "to",
        "with",
    }
)
_LONGEST_HEADING = 100
_LONGEST_PLAIN_TITLE = 14


def is_number_alone(line: str) -> bool:
    """Whether a line is only a label such as "CHAPTER XI." or "3"."""
    return len(line) < 80 and bool(_NUMBER_ALONE.fullmatch(line.strip(" \t\r_*#")))


def count_heading_paragraphs(opening: list[str]) -> int:
    """How many of a text's first paragraphs are its heading. The last one given is taken to be prose."""
    capitals_stand_out = not all(paragraph.isupper() for paragraph in opening[-2:])
    after_number = False
    for index, paragraph in enumerate(opening[:-1]):
        paragraph = paragraph.strip("_*# ")
        number = is_number_alone(paragraph)
        if not number and not _is_title(paragraph, after_number, capitals_stand_out):
            return index
        after_number = number
    return max(len(opening) - 1, 0)


def _is_title(paragraph: str, after_number: bool, capitals_stand_out: bool) -> bool:
    words = paragraph.split()
    if len(words) > _LONGEST_HEADING:
        return False
    if _NUMBER_AND_TITLE.match(paragraph):
        return True
    if len(words) <= _LONGEST_PLAIN_TITLE and not _ENDS_LIKE_PROSE.search(paragraph):
        return True
    if not capitals_stand_out:
        return False
    spoken = paragraph[0] in _OPENING_QUOTES
    if paragraph.isupper():
        return after_number or not spoken
    in_title_case = all(word in _MINOR_WORDS for word in words if word[0].islower())
    return after_number and not spoken and in_title_case and not paragraph.endswith(",")
