"""Finding a saved model, and checking its folder before anything slow is imported."""

import re
from pathlib import Path
from typing import Any

from chapsum.errors import InputError
from chapsum.io import formats
from chapsum.modeling.families import DEFAULT, FAMILIES, SHIPPED
from chapsum.modeling.stored_fields import ConfigFields, RunFields, check_fields

CONFIG, WEIGHTS, RUN = "config.json", "model.safetensors", "run.json"
DEFAULT_MODEL = Path(__file__).parent / SHIPPED[DEFAULT]
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def find_model(name: str) -> Path:
    """The folder of a shipped model, a path or a Hub model, of which only the data files are fetched."""
    if name == "default":
        return DEFAULT_MODEL
    # A user's model may be older than the shipped one of the same name.
    if name in SHIPPED and not Path(name, CONFIG).exists():
        return Path(__file__).parent / SHIPPED[name]
    if Path(name).exists():
        return Path(name)
    if not _HUB_ID.fullmatch(name):
        raise InputError(f"{name}: not a built-in model, a folder or a Hub id")
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=[CONFIG, WEIGHTS, RUN]))
    except (OSError, ValueError) as error:
        cause = type(error).__name__
        raise InputError(f"{name}: no such folder, and the Hub did not give that model ({cause})") from None


def read_config(folder: Path) -> dict[str, Any]:
    """The settings of a chapsum model folder."""
    if not (folder / CONFIG).is_file() or not (folder / WEIGHTS).is_file():
        raise InputError(f"{folder}: not a model folder, which holds {CONFIG} and {WEIGHTS}")
    config = formats.read_json(folder / CONFIG)
    if not isinstance(config, dict) or not str(config.get("model_type")).startswith("chapsum-"):
        raise InputError(f"{folder}: not a chapsum model")
    config = formats.MODEL.upgrade(config, folder / CONFIG)
    if config.get("unit") == "constituent" and not config.get("parser") and (run := read_run(folder)):
        # The first release named the parser only in the record of the run.
        config["parser"] = run["data"].get("labels", {}).get("parser")
    return check_fields(ConfigFields, config, folder / CONFIG)


def family_of(config: dict[str, Any], folder: Path) -> str:
    """The name of a saved model's family."""
    name = config["model_type"].removeprefix("chapsum-")
    if name not in FAMILIES:
        raise InputError(f"{folder}: the architecture {name!r} needs a newer chapsum")
    return name


def read_run(folder: Path) -> dict[str, Any] | None:
    """The record of the training run that wrote a folder, if it has one."""
    if not (folder / RUN).is_file():
        return None
    return check_fields(RunFields, formats.RUN.read(folder / RUN), folder / RUN)
