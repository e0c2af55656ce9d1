"""A built data set as the loop needs it: whole chapters, encoded once, in batches of like length."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import datasets

from chapsum.dataset_builder.build import build
from chapsum.dataset_builder.folder import MANIFEST, read_manifest
from chapsum.errors import InputError
from chapsum.modeling.extractor_model import ExtractorModel, LabelledChapter
from chapsum.text.spans import Span
from chapsum.training.recipe import Labels

CONFIG_OF_UNIT = {"sentence": "sentences", "constituent": "constituents"}
_BATCHES_PER_POOL = 32


class Chapters:
    """The pairs of one split, gathered by chapter."""

    def __init__(self, pairs: datasets.Dataset) -> None:
        self.pairs = pairs
        rows: dict[tuple[str, str], list[int]] = {}
        for row, key in enumerate(zip(pairs["book"][:], pairs["id"][:], strict=True)):
            rows.setdefault(key, []).append(row)
        self.ids, self._rows = [id_ for _, id_ in rows], list(rows.values())
        self._columns = pairs.select_columns(["id", "book", "text", "spans", "summary", "order"])
        words, budgets = pairs["chapter_words"][:], pairs["target_words"][:]
        self.lengths = [words[rows[0]] for rows in self._rows]
        self.budgets = [budgets[rows[0]] for rows in self._rows]

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> LabelledChapter:
        pairs = self._columns[self._rows[index]]
        book, segments = pairs["book"][0] or pairs["id"][0], [Span(*span) for span in pairs["spans"][0]]
        return LabelledChapter(book, pairs["text"][0], segments, pairs["summary"], pairs["order"])

    def __iter__(self) -> Iterator[LabelledChapter]:
        return (self[index] for index in range(len(self)))

    def encoded(self, model: ExtractorModel, cache: Path) -> datasets.Dataset:
        """Every chapter as the model's arrays, computed once and then mapped from the file `cache`."""
        return datasets.Dataset.from_dict({"index": range(len(self))}).map(
            lambda index: model.encode_labelled(self[index]),
            input_columns="index",
            remove_columns="index",
            cache_file_name=str(cache),
            new_fingerprint=cache.stem,
            writer_batch_size=100,
            desc=f"Encoding {cache.stem}",
        )


def find_data(name: str, labels: Labels | None, unit: str, scratch: Path) -> Path:
    """A built folder for `name`, which is one already, a Hub data set, or a ROWS folder to build."""
    folder = Path(name)
    if not folder.exists():
        return _download(name)
    if (folder / MANIFEST).exists():
        return folder
    build(folder, scratch, [CONFIG_OF_UNIT[unit]], **(labels or Labels()).model_dump())
    return scratch


def describe_data(folder: Path, labels: Labels | None, unit: str) -> dict[str, Any]:
    """What a run records of its data, once that is known to suit the recipe."""
    manifest, name = read_manifest(folder), CONFIG_OF_UNIT[unit]
    if name not in manifest.configs:
        raise InputError(f"{folder}: has no config {name}; build it with --config {name}")
    config = manifest.configs[name]
    for split in ("train", "validation"):
        if split not in config.rows:
            raise InputError(f"{folder}: has no {split} split, and training needs one")
    for key, wanted in labels or ():
        if config.labels[key] not in (wanted, None):
            raise InputError(
                f"{folder}: its labels have the {key} {config.labels[key]}, the recipe's {wanted}"
            )
    return {"terms": manifest.terms.model_dump(mode="json"), **config.model_dump(mode="json")}


def load_chapters(folder: Path, unit: str, split: str, cache: Path) -> Chapters:
    """One split of a built folder."""
    return Chapters(
        datasets.load_dataset(str(folder), CONFIG_OF_UNIT[unit], split=split, cache_dir=str(cache))
    )


def plan_epoch(lengths: list[int], batch_size: int, seed: str) -> list[list[int]]:
    """Batches of chapters of like length, in random order.

    The last is filled up from the start, so that any number of processes splits every batch evenly.
    """
    draw = random.Random(seed)
    shuffled = draw.sample(range(len(lengths)), len(lengths))
    order = [shuffled[index % len(shuffled)] for index in range(-(-len(lengths) // batch_size) * batch_size)]
    pool = _BATCHES_PER_POOL * batch_size
    for start in range(0, len(order), pool):
        order[start : start + pool] = sorted(order[start : start + pool], key=lengths.__getitem__)
    batches = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    return draw.sample(batches, len(batches))


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, repo_type="dataset"))
    except (OSError, ValueError):
        raise InputError(f"{name}: no such folder, and no such data set on the Hub") from None
