"""The stretches of a chapter that are told in the first person, and the signs of who tells them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from chapsum.people.chapter import ScannedChapter
from chapsum.people.forms import NARRATOR, parse
from chapsum.people.mentions import ADDRESSED, OWN_NAME, SUBJECT, Mention, find_mentions
from chapsum.people.page import Page
from chapsum.people.usage import replies
from chapsum.text.spans import Span

SELF = re.compile(r"I(?<!\w.)\b")
_PAPERS = "journal|diary|narrative|statement|letter|telegram|memorandum|note|log|confession|manuscript|story"
_DOCUMENT = re.compile(
    rf"\b(?:{_PAPERS}|gazette|cutting|report|reminiscences|contributed)s?\b", re.IGNORECASE
)
_BEFORE_WRITER = re.compile(
    rf"\b(?:(?:{_PAPERS})s?(?: \(.*\))?,|from|by|(?:{_PAPERS}|reminiscences)s? of) +$", re.IGNORECASE
)
_AFTER_WRITER = re.compile(rf"['’]s +(?:\w+ +)?(?:{_PAPERS})\b", re.IGNORECASE)
_LETTER = re.compile(r"\bletter\b", re.IGNORECASE)
_ASIDE = re.compile(r"_?\((?!contributed|written)", re.IGNORECASE)
_IN_CAPITALS = re.compile(r"\b[A-Z]{2,}(?:['’]S)?\b")
_NUMERAL = re.compile(r"\b(?=[IVXL]{2})(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})\b")
_SMALL_WORD = re.compile(r"\b(?:By|From|To|Of|The)\b")
_LONGEST_HEADING, _LONGEST_SIGNATURE = 120, 60
_CHARACTERS_PER_I = 1200
_REPLY_VOTES, _OWN_NAME_VOTES, _HEADING_VOTES, _CALL_VOTES = 4, 12, 12, 1


@dataclass(eq=False)
class Voice:
    """A stretch of a chapter that one "I" tells.

    Attributes:
        chapter: The chapter's number.
        span: The stretch.
        count: How often its narration says "I".
        speaks: How many turns are tagged "I".
        heading: Its heading, or the chapter's title.
        headed: Whether it starts at a heading such as "Letter, Lucy to Mina".
        writer: The form that the heading gives, if any.
        own_name: Where it says "Call me" or "My name is", if it does.
        votes: For each form, the signs in this stretch that it is the narrator's.
        narrated: How often the narration uses each form, which shows that it is not.
    """

    chapter: int
    span: Span
    count: int
    speaks: int
    heading: str
    headed: bool
    writer: str | None
    own_name: int | None = None
    votes: Counter[str] = field(default_factory=Counter)
    narrated: Counter[str] = field(default_factory=Counter)


def find_voices(number: int, chapter: ScannedChapter, title: str) -> list[Voice]:
    """The stretches of a chapter that are in the first person."""
    page = chapter.page
    selves = [match.start() for match in SELF.finditer(page.text) if page.quotation_at(match.start()) is None]
    if not selves:
        return []
    opening = " ".join([title, chapter.text[: page.paragraphs[0].start]])
    headings = [(0, opening if _writer(opening) else "")]
    headings += ((span.start, span.of(chapter.text)) for span in page.paragraphs if is_heading(chapter, span))
    voices = []
    for (start, heading), (end, _) in zip(headings, [*headings[1:], (len(page.text), "")], strict=True):
        count = sum(start <= offset < end for offset in selves)
        tags = (turn.tag for turn in chapter.turns if turn.tag and start <= turn.tag.start < end)
        speaks = sum(tag.form == NARRATOR for tag in tags)
        if speaks or count * _CHARACTERS_PER_I > end - start > 0:
            voice = Voice(
                number, Span(start, end), count, speaks, heading or title, bool(heading), _writer(heading)
            )
            if not voice.writer and _LETTER.search(heading or title):
                voice.writer = _signature(chapter, voice.span)
            _gather_votes(voice, chapter)
            voices.append(voice)
    return voices


def is_heading(chapter: ScannedChapter, paragraph: Span) -> bool:
    """Whether a paragraph is a line such as "Letter, Lucy to Mina"."""
    page = chapter.page
    if paragraph.end - paragraph.start > _LONGEST_HEADING or not _DOCUMENT.search(page.text, *paragraph):
        return False
    if page.quotation_at(paragraph.start) is not None:
        return False
    line = paragraph.of(chapter.text)
    if line.isupper() or line.startswith(("_", "(")) or line.istitle():
        return True
    is_plain = not SELF.search(line) and not line.endswith((":", "-", "—"))
    return bool(is_plain and _writer(line) and _DOCUMENT.search(line[: len(line) // 2 + 12]))


def _writer(heading: str) -> str | None:
    """The writer in "Dr. Seward's Diary", "Letter, Lucy to Mina" or "Narrative Resumed by Jim"."""
    if not _DOCUMENT.search(heading) or _ASIDE.match(heading):
        return None
    line, mentions = _read_line(heading)
    for mention in mentions:
        # "The Statement of the Case" names no writer.
        if parse(mention.form).determiner and parse(mention.form).words:
            continue
        if _AFTER_WRITER.match(line, mention.end) or _BEFORE_WRITER.search(line, 0, mention.start):
            return mention.form
    return None


def _signature(chapter: ScannedChapter, span: Span) -> str | None:
    """The name that ends a letter, in a short last paragraph."""
    last = chapter.page.paragraphs[chapter.page.paragraph_at(span.end - 1)]
    if last.end - last.start > _LONGEST_SIGNATURE or chapter.page.quotation_at(last.start) is not None:
        return None
    line, mentions = _read_line(last.of(chapter.text))
    for mention in mentions[-1:]:
        if parse(mention.form).is_proper and not line[mention.end :].strip(". "):
            return mention.form
    return None


def _read_line(line: str) -> tuple[str, list[Mention]]:
    """A heading with capitals on its names alone, and its mentions."""
    line = _IN_CAPITALS.sub(lambda word: word[0].capitalize(), _NUMERAL.sub("", line.replace("_", " ")))
    line = _SMALL_WORD.sub(lambda word: word[0].lower(), _DOCUMENT.sub(lambda word: word[0].lower(), line))
    return line, find_mentions(Page(line, [Span(0, len(line))], []))


def _gather_votes(voice: Voice, chapter: ScannedChapter) -> None:
    for mention in chapter.mentions_in(*voice.span):
        if mention.form.islower() or (mention.spoken and mention.use != ADDRESSED):
            continue
        if mention.spoken:
            voice.votes[mention.form] += _CALL_VOTES
        elif mention.use == OWN_NAME:
            voice.votes[mention.form] += _OWN_NAME_VOTES
            voice.own_name = voice.own_name or mention.start
        elif mention.form != voice.writer or mention.use == SUBJECT:
            voice.narrated[mention.form] += 1
    for tag, called in replies(chapter, voice.span):
        if tag == NARRATOR and not called.islower():
            voice.votes[called] += _REPLY_VOTES
    if voice.writer:
        voice.votes[voice.writer] += _HEADING_VOTES
