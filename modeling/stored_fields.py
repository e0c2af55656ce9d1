"""What a model's `config.json` and `run.json` must hold, checked so that damage is named when it is read."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, ValidationError

from chapsum.errors import InputError
from chapsum.io.rows import describe


class _Fields(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, strict=True)


class ConfigFields(_Fields):
    """The settings that every family shares. Each family checks its own when it is built."""

    unit: Literal["sentence", "constituent"] = "sentence"
    parser: Literal["spacy", "bllip"] | None = None
    encoder: str | None = None
    budgets: list[tuple[int, PositiveFloat]] = Field(default=[], min_length=1)


class _Data(_Fields):
    sha256: str
    labels: dict[str, str | None] = {}


class _Validation(_Fields):
    step: int


class RunFields(_Fields):
    """What is read of a run to go on with it. Only a finished run has `validation`."""

    recipe: dict[str, Any]
    data: _Data
    validation: _Validation = _Validation(step=0)


def check_fields(kind: type[BaseModel], fields: dict[str, Any], path: Path) -> dict[str, Any]:
    """The fields as they are, if they are of this kind."""
    try:
        kind.model_validate_json(json.dumps(fields))  # As JSON, where a list may stand for a tuple.
    except ValidationError as error:
        raise InputError(f"{path}: the file is damaged ({describe(error)})") from None
    return fields
