"""Summaries and recaps as plain text and as Markdown, written chapter by chapter."""

import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

from chapsum.reading.summaries import ChapterSummary
from chapsum.render.passages import lay_out

if TYPE_CHECKING:
    from chapsum.reading.recap import Recap

_WIDEST_LINE = 88
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


def write_text(stream: TextIO, chapters: Iterable[ChapterSummary]) -> None:
    """Each title, underlined, and its summary. Chosen constituents stand in double brackets."""
    for index, chapter in enumerate(chapters):
        paragraphs = [_wrapped(text, stream) for text in _paragraphs(chapter, _printable, "[[{}]]")]
        stream.write("\n" * bool(index) + "\n\n".join([_underlined(chapter.title), *paragraphs]) + "\n")


def write_markdown(stream: TextIO, title: str, chapters: Iterable[ChapterSummary]) -> None:
    """A heading for the book and one for each chapter. Chosen constituents are bold."""
    stream.write(f"# {_escape(_one_line(title))}\n")
    for chapter in chapters:
        blocks = [f"## {_escape(_one_line(chapter.title))}", *_paragraphs(chapter, _escape, "**{}**")]
        stream.write("\n" + "\n\n".join(blocks) + "\n")


def write_recap_text(stream: TextIO, recap: "Recap") -> None:
    """The summaries, the characters and the reader's place."""
    stream.write(_underlined(f"{recap.title}: the story so far", "=") + "\n\n")
    write_text(stream, recap.chapters)
    if recap.characters:
        stream.write(f"\n{_underlined('Main characters, and where each last appeared')}\n\n")
        width = max(len(character.name) for character in recap.characters)
        stream.writelines(f"{c.name:{width}}  {_one_line(c.last_title)}\n" for c in recap.characters)
    stream.write(
        f"\n{_underlined('Where you stopped')}\n\n{_wrapped(_printable(recap.last_words), stream)}\n"
    )


def write_recap_markdown(stream: TextIO, recap: "Recap") -> None:
    """The summaries, the characters and the reader's place."""
    write_markdown(stream, f"{recap.title}: the story so far", recap.chapters)
    if recap.characters:
        stream.write("\n## Main characters, and where each last appeared\n\n")
        stream.writelines(f"- **{_escape(c.name)}**: {_escape(c.last_title)}\n" for c in recap.characters)
    stream.write(f"\n## Where you stopped\n\n> {_escape(recap.last_words)}\n")


def _paragraphs(chapter: ChapterSummary, escape: Callable[[str], str], mark: str) -> Iterator[str]:
    for paragraph in lay_out(chapter):
        yield " ".join(
            "".join(mark.format(escape(text)) if chosen else escape(text) for text, chosen in passage.pieces)
            for passage in paragraph
        )


def _underlined(title: str, rule: str = "-") -> str:
    title = _one_line(title)
    return f"{title}\n{rule * min(len(title), _WIDEST_LINE)}"


def _wrapped(paragraph: str, stream: TextIO) -> str:
    """Lines for a terminal; a file or a pipe gets the paragraph on one line."""
    width = min(shutil.get_terminal_size().columns, _WIDEST_LINE)
    return textwrap.fill(paragraph, width, break_on_hyphens=False) if stream.isatty() else paragraph


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


def _printable(text: str) -> str:
    return _CONTROL.sub("", text)


def _escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", _printable(text)))
