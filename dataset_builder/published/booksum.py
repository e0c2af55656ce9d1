"""BookSum's chapters, without the guides' analysis, in the three layouts that it is published in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pydantic import BaseModel

from chapsum.dataset_builder.corpus import Chapter, Entry, Terms, checked
from chapsum.dataset_builder.split_tables import (
    JSON_LINES,
    PARQUET,
    SPLIT_NAME,
    Tables,
    files_by_split,
    is_hub_id,
    only_splits,
    split_tables,
)
from chapsum.errors import InputError
from chapsum.io.files import decode, read_bytes
from chapsum.io.formats import read_json
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import Reference, Text, read_fields
from chapsum.io.tables import Fields

TERMS = Terms(
    name="BookSum chapters",
    credit="Kryściński, Rajani, Agarwal, Xiong and Radev (2021), BookSum: A Collection of Datasets for "
    "Long-form Narrative Summarization. The summaries are the study guides' work.",
)
_CONFIG = "chapters"
_ALIGNMENTS = "alignments/chapter-level-summary-alignments"
_ALIGNMENT_FILE = rf"chapter_summary_aligned_{SPLIT_NAME}_split\.jsonl"
_CHAPTERS, _SUMMARIES = "all_chapterized_books", "finished_summaries"
# A blank is BookSum's fault, not the user's: a dash passes the row on, to be dropped with its reason.
_BLANK = "-"


class _Summary(BaseModel):
    source: str
    text: str | None
    url: str | None = None


class _ChapterRow(BaseModel):
    """A chapter with all its summaries, as in ubaada/booksum-complete-cleaned."""

    bid: int
    book_title: Text
    chapter_id: str | int
    text: str | None
    summary: list[_Summary]


class _PairRow(BaseModel):
    """A line of the authors' alignments. kmfoda/booksum adds the texts that its paths lead to."""

    bid: int
    source: str
    book_id: Text
    summary_id: str | int
    chapter_path: str
    summary_path: str
    chapter: str | None = None
    summary_text: str | None = None
    summary_url: str | None = None


class _ScrapedSummary(BaseModel):
    summary: str | list[str] | None = None
    url: str | None = None


def entries(source: RowSource, splits: Sequence[str]) -> Iterator[Entry]:
    """The chapters, each with its summaries."""
    ids: dict[str, int] = {}
    for split, table in _tables(source, splits):
        for place, row in _chapter_rows(table):
            name = f"{row.bid}/{row.chapter_id}"
            ids[name] = ids.get(name, 0) + 1
            summaries = [
                Reference(source=own.source, text=(own.text or "").strip() or _BLANK, url=own.url)
                for own in row.summary
            ]
            fields = {
                "id": name if ids[name] == 1 else f"{name}#{ids[name]}",
                "book": row.book_title,
                "gutenberg_id": row.bid,
                "text": row.text if row.text and row.text.strip() else _BLANK,
                "summaries": summaries or [Reference(text=_BLANK)],
            }
            yield Entry(checked(Chapter, fields, place), place, split)


def _tables(source: RowSource, splits: Sequence[str]) -> Tables:
    path = Path(source.path)
    for folder in (path / _ALIGNMENTS, path):
        if folder.is_dir() and (files := files_by_split(folder, _ALIGNMENT_FILE)):
            return only_splits([(split, RowSource(file)) for split, file in files], splits, folder)
    if (path / _CONFIG).is_dir() and not source.config:
        source = replace(source, path=path / _CONFIG)
    elif is_hub_id(path) and not source.config and _has_config(path.as_posix()):
        source = replace(source, config=_CONFIG)
    # The CSV files are too large to read whole, so they are left to `datasets`.
    return split_tables(source, splits, (JSON_LINES, PARQUET))


def _has_config(repo_id: str) -> bool:
    import datasets

    try:
        return _CONFIG in datasets.get_dataset_config_names(repo_id)
    except (OSError, ValueError):
        return False  # Reading the data set says what is wrong.


def _chapter_rows(table: RowSource) -> Iterable[tuple[str, _ChapterRow]]:
    records = read_fields(table)
    if not (first := next(records, None)):
        return ()
    if "chapter_path" in first[1]:
        return _gather_pairs(chain([first], records), Path(table.path))
    return ((place, checked(_ChapterRow, record, place)) for place, record in chain([first], records))


def _gather_pairs(records: Iterable[tuple[str, Fields]], file: Path) -> Iterable[tuple[str, _ChapterRow]]:
    """The pairs are listed guide by guide, so those of one chapter lie apart."""
    chapters: dict[str, tuple[str, _ChapterRow]] = {}
    for place, record in records:
        pair = checked(_PairRow, record, place)
        if "chapter" not in record:
            pair = _with_texts(pair, file, place)
        title = re.sub(rf"\.{re.escape(str(pair.summary_id))}$|\.[^.]*$", "", pair.book_id, count=1)
        row = _ChapterRow(
            bid=pair.bid,
            book_title=title or pair.book_id,
            chapter_id=pair.summary_id,
            text=pair.chapter,
            summary=[],
        )
        _, kept = chapters.setdefault(pair.chapter_path, (place, row))
        kept.summary.append(_Summary(source=pair.source, text=pair.summary_text, url=pair.summary_url))
    return chapters.values()


def _with_texts(pair: _PairRow, alignments: Path, place: str) -> _PairRow:
    """Read the files that the authors' scripts left in their clone. One that is missing is blank."""
    chapter = _locate(pair.chapter_path, _CHAPTERS, alignments, place)
    summary = _locate(pair.summary_path, _SUMMARIES, alignments, place)
    scraped = checked(_ScrapedSummary, read_json(summary), str(summary)) if summary else _ScrapedSummary()
    texts = {
        "chapter": decode(read_bytes(chapter), str(chapter)) if chapter else None,
        "summary_text": " ".join(scraped.summary) if isinstance(scraped.summary, list) else scraped.summary,
        "summary_url": scraped.url,
    }
    return pair.model_copy(update=texts)


def _locate(listed: str, name: str, alignments: Path, place: str) -> Path | None:
    """The file of a listed path, in the folder `name` of the clone; None if it is missing or empty."""
    homes = alignments.resolve().parents[: len(Path(_ALIGNMENTS).parts) + 1]
    folders = (home / inner / name for home in homes for inner in ("", "scripts"))
    if not (folder := next((own for own in folders if own.is_dir()), None)):
        raise InputError(f"{alignments}: its clone has no folder {name}; BookSum's README says how to get it")
    inner = Path(listed.rpartition(f"{name}/")[2])
    if inner.is_absolute() or ".." in inner.parts:
        raise InputError(f'{place}: "{listed}" is not a path in {name}')
    path = folder / inner
    return path if path.is_file() and path.stat().st_size else None
