"""Self-contained pages for summaries and recaps."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from chapsum.io.templates import templates_in
from chapsum.reading.summaries import ChapterSummary
from chapsum.render.marking import mark_up
from chapsum.render.paragraph_map import draw_map
from chapsum.render.passages import lay_out
from chapsum.text.words import count_words

if TYPE_CHECKING:
    from chapsum.reading.recap import Recap


def write_summary_page(stream: TextIO, title: str, chapters: Iterable[ChapterSummary], maps: bool) -> None:
    """Each summary with its chapter under it, and its paragraph map if `maps` is set."""
    fill(stream, "summaries.html", title=title, chapters=list(chapters), maps=maps)


def write_recap_page(stream: TextIO, recap: "Recap", maps: bool) -> None:
    """The recap, with the chapters that it draws on as far as they have been read."""
    fill(stream, "recap.html", title=recap.title, chapters=recap.chapters, maps=maps, recap=recap)


def fill(stream: TextIO, template: str, **values: Any) -> None:
    """Write a template. Every value is escaped, so a book's text stays text."""
    environment = templates_in(Path(__file__).parent / "templates")
    environment.globals.update(lay_out=lay_out, mark_up=mark_up, draw_map=draw_map, count_words=count_words)
    stream.writelines(environment.get_template(template).generate(values))
