"""WordNet through nltk's reader, from nltk's data path or from Debian's `wordnet-base`."""

import io
import os
import warnings
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from chapsum.errors import MissingResourceError

DEBIAN_FOLDER = Path("/usr/share/wordnet")
_LEXICOGRAPHER_FILES = 45


class _SynonymReader(WordNetCorpusReader):
    """Does without the two files that Debian leaves out. Neither bears on synonyms."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} unnamed 0\n" for number in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the map to other languages, which needs `index.sense`."""


@cache
def load_wordnet() -> WordNetCorpusReader:
    """WordNet, or a `MissingResourceError` that says how to install it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        reader = _SynonymReader(_find_root(), None)
    if hasattr(os, "register_at_fork"):
        # Forked processes would share the open files' positions, and read each other's lines.
        os.register_at_fork(after_in_child=reader._data_file_map.clear)
    return reader


@lru_cache(maxsize=2**17)
def synonyms(word: str) -> frozenset[str]:
    """The word itself and the one-word lemmas of all its senses."""
    names = (name for synset in load_wordnet().synsets(word) for name in synset.lemma_names())
    return frozenset({word, *(name for name in names if "_" not in name)})


def _find_root() -> Any:
    for resource in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    if not (DEBIAN_FOLDER / "data.noun").is_file():
        raise MissingResourceError(
            "METEOR needs WordNet; run: python -m nltk.downloader wordnet (or: apt install wordnet-base)"
        )
    nltk.data.path.append(str(DEBIAN_FOLDER))  # nltk reads corpora only from its data path.
    return str(DEBIAN_FOLDER)
