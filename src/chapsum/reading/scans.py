"""The slow part of learning who is in a chapter, kept in the cache."""

from typing import Any

from chapsum.io.cache import cached
from chapsum.people import scan
from chapsum.reading.installed import fingerprint


def scan_once(text: str) -> dict[str, Any]:
    """What `People.read` takes as `scanned`."""
    return cached("people", [fingerprint("chapsum.people", "chapsum.text"), text], lambda: scan(text))
