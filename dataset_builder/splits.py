"""Putting each book, whole, into one split."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from chapsum.dataset_builder.corpus import SPLITS
from chapsum.dataset_builder.titles import identify
from chapsum.errors import InputError
from chapsum.io.files import decode, read_bytes
from chapsum.io.rows import describe

SPLIT_NAMES = {**{split: split for split in SPLITS}, "val": "validation", "dev": "validation"}
_HELD_OUT_SHARE = 0.1


@dataclass(frozen=True)
class Staged:
    """What splitting needs to know of a chapter, and where its row waits in the scratch file."""

    id: str
    book: str | None
    gutenberg_id: int | None
    split: str | None
    place: str
    offset: int
    size: int
    has_summaries: bool = True
    has_events: bool = False

    @property
    def title(self) -> str:
        """A chapter without a book is a book of its own."""
        return self.book or f"untitled {(self.gutenberg_id or f'{self.split} {self.id}'.encode().hex())}"


def read_split_file(path: Path) -> dict[str, str]:
    """The split of each title, from JSON of the form {"train": [titles], "val": [...], "test": [...]}."""
    try:
        lists = TypeAdapter(dict[str, list[str]]).validate_json(decode(read_bytes(path), str(path)))
    except ValidationError as error:
        raise InputError(
            f"{path}: not a JSON object of lists of titles: {describe(error).replace('a line of ', '')}"
        ) from None
    splits: dict[str, str] = {}
    keys = identify((title, None) for titles in lists.values() for title in titles)
    first: dict[str, str] = {}
    for name, titles in lists.items():
        split = SPLIT_NAMES.get(name.strip().lower())
        if not split:
            raise InputError(f'{path}: "{name}" is not a split; use train, validation and test')
        for title in titles:
            if first.setdefault(keys[title], split) != split:
                raise InputError(f'{path}: "{title}" is listed under both {first[keys[title]]} and {split}')
            splits[title] = split
    return splits


def split_books(
    chapters: Sequence[Staged], listed: dict[str, str] | None, seed: int | None, are_official: bool = False
) -> list[tuple[str | None, list[Staged]]]:
    """Each book's split and chapters. The split is None for a book that the split file leaves out.

    Without a split file or a seed the source's own splits hold, and a source without any gets seed 0.
    If they `are_official`, a book that they put in two splits comes once for each.
    """
    keys = identify([*((c.title, c.gutenberg_id) for c in chapters), *((t, None) for t in listed or ())])
    books: dict[str, list[Staged]] = {}
    for chapter in chapters:
        books.setdefault(keys[chapter.title], []).append(chapter)
    if listed is not None:
        splits = {keys[title]: split for title, split in listed.items()}
    elif seed is not None or chapters[0].split is None:
        splits = draw_splits(list(books), seed or 0)
    elif are_official:
        parts = [(split, [c for c in own if c.split == split]) for own in books.values() for split in SPLITS]
        return [(split, members) for split, members in parts if members]
    else:
        splits = {key: _own_split(members) for key, members in books.items()}
    return [(splits.get(key), members) for key, members in books.items()]


def books_in_two_splits(books: Sequence[tuple[str | None, list[Staged]]]) -> list[str]:
    """The titles of the books that `split_books` gave more than once."""
    keys = identify((chapter.title, chapter.gutenberg_id) for _, own in books for chapter in own)
    titles: dict[str, list[str]] = {}
    for _, own in books:
        titles.setdefault(keys[own[0].title], []).append(own[0].title)
    return [own[0] for own in titles.values() if len(own) > 1]


def draw_splits(keys: list[str], seed: int) -> dict[str, str]:
    """A tenth of the books each for validation and test, at least one if train keeps one."""
    # Hashing makes the draw independent of the order of the rows and of Python's version.
    drawn = sorted(keys, key=lambda key: hashlib.sha256(f"{seed} {key}".encode()).digest())
    held_out = max(1, round(len(keys) * _HELD_OUT_SHARE))
    names = (["validation"] * held_out + ["test"] * held_out)[: len(keys) - 1]
    return dict.fromkeys(drawn, "train") | dict(zip(drawn, names, strict=False))


def _own_split(chapters: list[Staged]) -> str:
    first = chapters[0]
    for other in chapters:
        if other.split != first.split:
            raise InputError(
                f'{other.place}: "{other.book or other.id}" is in two splits (see {first.place}); '
                "keep a book in one, or split anew with --seed or --splits"
            )
    return str(first.split)
