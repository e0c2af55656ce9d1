"""A model folder that `transformers` loads without chapsum: the weights, and the code that they need."""

import json
import re
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from chapsum.modeling.extractor_model import ExtractorModel
from chapsum.modeling.model_folder import CONFIG
from chapsum.modeling.remote.pipeline import TASK, ChapterSummarizationPipeline

_PROJECT_IMPORT = re.compile(r"^( *from )(chapsum(?:\.\w+)+)(?= import )", re.MULTILINE)
_SPACY_MODEL = (
    "en_core_web_sm @ https://github.com/explosion/spacy-models/releases/download/"
    "en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl"
)


def write_standalone(model: ExtractorModel, folder: Path) -> None:
    """Write the weights, the config, the code and its requirements into an empty folder."""
    model.save_pretrained(folder)
    config = json.loads((folder / CONFIG).read_bytes()) | {
        "auto_map": {"AutoConfig": _reference(model.config_class), "AutoModel": _reference(type(model))},
        "custom_pipelines": {TASK: {"impl": _reference(ChapterSummarizationPipeline), "pt": ["AutoModel"]}},
    }
    (folder / CONFIG).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    _copy_modules(
        [type(model).__module__, ChapterSummarizationPipeline.__module__, f"{__package__}.handler"], folder
    )
    requirements = ["numpy>=1.26", f"rouge-score-rs>={version('rouge-score-rs')}", "torch>=2.6"]
    requirements.append(f"transformers>={version('transformers')},<6")
    if model.config.unit == "constituent":
        requirements += ["spacy>=3.8,<3.9", _SPACY_MODEL]
    (folder / "requirements.txt").write_text("\n".join(requirements) + "\n", encoding="utf-8")


def _reference(class_: type) -> str:
    return f"{_flat_name(class_.__module__)}.{class_.__name__}"


def _flat_name(module: str) -> str:
    """Inference Endpoints look for `handler.py`; the other files are named for their folders too."""
    return module.removeprefix(f"{__package__}.").removeprefix("chapsum.").replace(".", "_")


def _copy_modules(waiting: list[str], folder: Path) -> None:
    """Copy modules and all that they import of chapsum. Remote code must lie side by side."""
    copied = set()
    while waiting:
        module = waiting.pop()
        if module in copied:
            continue
        copied.add(module)
        spec = find_spec(module)
        assert spec and spec.origin
        source = Path(spec.origin).read_text(encoding="utf-8")
        waiting += [match[2] for match in _PROJECT_IMPORT.finditer(source)]
        with (folder / f"{_flat_name(module)}.py").open("x", encoding="utf-8") as file:
            file.write(_PROJECT_IMPORT.sub(lambda match: f"{match[1]}.{_flat_name(match[2])}", source))
