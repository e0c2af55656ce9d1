"""Sentence vectors from a Hub encoder."""

from functools import lru_cache
from itertools import groupby

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from chapsum.errors import InputError, first_line

_TOKENS_PER_BATCH = 2048
_LONGEST_WINDOW = 512


class SentenceEncoder:
    """A pretrained encoder whose token vectors are summed over a text of any length."""

    def __init__(self, name: str) -> None:
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = AutoModel.from_pretrained(
                name, dtype="float32", use_safetensors=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: cannot be loaded as an encoder ({first_line(error)})") from None
        self._model = model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        self.size: int = model.config.hidden_size

    @torch.no_grad()
    def sum_vectors(self, texts: list[str]) -> np.ndarray:
        """The sum of the last layer's vectors for each text. It points where their mean does."""
        sums = np.zeros((len(texts), self.size), np.float32)
        if not texts:
            return sums
        limit = min(self._tokenizer.model_max_length, _LONGEST_WINDOW)
        encoded = self._tokenizer(texts, truncation=True, max_length=limit, return_overflowing_tokens=True)
        windows, owners = encoded["input_ids"], encoded["overflow_to_sample_mapping"]
        by_length = sorted(range(len(windows)), key=lambda window: len(windows[window]))
        for band, group in groupby(by_length, key=lambda window: len(windows[window]) // 8 + 1):
            members, size = list(group), max(1, _TOKENS_PER_BATCH // (8 * band))
            for start in range(0, len(members), size):
                batch = members[start : start + size]
                np.add.at(sums, [owners[window] for window in batch], self._sum([windows[w] for w in batch]))
        return sums

    def unit_vectors(self, texts: list[str]) -> np.ndarray:
        """The direction of each text's mean vector."""
        return torch.nn.functional.normalize(torch.from_numpy(self.sum_vectors(texts))).numpy()

    def _sum(self, windows: list[list[int]]) -> np.ndarray:
        inputs = self._tokenizer.pad({"input_ids": windows}, return_tensors="pt").to(self._model.device)
        states = self._model(**inputs).last_hidden_state.float()
        return (states * inputs["attention_mask"][..., None]).sum(dim=1).cpu().numpy()


@lru_cache(maxsize=1)
def load_encoder(name: str) -> SentenceEncoder:
    """The encoder of that name or folder, loaded once."""
    return SentenceEncoder(name)
