"""The functions that `import chapsum` offers."""

from functools import lru_cache
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from chapsum.books import Book, read_book
from chapsum.errors import InputError
from chapsum.metrics.aligning.names import DEFAULT_ENCODER
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.selection import Extractor, Summary
from chapsum.reading.language import warn_unless_english
from chapsum.reading.recap import Recap, make_recap

if TYPE_CHECKING:
    from chapsum.metrics.aligning.alignment import Pair


def summarize(text: str, words: int | None = None, model: str | PathLike[str] = "default") -> Summary:
    """Summarize one chapter in its own words.

    Args:
        text: The chapter.
        words: The budget; by default, the model's rule for a chapter of this length.
        model: A built-in extractor, a model folder or a Hub id.

    Raises:
        InputError: If the text is empty, the budget is below 1 or the model cannot be loaded.
    """
    _check_text(text, "text")
    budget = None if words is None else _checked_budget(words)
    warn_unless_english(text, "text")
    return _extractor(model).summarize(text, budget)


def recap(
    book: Book | str | PathLike[str],
    through: int | str,
    words: int = 400,
    model: str | PathLike[str] = "default",
) -> Recap:
    """Tell the story so far, and nothing of what follows.

    Args:
        book: A book, or the path of its file.
        through: A chapter's running number, a label such as "Book 2, Chapter 3", a title, or a phrase.
        words: The most words that the summaries may have together.
        model: A built-in extractor, a model folder or a Hub id.

    Raises:
        InputError: If the place is unknown or ambiguous, or another argument is bad.
    """
    budget = _checked_budget(words)
    return make_recap(book if isinstance(book, Book) else read_book(book), through, budget, _extractor(model))


def align(
    chapter: str,
    summary: str,
    metric: str = "r-wtd",
    method: str = "stable",
    unit: str = "sentence",
    encoder: str = DEFAULT_ENCODER,
    parser: str = "spacy",
) -> "list[Pair]":
    """Link each segment of a summary to a segment of its chapter. The options are those of `chapsum align`.

    Raises:
        InputError: If a text is empty or an option is unknown.
    """
    from chapsum.metrics.aligning.alignment import Aligner

    _check_text(chapter, "chapter")
    _check_text(summary, "summary")
    alignment = Aligner(metric, method, unit, encoder, parser).align(chapter, [summary])
    return alignment.pairs(chapter, alignment.links[0])


def _check_text(text: object, name: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"{name}: must be a string, not {type(text).__name__}")
    if not any(map(str.isalnum, text)):
        raise InputError(f"{name}: has no words")


def _checked_budget(words: object) -> int:
    if not isinstance(words, Integral) or int(words) < 1:
        raise InputError(f"words must be a whole number of at least 1, not {words!r}")
    return int(words)


def _extractor(model: str | PathLike[str]) -> Extractor:
    name = fspath(model)
    files = sorted(Path(name).glob("*.*")) if name else []
    states = [file.stat() for file in files if file.is_file()]
    return _load(name, tuple((state.st_ino, state.st_ctime_ns, state.st_size) for state in states))


@lru_cache(maxsize=4)
def _load(name: str, _files: tuple[object, ...]) -> Extractor:
    """The state of a folder's files is part of the key, so that a retrained model is loaded anew."""
    return load_extractor(name)
