"""Summaries as plain text and as Markdown, written chapter by chapter."""

import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from chapsum.reading.summaries import ChapterSummary
from chapsum.render.passages import lay_out

_WIDEST_LINE = 88
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def write_text(stream: TextIO, chapters: Iterable[ChapterSummary]) -> None:
    """Each title, underlined, and its summary. Chosen constituents stand in double brackets."""
    width = min(shutil.get_terminal_size().columns, _WIDEST_LINE) if stream.isatty() else None
    for index, chapter in enumerate(chapters):
        title = _one_line(chapter.title)
        blocks = [f"{title}\n{'-' * min(len(title), width or _WIDEST_LINE)}"]
        for paragraph in _paragraphs(chapter, _printable, "[[{}]]"):
            blocks.append(textwrap.fill(paragraph, width, break_on_hyphens=False) if width else paragraph)
        stream.write("\n" * bool(index) + "\n\n".join(blocks) + "\n")


def write_markdown(stream: TextIO, title: str, chapters: Iterable[ChapterSummary]) -> None:
    """A heading for the book and one for each chapter. Chosen constituents are bold."""
    stream.write(f"# {_escape(_one_line(title))}\n")
    for chapter in chapters:
        blocks = [f"## {_escape(_one_line(chapter.title))}", *_paragraphs(chapter, _escape, "**{}**")]
        stream.write("\n" + "\n\n".join(blocks) + "\n")


def _paragraphs(chapter: ChapterSummary, escape: Callable[[str], str], mark: str) -> Iterator[str]:
    for paragraph in lay_out(chapter):
        yield " ".join(
            "".join(mark.format(escape(text)) if chosen else escape(text) for text, chosen in passage.pieces)
            for passage in paragraph
        )


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


def _printable(text: str) -> str:
    return _CONTROL.sub("", text)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _printable(text))
