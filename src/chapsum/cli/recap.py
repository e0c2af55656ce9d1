"""`chapsum recap`."""

from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from chapsum.books import read_book
from chapsum.cli.answers import answer_once
from chapsum.cli.book_options import HeadingPattern, Keep
from chapsum.cli.llm_options import Llm, LlmModel, Retell, with_language_model
from chapsum.cli.options import BookFile, Output, progress
from chapsum.cli.reader_options import Format, Model, Notes, Through, check_budget, choose_format
from chapsum.io.output import open_output, write_jsonl

if TYPE_CHECKING:
    from chapsum.reading.recap import Recap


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
    llm: Llm = None,
    llm_model: LlmModel = None,
    retell: Retell = False,
) -> None:
    """Tell the story so far, without spoilers."""
    check_budget(words)
    written_as = choose_format(format_, output)

    def write(stream: TextIO) -> None:
        from chapsum.modeling.extractors import load_extractor
        from chapsum.reading.recap import make_recap

        opened = read_book(book, heading=heading, keep=keep)
        extractor = with_language_model(load_extractor(model), llm, llm_model, retell)
        story = make_recap(opened, through, words, extractor, since, notes, progress)
        _write(stream, written_as, story, model)

    with open_output(output, [book]) as stream:
        # Any other model may have changed since the last time.
        if model == "default" and (llm, llm_model, retell) == (None, None, False):
            answer_once(
                stream, book, ["recap", through, since, words, written_as, notes, heading, keep], write
            )
        else:
            write(stream)


def _write(stream: TextIO, format_: str, story: "Recap", model: str) -> None:
    from chapsum.modeling.paragraphs.paths import PATHS
    from chapsum.render.plain import write_recap_markdown, write_recap_text

    if format_ == "jsonl":
        write_jsonl(stream, story.records())
    elif format_ == "html":
        from chapsum.render.pages import write_recap_page

        write_recap_page(stream, story, maps=model in PATHS and model)
    elif format_ == "markdown":
        write_recap_markdown(stream, story)
    else:
        write_recap_text(stream, story)
