"""`chapsum recap`."""

from typing import Annotated

import typer

from chapsum.books import read_book
from chapsum.cli.book_options import HeadingPattern, Keep
from chapsum.cli.options import BookFile, Output, progress
from chapsum.cli.reader_options import Format, Model, Notes, Through, check_budget, choose_format
from chapsum.io.output import open_output, write_jsonl


def recap(
    book: BookFile,
    through: Through,
    words: Annotated[int, typer.Option(metavar="N", help="The most words for all summaries together.")] = 400,
    model: Model = "default",
    format_: Format = None,
    output: Output = None,
    since: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Tell only what happened after this place.")
    ] = None,
    notes: Notes = True,
    heading: HeadingPattern = None,
    keep: Keep = None,
) -> None:
    """Tell the story so far, without spoilers."""
    from chapsum.modeling.extractors import load_extractor
    from chapsum.modeling.paragraphs.paths import PATHS
    from chapsum.reading.recap import make_recap
    from chapsum.render.plain import write_recap_markdown, write_recap_text

    check_budget(words)
    written_as = choose_format(format_, output)
    with open_output(output, [book]) as stream:
        opened = read_book(book, heading=heading, keep=keep)
        story = make_recap(opened, through, words, load_extractor(model), since, notes, progress)
        if written_as == "jsonl":
            write_jsonl(stream, story.records())
        elif written_as == "html":
            from chapsum.render.pages import write_recap_page

            write_recap_page(stream, story, maps=model in PATHS)
        elif written_as == "markdown":
            write_recap_markdown(stream, story)
        else:
            write_recap_text(stream, story)
