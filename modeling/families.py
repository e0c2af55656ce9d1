"""The families of trained extractors. A new one is a folder beside this file, and a line in the table."""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Family(NamedTuple):
    """Where a family's parts are, below `chapsum.modeling`. They are imported only when needed.

    Attributes:
        model: The `ExtractorModel` that trains, saves and exports.
        light: A class that runs the saved config and arrays without torch, if there is one.
    """

    model: str
    light: str | None = None


# By the name that recipes use; a saved model's `model_type` is that name after "chapsum-".
FAMILIES = {
    "events": Family("events.model:EventsModel", light="events.cached:CachedEventsExtractor"),
    "coverage": Family("coverage.model:CoverageModel", light="coverage.extractor:CoverageExtractor"),
    "cnn-lstm": Family("neural.cnn_lstm:CnnLstmModel"),
    "seq2seq": Family("neural.seq2seq:Seq2SeqModel"),
    "summarunner": Family("neural.summarunner:SummaRunnerModel"),
}
# The models that ship in the package, and their folders.
SHIPPED = {"events": "events/weights", "coverage": "coverage/weights", "k-sentences": "neural/weights"}
DEFAULT = "events"


def part(name: str) -> Any:
    """The class that a `Family` names."""
    return resolve_name(f"chapsum.modeling.{name}")
