"""Reading a user's file: the size limit, and bytes to text."""

import sys
from os import PathLike
from pathlib import Path

from chapsum.errors import InputError

SIZE_LIMIT = 100_000_000
OVER_THE_LIMIT = f"over the limit of {SIZE_LIMIT // 1_000_000} MB"
STANDARD_INPUT = "-"

# Left open, the choice among one-byte encodings goes wrong on English with a few accents.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]


def display_name(path: str | PathLike[str]) -> str:
    """What messages call the file."""
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def read_bytes(path: str | PathLike[str]) -> bytes:
    """The content of a file, or of standard input for "-"."""
    name = display_name(path)
    try:
        # Pipes and devices have no size to ask for, so the read is capped too.
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(SIZE_LIMIT + 1)
        elif Path(path).stat().st_size > SIZE_LIMIT:
            raise InputError(f"{name}: the file is {OVER_THE_LIMIT}")
        else:
            with Path(path).open("rb") as file:
                data = file.read(SIZE_LIMIT + 1)
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file") from error
    except IsADirectoryError as error:
        raise InputError(f"{name}: this is a folder, not a file") from error
    except OSError as error:
        raise InputError(f"{name}: cannot read the file ({error.strerror})") from error
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{name}: the file is {OVER_THE_LIMIT}")
    if not data:
        raise InputError(f"{name}: the file is empty")
    return data


def decode(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16 or Windows-1252, with every line end made a line feed."""
    text = _valid_utf_8(data) or _best_guess(data)
    # A stray NUL is damage to a text; many of them are no text at all.
    if text is None or ("\0" in text and 100 * text.count("\0") > len(text)):
        raise InputError(f"{name}: this is binary data, or damaged text; save the text as UTF-8")
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _valid_utf_8(data: bytes) -> str | None:
    """Other encodings do not form valid UTF-8 by chance, while a guess takes rare letters for garbage."""
    try:
        return None if b"\0" in data else data.decode("utf-8")
    except UnicodeDecodeError:
        return None


def _best_guess(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return None if match is None else str(match)
