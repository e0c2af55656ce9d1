"""How a caller watches a book being read."""

from collections.abc import Callable, Iterable
from typing import Any

Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]
"""Passes items through, given their name in the plural and their number, and shows how many have gone."""


def unwatched(items: Iterable[Any], _unit: str, _total: int) -> Iterable[Any]:
    """Show nothing."""
    return items
