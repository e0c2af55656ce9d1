"""Results that are slow to compute, kept in the user's cache folder. Deleting it changes no result."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from chapsum.errors import InputError
from chapsum.io.output import open_output
from chapsum.version import __version__

_USER_ONLY = 0o700


def cached(kind: str, inputs: Iterable[str], compute: Callable[[], Any]) -> Any:
    """What `compute` returns, as JSON reads it back. `inputs` is all that the result depends on."""
    inputs = list(inputs)
    found = look_up(kind, inputs)
    if found is None:
        found = json.loads(json.dumps(compute()))
        store(kind, inputs, found)
    return found


def look_up(kind: str, inputs: Iterable[str]) -> Any:
    """The stored result, or None if there is none or it is damaged."""
    try:
        return json.loads(_path(kind, inputs).read_bytes())
    except (OSError, ValueError):
        return None


def store(kind: str, inputs: Iterable[str], result: Any) -> None:
    """Keep a result. A cache that cannot be written only makes the next run slower."""
    path = _path(kind, inputs)
    with suppress(OSError, InputError):
        private_folder(kind)
        with open_output(path) as stream:
            stream.write(json.dumps(result, separators=(",", ":")))


def private_folder(kind: str) -> Path:
    """A folder of the cache that only its user can enter, since it shows what they read."""
    root = user_cache_path("chapsum")
    root.mkdir(mode=_USER_ONLY, parents=True, exist_ok=True)
    root.chmod(_USER_ONLY)
    (root / kind).mkdir(mode=_USER_ONLY, parents=True, exist_ok=True)
    return root / kind


def _path(kind: str, inputs: Iterable[str]) -> Path:
    key = sha256(json.dumps([__version__, *inputs]).encode()).hexdigest()
    return user_cache_path("chapsum") / kind / f"{key}.json"
