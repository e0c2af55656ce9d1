"""`chapsum summarize`."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from chapsum.books import Book, read_book
from chapsum.cli.book_options import HeadingPattern, Keep
from chapsum.cli.llm_options import Llm, LlmModel, Retell, with_language_model
from chapsum.cli.options import Output, progress
from chapsum.cli.reader_options import Format, Model, Notes, check_budget, choose_format
from chapsum.cli.rows_options import ROWS_HELP, Config, Split, SummaryColumn, TextColumn
from chapsum.errors import InputError
from chapsum.io.files import STANDARD_INPUT
from chapsum.io.output import open_output, write_jsonl
from chapsum.io.row_sources import RowSource

if TYPE_CHECKING:
    from chapsum.modeling.selection import Extractor, Summary
    from chapsum.reading.summaries import ChapterSummary, Task


def summarize(
    file: Annotated[
        str, typer.Argument(metavar="BOOK|ROWS", help=f"A book; or {ROWS_HELP}; or - to read stdin.")
    ],
    chapter: Annotated[
        str | None,
        typer.Option(
            metavar="N|A-B", help='Only these chapters; also as 57-, as 1,4 or as "Book 2, Chapter 3".'
        ),
    ] = None,
    words: Annotated[
        int | None, typer.Option(metavar="N", help="Words for each chapter; by default, by its length.")
    ] = None,
    model: Model = "default",
    share: Annotated[
        float | None, typer.Option(help="For the paragraph paths: the share of paragraphs, such as 0.2.")
    ] = None,
    in_context: Annotated[
        bool, typer.Option("--in-context", help="Show a model's constituents marked in their sentences.")
    ] = False,
    format_: Format = None,
    output: Output = None,
    notes: Notes = True,
    heading: HeadingPattern = None,
    keep: Keep = None,
    split: Split = None,
    config: Config = None,
    text_column: TextColumn = None,
    summary_column: SummaryColumn = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    retell: Retell = False,
) -> None:
    """Summarize each chapter in the author's own words."""
    from chapsum.modeling.extractors import load_extractor
    from chapsum.modeling.paragraphs.paths import PATHS
    from chapsum.reading.sources import book_source, open_source
    from chapsum.reading.summarizing import prepare, spread_for, summarize_tasks, summarizer

    check_budget(words)
    written_as = choose_format(format_, output)
    if share is not None and model not in PATHS:
        raise InputError(f"{model}: --share is only for the models {', '.join(PATHS)}; use --words")
    launched = int(os.environ.get("WORLD_SIZE") or 1) > 1
    file = _readable_twice(file)
    if launched and file == STANDARD_INPUT:
        raise InputError("standard input: several processes cannot share it; name a file")
    if launched and llm:
        raise InputError("--llm runs in one process, which sends several requests at once")
    rows = RowSource(file, split, config, text_column, summary_column)
    book = _book_unless_rows(rows, heading, keep)
    source = book_source(book, chapter, str(rows)) if book else open_source(rows, chapter)
    extractor = load_extractor(model) if share is None else load_extractor(model, share)
    extractor = with_language_model(extractor, llm, llm_model, retell)
    in_book = book.chapters if book else None

    def budget(task: "Task") -> int | None:
        return words or (task.words if share is None else None)

    work = _in_context(extractor, model, budget) if in_context else summarizer(extractor, budget, in_book)
    spread, writes = spread_for(extractor), True
    if launched:
        from chapsum.io.launched import join_processes, map_shared

        state = join_processes(extractor)
        spread, writes = partial(map_shared, state), state.is_main_process
    if not writes:
        deque(summarize_tasks(source.tasks, work, spread, notes, in_book), maxlen=0)
        return
    with open_output(output, [file]) as stream:
        chapters = summarize_tasks(prepare(extractor, source.tasks), work, spread, notes, in_book)
        # On a terminal the summaries show the progress themselves, and a bar would cut into them.
        shown = chapters if stream.isatty() else progress(chapters, "chapters", source.total)
        _write(stream, written_as, source.title, shown, maps=model in PATHS and model)


def _readable_twice(file: str) -> str:
    """A pipe, as from `<(zcat rows.gz)`, becomes standard input, whose first bytes can be looked at."""
    if file != STANDARD_INPUT and os.access(file, os.R_OK) and Path(file).is_fifo():
        sys.stdin = Path(file).open()  # noqa: SIM115
        return STANDARD_INPUT
    return file


def _book_unless_rows(source: RowSource, heading: str | None, keep: list[str] | None) -> Book | None:
    if source.layout():
        if heading or keep:
            raise InputError(f"{source}: holds rows, and --heading and --keep are for a book")
        return None
    book = read_book(source.path, heading=heading, keep=keep)
    if source != RowSource(source.path):
        raise InputError(f"{source}: is a book, and --split, --config and the columns' names are for rows")
    return book


def _in_context(
    extractor: "Extractor", name: str, budget: "Callable[[Task], int | None]"
) -> "Callable[[Task], Summary]":
    if not hasattr(extractor, "summarize_in_context"):
        raise InputError(f"{name}: --in-context needs a cnn-lstm, seq2seq or summarunner model")
    return lambda task: extractor.summarize_in_context(task.text, budget(task))


def _write(
    stream: TextIO, format_: str, title: str, chapters: "Iterable[ChapterSummary]", maps: bool | str
) -> None:
    from chapsum.render.plain import write_markdown, write_text

    if format_ == "jsonl":
        write_jsonl(stream, (chapter.record() for chapter in chapters))
    elif format_ == "html":
        from chapsum.render.pages import write_summary_page

        write_summary_page(stream, title, chapters, maps)
    elif format_ == "markdown":
        write_markdown(stream, title, chapters)
    else:
        write_text(stream, chapters)
