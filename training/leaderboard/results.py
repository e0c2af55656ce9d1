"""One system's result file: its scores on every chapter, and no text of the corpus."""

import json
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from chapsum.errors import InputError
from chapsum.io import formats
from chapsum.io.output import open_output
from chapsum.io.rows import Text, describe
from chapsum.metrics.scores.scoring import LABELS
from chapsum.metrics.scores.significance import interval, paired_bootstrap

PYRAMID = "pyramid_auto"
LONGEST_FAIR_LENGTH = 1.1
# Metrics that come later are optional, so that stored results stay readable.
_REQUIRED_METRICS = ("rouge1", "rouge2", "rougeL", "content", "r_wtd")

Kind = Literal["system", "oracle", "guide"]
# None stands for a chapter that the entry was not scored on.
Column = list[Annotated[float, Field(ge=0, le=100)] | None]
Line = Annotated[Text, AfterValidator(lambda text: " ".join(text.split()))]


class Setting(NamedTuple):
    """What all the entries of a leaderboard have in common."""

    data_fingerprint: str
    signature: str

    def difference(self, other: "Setting") -> str | None:
        """How two settings differ, if they do."""
        if self.data_fingerprint != other.data_fingerprint:
            return "the data differ (chapters, budgets or references)"
        if self.signature != other.signature:
            return f"the signatures differ ({self.signature} and {other.signature})"
        return None


class Pyramid(BaseModel):
    """Automatic pyramid scores on the first chapters of a fixed random order."""

    signature: str
    scores: Column


class Result(BaseModel):
    """An entry of a leaderboard. `scores` holds each metric's scores, in the order of the chapters' ids."""

    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")

    version: int = formats.RESULT.version
    name: Line
    kind: Kind = "system"
    group: Line | None = None
    note: Line | None = None
    signature: str
    data_fingerprint: str
    predictions_fingerprint: str
    length: float = Field(ge=0)
    speed: float | None = Field(default=None, gt=0)
    scores: dict[str, Column]
    pyramid: Pyramid | None = None

    @model_validator(mode="after")
    def _check_scores(self) -> Self:
        if not set(_REQUIRED_METRICS) <= set(self.scores):
            raise ValueError(f'"scores" must hold the metrics {", ".join(_REQUIRED_METRICS)}')
        if unknown := self.scores.keys() - LABELS.keys():
            raise ValueError(f'"scores" holds the metric {min(unknown)}, which this chapsum does not know')
        gaps = {tuple(score is None for score in column) for column in self.scores.values()}
        if len(gaps) > 1 or all(gaps.pop()):
            raise ValueError('"scores" must cover the same chapters, and at least one, with every metric')
        return self

    @property
    def setting(self) -> Setting:
        """The data and the metrics that the entry was scored with."""
        return Setting(self.data_fingerprint, self.signature)

    @property
    def is_over_budget(self) -> bool:
        """Whether the summaries are over 10% longer, in all, than their budgets."""
        return self.length > LONGEST_FAIR_LENGTH

    def column(self, metric: str) -> Column:
        """A metric's scores with their gaps; empty if the entry lacks the metric."""
        return self.pyramid.scores if metric == PYRAMID and self.pyramid else self.scores.get(metric, [])

    def values(self, metric: str) -> list[float]:
        """A metric's scores on the chapters that have one."""
        return [score for score in self.column(metric) if score is not None]

    def mean(self, metric: str) -> float:
        """A metric's mean over the chapters, from 0 to 100."""
        return fmean(self._required(metric))

    def interval(self, metric: str) -> tuple[float, float]:
        """The 95% bootstrap interval of that mean."""
        return interval(self._required(metric))

    def _required(self, metric: str) -> list[float]:
        if not (values := self.values(metric)):
            raise InputError(f"{self.name}: has no scores for {metric}")
        return values


def paired_scores(first: Result, second: Result, metric: str) -> tuple[list[float], list[float]]:
    """The scores of two results on the chapters that both have."""
    pairs = zip(first.column(metric), second.column(metric), strict=False)
    shared = [(one, other) for one, other in pairs if one is not None and other is not None]
    return [one for one, _ in shared], [other for _, other in shared]


def p_value(first: Result, second: Result, metric: str) -> float:
    """The two-sided paired bootstrap p-value of the difference between two results."""
    if difference := incomparable(first, second):
        raise InputError(f"{first.name}: cannot be compared with {second.name}: {difference}")
    ones, others = paired_scores(first, second, metric)
    if not ones:
        raise InputError(f"{first.name}: shares no scores for {metric} with {second.name}")
    return paired_bootstrap(ones, others)


def incomparable(first: Result, second: Result) -> str | None:
    """Why two results must not be ranked together, if they must not."""
    if difference := first.setting.difference(second.setting):
        return difference
    if first.pyramid and second.pyramid and first.pyramid.signature != second.pyramid.signature:
        return f"the pyramid signatures differ ({first.pyramid.signature} and {second.pyramid.signature})"
    if len(first.scores["rouge1"]) != len(second.scores["rouge1"]):
        return "the numbers of chapters differ"
    return None


def read_result(path: str | PathLike[str]) -> Result:
    """Read a result file."""
    try:
        return Result.model_validate(formats.RESULT.read(path))
    except ValidationError as error:
        raise InputError(f"{path}: {describe(error)}") from None


def write_result(result: Result, path: str | PathLike[str]) -> None:
    """Write a result file, one field to a line."""
    lines = (
        f'"{name}": {json.dumps(value, ensure_ascii=False, separators=(",", ":"))}'
        for name, value in result.model_dump(exclude_none=True).items()
    )
    with open_output(Path(path)) as stream:
        stream.write("{\n  " + ",\n  ".join(lines) + "\n}\n")
