"""An entailment model from the Hub or a folder."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from chapsum.errors import InputError, first_line

Pair = tuple[str, str]

_TOKENS_PER_BATCH = 1024
_LONGEST_INPUT = 512


class EntailmentModel:
    """Tells how likely a premise entails a hypothesis, and how likely it contradicts it."""

    def __init__(self, name: str, dtype: str = "float32") -> None:
        logging.disable_progress_bar()
        try:
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            labels = {label.lower()[:6]: int(index) for index, label in config.id2label.items()}
            if not {"entail", "contra"} <= labels.keys():
                raise ValueError("it has no labels named entailment and contradiction")
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = AutoModelForSequenceClassification.from_pretrained(
                name, dtype=dtype, use_safetensors=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            cause = first_line(error)
            raise InputError(f"{name}: cannot be loaded as an entailment model ({cause})") from None
        self._model = model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        self._columns = [labels["entail"], labels["contra"]]

    def judge(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, np.ndarray]]:
        """Yield each distinct pair, in any order, with its probabilities of entailment and contradiction."""
        limit = min(self._tokenizer.model_max_length, _LONGEST_INPUT)
        encoded = {
            pair: self._tokenizer(*pair, truncation=True, max_length=limit) for pair in dict.fromkeys(pairs)
        }
        lengths = {pair: len(tokens["input_ids"]) for pair, tokens in encoded.items()}
        for band, group in groupby(
            sorted(lengths, key=lengths.__getitem__), lambda pair: lengths[pair] // 8 + 1
        ):
            members, size = list(group), max(1, _TOKENS_PER_BATCH // (8 * band))
            for start in range(0, len(members), size):
                batch = members[start : start + size]
                inputs = self._tokenizer.pad([encoded[pair] for pair in batch], return_tensors="pt")
                with torch.inference_mode():
                    logits = self._model(**inputs.to(self._model.device)).logits
                yield from zip(batch, logits.float().softmax(-1)[:, self._columns].cpu().numpy(), strict=True)
