"""An exported model under an older transformers, such as 4, in which the trainable classes do not load."""

from typing import Any, ClassVar, NoReturn, Self

import torch
from safetensors.numpy import load_file
from transformers import PretrainedConfig, PreTrainedModel
from transformers.utils import cached_file

from chapsum.modeling.selection import Extractor, Summary

_FOR_FETCHING = ("cache_dir", "force_download", "local_files_only", "revision", "subfolder", "token")


class FrozenConfig(PretrainedConfig):
    """The fields of `config.json`, as they stand."""


class FrozenModel(PreTrainedModel):
    """Summarizes with the family's torch-free extractor. It cannot be trained or saved."""

    config_class: type[FrozenConfig]
    extractor_class: ClassVar[type]

    def __init__(self, config: FrozenConfig, extractor: Extractor) -> None:
        super().__init__(config)
        self._extractor = extractor
        # A pipeline asks a parameter for the model's device.
        self.anchor = torch.nn.Parameter(torch.zeros(0), requires_grad=False)

    @classmethod
    def from_pretrained(cls, path: Any, *_: Any, config: Any = None, **options: Any) -> Self:  # type: ignore[override]
        """The model in a folder or on the Hub."""
        fetching = {name: options[name] for name in _FOR_FETCHING if name in options}
        config = config or cls.config_class.from_pretrained(path, **fetching)
        arrays = load_file(str(cached_file(path, "model.safetensors", **fetching)))
        return cls(config, cls.extractor_class(config.to_dict(), arrays))

    def save_pretrained(self, *_: Any, **__: Any) -> NoReturn:
        """Refuse, since the copy would have no weights."""
        raise NotImplementedError("saving this model needs a newer transformers; copy its folder instead")

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Extract about `words` words, or as many as the model's table gives for the chapter's length."""
        return self._extractor.summarize(text, words)
