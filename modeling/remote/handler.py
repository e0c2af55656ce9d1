"""The entry point for Hugging Face Inference Endpoints, whose toolkit brings a transformers of its own."""

import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from uuid import uuid4

from safetensors.numpy import load_file

TORCH_FREE = "torch_free_extractor"
"""The key in an export's config that names the class which runs its weights without transformers."""


class EndpointHandler:
    """Answers `{"inputs": TEXT or [TEXT, ...], "parameters": {"words": N, "max_length": N}}`."""

    def __init__(self, path: str = ".") -> None:
        folder = Path(path).resolve()
        config = json.loads((folder / "config.json").read_bytes()) if folder.is_dir() else {}
        if TORCH_FREE in config:
            module, _, name = config[TORCH_FREE].partition(".")
            package = _as_package(folder)
            extractor = getattr(import_module(f"{package}.{module}"), name)
            summarizer = import_module(f"{package}.answering").Summarizer
            self.pipeline = summarizer(extractor(config, load_file(folder / "model.safetensors")))
        else:
            from transformers import pipeline

            self.pipeline = pipeline("chapter-summarization", model=path, trust_remote_code=True)  # type: ignore[call-overload]

    def __call__(self, data: dict[str, Any]) -> list[dict[str, Any]]:
        """The summary of each chapter."""
        return self.pipeline(data["inputs"], **(data.get("parameters") or {}))


def _as_package(folder: Path) -> str:
    """The toolkit loads this file alone, but the modules beside it import each other as a package's do."""
    package = ModuleType(f"chapsum_export_{uuid4().hex}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    return package.__name__
