"""Telling one installation's rules from another's, so that the cache never answers for older ones."""

from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path


@cache
def fingerprint(*packages: str) -> str:
    """A hash that changes with any file of the packages, their weights and templates included."""
    folders = [Path(folder) for package in packages for folder in import_module(package).__path__]
    files = sorted(file for folder in folders for file in folder.rglob("*.*") if file.suffix != ".pyc")
    states = [(str(file), state.st_size, state.st_mtime_ns) for file in files for state in [file.stat()]]
    return sha256(repr(states).encode()).hexdigest()
