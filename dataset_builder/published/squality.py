"""SQuALITY: short stories, each with four writers' answers to "What is the plot of the story?"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bs4 import BeautifulSoup
from pydantic import BaseModel

from chapsum.dataset_builder.corpus import Chapter, Entry, Terms, checked
from chapsum.dataset_builder.split_tables import split_tables
from chapsum.errors import InputError
from chapsum.io.columns import row_fields
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Text, read_fields
from chapsum.io.tables import Fields
from chapsum.text.paragraphs import BLANK_LINE

TERMS = Terms(
    name="SQuALITY plot summaries",
    licence="cc-by-4.0",
    credit="Wang, Pang, Chen, Phang and Bowman (2022), SQuALITY: Building a Long-Document Summarization "
    "Dataset the Hard Way (https://github.com/nyu-mll/SQuALITY). Only the plot summaries are used.",
)
# Where the files are in a clone, its data folder or a version's folder. The HTML has the true paragraphs.
_FOLDERS = [Path(above, copy) for above in ("data/v1-3", "v1-3", "") for copy in ("html", "txt")]
_PLOT_QUESTION = "what is the plot of the story"
_HTML = re.compile(r"\s*<(?:!doctype|\?xml|html)", re.IGNORECASE)
_BLOCKS = ["p", "div", "li", "tr", "pre", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"]
# The HTML was laid out with each tag on a line of its own, which leaves spaces around italics.
_STRAY_SPACE = re.compile(r" (?=[,;:!?)]|\.(?!\.))|(?<=\() ")
_TRANSCRIBERS_NOTE = re.compile(r"\[?Transcriber['’]s Note", re.IGNORECASE)


class _Metadata(BaseModel):
    passage_id: str | int


class _Response(BaseModel):
    worker_id: str | int
    response_text: str


class _Question(BaseModel):
    question_text: str
    responses: list[_Response]


class _Story(BaseModel):
    metadata: _Metadata
    document: Text
    questions: list[_Question]


def entries(source: RowSource, splits: Sequence[str]) -> Iterator[Entry]:
    """The stories, in the published layout or as ROWS."""
    path = Path(source.path)
    if folder := next((path / inner for inner in _FOLDERS if (path / inner).is_dir()), None):
        source = replace(source, path=folder)
    for split, table in split_tables(source, splits):
        for place, record in read_fields(table):
            is_published = "questions" in record
            fields = (
                _row(checked(_Story, record, place)) if is_published else row_fields(record, table, place)[0]
            )
            chapter = checked(Chapter, fields, place)
            # Its licence must not be lent to another corpus by a slip of the command line.
            if not all(re.fullmatch(r"writer-\d+", summary.source) for summary in chapter.summaries):
                raise InputError(f'{place}: not SQuALITY, whose sources are "writer-1" and so on')
            if str(chapter.id).isdecimal():
                chapter.gutenberg_id = int(chapter.id)
            yield Entry(chapter, place, split)


def _row(story: _Story) -> Fields:
    plots = [own for own in story.questions if own.question_text.strip().lower().startswith(_PLOT_QUESTION)]
    return {
        "id": story.metadata.passage_id,
        "text": _story_text(story.document),
        "summaries": [
            {"source": f"writer-{response.worker_id}", "text": response.response_text.strip()}
            for question in plots
            for response in question.responses
            if response.response_text.strip()
        ],
    }


def _story_text(document: str) -> str:
    if _HTML.match(document):
        soup = BeautifulSoup(" ".join(document.split()), "html.parser")
        for block in soup(_BLOCKS):
            block.insert_before("\n\n")
            block.insert_after("\n\n")
        document = soup.get_text()
    paragraphs = (_STRAY_SPACE.sub("", " ".join(block.split())) for block in BLANK_LINE.split(document))
    return "\n\n".join(own for own in paragraphs if own and not _TRANSCRIBERS_NOTE.match(own))
