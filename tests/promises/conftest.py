import json
import tarfile
from pathlib import Path

import pytest

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.fixture(scope="session")
def expected():
    """What the release made of its samples."""
    return json.loads((RELEASE / "expected.json").read_bytes())


@pytest.fixture(scope="session")
def promised():
    """The release's commands, JSON fields and Python names."""
    return json.loads((RELEASE / "surface.json").read_bytes())


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Work in a folder with the release's `samples/` and the `examples/` that they were made from."""
    with tarfile.open(RELEASE / "samples.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return Path("samples")
