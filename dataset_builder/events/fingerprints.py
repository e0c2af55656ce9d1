"""Twelve bytes by which a sentence is found again, and from which it cannot be read."""

import base64
import hashlib
import zlib
from typing import NamedTuple, Self

import numpy as np

WINDOW = 20
PATTERN = r"^[A-Za-z0-9+/]{16}$"

_HASH_BITS = 20
_SKETCH_BITS = 56
_BYTES = (2 * _HASH_BITS + _SKETCH_BITS) // 8
_MULTIPLIERS = np.frombuffer(hashlib.shake_128(b"chapsum").digest(8 * _SKETCH_BITS), "<u8") | np.uint64(1)
_WELL_MIXED_BIT = np.uint64(1 << 32)


class Fingerprint(NamedTuple):
    """`head` and `tail` say where a sentence is, and `sketch` whether the words there are much the same.

    Attributes:
        head: A hash of the `WINDOW` letters from the sentence's start.
        tail: A hash of the `WINDOW` letters up to its end.
        sketch: A one-bit MinHash of its runs of three letters (Li and König, 2010).
    """

    head: int
    tail: int
    sketch: int

    @classmethod
    def of(cls, stream: bytes, start: int, end: int) -> Self:
        """The fingerprint of a stretch of letters."""
        return cls(hash_after(stream, start), hash_before(stream, end), _sketch(stream[start:end]))

    @classmethod
    def decode(cls, code: str) -> Self:
        """Read what `encode` wrote."""
        hashes, sketch = divmod(int.from_bytes(base64.b64decode(code)), 1 << _SKETCH_BITS)
        return cls(*divmod(hashes, 1 << _HASH_BITS), sketch)

    def encode(self) -> str:
        """Sixteen characters of Base64."""
        number = (self.head << _HASH_BITS | self.tail) << _SKETCH_BITS | self.sketch
        return base64.b64encode(number.to_bytes(_BYTES)).decode()

    def likeness(self, letters: bytes) -> float:
        """The share of the sketch that these letters agree with: 1 for the same, about 0.55 for unrelated."""
        return 1 - (self.sketch ^ _sketch(letters)).bit_count() / _SKETCH_BITS


def hash_after(stream: bytes, position: int) -> int:
    """The hash of the window that starts at a position."""
    return zlib.crc32(stream[position : position + WINDOW]) % (1 << _HASH_BITS)


def hash_before(stream: bytes, position: int) -> int:
    """The hash of the window that ends at a position."""
    return zlib.crc32(stream[max(0, position - WINDOW) : position]) % (1 << _HASH_BITS)


def checksum(letters: bytes) -> str:
    """A hash of a whole chapter's letters."""
    return f"{zlib.crc32(letters):08x}"


def _sketch(letters: bytes) -> int:
    codes = np.frombuffer(b" %b  " % letters, np.uint8).astype(np.uint64)
    runs = codes[:-2] << np.uint64(16) | codes[1:-1] << np.uint64(8) | codes[2:]
    least = np.outer(runs, _MULTIPLIERS).min(axis=0)
    return int.from_bytes(np.packbits(least & _WELL_MIXED_BIT > 0).tobytes())
