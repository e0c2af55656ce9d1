"""Summaries, recaps and the cast as plain text and as Markdown, written chapter by chapter."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TextIO

from chapsum.reading.summaries import ChapterSummary
from chapsum.render.passages import Piece, lay_out
from chapsum.text.italics import runs

if TYPE_CHECKING:
    from chapsum.reading.cast import Excerpt, Profile
    from chapsum.reading.recap import Recap

_WIDEST_LINE = 88
_INDENT = "    "
_MOST_ALIASES = 3
_RETOLD = " (in a language model's words)"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=(]")
_NOTE = re.compile(r"( ?\[)(.*)(\] ?)")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")
_WORDS_AND_INNER_MARKS = re.compile(r"[^\W_](?:.*[^\W_])?")


class _Text:
    """Blocks of plain text, with a blank line between them."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._started = stream, False

    def title(self, title: str) -> None:
        self.heading(title, "=")

    def heading(self, title: str, rule: str = "-") -> None:
        title = _one_line(title)
        self._block(f"{title}\n{rule * min(len(title), _WIDEST_LINE)}")

    def paragraph(self, pieces: Iterable[Piece]) -> None:
        self._block(self._wrapped(self._joined(pieces)))

    def quotation(self, pieces: Iterable[Piece]) -> None:
        self.paragraph(pieces)

    def entry(self, name: str, remark: str, pieces: Sequence[Piece]) -> None:
        lines = [self._wrapped(_one_line(f"{name}: {remark}"))]
        self._block("\n".join([*lines, self._wrapped(self._joined(pieces), _INDENT)] if pieces else lines))

    def _joined(self, pieces: Iterable[Piece]) -> str:
        return _printable("".join(f"[[{piece.text}]]" if piece.chosen else piece.text for piece in pieces))

    def _wrapped(self, paragraph: str, indent: str = "") -> str:
        """Lines for a terminal; a file or a pipe gets the paragraph on one line."""
        if not self._stream.isatty():
            return indent + paragraph
        width = min(shutil.get_terminal_size().columns, _WIDEST_LINE)
        lines = textwrap.wrap(paragraph, max(1, width - len(indent)), break_on_hyphens=False)
        return "\n".join(indent + line for line in lines)

    def _block(self, block: str) -> None:
        self._stream.write("\n" * self._started + block + "\n")
        self._started = True


class _Markdown(_Text):
    """Blocks of Markdown, in which whatever looks like markup in the book is escaped."""

    def title(self, title: str) -> None:
        self._block(f"# {_escape(_one_line(title))}")

    def heading(self, title: str, rule: str = "-") -> None:
        self._block(f"## {_escape(_one_line(title))}")

    def paragraph(self, pieces: Iterable[Piece]) -> None:
        self._block(self._joined(pieces))

    def quotation(self, pieces: Iterable[Piece]) -> None:
        self._block(f"> {self._joined(pieces)}")

    def entry(self, name: str, remark: str, pieces: Sequence[Piece]) -> None:
        line = f"\n  > {self._joined(pieces)}" if pieces else ""
        self._block(f"- **{_escape(_one_line(name))}**: {_escape(_one_line(remark))}{line}")

    def _joined(self, pieces: Iterable[Piece]) -> str:
        return "".join(map(_marked_up, pieces))


def write_text(stream: TextIO, chapters: Iterable[ChapterSummary]) -> None:
    """Each title, underlined, and its summary. Chosen constituents stand in double brackets."""
    _summaries(_Text(stream), chapters)


def write_markdown(stream: TextIO, title: str, chapters: Iterable[ChapterSummary]) -> None:
    """A heading for the book and one for each chapter. Chosen constituents are bold."""
    page = _Markdown(stream)
    page.title(title)
    _summaries(page, chapters)


def write_recap_text(stream: TextIO, recap: "Recap") -> None:
    """The summaries, the characters and the reader's place."""
    _recap(_Text(stream), recap)


def write_recap_markdown(stream: TextIO, recap: "Recap") -> None:
    """The summaries, the characters and the reader's place."""
    _recap(_Markdown(stream), recap)


def write_cast(
    stream: TextIO, title: str, scope: str, profiles: Sequence["Profile"], markdown: bool, in_full: bool
) -> None:
    """Each person's names and chapters, with all the sentences about them or only the two that say most."""
    page = _Markdown(stream) if markdown else _Text(stream)
    page.title(f"{title}: who is who")
    page.paragraph([Piece(scope)])
    for person in profiles:
        page.heading(_capital(person.name))
        page.paragraph([Piece(person.particulars)])
        for excerpt in person.about:
            if in_full or excerpt == person.line or excerpt.kind == "latest":
                label = "Last seen in " * (excerpt.kind == "latest") + _place(excerpt.chapter.title)
                page.paragraph([Piece(f"{label}: "), *_sentence(excerpt)])


def _summaries(page: _Text, chapters: Iterable[ChapterSummary], **layout: int) -> None:
    for chapter in chapters:
        page.heading(chapter.title + _RETOLD * bool(chapter.retold))
        for paragraph in lay_out(chapter, **layout):
            page.paragraph([piece for passage in paragraph for piece in (Piece(" "), *passage.pieces)][1:])


def _recap(page: _Text, recap: "Recap") -> None:
    page.title(f"{recap.title}: the story so far")
    page.paragraph([Piece(recap.scope)])
    # Sentences from far apart would seem to follow from each other in one paragraph.
    _summaries(page, recap.chapters, paragraph_words=0)
    if recap.characters:
        page.heading("Main characters, and where each last appeared")
    for person in recap.characters:
        others = list(person.aliases[:_MOST_ALIASES])
        if person.narrates and "narrator" not in person.name:
            others.insert(0, "narrator")
        name = f"{person.name} ({', '.join(others)})" if others else person.name
        page.entry(_capital(name), _place(person.last_title), _sentence(person.line) if person.line else [])
    page.heading("Where you stopped")
    page.quotation(Piece(run.text, italic=run.italic) for run in runs(recap.last_words))


def _sentence(excerpt: "Excerpt") -> list[Piece]:
    return [piece for passage in chain(*lay_out(excerpt.chapter)) for piece in passage.pieces]


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _place(title: str) -> str:
    return _one_line(title).rstrip(".")


def _marked_up(piece: Piece) -> str:
    if piece.added and (note := _NOTE.fullmatch(piece.text)):
        return f"{note[1]}{_escape(note[2])}{note[3]}"
    text = _escape(piece.text)
    if piece.italic and (words := _WORDS_AND_INNER_MARKS.search(piece.text)):
        # Markdown sees no emphasis that starts or ends with a space, and not all that do with a mark.
        text = (
            f"{_escape(piece.text[: words.start()])}*{_escape(words[0])}*{_escape(piece.text[words.end() :])}"
        )
    return f"**{text}**" if piece.chosen else text


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


def _printable(text: str) -> str:
    return _CONTROL.sub("", text)


def _escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", _printable(text)))
