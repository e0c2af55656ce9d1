"""The sentence baselines that every result is read against."""

import random

from chapsum.modeling.selection import Summary, default_budget, select
from chapsum.text.segments import sentences


class Lead:
    """The first sentences."""

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Take sentences from the start until the budget is reached."""
        return select(text, sentences(text), words or default_budget(text))


class RandomSentences:
    """Sentences drawn at random, the same ones on every run."""

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Draw sentences until the budget is reached."""
        spans = sentences(text)
        random.Random(len(spans)).shuffle(spans)
        return select(text, spans, words or default_budget(text))
