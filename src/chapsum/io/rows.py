"""Reading ROWS, and other JSON Lines, one checked row at a time. docs/reference/rows.md gives the schema."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    RootModel,
    ValidationError,
    model_validator,
)

from chapsum.errors import InputError
from chapsum.io import tables
from chapsum.io.columns import row_fields
from chapsum.io.files import STANDARD_INPUT, display_name
from chapsum.io.row_sources import RowSource
from chapsum.io.tables import Fields
from chapsum.text.events import SUPPORTING, TURNING_POINT, KeyEvent

Record = TypeVar("Record", bound=BaseModel)
Rows = RowSource | str | PathLike[str]


def _not_blank(text: str) -> str:
    if not text or text.isspace():
        raise ValueError("is empty")
    return text


def _with_text(event: Any) -> Any:
    return {**event, "text": event.get("text") or ""} if isinstance(event, dict) else event


def _checked_event(event: KeyEvent) -> KeyEvent:
    if not SUPPORTING <= event.weight <= TURNING_POINT:
        raise ValueError(f"has the weight {event.weight}, which must be 1, 2 or 3")
    if not all(event.places):
        raise ValueError("has a place with no sentence")
    return event


def check_places(events: list[KeyEvent], chapter: str) -> None:
    """Raise ValueError unless every sentence of the events' places is a stretch of the chapter."""
    for index, event in enumerate(events):
        for start, end in (span for place in event.places for span in place):
            if not 0 <= start < end <= len(chapter):
                raise ValueError(
                    f'"events.{index}": [{start}, {end}] is no span of the text, '
                    f"which has {len(chapter)} characters"
                )


Text = Annotated[str, AfterValidator(_not_blank)]
Event = Annotated[KeyEvent, BeforeValidator(_with_text), AfterValidator(_checked_event)]


class Reference(BaseModel):
    """Somebody's summary of a chapter."""

    source: str = "unknown"
    text: Text
    url: str | None = None


class Row(BaseModel):
    """One chapter of ROWS. `events` is None if it is not labelled. Other fields are kept in `model_extra`."""

    model_config = ConfigDict(extra="allow")

    id: str | int
    text: Text
    book: str | None = None
    target_words: int | None = Field(default=None, gt=0)
    summaries: list[Reference] = []
    events: list[Event] | None = None

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        check_places(self.events or [], self.text)
        return self


class SummarizedRow(Row):
    """A chapter that has at least one reference summary."""

    summaries: list[Reference] = Field(min_length=1)


def read_rows(source: Rows, kind: type[Record] = Row) -> Iterator[Record]:  # type: ignore[assignment]
    """Stream the chapters of JSON Lines, CSV, Parquet, a data set's folder or a Hub data set."""
    return (row for _, row in read_placed_rows(source, kind))


def read_placed_rows(source: Rows, kind: type[Record] = Row) -> Iterator[tuple[str, Record]]:  # type: ignore[assignment]
    """Stream chapters, each with its place for a message, such as "test.csv, line 3"."""
    source = source if isinstance(source, RowSource) else RowSource(source)
    number = 0
    for number, (place, fields) in enumerate(_chapters(source), 1):
        try:
            yield place, kind.model_validate({"id": number} | fields)
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from None
    if not number:
        raise InputError(f"{source}: the file has no rows")


def _chapters(source: RowSource) -> Iterator[tuple[str, Fields]]:
    """Adjacent pairs of one chapter, as a built data set holds them, make one row."""
    held: tuple[str, Fields] | None = None
    for place, record in read_fields(source):
        fields, is_pair = row_fields(record, source, place)
        is_pair = is_pair and "id" in fields and isinstance(fields.get("summaries", []), list)
        if held and is_pair and all(held[1][name] == fields[name] for name in ("id", "text")):
            held[1]["summaries"] = held[1].get("summaries", []) + fields.get("summaries", [])
            continue
        if held:
            yield held
        held = (place, fields) if is_pair else None
        if not is_pair:
            yield place, fields
    if held:
        yield held


def read_fields(source: RowSource) -> Iterator[tuple[str, Fields]]:
    """Stream a table's records as they are stored, unchecked, each with its place."""
    layout = source.layout()
    if layout == "dataset":
        return tables.dataset_records(source)
    path = Path(source.path)
    if layout is None and str(path) != STANDARD_INPUT and not path.exists():
        raise InputError(f"{source}: no such file or folder; a data set on the Hub needs --split")
    if source.split or source.config:
        raise InputError(f"{source}: is one file; --split and --config are for a folder or a Hub data set")
    if layout == "csv":
        return tables.csv_records(source)
    if layout == "parquet":
        return tables.parquet_records(source)
    lines = read_numbered(source.path, RootModel[Fields])
    return ((f"{source}, line {number}", record.root) for number, record in lines)


def read_records(path: str | PathLike[str], kind: type[Record]) -> Iterator[Record]:
    """Stream the records of a JSON Lines file, gzipped or not; "-" is standard input."""
    return (record for _, record in read_numbered(path, kind))


def read_numbered(path: str | PathLike[str], kind: type[Record]) -> Iterator[tuple[int, Record]]:
    """Stream records with their line numbers. A bad one is named by file and line."""
    name = display_name(path)
    empty = True
    for number, line in tables.json_lines(path):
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
