"""The choices of an alignment, in a module light enough for the command line's help."""

from typing import Literal, get_args

Metric = Literal["r-wtd", "rm", "rm-wtd", "r-1", "r-l", "r-1-recall", "r-l-recall", "bert"]
Method = Literal["stable", "greedy", "wl", "ws", "cb", "k", "n"]
Unit = Literal["sentence", "constituent"]
Parser = Literal["spacy", "bllip"]

METRICS: tuple[str, ...] = get_args(Metric)
METHODS: tuple[str, ...] = get_args(Method)
UNITS: tuple[str, ...] = get_args(Unit)
PARSERS: tuple[str, ...] = get_args(Parser)
DEFAULT_ENCODER = "google-bert/bert-base-uncased"
