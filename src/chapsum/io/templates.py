"""The one Jinja set-up, for pages and for cards."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from chapsum.io.terminal import printable

_MARKUP_SUFFIXES = ("html", "html.jinja", "xhtml", "xml", "opf", "ncx", "svg")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|&$~]")
_LOOK_ALIKES = str.maketrans("<>`", "‹›'")


def templates_in(folder: Path) -> Environment:
    """The templates of a folder.

    HTML and XML templates escape every value. In Markdown, a value that a user chose goes through the filter
    `markdown`, or through `inert` inside a code span.
    """
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=select_autoescape(_MARKUP_SUFFIXES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        markdown=escape_markdown, inert=inert, number="{:,.0f}".format, counted=_counted
    )
    return environment


def escape_markdown(value: object) -> str:
    """One line of Markdown that shows the value as it is, with no link, emphasis or HTML."""
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", _one_line(value))
    return escaped.replace("<", "&lt;").replace(">", "&gt;")


def inert(value: object) -> str:
    """The value on one line, for where nothing can be escaped: a code span, or a card's YAML header."""
    return _one_line(value).translate(_LOOK_ALIKES)


def _one_line(value: object) -> str:
    return printable(" ".join(str(value).split()))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
