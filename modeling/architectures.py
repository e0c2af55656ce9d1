"""The trainable extractors, by the names that recipes use."""

import inspect
from pathlib import Path
from typing import Any

from transformers.utils import logging

from chapsum.errors import InputError, first_line
from chapsum.modeling.extractor_model import ExtractorModel
from chapsum.modeling.families import FAMILIES, part
from chapsum.modeling.model_folder import family_of, read_config

ARCHITECTURES: dict[str, type[ExtractorModel]] = {
    name: part(family.model) for name, family in FAMILIES.items()
}


def load_model(folder: Path) -> ExtractorModel:
    """Load a saved model with chapsum's own classes: nothing in the folder is run or unpickled."""
    config = read_config(folder)
    architecture = ARCHITECTURES[family_of(config, folder)]
    # Only the model's own settings pass: others can name code, or other files, for transformers to load.
    settings = {key: config[key] for key in settings_of(architecture) if key in config}
    logging.disable_progress_bar()
    try:
        loaded: Any = architecture.from_pretrained(
            folder,
            config=architecture.config_class(**settings),
            use_safetensors=True,
            dtype="float32",
            output_loading_info=True,
        )
    except Exception as error:  # Each library under from_pretrained has its own errors for a damaged file.
        raise InputError(f"{folder}: the model is damaged ({first_line(error)})") from None
    model, report = loaded
    if report["missing_keys"]:
        raise InputError(f"{folder}: the weights lack {min(report['missing_keys'])}")
    return model


def settings_of(architecture: type[ExtractorModel]) -> dict[str, Any]:
    """The fields that chapsum adds to a `transformers` config, with their types."""
    own = [
        base for base in reversed(architecture.config_class.__mro__) if base.__module__.startswith("chapsum")
    ]
    return {name: kind for base in own for name, kind in inspect.get_annotations(base).items()}
