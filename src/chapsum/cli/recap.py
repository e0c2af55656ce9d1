"""`chapsum recap`."""

from typing import Annotated

import typer

from chapsum.books import read_book
from chapsum.cli.options import BookFile, Output
from chapsum.cli.summarize import Format, Model, check_budget
from chapsum.io.output import open_output, write_jsonl


def recap(
    book: BookFile,
    through: Annotated[
        str,
        typer.Option(
            metavar="PLACE",
            help='A number from `chapsum chapters`, "Book 2, Chapter 3", a title, or a phrase you remember.',
        ),
    ],
    words: Annotated[int, typer.Option(metavar="N", help="The most words for all summaries together.")] = 400,
    model: Model = "default",
    format_: Format = "text",
    output: Output = None,
) -> None:
    """Tell the story so far, without spoilers."""
    from chapsum.modeling.extractors import load_extractor
    from chapsum.modeling.paragraphs.paths import PATHS
    from chapsum.reading.recap import make_recap
    from chapsum.render.plain import write_recap_markdown, write_recap_text

    check_budget(words)
    with open_output(output, [book]) as stream:
        story = make_recap(read_book(book), through, words, load_extractor(model))
        if format_ == "jsonl":
            write_jsonl(stream, story.records())
        elif format_ == "html":
            from chapsum.render.pages import write_recap_page

            write_recap_page(stream, story, maps=model in PATHS)
        elif format_ == "markdown":
            write_recap_markdown(stream, story)
        else:
            write_recap_text(stream, story)
