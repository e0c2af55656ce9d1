"""Reading JSON Lines, one checked row at a time."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from chapsum.errors import InputError
from chapsum.io.files import SIZE_LIMIT

Record = TypeVar("Record", bound=BaseModel)
_GZIP_MAGIC = b"\x1f\x8b"


def _not_blank(text: str) -> str:
    if not text or text.isspace():
        raise ValueError("is empty")
    return text


Text = Annotated[str, AfterValidator(_not_blank)]


class Reference(BaseModel):
    """Somebody's summary of a chapter."""

    source: str = "unknown"
    text: Text
    url: str | None = None


class Row(BaseModel):
    """One chapter of a ROWS file. Other fields are kept in `model_extra`."""

    model_config = ConfigDict(extra="allow")

    id: str | int
    text: Text
    book: str | None = None
    target_words: int | None = Field(default=None, gt=0)
    summaries: list[Reference] = []


class SummarizedRow(Row):
    """A chapter that has at least one reference summary."""

    summaries: list[Reference] = Field(min_length=1)


def read_records(path: str | PathLike[str], kind: type[Record]) -> Iterator[Record]:
    """Stream the rows of a JSON Lines file, gzipped or not; "-" is standard input."""
    return (record for _, record in read_numbered(path, kind))


def read_numbered(path: str | PathLike[str], kind: type[Record]) -> Iterator[tuple[int, Record]]:
    """Stream rows with their line numbers. A bad row is named by file and line."""
    name = "standard input" if str(path) == "-" else str(path)
    empty = True
    for number, line in _lines(path, name):
        if line.isspace():
            continue
        empty = False
        try:
            yield number, kind.model_validate_json(line)
        except ValidationError as error:
            raise InputError(f"{name}, line {number}: {describe(error)}") from None
    if empty:
        raise InputError(f"{name}: the file has no rows")


def describe(error: ValidationError) -> str:
    """The first fault that pydantic found, in one line."""
    fault = error.errors(include_input=False)[0]
    if fault["type"] == "json_invalid":
        return f"not a line of JSON ({fault['ctx']['error'].replace('line 1 ', '')})"
    field = ".".join(str(part) for part in fault["loc"] if part not in ("str", "int"))
    message = fault["msg"].removeprefix("Value error, ")
    return f'"{field}": {message[0].lower()}{message[1:]}' if field else message


def _lines(path: str | PathLike[str], name: str) -> Iterator[tuple[int, str]]:
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            if raw.peek(2).startswith(_GZIP_MAGIC):
                raw = gzip.GzipFile(fileobj=raw)
            lines = io.TextIOWrapper(raw, encoding=json.detect_encoding(raw.peek(4)[:4]))
            for number in count(1):
                line = lines.readline(SIZE_LIMIT + 1)
                if len(line) > SIZE_LIMIT:
                    raise InputError(f"{name}, line {number}: the row is over the limit of 100 MB")
                if not line:
                    return
                yield number, line
    except UnicodeError:
        raise InputError(f"{name}: not JSON Lines in UTF-8; save the file as UTF-8") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{name}: the gzip file is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
