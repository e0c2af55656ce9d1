"""An abstractive model from the Hub, for comparison with the extractors."""

import math
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from chapsum.io.cache import cached
from chapsum.text import segments
from chapsum.text.words import fold

BART = "facebook/bart-large-cnn"

_LONGEST_INPUT = 1024
_TOKENS_IN_A_PART = 900
_TOKENS_A_WORD = 1.3
_SHORTEST, _LONGEST = 0.85, 1.15  # of a part's share of the budget
_SENTENCE_ENDS = (".", "!", "?", '"', "”", "'", "’")


class Abstractor:
    """Summarizes a chapter in equal parts that fit the model, greedily, each in its share of the budget."""

    def __init__(self, name: str = BART) -> None:
        self._name = name

    def write(self, text: str, words: int) -> str:
        """A summary of about `words` words, cached by the chapter's words."""
        sentences = [span.of(text) for span in segments.sentences(text)]
        key = [self._name, str(words), fold(" ".join(sentences))]
        return cached("abstracts", key, lambda: self._generate(sentences, words)) if sentences else ""

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        # bfloat16 is several times faster on a processor that has it, and far slower on one that lacks it.
        features: Any = getattr(torch.cpu, "get_capabilities", dict)()
        dtype = "bfloat16" if device == "cpu" and features.get("avx512_bf16") else "float32"
        model = AutoModelForSeq2SeqLM.from_pretrained(self._name, dtype=dtype, use_safetensors=True)
        return AutoTokenizer.from_pretrained(self._name), model.to(device)

    def _generate(self, sentences: list[str], words: int) -> str:
        tokenizer, model = self._loaded
        parts = equal_parts(sentences, [len(tokenizer.tokenize(f" {sentence}")) for sentence in sentences])
        tokens = words * _TOKENS_A_WORD / len(parts)
        inputs = tokenizer(
            parts, padding=True, truncation=True, max_length=_LONGEST_INPUT, return_tensors="pt"
        )
        outputs = model.generate(
            **inputs.to(model.device),
            num_beams=1,
            do_sample=False,
            min_length=round(_SHORTEST * tokens),
            max_length=round(_LONGEST * tokens) + tokenizer.num_special_tokens_to_add() + 1,
        )
        return " ".join(map(_finished, tokenizer.batch_decode(outputs, skip_special_tokens=True)))


def equal_parts(sentences: list[str], tokens: list[int]) -> list[str]:
    """The sentences joined into the fewest parts of like length that the model can read."""
    passed = np.cumsum(tokens)
    count = math.ceil(passed[-1] / _TOKENS_IN_A_PART)
    part_of = np.ceil(passed / passed[-1] * count)
    groups = groupby(zip(part_of, sentences, strict=True), key=lambda pair: pair[0])
    return [" ".join(sentence for _, sentence in group) for _, group in groups]


def _finished(summary: str) -> str:
    """Without a last sentence that the limit of tokens broke off."""
    sentences = segments.split_sentences(summary)
    is_broken = len(sentences) > 1 and not sentences[-1].endswith(_SENTENCE_ENDS)
    return " ".join(sentences[:-1] if is_broken else sentences)
