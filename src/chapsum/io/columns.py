"""From a table's own columns to the fields of a row."""

import ast
import json
import re
from typing import Any

from chapsum.errors import InputError
from chapsum.io.row_sources import RowSource
from chapsum.io.tables import Fields

_FIELDS = ("id", "text", "book", "target_words", "summaries", "summary", "source", "url", "events")
_JSON_LIST = re.compile(r'\s*\[\s*(?:\]\s*$|\{\s*"|")')
_PYTHON_LIST = re.compile(r"\s*\[\s*\{\s*'")


def row_fields(record: Fields, source: RowSource, place: str) -> tuple[Fields, bool]:
    """A record under the names of a row's fields, and whether it is a pair: a chapter with just one summary.

    A null counts as a missing field, and an empty summary is left out.
    """
    fields = _named(record)
    fields["text"] = _take(fields, source.text_column or "text", "--text-column", record, place) or ""
    summaries = fields.pop("summaries", None)
    # The config `labels` holds pairs without their summaries.
    is_pair = summaries is None and "source" in fields
    if source.summary_column:
        summaries = _take(fields, source.summary_column, "--summary-column", record, place)
        is_pair = not isinstance(summaries, list | dict)
    elif summaries is None and "summary" in fields and isinstance(fields["summary"], str | list | None):
        summaries = fields.pop("summary")
        is_pair = not isinstance(summaries, list)
    summaries = _unquoted(summaries, place)
    if isinstance(summaries, str):
        origin = {name: fields.pop(name) for name in ("source", "url") if isinstance(fields.get(name), str)}
        summaries = [{"text": summaries, **origin}]
    fields["summaries"] = _references(summaries)
    fields["events"] = _records(_unquoted(fields.get("events"), place))
    return _present(fields), is_pair


def _named(record: Fields) -> Fields:
    """A spreadsheet's "Target Words" is the field "target_words", unless that is there too."""
    fields = {}
    for name, value in record.items():
        field = _as_field(name)
        fields[field if field in _FIELDS and field not in record else name] = value
    return fields


def _as_field(column: str) -> str:
    return "_".join(column.lower().split())


def _take(fields: Fields, column: str, option: str, record: Fields, place: str) -> Any:
    for name in (column, _as_field(column)):
        if name in fields:
            return fields.pop(name)
    if column in record:
        return record[column]
    raise InputError(f'{place}: "{column}": field required; name one with {option}: {", ".join(record)}')


def _unquoted(value: Any, place: str) -> Any:
    """A cell of a CSV file holds a list as JSON, or as pandas prints it."""
    try:
        if isinstance(value, str) and _JSON_LIST.match(value):
            return json.loads(value)
        if isinstance(value, str) and _PYTHON_LIST.match(value):
            return ast.literal_eval(value.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError):
        raise InputError(f"{place}: a cell holds a list that is not JSON") from None
    return value


def _records(value: Any) -> Any:
    """`datasets` stores a `Sequence` of records as a record of lists."""
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(column, list) for column in value.values()):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=False)]
    return [value]


def _references(summaries: Any) -> Any:
    summaries = _records(summaries)
    if not isinstance(summaries, list):
        return summaries
    records = [{"text": item} if isinstance(item, str | None) else item for item in summaries]
    return [_present(item) if isinstance(item, dict) else item for item in records if not _is_blank(item)]


def _is_blank(reference: Any) -> bool:
    if not isinstance(reference, dict) or "text" not in reference:
        return False
    return reference["text"] is None or not str(reference["text"]).strip()


def _present(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None or name not in _FIELDS}
