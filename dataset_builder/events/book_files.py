"""The books' texts, from a folder of downloads or from a mirror of Project Gutenberg."""

import re
from pathlib import Path

from chapsum.books import parse_book
from chapsum.errors import InputError
from chapsum.io.files import decode

# Gutenberg's names: pg1342.txt, 1342-0.txt, 1342.txt.utf-8, pg1342-images-3.epub. A browser may add " (1)".
_NAME = re.compile(
    r"(?:pg)?(?P<number>\d+)(?:-[\w-]+)?(?: ?\(\d+\))?\.(?:(?P<plain>txt)(?:\.utf-?8|\.txt)*|html?|epub)",
    re.IGNORECASE,
)
_STATED_NUMBER = re.compile(r"\[e-?(?:book|text) #(\d+)\]", re.IGNORECASE)
_HEADER_CHARACTERS = 3000


def find_books(folder: Path) -> dict[int, Path]:
    """The files in and under a folder, by Gutenberg number. Plain text, which was labelled, is preferred."""
    if not folder.is_dir():
        raise InputError(f"{folder}: {'is a file; name its folder' if folder.exists() else 'no such folder'}")
    named = [(name, path) for path in folder.rglob("*") if (name := _NAME.fullmatch(path.name))]
    books: dict[int, Path] = {}
    for name, path in sorted(named, key=lambda pair: (not pair[0]["plain"], len(str(pair[1])), pair[1])):
        books.setdefault(int(name["number"]), path)
    return books


def book_text(data: bytes, name: str) -> str:
    """A plain file's text as it is, and the chapters of any other."""
    named = _NAME.fullmatch(Path(name).name)
    if named and named["plain"]:
        return decode(data, name)
    return "\n\n".join(chapter.text for chapter in parse_book(data, name).chapters)


def stated_number(text: str) -> int | None:
    """The number in a text's Gutenberg header, if it has one."""
    stated = _STATED_NUMBER.search(text, 0, _HEADER_CHARACTERS)
    return int(stated[1]) if stated else None
