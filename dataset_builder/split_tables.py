"""The tables that a source consists of, and the split of each."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chapsum.dataset_builder.corpus import SPLITS
from chapsum.dataset_builder.splits import SPLIT_NAMES
from chapsum.errors import InputError
from chapsum.io.files import STANDARD_INPUT
from chapsum.io.row_sources import RowSource
from chapsum.io.tables import split_names

JSON_LINES, PARQUET, CSV = r"\.(?:jsonl|json|ndjson)(?:\.gz)?", r"\.parquet", r"\.[ct]sv(?:\.gz)?"
SPLIT_NAME = f"(?P<split>{'|'.join(SPLIT_NAMES)})"
_SHARD = r"(?P<shard>-\d+-of-\d+.*?)?"

Tables = list[tuple[str | None, RowSource]]


def is_hub_id(path: Path) -> bool:
    """Whether a name that is no file here has the form OWNER/NAME."""
    return not path.exists() and bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", path.as_posix()))


def split_tables(
    source: RowSource, wanted: Sequence[str] = (), endings: Sequence[str] = (JSON_LINES, PARQUET, CSV)
) -> Tables:
    """One file without a split, a folder's files that are named for splits, or the splits of a data set.

    Only the splits `wanted` are given, if there are any. Of a folder's files, those with the first of the
    `endings` that occurs are read.
    """
    path = Path(source.path)
    if path.is_dir() and not source.config:
        for ending in endings:
            if files := files_by_split(path, SPLIT_NAME + _SHARD + ending):
                tables = [(split, replace(source, path=file)) for split, file in files]
                return only_splits(tables, wanted, path)
    if path.is_dir() or is_hub_id(path):
        return _dataset_splits(source, wanted)
    if not path.exists() and str(path) != STANDARD_INPUT:
        raise InputError(f"{source}: no such file or folder")
    if wanted or source.config:
        raise InputError(f"{source}: is one file; --split and --source-config are for a folder or a data set")
    return [(None, source)]


def files_by_split(folder: Path, pattern: str) -> list[tuple[str, Path]]:
    """The files whose name matches, in the order of the splits that its group `split` names."""
    found: dict[tuple[str, str | None], Path] = {}
    for path in sorted(folder.iterdir()):
        if name := re.fullmatch(pattern, path.name.lower()):
            key = (SPLIT_NAMES[name["split"]], name.groupdict().get("shard"))
            if found.setdefault(key, path) != path:
                raise InputError(f"{folder}: {found[key].name} and {path.name} are the same split; keep one")
    return [(split, path) for split in SPLITS for (own, _), path in found.items() if own == split]


def only_splits(tables: Sequence[tuple[str, RowSource]], wanted: Sequence[str], folder: Path) -> Tables:
    """The tables of the splits that are wanted; all if none is named."""
    chosen, present = [SPLIT_NAMES.get(name, name) for name in wanted], dict(tables)
    if missing := [name for name in chosen if name not in present]:
        raise InputError(f'{folder}: has no split "{missing[0]}"; it has {", ".join(present)}')
    return [(split, table) for split, table in tables if split in chosen or not chosen]


def _dataset_splits(source: RowSource, wanted: Sequence[str]) -> Tables:
    try:
        names = list(dict.fromkeys(wanted)) or split_names(source)
    except InputError as error:
        raise InputError(str(error).replace("--config", "--source-config")) from None
    if len(names) > 1 and (odd := [name for name in names if name not in SPLIT_NAMES]):
        raise InputError(f'{source}: "{odd[0]}" is not train, validation or test; choose with --split')
    return [(SPLIT_NAMES.get(name), replace(source, split=name)) for name in names]
