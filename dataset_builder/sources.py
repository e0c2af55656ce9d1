"""The sources: ROWS files (which `collect` also writes), SQuALITY and BookSum."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from chapsum.dataset_builder.corpus import OPEN_LICENCE, SPLITS, Chapter, Corpus, Entry, Terms
from chapsum.dataset_builder.splits import SPLIT_NAMES
from chapsum.errors import InputError
from chapsum.io.rows import Reference, Text, describe, read_numbered

Kind = Literal["rows", "squality", "booksum"]

_TERMS = {
    "rows": Terms(),
    "squality": Terms(
        name="SQuALITY plot summaries",
        licence="cc-by-4.0",
        credit="Wang, Pang, Chen, Phang and Bowman (2022), SQuALITY: Building a Long-Document Summarization "
        "Dataset the Hard Way (https://github.com/nyu-mll/SQuALITY). Only the plot summaries are used.",
    ),
    "booksum": Terms(
        name="BookSum chapters",
        credit="Kryściński, Rajani, Agarwal, Xiong and Radev (2021), BookSum: A Collection of Datasets for "
        "Long-form Narrative Summarization. The summaries are the study guides' work.",
    ),
}
_ROWS_FILE = r"(\.(jsonl|json|ndjson)(\.gz)?)"


def open_source(source: str | PathLike[str], kind: Kind = "rows", **terms: str | None) -> Corpus:
    """A folder of split files, one unsplit file, or BookSum's Hub id.

    The keywords `name`, `licence` and `credit` say what the card should; SQuALITY and BookSum bring theirs.
    """
    given = {field: value for field, value in terms.items() if value}
    if "licence" in given:
        given["licence"] = "-".join(given["licence"].lower().split())
        if not re.fullmatch(OPEN_LICENCE, given["licence"]):
            raise InputError(
                f"{terms['licence']}: not the id of an open licence, such as cc-by-4.0, cc0-1.0 or mit; "
                "without one, leave the option out"
            )
    if kind == "booksum" and "licence" in given:
        raise InputError(f"{source}: BookSum's summaries are under copyright and cannot be given a licence")
    read = {"rows": _rows, "squality": _squality, "booksum": _booksum}[kind]
    return Corpus(str(source), _TERMS[kind].model_copy(update=given), read(Path(source)))


def _split_files(source: Path, pattern: str) -> list[tuple[str | None, Path]]:
    if not source.is_dir():
        if not source.exists() and str(source) != "-":
            raise InputError(f"{source}: no such file or folder")
        return [(None, source)]
    found: dict[tuple[str, str], Path] = {}
    for path in sorted(source.iterdir()):
        name = re.fullmatch(
            rf"({'|'.join(SPLIT_NAMES)})(?P<shard>-\d+-of-\d+.*?)?{pattern}", path.name.lower()
        )
        if name and found.setdefault(key := (SPLIT_NAMES[name[1]], name["shard"] or ""), path) != path:
            raise InputError(f"{source}: {found[key].name} and {path.name} are the same split; keep one")
    if not found:
        raise InputError(f"{source}: has no train, validation or test file, such as train.jsonl")
    return [(split, path) for split in SPLITS for (own, _), path in found.items() if own == split]


def _rows(source: Path) -> Iterator[Entry]:
    for split, path in _split_files(source, _ROWS_FILE):
        for line, chapter in read_numbered(path, Chapter):
            yield Entry(chapter, f"{path}, line {line}", split)


def _squality(source: Path) -> Iterator[Entry]:
    for entry in _rows(source):
        # Its licence must not be lent to another corpus by a slip of the command line.
        if not all(re.fullmatch(r"writer-\d+", summary.source) for summary in entry.chapter.summaries):
            raise InputError(f'{entry.place}: not SQuALITY, whose sources are "writer-1" and so on')
        if str(entry.chapter.id).isdecimal():
            entry.chapter.gutenberg_id = int(entry.chapter.id)
        yield entry


class _BookSumSummary(BaseModel):
    source: str
    text: str | None


class _BookSumRow(BaseModel):
    bid: int
    book_title: Text
    chapter_id: str | int
    text: str | None
    summary: list[_BookSumSummary]


def _booksum(source: Path) -> Iterator[Entry]:
    """BookSum's chapters, without the guides' analysis."""
    ids: dict[str, int] = {}
    for split, place, row in _booksum_rows(source):
        name = f"{row.bid}/{row.chapter_id}"
        ids[name] = ids.get(name, 0) + 1
        # A blank is BookSum's fault, not the user's: a dash passes the row on, to be dropped with its reason.
        summaries = [Reference(source=s.source, text=(s.text or "").strip() or "-") for s in row.summary]
        chapter = Chapter(
            id=name if ids[name] == 1 else f"{name}#{ids[name]}",
            book=row.book_title,
            gutenberg_id=row.bid,
            text=row.text if row.text and row.text.strip() else "-",
            summaries=summaries or [Reference(text="-")],
        )
        yield Entry(chapter, place, split)


def _booksum_rows(source: Path) -> Iterator[tuple[str | None, str, _BookSumRow]]:
    if not source.exists() and re.fullmatch(r"\w[\w.-]*/[\w.-]+", source.as_posix()):
        for name, rows in _load_from_hub(source.as_posix()).items():
            yield from _checked(rows, SPLIT_NAMES.get(name), f"{source}, {name}")
        return
    folder = source / "chapters" if (source / "chapters").is_dir() else source
    for split, path in _split_files(folder, rf"({_ROWS_FILE}|\.parquet)"):
        if path.suffix == ".parquet":
            yield from _checked(_parquet_rows(path), split, str(path))
        else:
            yield from ((split, f"{path}, line {n}", row) for n, row in read_numbered(path, _BookSumRow))


def _checked(rows: Any, split: str | None, name: str) -> Iterator[tuple[str | None, str, _BookSumRow]]:
    for number, row in enumerate(rows, 1):
        try:
            yield split, f"{name}, row {number}", _BookSumRow.model_validate(row)
        except ValidationError as error:
            raise InputError(f"{name}, row {number}: {describe(error)}") from None


def _parquet_rows(path: Path) -> Iterator[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        for batch in pq.ParquetFile(path).iter_batches(100):
            yield from batch.to_pylist()
    except (pa.ArrowException, OSError):
        raise InputError(f"{path}: not a readable Parquet file") from None


def _load_from_hub(repo_id: str) -> Any:
    import datasets

    try:
        return datasets.load_dataset(repo_id, "chapters")
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{repo_id}: no such folder, and no chapters of that name on the Hub ({cause})"
        ) from None
