"""What chapsum raises when the fault is in its input or its surroundings."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """Bad input. The message is one line that names the file and the cause."""


class InputWarning(UserWarning):
    """Input that can be processed, though the result is likely to disappoint."""


class MissingResourceError(RuntimeError):
    """An optional package or model is absent. The message says how to install it."""


def first_line(error: Exception) -> str:
    """The cause in another library's error, short enough for a one-line message."""
    return (str(error).strip() or type(error).__name__).splitlines()[0]


def require(module: str, install: str) -> ModuleType:
    """Import an optional module, or fail with the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingResourceError(f"{module} is not installed; run: {install}") from error
