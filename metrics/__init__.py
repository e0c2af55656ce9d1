"""The `evaluate` modules and the scoring kernels under them."""

from pathlib import Path

from chapsum.errors import InputError


def path(name: str) -> str:
    """The folder of one of chapsum's metric modules, as `evaluate.load` takes it."""
    here = Path(__file__).parent
    names = sorted(folder.name for folder in here.iterdir() if (folder / f"{folder.name}.py").is_file())
    if name not in names:
        raise InputError(f"{name}: no such metric module; choose from {', '.join(names)}")
    return str(here / name)
