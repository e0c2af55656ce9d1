"""Writing files and folders so that a failure never leaves half of one."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from chapsum.errors import InputError


@contextmanager
def open_output(path: Path | None, inputs: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 stream that becomes `path` once it is whole; standard output without a path."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file")
    if path.exists() and any(_is_same_file(path, source) for source in inputs):
        raise InputError(f"{path}: the output would overwrite its own input")
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = path.resolve()
    with _workspace(target, shown=path) as workspace:
        with (workspace / "new").open("w", encoding="utf-8", newline="") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, workspace / "new")
        (workspace / "new").replace(target)


@contextmanager
def replace_folder(path: Path, marker: str) -> Iterator[Path]:
    """An empty folder that takes the place of `path` once the block has ended well.

    `marker` names a file that shows an existing `path` to be an earlier output, which may be replaced.
    Any other folder that holds files is refused, since replacing it would lose them.
    """
    check_replaceable(path, marker)
    target = path.resolve()
    with _workspace(target, shown=path, parents=True) as workspace:
        (workspace / "new").mkdir()
        yield workspace / "new"
        if target.exists():
            target.rename(workspace / "old")
        (workspace / "new").rename(target)


def check_replaceable(path: Path, marker: str) -> None:
    """Refuse a path that `replace_folder` would refuse, before any work is spent on it."""
    if path.exists() and (not path.is_dir() or (any(path.iterdir()) and not (path / marker).exists())):
        raise InputError(f"{path}: exists and was not written by this command; name a new or empty folder")


def write_jsonl(stream: TextIO, records: Iterable[dict[str, Any]]) -> None:
    """Write one line of JSON for each record."""
    for record in records:
        stream.write(json.dumps(record, ensure_ascii=False) + "\n")


def _is_same_file(path: Path, source: str | Path) -> bool:
    if str(source) == "-":
        return os.path.samestat(path.stat(), os.fstat(0))
    return Path(source).exists() and path.samefile(source)


@contextmanager
def _workspace(target: Path, shown: Path, parents: bool = False) -> Iterator[Path]:
    try:
        if parents:
            target.parent.mkdir(parents=True, exist_ok=True)
        # Beside the target, since a rename is atomic only within one file system.
        workspace = tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent)
    except OSError as error:
        raise InputError(f"{shown}: cannot be written ({error.strerror})") from None
    with workspace as folder:
        yield Path(folder)
