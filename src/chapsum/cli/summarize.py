"""`chapsum summarize`."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Literal, TextIO

import typer

from chapsum.cli.options import Output, progress
from chapsum.errors import InputError
from chapsum.io.files import STANDARD_INPUT
from chapsum.io.output import open_output, write_jsonl
from chapsum.modeling.selection import Extractor, Summary
from chapsum.reading.sources import open_source
from chapsum.reading.summaries import ChapterSummary, Task
from chapsum.render.plain import write_markdown, write_text

Format = Annotated[
    Literal["text", "jsonl", "markdown", "html"], typer.Option("--format", help="How to write the result.")
]
Model = Annotated[
    str, typer.Option(metavar="NAME|DIR|HUB_ID", help="A built-in extractor, or a trained one.")
]
_MOST_PROCESSES = 4


def summarize(
    file: Annotated[
        str, typer.Argument(metavar="BOOK|ROWS", help="Text, HTML, EPUB or JSON Lines, or - to read stdin.")
    ],
    chapter: Annotated[
        str | None, typer.Option(metavar="N|A-B", help='Only these chapters; also as "Book 2, Chapter 3".')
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
    format_: Format = "text",
    output: Output = None,
) -> None:
    """Summarize each chapter in the author's own words."""
    from chapsum.io.workers import map_on_cores
    from chapsum.modeling.coverage.extractor import CoverageExtractor
    from chapsum.modeling.extractors import load_extractor
    from chapsum.modeling.paragraphs.paths import PATHS

    check_budget(words)
    if share is not None and model not in PATHS:
        raise InputError(f"{model}: --share is only for the models {', '.join(PATHS)}; use --words")
    launched = int(os.environ.get("WORLD_SIZE") or 1) > 1
    file = _readable_twice(file)
    if launched and file == STANDARD_INPUT:
        raise InputError("standard input: several processes cannot share it; name a file")
    source = open_source(file, chapter)
    extractor = load_extractor(model) if share is None else load_extractor(model, share)
    method = _in_context(extractor, model) if in_context else extractor.summarize

    def work(task: Task) -> Summary:
        return method(task.text, words or (task.words if share is None else None))

    done: Iterable[tuple[Task, Summary]] = ((task, work(task)) for task in source.tasks)
    if launched:
        from chapsum.io.launched import join_processes, map_shared

        state = join_processes(extractor)
        done = map_shared(state, work, source.tasks)
        if not state.is_main_process:
            deque(done, maxlen=0)
            return
    elif isinstance(extractor, CoverageExtractor) and not extractor.has_encoder:
        done = map_on_cores(work, source.tasks, _MOST_PROCESSES)
    chapters = (ChapterSummary(task.id, task.title, task.text, summary) for task, summary in done)
    with open_output(output, [file]) as stream:
        # On a terminal the summaries show the progress themselves, and a bar would cut into them.
        shown = chapters if stream.isatty() else progress(chapters, "chapters", source.total)
        _write(stream, format_, source.title, shown, maps=model in PATHS)


def check_budget(words: int | None) -> None:
    """Refuse a budget that holds no word."""
    if words is not None and words < 1:
        raise InputError(f"--words must be at least 1, not {words}")


def _readable_twice(file: str) -> str:
    """A pipe, as from `<(zcat rows.gz)`, becomes standard input, whose first bytes can be looked at."""
    if file != STANDARD_INPUT and os.access(file, os.R_OK) and Path(file).is_fifo():
        sys.stdin = Path(file).open()  # noqa: SIM115
        return STANDARD_INPUT
    return file


def _in_context(extractor: Extractor, name: str) -> Callable[[str, int | None], Summary]:
    if not hasattr(extractor, "summarize_in_context"):
        raise InputError(f"{name}: --in-context needs a cnn-lstm, seq2seq or summarunner model")
    return extractor.summarize_in_context


def _write(stream: TextIO, format_: str, title: str, chapters: Iterable[ChapterSummary], maps: bool) -> None:
    if format_ == "jsonl":
        write_jsonl(stream, (chapter.record() for chapter in chapters))
    elif format_ == "html":
        from chapsum.render.pages import write_summary_page

        write_summary_page(stream, title, chapters, maps)
    elif format_ == "markdown":
        write_markdown(stream, title, chapters)
    else:
        write_text(stream, chapters)
