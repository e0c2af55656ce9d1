"""Catching the command line's errors and warnings for the one visitor whom they concern."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from chapsum.errors import InputError, InputWarning, MissingResourceError


class Notice(NamedTuple):
    """A message, whose kind is "error" or "warning"."""

    kind: str
    text: str


_caught: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


@contextmanager
def routing_warnings() -> Iterator[None]:
    """Let `noticing` see warnings. `catch_warnings` alone would mix those of several threads."""
    with warnings.catch_warnings():
        show_elsewhere = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *where: Any) -> None:
            notices = _caught.get()
            if notices is None or not issubclass(category, InputWarning):
                show_elsewhere(message, category, *where)
            elif (notice := Notice("warning", str(message))) not in notices:
                notices.append(notice)

        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


@contextmanager
def noticing() -> Iterator[list[Notice]]:
    """The warnings of this thread's block, and the error about its input that ended it, if one did."""
    notices: list[Notice] = []
    token = _caught.set(notices)
    try:
        yield notices
    except (InputError, MissingResourceError) as error:
        notices.append(Notice("error", str(error)))
    finally:
        _caught.reset(token)
