"""The sources: ROWS (which `collect` also writes), SQuALITY and BookSum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from chapsum.dataset_builder.corpus import OPEN_LICENCE, Chapter, Corpus, Entry, Terms
from chapsum.dataset_builder.published import booksum, squality
from chapsum.dataset_builder.split_tables import is_hub_id, split_tables
from chapsum.errors import InputError
from chapsum.io.row_sources import RowSource
from chapsum.io.rows import read_placed_rows

Kind = Literal["rows", "squality", "booksum"]


def open_source(
    source: str | PathLike[str] | RowSource,
    kind: Kind = "rows",
    *,
    splits: Sequence[str] = (),
    **terms: str | None,
) -> Corpus:
    """A folder of split files, one unsplit file, a data set's folder or a Hub id.

    A `RowSource` can name its config and columns. Only `splits` are read, if any are named. The keywords
    `name`, `licence` and `credit` say what the card should; SQuALITY and BookSum bring theirs.
    """
    source = source if isinstance(source, RowSource) else RowSource(source)
    splits = [*splits, source.split] if source.split else splits
    source = replace(source, split=None)
    given = {field: value for field, value in terms.items() if value}
    if "licence" in given:
        given["licence"] = "-".join(given["licence"].lower().split())
        # A stored manifest may name a version of Creative Commons that never was.
        if not re.fullmatch(OPEN_LICENCE, given["licence"]) or given["licence"].endswith(("3.5", "4.5")):
            raise InputError(
                f"{terms['licence']}: not the id of an open licence, such as cc-by-4.0, cc0-1.0 or mit; "
                "without one, leave the option out"
            )
    if kind == "booksum" and "licence" in given:
        raise InputError(f"{source}: BookSum's summaries are under copyright and cannot be given a licence")
    read, own_terms = {
        "rows": (_rows, Terms()),
        "squality": (squality.entries, squality.TERMS),
        "booksum": (booksum.entries, booksum.TERMS),
    }[kind]
    terms_given = own_terms.model_copy(update=given)
    return Corpus(str(source), terms_given, read(source, splits), has_official_splits=kind != "rows")


def _rows(source: RowSource, splits: Sequence[str]) -> Iterator[Entry]:
    # A mistyped path is not sent to the Hub.
    if is_hub_id(Path(source.path)) and not (splits or source.config):
        raise InputError(
            f"{source}: no such file or folder; a data set on the Hub needs --split or --source-config"
        )
    for split, table in split_tables(source, splits):
        for place, chapter in read_placed_rows(table, Chapter):
            yield Entry(chapter, place, split)
