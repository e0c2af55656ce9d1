"""The slow part of learning who is in a chapter, kept in the cache."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import chapsum.people
import chapsum.text
from chapsum.io.cache import cached
from chapsum.people import scan


def scan_once(text: str) -> dict[str, Any]:
    """What `People.read` takes as `scanned`."""
    return cached("people", [_rules(), text], lambda: scan(text))


@cache
def _rules() -> str:
    """A fingerprint of the code that scans, which is to a scan what the weights are to a model's scores."""
    folders = (Path(package.__path__[0]) for package in (chapsum.people, chapsum.text))
    files = sorted(file for folder in folders for file in folder.glob("*.*"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
