"""Every extractor, by name."""

from safetensors import SafetensorError
from safetensors.numpy import load_file

from chapsum.errors import InputError
from chapsum.modeling.baselines import Lead, RandomSentences
from chapsum.modeling.families import FAMILIES, part
from chapsum.modeling.model_folder import WEIGHTS, family_of, find_model, read_config
from chapsum.modeling.paragraphs.paths import PATHS, ParagraphExtractor
from chapsum.modeling.selection import Extractor

_BASELINES: dict[str, type[Extractor]] = {"lead": Lead, "random": RandomSentences}
UNTRAINED = (*_BASELINES, *PATHS)


def load_extractor(name: str = "default", share: float = 0.2) -> Extractor:
    """A built-in extractor, or the model in a folder or on the Hub.

    `share` is the share of paragraphs that a paragraph extractor takes when it is given no budget.
    """
    if name in _BASELINES:
        return _BASELINES[name]()
    if name in PATHS:
        return ParagraphExtractor(name, share)
    folder = find_model(name)
    config = read_config(folder)
    light = FAMILIES[family_of(config, folder)].light
    if light is None:
        from chapsum.modeling.architectures import load_model

        return load_model(folder)
    try:
        return part(light)(config, load_file(folder / WEIGHTS))
    except (SafetensorError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: the model is damaged ({error})") from None
