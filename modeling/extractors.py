"""Every extractor, by name."""

from chapsum.modeling.baselines import Lead, RandomSentences
from chapsum.modeling.model_folder import find_model
from chapsum.modeling.selection import Extractor

BASELINES: dict[str, type[Extractor]] = {"lead": Lead, "random": RandomSentences}


def load_extractor(name: str = "default") -> Extractor:
    """A built-in extractor, or the model in a folder or on the Hub."""
    if name in BASELINES:
        return BASELINES[name]()
    folder = find_model(name)
    from chapsum.modeling.architectures import load_model

    return load_model(folder)
