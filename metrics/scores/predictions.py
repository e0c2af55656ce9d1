"""Reading a file of predictions, and the chapters that it must answer one for one."""

from collections import Counter
from collections.abc import Collection, Iterable
from os import PathLike

from pydantic import BaseModel

from chapsum.errors import InputError
from chapsum.io.files import display_name
from chapsum.io.rows import SummarizedRow, read_records
from chapsum.metrics.scores.references import name_some

# Keyed by the id as text, since tools differ on whether 7 is written 7 or "7".
Chapters = dict[str, SummarizedRow]
Predictions = dict[str, str]


class _Prediction(BaseModel):
    id: str | int
    summary: str


def read_chapters(path: str | PathLike[str]) -> Chapters:
    """The chapters of a ROWS file, each with at least one reference."""
    rows = list(read_records(path, SummarizedRow))
    _refuse(path, repeated=_repeated(row.id for row in rows))
    return {str(row.id): row for row in rows}


def read_predictions(path: str | PathLike[str], ids: Collection[str]) -> Predictions:
    """One summary for each of `ids`. Missing, repeated and unknown ids are an error that names them."""
    rows = list(read_records(path, _Prediction))
    predictions = {str(row.id): row.summary for row in rows}
    _refuse(
        path,
        missing=[id_ for id_ in ids if id_ not in predictions],
        repeated=_repeated(row.id for row in rows),
        unknown=[id_ for id_ in predictions if id_ not in ids],
    )
    return predictions


def _repeated(ids: Iterable[str | int]) -> list[str]:
    return [id_ for id_, count in Counter(map(str, ids)).items() if count > 1]


def _refuse(path: str | PathLike[str], **faults: list[str]) -> None:
    if found := [f"{fault} ids: {name_some(ids)}" for fault, ids in faults.items() if ids]:
        raise InputError(f"{display_name(path)}: {'; '.join(found)}")
